#pragma once

#include "content/game/loaded_game.h"
#include "content/game/names.h"
#include "content/save/json_line.h"
#include "content/save/save_document.h"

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

/// Reads a single value or an array's element. It changes nothing if it fails.
bool read_element(const LoadedGame& game, sim::ValueType type, const SaveJson& value, std::span<sim::Cell> cells);

/// The reverse.
SaveJson element_json(const sim::Game& game, sim::ValueType type, std::span<const sim::Cell> cells);

/// Whether a value lists elements by an enum's members, as against being a list or a single value.
bool is_by_member(sim::ValueType type, const SaveJson& value);

/// The enum whose members name an array's elements in `value`, or null.
const sim::EnumDef* index_enum_of(const sim::Game& game, const sim::Variable& variable, const SaveJson& value);

/// One of the elements in a saved value.
struct SavedElement {
    std::optional<std::size_t> index; ///< Nothing if the variable has no room for it.
    std::string member;               ///< Empty unless the value is by member.
    SaveJson* value = nullptr;
};

/// A single value counts as element 0.
std::vector<SavedElement> elements_in(const sim::Game& game, const sim::Variable& variable, SaveJson& value);

} // namespace tactus::content
