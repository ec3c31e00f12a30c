#pragma once

#include <string_view>

namespace tactus {

inline std::string_view trimmed(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\n");
    return start == std::string_view::npos ? "" : text.substr(start, text.find_last_not_of(" \t\n") + 1 - start);
}

} // namespace tactus
