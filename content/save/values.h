#pragma once

#include "base/result.h"
#include "sim/game.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Values as people write them: 5, -0.25, true, (3, 4), potion or Item.potion, a level's name, and for a player a
// number from 1, or none.

namespace tactus::content {

/// One cell of a type that can be saved or be an argument. Half of a vector is a fixed.
Result<sim::Cell> parse_cell(const sim::Game& game, sim::ValueType type, std::string_view text);

/// The reverse.
std::string cell_text(const sim::Game& game, sim::ValueType type, sim::Cell cell);

/// The cells of a value that an argument accepts. Errors name the argument.
Result<std::vector<sim::Cell>> parse_argument(const sim::Game& game, const sim::Argument& argument,
                                              std::string_view text);

/// The reverse.
std::string argument_text(const sim::Game& game, const sim::Argument& argument, std::span<const sim::Cell> cells);

/// Such as "an int from 1 to 9" or "one of 'easy', 'hard'".
std::string accepted_values(const sim::Game& game, const sim::Argument& argument);

} // namespace tactus::content
