#pragma once

#include "sim/game/value_place.h"
#include "sim/world.h"

#include <memory>

namespace tactus::cli::dap {

/// What a value is a part of.
struct Owner {
    enum class Kind : std::uint8_t { nothing, world, player, variables, fields };

    Kind kind = Kind::nothing;
    sim::ObjectId object; ///< Of variables or fields.
    std::size_t seat = 0;
    std::uint32_t first_cell = 0; ///< Among its own, of those that the value has a copy of.
};

/// A variable, a field, a result or a part of one, as it was at one moment. The game must outlive it.
struct Value {
    std::string name;
    std::string expression; ///< That gives it.
    sim::ValuePlace place;
    std::shared_ptr<const std::vector<sim::Cell>> cells;
    std::uint16_t type = sim::no_index; ///< Whose states and actions it would be.
    Owner owner;
};

/// As the language writes it, and cut short if it is long.
std::string show(const Value& value, const sim::State& world);
/// "list[Slot, 12]"
std::string spell_type(const sim::ValuePlace& place);

/// Its elements, if it is an array or a list.
std::uint32_t count_elements(const Value& value);
/// Whether it has parts, or is a handle that leads to an object or a player.
bool can_open(const Value& value, const sim::State& world);
/// Those parts, or what it leads to. Of elements, at most `count` from `first` on.
std::vector<Value> open(const Value& value, const sim::State& world, std::uint32_t first, std::uint32_t count);

/// Its variables, then its fields. `prefix` goes before their names in expressions.
std::vector<Value> values_of_object(const sim::State& world, const sim::Game& game, sim::ObjectId id,
                                    const std::string& prefix);
std::vector<Value> values_of_player(const sim::State& world, const sim::Game& game, std::size_t seat,
                                    const std::string& prefix);
std::vector<Value> values_of_world(const sim::State& world, const sim::Game& game);
/// One of a single cell, which belongs to nothing.
Value lone_value(const sim::Game& game, std::string name, sim::ValueKind kind, sim::Cell cell);

/// The cells that a value has in another world, of its match. None if its owner is not there.
void read_again(const Value& value, const sim::State& world, std::vector<sim::Cell>& cells);
/// The value with cells from read_again().
Value with_cells(Value value, std::span<const sim::Cell> cells);

} // namespace tactus::cli::dap
