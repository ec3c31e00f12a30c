#pragma once

#include "record/playback.h"

#include <optional>
#include <span>
#include <vector>

namespace tactus::client {

/// Finds where a replay's scripts call `mark`, by playing it through beside the viewer, a little in each frame.
class ReplayMarks {
public:
    static constexpr std::size_t max_marks = 1000;

    struct Mark {
        std::uint64_t tick = 0;
        std::uint32_t name = 0; ///< Index in Game::names.
    };

    explicit ReplayMarks(std::filesystem::path replay) : path_(std::move(replay)) {}

    /// Searches on for about that long.
    void search(double seconds);
    bool is_done() const { return is_done_; }
    /// In order of tick.
    std::span<const Mark> found() const { return found_; }

private:
    std::filesystem::path path_;
    std::optional<record::Playback> playback_;
    std::vector<Mark> found_;
    bool is_done_ = false;
};

} // namespace tactus::client
