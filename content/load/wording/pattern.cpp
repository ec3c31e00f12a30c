#include "content/load/wording/pattern.h"

#include "base/trim.h"
#include "content/load/toml_values.h"
#include "content/text/decimal.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::ui {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Where a value ends and its format begins. Brackets and quotes may hold colons and bars of their own.
std::size_t find_format(std::string_view inside) {
    int brackets = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < inside.size(); ++at) {
        const char sign = inside[at];
        is_quoted = is_quoted != (sign == '"');
        if (!is_quoted && brackets <= 0 && (sign == ':' || sign == '|')) {
            return at;
        }
        brackets += is_quoted ? 0 : int{sign == '(' || sign == '['} - int{sign == ')' || sign == ']'};
    }
    return npos;
}

Piece read_placeholder(const TomlValue& value, std::string_view inside, const sim::Game& game) {
    const std::size_t mark = inside.starts_with('@') ? npos : find_format(inside);
    Piece piece{.kind = Piece::Kind::argument, .text = std::string(trimmed(inside.substr(0, mark)))};
    if (mark == npos) {
        return piece;
    }
    if (inside[mark] == '|') {
        piece.format = Piece::Format::plural;
        for (std::size_t at = mark; at != npos && piece.forms.size() < max_pieces; at = inside.find('|', at + 1)) {
            piece.forms.emplace_back(inside.substr(at + 1, inside.find('|', at + 1) - at - 1));
        }
        return piece;
    }
    const std::string_view format = trimmed(inside.substr(mark + 1));
    const std::optional<std::int64_t> digits = format.starts_with('0') ? parse_integer(format) : std::nullopt;
    if (piece.text == "key") {
        find_key(value, format, names_of(game.buttons), "button");
        return {.kind = Piece::Kind::control, .text = std::string(format)};
    }
    if (digits && *digits <= Piece::max_digits) {
        piece.digits = static_cast<std::uint8_t>(*digits);
    } else if (const auto found = find_key(value, format, {"seconds", "clock", "02"}, "format")) {
        piece.format = found == 0 ? Piece::Format::seconds : Piece::Format::clock;
    }
    return piece;
}

} // namespace

Words read_pattern(const TomlValue& value, std::string_view pattern, const sim::Game& game) {
    if (pattern.size() > max_text_bytes) {
        value.error(fmt::format("this text has {} bytes; the limit is {}", pattern.size(), max_text_bytes));
        return {};
    }
    Words words;
    for (std::string_view rest = pattern; !rest.empty();) {
        if (rest.front() != '{' || rest.starts_with("{{")) {
            if (words.empty() || words.back().kind != Piece::Kind::words) {
                words.emplace_back();
            }
            words.back().text += rest.front();
            rest.remove_prefix(rest.starts_with("{{") || rest.starts_with("}}") ? 2 : 1);
        } else if (const std::size_t close = rest.find('}'); close != npos) {
            words.push_back(read_placeholder(value, trimmed(rest.substr(1, close - 1)), game));
            rest.remove_prefix(close + 1);
        } else {
            value.error("this '{' is never closed; write '{{' to show one");
            break;
        }
    }
    // Text is set one character at a time.
    for (Piece& piece : words) {
        piece.text = piece.kind == Piece::Kind::words ? composed(piece.text) : piece.text;
        std::ranges::transform(piece.forms, piece.forms.begin(), composed);
    }
    if (words.size() > max_pieces) {
        value.error(fmt::format("this text has too many placeholders; the limit is {}", max_pieces / 2));
    }
    return words;
}

std::optional<std::string> format_problem(const Piece& piece, const sim::Game& game, sim::ValueType type) {
    if (type.kind == sim::ValueKind::integer || (piece.format == Piece::Format::plain && piece.digits == 0)) {
        return std::nullopt;
    }
    const char* rule = piece.format == Piece::Format::plural  ? "only an int picks a plural form"
                       : piece.format == Piece::Format::plain ? "only an int can have leading zeros"
                                                              : "only an int that counts ticks can be shown as a time";
    return fmt::format("{}, and '{}' is {}", rule, piece.text, describe(game, type));
}

} // namespace tactus::content::ui
