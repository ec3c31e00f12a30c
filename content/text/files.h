#pragma once

#include "base/result.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::content {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// The bytes of an ordinary file. A larger one is refused unread. Errors read `path: reason`.
Result<std::vector<std::uint8_t>> read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// The same, but errors give the reason alone, for a caller that names the place itself.
Result<std::string> read_file_contents(const std::filesystem::path& path, std::size_t max_bytes);

/// Replaces a file in one step: after a crash or a full disk it is the old file or the new one, never a part.
/// Errors read `path: reason`.
Result<void> write_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);
Result<void> write_file(const std::filesystem::path& path, std::string_view text);

} // namespace tactus::content
