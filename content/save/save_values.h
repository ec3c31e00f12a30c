#pragma once

#include "content/game/loaded_game.h"
#include "content/game/names.h"
#include "content/save/json_line.h"
#include "content/save/save_document.h"
#include "sim/game/value_place.h"

#include <span>

// One saved variable's value, as JSON and as cells.

namespace tactus::content {

/// The index in `names` of `name`, or else of the first of its later names in [save.renamed] that is there.
std::optional<std::size_t> find_renamed(const Settings& settings, const Names& names, std::string name);

/// All of a holder's variables, saved or not. None for an object that no level has.
std::span<const sim::Variable> variables_of(const sim::Game& game, SaveHolder holder);

/// "world", "player" or an object's type, as a script would name it.
std::string holder_name(const sim::Game& game, SaveHolder holder);

/// The first values of all of a holder's cells.
std::vector<sim::Cell> first_cells(const sim::Game& game, SaveHolder holder);

/// Ends the key of a value that lost its place to another.
inline constexpr std::string_view replaced_mark = " (replaced)";

/// A key with that mark that `table` does not have.
std::string spare_key(const SaveJson& table, std::string name);

/// Reads a value that has no parts into its owner's cells. If it fails it changes nothing, but for a string that is too
/// long, of which it takes the start.
bool read_leaf(const LoadedGame& game, const sim::ValuePlace& place, const SaveJson& value, std::span<sim::Cell> cells);

/// The reverse.
SaveJson leaf_json(const sim::ValuePlace& place, std::span<const sim::Cell> cells);

/// Whether an array's `value` lists elements by an enum's members, as against being a list or a single value.
bool is_by_member(const sim::ValuePlace& array, const SaveJson& value);

/// The enum whose members name an array's elements in `value`, or null.
const sim::EnumDef* index_enum_of(const sim::ValuePlace& place, const SaveJson& value);

/// Whether it is a text of 0s and 1s, as a long array of bools is written.
bool is_bit_text(const SaveJson& value);

/// Whether it is an array of bools that go by position.
bool is_bit_row(const sim::ValuePlace& place);

/// Whether `value` is to be read whole, as against by parts_in().
bool is_leaf(const sim::ValuePlace& place, const SaveJson& value);

/// One of the fields or elements in a saved value.
struct SavedPart {
    std::optional<sim::ValuePlace> place; ///< Nothing if the game has no room for it.
    std::string key;                      ///< Empty unless the value is by field or by member.
    SaveJson* value = nullptr;
};

/// A single value counts as element 0, both ways round.
std::vector<SavedPart> parts_in(const sim::ValuePlace& place, SaveJson& value);

/// How well a saved value fits, from best to worst.
enum class Fit : std::uint8_t {
    whole,
    partial,    ///< Some of it has no place.
    lacks_name, ///< It names an enum's member, a level or the like that is gone. A list leaves out such an element.
};

/// Reads as much as fits into its owner's cells.
Fit read_value(const LoadedGame& game, const sim::ValuePlace& place, SaveJson& value, std::span<sim::Cell> cells);

} // namespace tactus::content
