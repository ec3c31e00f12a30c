#pragma once

#include "base/result.h"
#include "sim/game.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Which of a game's bots play, as `--bots` and a scenario's `bots` say.

namespace tactus::content {

/// Reads a list such as `3`, `Rusher,Camper` or `hard:2,1`. Gives a bot's name or a difficulty for each player, or an
/// empty one for the game's first bot.
Result<std::vector<std::string>> parse_bot_choices(std::string_view text);

/// What is wrong with such a list, or nothing: the form that a command line's checks have.
std::string problem_with_bot_choices(const std::string& text);

/// The type of bot for each of `count` players, or no_index in a game that has none. Those past the end of `choices`
/// get the first. Bots that share a difficulty take turns. Types whose names start with `hidden` are left out.
Result<std::vector<std::uint16_t>> choose_bots(const sim::Game& game, std::span<const std::string> choices,
                                               std::size_t count, std::string_view hidden = {});

} // namespace tactus::content
