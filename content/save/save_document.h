#pragma once

#include "base/result.h"
#include "sim/world.h"

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

// A save as its file has it, whatever the game: docs/saves.md gives the format. Errors start with the path.

namespace tactus::content {

inline constexpr std::int64_t save_format = 2;

/// The world, a player or a placed object.
struct SaveHolder {
    sim::SavedCell::Owner owner = sim::SavedCell::Owner::world;
    std::uint64_t key = 0;

    friend auto operator<=>(const SaveHolder&, const SaveHolder&) = default;
};

/// One holder's variables. They stay as text, which takes little memory and needs no work to be written again.
struct SaveRecord {
    std::string values; ///< A JSON object on one line. Empty for no record; among changes, that removes one.
    std::string type;   ///< An object's, as a note for people.

    /// About what it adds to the file.
    std::uint64_t bytes() const { return values.empty() ? 0 : values.size() + type.size() + 30; }

    friend bool operator==(const SaveRecord&, const SaveRecord&) = default;
};

using SaveRecords = std::map<SaveHolder, SaveRecord>;

struct SaveDocument {
    std::int64_t format = save_format;
    std::string game;
    SaveRecords records;
    std::map<std::string, std::string> extras; ///< JSON, under top-level keys that are not ours.

    void apply(const SaveRecords& changes);
};

/// Checks all that does not depend on the game.
Result<SaveDocument> parse_save(const std::filesystem::path& path, std::string bytes);

/// With a line for each player and object.
std::string save_text(const SaveDocument& document);

/// One line of a journal, without its end.
Result<SaveRecords> parse_changes(const std::filesystem::path& path, int line_number, std::string_view line);
std::string changes_text(const SaveRecords& changes);

/// A player's identity, or an object's type and key, as the file lists them.
std::string holder_label(SaveHolder holder, std::string_view type);

} // namespace tactus::content
