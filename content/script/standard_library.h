#pragma once

#include <string_view>

namespace tactus::content::script {

/// The text of std.tac, which the build puts in the program.
std::string_view standard_library();

} // namespace tactus::content::script
