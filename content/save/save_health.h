#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace tactus::content {

/// How a host's save is doing, for its operator.
struct SaveHealth {
    std::string error;          ///< Why the last write failed. Empty once one works.
    std::uint64_t failures = 0; ///< Writes that failed.
    std::uint64_t refusals = 0; ///< Times that a player's new values did not fit in the budget.
    std::optional<std::chrono::sys_seconds> last_success;
    std::uint64_t bytes = 0;         ///< Of the file and its journal.
    std::uint64_t bytes_written = 0; ///< To any of its files, since it was opened.
};

} // namespace tactus::content
