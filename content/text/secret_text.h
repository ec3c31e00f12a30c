#pragma once

#include "base/result.h"

#include <filesystem>
#include <string>

namespace tactus::content {

/// A small text file that holds a password or a key. An error never quotes it.
Result<std::string> read_secret_text(const std::filesystem::path& file);

} // namespace tactus::content
