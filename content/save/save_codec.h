#pragma once

#include "content/game/loaded_game.h"
#include "content/save/save_document.h"

#include <span>
#include <vector>

// Between a world's cells and the records of a save that has been through upgrade_save().

namespace tactus::content {

/// Appends, in order, all of the cells of each variable that the record has.
void read_record(const LoadedGame& game, SaveHolder holder, const SaveRecord& record,
                 std::vector<sim::SavedCell>& cells);

/// The record once its holder has these cells. Any others stay as they are; an object's go back to how it was placed.
/// What the game has no place for stays too. If nothing has changed the record is as it was, even empty, unless
/// `is_forced`. Otherwise it has every variable, so that none moves with its default; an object's, those that differ.
SaveRecord update_record(const LoadedGame& game, SaveHolder holder, const SaveRecord& record,
                         std::span<const sim::SavedCell> cells, bool is_forced = false);

/// Sorted cells, by their holders.
std::map<SaveHolder, std::span<const sim::SavedCell>> by_holder(std::span<const sim::SavedCell> cells);

/// A save that has only these cells, less those that are of no saved variable.
SaveDocument document_of(const LoadedGame& game, std::vector<sim::SavedCell> cells);

} // namespace tactus::content
