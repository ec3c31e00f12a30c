#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tactus::content {

struct Character {
    std::int32_t code = -1; ///< The code point, or -1 for a byte that is not UTF-8.
    std::size_t size = 1;   ///< Bytes.
};

/// The character that a non-empty text starts with.
Character first_character(std::string_view text);

/// Adds a code point as UTF-8.
void append_character(std::string& text, std::int32_t code);

/// The columns that a text takes in a terminal.
std::size_t display_width(std::string_view text);

/// Equal for texts that differ only in letter case, or in how accents are composed (macOS splits them in file names).
std::string fold_case(std::string_view text);

/// With each accent joined to its letter, where Unicode has one character for both.
std::string composed(std::string_view text);

} // namespace tactus::content
