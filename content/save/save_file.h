#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"
#include "sim/save.h"

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

// Saves on disk, as docs/saves.md describes them. Errors and warnings start with the file's path.

namespace tactus::content {

/// A save, as today's game understands it.
struct SaveContents {
    std::vector<sim::SavedCell> cells; ///< Sorted. sim::load_input() makes the input that starts a match from them.
    std::vector<std::string> warnings; ///< About entries that the game has no place for. Show them to the user.
};

/// For a reader that never writes, such as a scenario. The file must exist.
Result<SaveContents> read_save(const std::filesystem::path& path, const LoadedGame& game);

/// The right to write one save, which no other host has while this lives.
class SaveFile {
public:
    /// A file that does not exist is an empty save, and its folder is made. It is an error if the file is damaged, is
    /// from a newer Tactus or another game, or is open in another host. `game` must outlive the result.
    static Result<SaveFile> open(const std::filesystem::path& path, const LoadedGame& game);

    SaveFile(SaveFile&& other) noexcept;
    SaveFile& operator=(SaveFile&& other) noexcept;
    ~SaveFile();

    const std::filesystem::path& path() const;
    /// As it was opened.
    const SaveContents& contents() const;

    /// Takes sim::saved_cells(), and waits for the disk. The save before stays as PATH.previous, and entries that the
    /// game has no place for stay in the file. A file that would not change is not touched.
    Result<void> write(std::span<const sim::SavedCell> cells);

private:
    struct Parts;
    explicit SaveFile(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace tactus::content
