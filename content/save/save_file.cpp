#include "content/save/save_file.h"

#include "content/save/save_text.h"
#include "content/text/diagnostics.h"
#include "content/text/files.h"
#include "os/file_lock.h"

#include <fmt/core.h>

#include <system_error>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_save_bytes = 64 * mebibyte;

fs::path beside(fs::path path, std::string_view ending) {
    return path += ending;
}

Error failure(const fs::path& path, std::string_view reason) {
    return {printable(fmt::format("{}: {}", path.string(), reason))};
}

bool is_missing(const fs::path& path) {
    std::error_code error;
    return fs::symlink_status(path, error).type() == fs::file_type::not_found;
}

Result<std::string> read_bytes(const fs::path& path) {
    Result<std::string> bytes = read_file_contents(path, max_save_bytes);
    if (!bytes) {
        return failure(path, bytes.error().message);
    }
    return bytes;
}

} // namespace

struct SaveFile::Parts {
    Parts(fs::path file, const LoadedGame& game) : path(std::move(file)), text(game) {}

    fs::path path;
    SaveText text;
    std::optional<os::FileLock> lock;
    SaveContents contents;
    std::string on_disk; ///< As this last read or wrote it.
};

Result<SaveContents> read_save(const fs::path& path, const LoadedGame& game) {
    Result<std::string> bytes = read_bytes(path);
    return bytes ? SaveText(game).read(path, std::move(*bytes)) : bytes.error();
}

Result<SaveFile> SaveFile::open(const fs::path& path, const LoadedGame& game) {
    if (!path.has_filename()) {
        return Error{fmt::format("'{}' names no file for the save", printable(path.string()))};
    }
    auto parts = std::make_unique<Parts>(path, game);
    const fs::path lock_file = os::lock_file_for(path);
    Result<std::optional<os::FileLock>> lock = os::FileLock::take(lock_file);
    if (!lock) {
        return failure(path, "cannot write in its folder: " + lock.error().message);
    }
    if (!*lock) {
        return failure(path, "another host is using this save; close it, or give this one another file with --save");
    }
    parts->lock = std::move(*lock);
    os::remove_abandoned_drafts(lock_file.parent_path());
    if (is_missing(path)) {
        return SaveFile(std::move(parts));
    }
    Result<std::string> bytes = read_bytes(path);
    if (!bytes) {
        return bytes.error();
    }
    Result<SaveContents> contents = parts->text.read(path, *bytes);
    if (!contents) {
        const fs::path previous = beside(path, ".previous");
        const std::string way_out =
            read_save(previous, game) ? fmt::format("copy {} over it to go back one save", printable(previous.string()))
                                      : "move it away to start afresh";
        return Error{fmt::format("{}. It has not been changed; {}", contents.error().message, way_out)};
    }
    parts->contents = std::move(*contents);
    parts->on_disk = std::move(*bytes);
    return SaveFile(std::move(parts));
}

SaveFile::SaveFile(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
SaveFile::SaveFile(SaveFile&&) noexcept = default;
SaveFile& SaveFile::operator=(SaveFile&&) noexcept = default;
SaveFile::~SaveFile() = default;

const fs::path& SaveFile::path() const {
    return parts_->path;
}

const SaveContents& SaveFile::contents() const {
    return parts_->contents;
}

Result<void> SaveFile::write(std::span<const sim::SavedCell> cells) {
    const fs::path& path = parts_->path;
    const auto is_owned = [](const sim::SavedCell& cell) { return cell.owner != sim::SavedCell::Owner::world; };
    if (const auto count = std::ranges::count_if(cells, is_owned); count > std::int64_t{sim::limits::saved_cells}) {
        return failure(path, fmt::format("the save would hold {} values of players and objects; the limit is {}", count,
                                         sim::limits::saved_cells));
    }
    std::string text = parts_->text.write(cells);
    if (text.size() > max_save_bytes) {
        return failure(path,
                       fmt::format("the save would be {} bytes long; the limit is {}", text.size(), max_save_bytes));
    }
    if (!is_missing(path)) {
        const Result<std::string> found = read_bytes(path);
        if (!found) {
            return found.error();
        }
        if (*found != parts_->on_disk) {
            const fs::path rescue = beside(path, ".conflict");
            const Result<void> rescued = write_file(rescue, text);
            return rescued
                       ? failure(path,
                                 "something else has changed this save, so it is left alone; this match's save is in " +
                                     rescue.string())
                       : rescued;
        }
        if (*found == text) {
            return {};
        }
        if (Result<void> kept = write_file(beside(path, ".previous"), *found); !kept) {
            return kept;
        }
    }
    Result<void> written = write_file(path, text);
    if (written) {
        parts_->on_disk = std::move(text);
    }
    return written;
}

} // namespace tactus::content
