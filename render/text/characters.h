#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// What Unicode says of characters, and of their order and line breaks in a text.

namespace tactus::render {

/// An accent or a vowel sign, which goes with the character before it.
bool is_combining_mark(char32_t character);
/// A control, a joiner or the like, which needs no glyph.
bool is_invisible(char32_t character);
/// What stands for it in right-to-left text: ')' for '('.
char32_t mirrored(char32_t character);

struct CharacterPlace {
    /// As the bidirectional algorithm gives them. Odd is right to left.
    std::uint8_t level = 0;
    std::uint8_t paragraph_level = 0;
    bool may_start_line = false;
};

/// One for each character. A paragraph goes the way of its first letter.
std::vector<CharacterPlace> place_characters(std::u32string_view text);

/// The indices of one line's `levels`, from left to right.
std::vector<std::int32_t> visual_order(std::span<const std::uint8_t> levels);

/// Whether a word that is too long for a line had better not be split here: Thai and Lao write some vowels as letters
/// of their own, before or after their consonant.
bool is_within_syllable(char32_t left, char32_t right);

} // namespace tactus::render
