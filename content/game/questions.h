#pragma once

#include <cstdint>

namespace tactus::content::ui {

/// What a screen's code asks of the client with Op::ask, and in brackets, its operands. Packs store the numbers.
enum class Question : std::uint8_t {
    local,   ///< (slot) Of an `each`.
    viewer,  ///< The player whose values are meant.
    subject, ///< (type) Their avatar, or a nameplate's object, if it derives from the type.
    match,
    first, ///< (type) Of the objects in the level.
    count, ///< (type)
    player_count,
    tick,
    online,
    focused,
    disabled,
    revealed,
    avatar, ///< (player, type)
    seat,   ///< (player), as are the next four.
    ping,
    level,
    is_bot,
    is_local,
    quotation,   ///< (index in Code::strings) As one of the client's strings.
    string_at,   ///< (reference, cells) A script's string, likewise.
    string_cell, ///< (client's string, characters * string_cell_unit + cell) One cell of it as a script's string.
};

inline constexpr std::int64_t string_cell_unit = 65536;

/// This question and those after it ask for the client value that each of Code::strings names, (row, row).
inline constexpr std::int32_t first_client_question = 256;

} // namespace tactus::content::ui
