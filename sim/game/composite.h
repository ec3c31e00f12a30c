#pragma once

#include "sim/game.h"

#include <span>
#include <string>
#include <string_view>

// Structs, arrays, lists and strings, part by part. The types have been verified, but cells may hold anything.

namespace tactus::sim {

/// A field or an element.
struct Part {
    ValueType type;
    std::uint32_t cell = 0; ///< From the first of the whole.
    int bit = -1;           ///< Of that cell, if it is a packed bool.
};

/// A struct's fields, an array's elements, or those that a list has now. A string has none.
std::uint32_t count_parts(const Composite& whole, std::span<const Cell> cells);
Part part_at(const Game& game, const Composite& whole, std::uint32_t index);
/// ".count", "[2]" or "[potion]".
std::string part_name(const Game& game, const Composite& whole, std::uint32_t index);

/// A part that has no parts: a string, a list's length, or a value that is not composite.
struct Leaf {
    std::string_view path;       ///< "bag[2].count", "bag.length" or "rock[3][4]".
    Part part;                   ///< Its cell is among those that were given to for_each_leaf().
    std::span<const Cell> value; ///< For a packed bool, one cell of 0 or 1.
    bool is_length = false;
};

/// Refers to a lambda that takes a Leaf, for the length of one call.
class LeafVisitor {
public:
    template <typename Visit>
    LeafVisitor(const Visit& visit)
        : visit_(&visit), call_([](const void* it, const Leaf& leaf) { (*static_cast<const Visit*>(it))(leaf); }) {}

    void operator()(const Leaf& leaf) const { call_(visit_, leaf); }

private:
    const void* visit_;
    void (*call_)(const void*, const Leaf&);
};

/// Visits a variable of any type, in cell order. `cells` are all of its owner's.
void for_each_leaf(const Game& game, const Variable& variable, std::span<const Cell> cells, const LeafVisitor& visit);
/// The same for a value that starts at cells[0], with paths that start with `name`.
void for_each_leaf(const Game& game, ValueType type, std::string name, std::span<const Cell> cells,
                   const LeafVisitor& visit);

/// Whether `test` holds for every kind that a value of this type can have in it. It is not asked of composite kinds.
bool is_made_of(const Game& game, ValueType type, bool (*test)(ValueKind));

/// What a variable of this type starts as, with no value given.
void set_default(const Game& game, ValueType type, std::span<Cell> cells);

/// Whether lists' lengths are in range, all that is unused is zero, and strings are UTF-8 with no control character.
bool is_well_formed(const Game& game, ValueType type, std::span<const Cell> cells);

constexpr std::uint32_t cells_in_string(std::uint32_t characters) {
    return (characters + 1) / 2;
}

/// Up to its first zero byte, or the first that is not UTF-8.
std::string read_string(std::span<const Cell> cells);
/// Fills `cells` with at most so many `characters`, and stops at what is not UTF-8. False if any of it was left out.
bool write_string(std::string_view text, std::uint32_t characters, std::span<Cell> cells);
/// Of valid UTF-8.
std::uint32_t count_characters(std::string_view text);

} // namespace tactus::sim
