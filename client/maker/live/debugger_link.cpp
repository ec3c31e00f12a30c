#include "client/maker/live/debugger_link.h"

#include "client/source/log.h"

namespace tactus::client {

DebuggerLink::DebuggerLink(const std::filesystem::path& game_folder, TimeControl& time) : time_(time) {
    if (auto listener = os::LocalListener::open(record::window_socket(game_folder))) {
        listener_ = std::move(*listener);
    } else {
        log_line("A debugger cannot attach to this window: " + listener.error().message);
    }
}

void DebuggerLink::serve() {
    if (listener_) {
        listener_->serve_one({}, [this](const std::string& line) { return record::answer_debugger(*this, line); });
    }
}

const sim::State& DebuggerLink::first_world() {
    const RecentPlay& history = time_.history();
    if (!first_world_ || first_world_era_ != era() || first_world_->tick != history.first_tick()) {
        first_world_ = history.world_at(history.first_tick()).value();
        first_world_era_ = era();
    }
    return *first_world_;
}

void DebuggerLink::resume() {
    if (time_.is_paused()) {
        time_.show(time_.last_tick());
        time_.resume();
    }
}

} // namespace tactus::client
