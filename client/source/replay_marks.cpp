#include "client/source/replay_marks.h"

#include <chrono>

namespace tactus::client {

void ReplayMarks::search(double seconds) {
    if (!is_done_ && !playback_) {
        if (Result<record::Playback> opened = record::Playback::open(path_)) {
            playback_.emplace(std::move(*opened));
        }
    }
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
    do {
        // The viewer says what is wrong with the file, when it gets there.
        if (!playback_ || playback_->at_end() || !playback_->step() || found_.size() >= max_marks) {
            is_done_ = true;
            playback_.reset();
            return;
        }
        const sim::World& world = playback_->world();
        for (const sim::ViewEvent& event : world.report.events) {
            if (event.kind == sim::ViewEvent::Kind::mark && (found_.empty() || found_.back().tick != world.tick)) {
                found_.push_back({world.tick, event.name});
            }
        }
    } while (Clock::now() < deadline);
}

} // namespace tactus::client
