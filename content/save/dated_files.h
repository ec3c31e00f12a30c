#pragma once

#include <filesystem>

// Files whose names are a prefix and the time.

namespace tactus::content {

/// `prefix` and the time in UTC, as 2026-03-01-174502, and then a count if a file has that name.
std::filesystem::path new_dated_path(const std::filesystem::path& prefix);

/// Removes all but the `kept` newest and the `kept` largest, so that a run of small ones cannot push a large one out.
void thin_dated_files(const std::filesystem::path& prefix, std::size_t kept);

} // namespace tactus::content
