#pragma once

#include "content/script/reporter.h"

#include <string_view>
#include <vector>

namespace tactus::content::script {

/// Keywords are words like any other: only the parser gives them meaning.
struct Token {
    enum class Kind : std::uint8_t { word, number, string, symbol, invalid, end };

    Kind kind = Kind::end;
    std::string_view text; ///< As written, so a string has its quotes.
    Position at;
    bool starts_line = false;

    std::uint32_t end() const { return at.offset + static_cast<std::uint32_t>(text.size()); }
};

/// The tokens of `text`, which lies at `start` in its file. The last is of kind `end`.
std::vector<Token> tokenize(std::string_view text, Position start);

/// The bytes of the `{value}` that a part of a string starts with, which may hold strings itself; 0 if it is not
/// closed.
std::size_t hole_size(std::string_view text);

/// What is wrong with a token of kind `invalid`.
std::string explain_invalid(const Token& token);

} // namespace tactus::content::script
