#pragma once

#include "content/save/save_file.h"

#include <future>

namespace tactus::content {

/// Keeps a host's save up to date: when a script asks, and with Settings::auto_save also within two seconds of a
/// change and on closing. It writes on another thread, so that a slow disk holds up no tick.
class SaveKeeper {
public:
    /// As SaveFile::open.
    static Result<std::unique_ptr<SaveKeeper>> open(const std::filesystem::path& path, const LoadedGame& game);

    SaveKeeper(SaveFile file, const LoadedGame& game);
    SaveKeeper(const SaveKeeper&) = delete;
    SaveKeeper& operator=(const SaveKeeper&) = delete;

    const std::vector<std::string>& warnings() const { return file_.contents().warnings; }

    /// Loads the save as it was last written or asked for. It goes after the options in tick 0's inputs.
    sim::Input load_input() const { return sim::load_input(latest_); }

    /// Call it after each step of the host's own world, and never with a predicted one. An error is of an earlier
    /// write; the same one is given once, while the write is tried again every two seconds.
    Result<void> after_step(const sim::World& world);

    /// Call it when the match ends. It waits until all that is due is on disk.
    Result<void> close(const sim::State& world);

private:
    void take(const sim::State& world);
    Result<void> finish_writing();

    SaveFile file_;
    const LoadedGame& game_;
    std::vector<sim::SavedCell> latest_;
    bool is_unwritten_ = false; ///< No write of `latest_` is under way or done.
    std::uint32_t ticks_since_check_ = 0;
    std::string last_error_;
    std::future<Result<void>> writing_; ///< Last, so that it is waited for before `file_` goes.
};

} // namespace tactus::content
