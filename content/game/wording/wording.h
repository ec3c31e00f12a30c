#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What a game says, in each of its languages. The numbers of every enumeration here are stored in packs.

namespace tactus::content::ui {

/// An index in one of the lists of an Interface.
using Ref = std::uint32_t;
inline constexpr Ref none = 0xFFFFFFFF;

/// Some words, or something to put in their place.
struct Piece {
    enum class Kind : std::uint8_t {
        words,    ///< `text` itself.
        argument, ///< The argument called `text`. Only in a table.
        control,  ///< What the player presses for the game's button called `text`.
        value,    ///< The term `value`. This and the rest are only on a screen.
        key,      ///< The wording of the key `text`; if there is a `value`, followed by a dot and its name.
        hint,     ///< That of the focused button.
        language, ///< Its name.
    };
    enum class Format : std::uint8_t {
        plain,
        seconds, ///< Ticks as whole seconds, rounded up.
        clock,   ///< Ticks as m:ss, rounded up.
        plural,  ///< One of `forms`.
    };
    struct Argument {
        std::string name;
        Ref value = none;
    };
    static constexpr std::uint8_t max_digits = 18;

    Kind kind = Kind::words;
    std::string text;
    Ref value = none;
    Format format = Format::plain;
    std::uint8_t digits = 0; ///< An int is filled up to so many with zeros.
    std::vector<std::string> forms;
    std::vector<Argument> arguments; ///< Of a key.
};

using Words = std::vector<Piece>;
inline constexpr std::size_t max_pieces = 64;       ///< In one Words. Also of a piece's forms, and its arguments.
inline constexpr std::size_t max_text_bytes = 8192; ///< Of one Words, as written and as shown.

struct Language {
    struct Entry {
        std::string key;
        Words words;
    };

    std::string code;           ///< Such as "en" or "pt-BR".
    std::string name;           ///< In itself.
    std::vector<Entry> entries; ///< Sorted by key.

    /// Null if it has no such key.
    const Words* find(std::string_view key) const;
};

} // namespace tactus::content::ui
