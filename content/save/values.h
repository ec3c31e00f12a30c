#pragma once

#include "base/result.h"
#include "sim/game/value_place.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Values as people write them: 5, -0.25, true, (3, 4), potion or Item.potion, a level's name, and for a player a
// number from 1, or none; "a string", [1, 2], [potion: 1] for an array that an enum indexes, and Slot(item: potion).

namespace tactus::content {

/// One cell of a type that can be saved or be an argument. Half of a vector is a fixed.
Result<sim::Cell> parse_cell(const sim::Game& game, sim::ValueType type, std::string_view text);

/// The reverse.
std::string cell_text(const sim::Game& game, sim::ValueType type, sim::Cell cell);

/// A struct's fields, or the members that index an array. None for any other value.
std::vector<std::string_view> keys_of(const sim::ValuePlace& place);

/// The bytes before the first of `separators` that is outside all brackets and quotes, or else all of them.
std::size_t value_size(std::string_view text, std::string_view separators);

/// Splits at the commas that are outside all brackets and quotes.
std::vector<std::string_view> split_values(std::string_view list);

/// Reads a value of a type that can be saved or be an argument into its owner's cells. The fields and elements that it
/// leaves out stay as they are, but for those of a list. Errors name the part, starting from `name`.
Result<void> parse_value(const sim::ValuePlace& place, const std::string& name, std::string_view text,
                         std::span<sim::Cell> cells);

/// The reverse.
std::string value_text(const sim::ValuePlace& place, std::span<const sim::Cell> cells);

/// The cells of a value that an argument accepts. Errors name the argument.
Result<std::vector<sim::Cell>> parse_argument(const sim::Game& game, const sim::Argument& argument,
                                              std::string_view text);

/// The reverse.
std::string argument_text(const sim::Game& game, const sim::Argument& argument, std::span<const sim::Cell> cells);

/// Such as "an int from 1 to 9" or "one of 'easy', 'hard'".
std::string accepted_values(const sim::Game& game, const sim::Argument& argument);

} // namespace tactus::content
