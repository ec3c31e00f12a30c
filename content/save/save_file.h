#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"
#include "content/save/save_document.h"
#include "os/file_lock.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Saves on disk, as docs/saves.md describes them. Errors and warnings start with the file's path.

namespace tactus::content {

inline constexpr std::uint64_t max_save_bytes = std::uint64_t{1} << 30U;

/// A key among the extras of a save whose game lets players carry values to others' rooms.
inline constexpr const char* carried_mark = "carried";

/// A save, in today's format and under today's names.
struct SaveContents {
    SaveDocument document;
    std::vector<std::string> warnings; ///< About entries that the game has no place for. Show them to the user.
};

/// For a reader that never writes, such as a scenario. The file must exist. A host may have it open.
Result<SaveContents> read_save(const std::filesystem::path& path, const LoadedGame& game);

/// The same, of a save that is not in a file of its own. `path` is for messages.
Result<SaveContents> read_save_text(const std::filesystem::path& path, std::string text, const LoadedGame& game);

/// The right to write one save, which no other host has while this lives.
///
/// A write costs what its changes do: they are added to a journal beside the file, and the file is written afresh only
/// when it is small, or the journal has grown as long. Another thread may run write() while this one reads document().
class SaveFile {
public:
    /// A file that does not exist is an empty save, and its folder is made. It is an error if the file is damaged, is
    /// from a newer Tactus or another game, or is open in another host.
    static Result<SaveFile> open(const std::filesystem::path& path, const LoadedGame& game);

    const std::filesystem::path& path() const { return path_; }
    const SaveDocument& document() const { return contents_.document; }
    const std::vector<std::string>& warnings() const { return contents_.warnings; }

    // These change document(), and leave the disk to write().
    void change(const SaveRecords& changes);
    void replace(SaveDocument document);

    /// Has write() first leave a dated copy of this document. `kept` of the newest copies stay, and of the largest.
    void keep_copy(SaveDocument document, std::size_t kept);

    bool needs_writing() const { return needs_rewriting_ || !unwritten_.empty() || copy_.has_value(); }

    /// Waits for the disk.
    Result<void> write();

    /// Writes, and leaves all of the save in the one file.
    Result<void> write_whole();

    std::uint64_t bytes() const { return file_bytes_ + journal_bytes_; }
    std::uint64_t bytes_written() const { return bytes_written_; }

private:
    SaveFile(std::filesystem::path path, os::FileLock lock) : path_(std::move(path)), lock_(std::move(lock)) {}

    Result<void> write_counted(const std::filesystem::path& path, std::string_view text);
    Result<void> write_copy();
    bool can_append() const;
    Result<void> append();
    Result<void> rewrite();

    std::filesystem::path path_;
    os::FileLock lock_;
    SaveContents contents_;

    SaveRecords unwritten_;
    bool needs_rewriting_ = false;
    std::optional<SaveDocument> copy_;
    std::size_t copies_kept_ = 0;

    // The files as this last read or wrote them.
    std::optional<std::uint64_t> file_hash_;
    std::filesystem::file_time_type file_time_;
    std::uint64_t file_bytes_ = 0;
    std::uint64_t journal_bytes_ = 0;

    std::uint64_t bytes_written_ = 0;
};

} // namespace tactus::content
