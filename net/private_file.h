#pragma once

#include "base/result.h"

#include <filesystem>
#include <string_view>

// Files of secrets. Those written here can be read by their owner alone, and appear whole or not at all.

namespace tactus::net {

/// If the file exists, it stays as it is: of two programs that start together, the first keeps it.
Result<void> create_private_file(const std::filesystem::path& file, std::string_view text);

/// It outlives the process but does not wait for the disk, so it may be called between ticks.
Result<void> replace_private_file(const std::filesystem::path& file, std::string_view text);

/// A small text file, in any encoding. An error never quotes it.
Result<std::string> read_secret_text(const std::filesystem::path& file);

} // namespace tactus::net
