#pragma once

#include <string>
#include <string_view>

namespace tactus::render {

inline constexpr char32_t replacement_character = 0xFFFD;

/// Each malformed sequence becomes the replacement character.
std::u32string decode_utf8(std::string_view text);
std::string encode_utf8(std::u32string_view text);

/// The character itself if it has no capital of one letter.
char32_t capital_of(char32_t character);

} // namespace tactus::render
