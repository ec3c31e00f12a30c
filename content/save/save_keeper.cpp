#include "content/save/save_keeper.h"

#include <chrono>
#include <utility>

namespace tactus::content {
namespace {

constexpr std::uint32_t seconds_between_checks = 2;

} // namespace

Result<std::unique_ptr<SaveKeeper>> SaveKeeper::open(const std::filesystem::path& path, const LoadedGame& game) {
    Result<SaveFile> file = SaveFile::open(path, game);
    if (!file) {
        return file.error();
    }
    return std::make_unique<SaveKeeper>(std::move(*file), game);
}

SaveKeeper::SaveKeeper(SaveFile file, const LoadedGame& game)
    : file_(std::move(file)), game_(game), latest_(file_.contents().cells) {}

void SaveKeeper::take(const sim::State& world) {
    std::vector<sim::SavedCell> cells = sim::saved_cells(world, game_.logic);
    is_unwritten_ = is_unwritten_ || cells != latest_;
    latest_ = std::move(cells);
}

Result<void> SaveKeeper::finish_writing() {
    Result<void> written = writing_.get();
    is_unwritten_ = is_unwritten_ || !written;
    return written;
}

Result<void> SaveKeeper::after_step(const sim::World& world) {
    Result<void> news;
    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        const Result<void> written = finish_writing();
        const std::string error = written ? "" : written.error().message;
        news = std::exchange(last_error_, error) == error ? news : written;
    }
    const bool is_time = ++ticks_since_check_ >= seconds_between_checks * game_.logic.tick_rate;
    ticks_since_check_ = is_time ? 0 : ticks_since_check_;
    if (world.report.wants_save || (is_time && game_.settings.auto_save)) {
        take(world);
    }
    if (is_unwritten_ && !writing_.valid() && (is_time || last_error_.empty())) {
        is_unwritten_ = false;
        writing_ = std::async(std::launch::async, [this, cells = latest_] { return file_.write(cells); });
    }
    return news;
}

Result<void> SaveKeeper::close(const sim::State& world) {
    if (writing_.valid()) {
        static_cast<void>(finish_writing()); // A failure is tried again below.
    }
    // A world that has not taken a step has not been given the save.
    if (game_.settings.auto_save && world.tick > 0) {
        take(world);
    }
    Result<void> written = is_unwritten_ ? file_.write(latest_) : Result<void>();
    is_unwritten_ = !written;
    return written;
}

} // namespace tactus::content
