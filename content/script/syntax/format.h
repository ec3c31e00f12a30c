#pragma once

#include "base/result.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace tactus::content::script {

/// A script in the standard layout, with `\n` line ends. Only white space differs, and the result is checked to parse
/// as the text did. It fails for a text with a syntax error; `path` names it there.
Result<std::string> format_script(const std::filesystem::path& path, std::string_view text);

} // namespace tactus::content::script
