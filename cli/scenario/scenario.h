#pragma once

#include "content/text/source_text.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tactus::cli {

/// A scenario as it was written: docs/testing.md describes the language. Its names are not yet checked against a game.
struct Scenario {
    static constexpr std::string_view extension = ".scenario";

    struct Word {
        std::string text;
        int line = 0;
        int column = 0;
    };

    /// What a character of the map stands for.
    struct Key {
        Word character;
        Word meaning;
        std::vector<Word> settings; ///< Each `name=value`.
    };

    struct Step {
        enum class Kind : std::uint8_t {
            hold,    ///< `words`
            release, ///< `words`, or with none, everything.
            lift,    ///< Releases `words`, and waits until the world has seen that.
            stick,   ///< `x`, `y`
            look,
            aim,
            sample, ///< Hands over the controls as they are, so that they can change again within the tick.
            join,   ///< With the identity `number`; `x` is its input's cell, or 0 for none.
            leave,
            lag,      ///< `number` ticks.
            stand_in, ///< `number` is 1 if the player counts as a bot from now on.
            owner,    ///< `number` is 1 if the player owns the room from now on.
            command,  ///< words[0], as "Buy(potion, 1)".
            option,   ///< words[0], as "rounds=5".
            load,  ///< The save in the file words[0], or if there are more words, the one on the lines that they are.
            enter, ///< The level words[0].
            wait,  ///< `number` ticks.
            wait_for_tick, ///< `number`
            expect_within, ///< `condition`, now or in the next `number` ticks.
            expect_by,     ///< `condition`, from now to tick `number`.
            always,        ///< `condition`, after every later step.
        };

        Kind kind = Kind::wait;
        Word at; ///< The first word of its line.
        std::uint16_t seat = 0;
        std::vector<Word> words;
        std::uint64_t number = 0;
        std::int32_t x = 0;
        std::int32_t y = 0;
        std::size_t condition = 0; ///< Index in `conditions`.
    };

    content::SourceText source;
    Word game; ///< Relative to the scenario, as is a level's file.
    Word level;
    std::uint64_t seed = 1;
    std::uint16_t players = 1;            ///< That join in the first step.
    std::uint16_t bots = 0;               ///< That join with them, in the next seats, and play by themselves.
    std::vector<std::string> bot_choices; ///< For each of those, a name, a difficulty or nothing.
    Word bots_at;
    Word players_at;
    std::vector<Word> map; ///< Its rows, without the indentation that they share.
    std::vector<Key> keys;
    std::vector<Word> lets; ///< Whole `let` statements, which every later condition can use.
    std::vector<Word> conditions;
    std::vector<Step> steps;

    std::filesystem::path folder() const { return std::filesystem::path(source.path()).parent_path(); }
    /// A file that it names, with slashes either way and in any letter case.
    std::filesystem::path path_to(const Word& file) const;
    content::Location locate(const Word& word) const { return {source.path(), word.line, word.column}; }
    void report(const Word& word, std::string message, content::Diagnostics& diagnostics) const {
        diagnostics.error(locate(word), std::move(message), std::string(source.line(word.line)));
    }
};

inline constexpr std::size_t max_scenario_bytes = 256 * os::mebibyte;

/// Reports every line that is wrong.
std::optional<Scenario> parse_scenario(content::SourceText source, content::Diagnostics& diagnostics);

/// The same from a file, which must have a step.
std::optional<Scenario> read_scenario(const std::filesystem::path& path, content::Diagnostics& diagnostics);

} // namespace tactus::cli
