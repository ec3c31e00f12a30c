#include "content/save/save_file.h"

#include "content/save/dated_files.h"
#include "content/save/parcel.h"
#include "content/save/save_upgrade.h"
#include "content/text/diagnostics.h"
#include "os/files.h"
#include "sim/math/hashing.h"

#include <fmt/format.h>

#include <system_error>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

/// Up to here a write is a few blocks of the disk either way, so a small save is always whole in its file.
constexpr std::uint64_t least_journaled_bytes = std::uint64_t{16} * 1024;

fs::path save_sibling(fs::path path, std::string_view ending) {
    return path += ending;
}

Error save_failure(const fs::path& path, std::string_view reason) {
    return {printable(fmt::format("{}: {}", path.string(), reason))};
}

bool is_missing(const fs::path& path) {
    std::error_code error;
    return fs::symlink_status(path, error).type() == fs::file_type::not_found;
}

Result<std::string> read_save_bytes(const fs::path& path) {
    Result<std::string> bytes = os::read_file_contents(path, max_save_bytes);
    if (!bytes) {
        return save_failure(path, bytes.error().message);
    }
    return bytes;
}

std::uint64_t file_hash(std::string_view bytes) {
    return sim::hash_text(bytes, 0);
}

/// A journal's first line, which ties it to the file that it adds to.
std::string journal_heading(std::uint64_t hash) {
    return fmt::format("{{\"extends\": \"{:016x}\"}}\n", hash);
}

/// A crash can leave the last line unfinished. That write never counted as done.
Result<void> apply_journal(SaveDocument& document, const fs::path& path, std::string_view journal) {
    journal.remove_prefix(journal.find('\n') + 1);
    for (int number = 2; journal.find('\n') != std::string_view::npos; ++number) {
        const std::string_view line = journal.substr(0, journal.find('\n'));
        journal.remove_prefix(line.size() + 1);
        if (const Result<SaveRecords> changes = parse_changes(path, number, line)) {
            document.apply(*changes);
        } else if (!journal.empty()) {
            return changes.error();
        }
    }
    return {};
}

Result<SaveUpgrade> upgrade_contents(SaveContents& contents, const fs::path& path, const LoadedGame& game) {
    Result<SaveUpgrade> upgrade = upgrade_save(contents.document, game, path);
    if (upgrade) {
        contents.warnings = upgrade->warnings;
    }
    return upgrade;
}

/// What the disk has of a save.
struct FoundSave {
    SaveContents contents;
    bool is_outdated = false; ///< The file alone does not say what `contents` do.
    bool has_used_journal = false;
    std::int64_t format = save_format;
    std::uint64_t hash = 0;
    std::uint64_t bytes = 0;
};

Result<FoundSave> find_save(const fs::path& path, const LoadedGame& game) {
    // The journal first: if a host takes it into the file meanwhile, it no longer fits, and is not needed.
    const fs::path journal_path = save_sibling(path, ".journal");
    const Result<std::string> journal = read_save_bytes(journal_path);
    if (!journal && !is_missing(journal_path)) {
        return journal.error();
    }
    Result<std::string> bytes = read_save_bytes(path);
    if (!bytes) {
        return bytes.error();
    }
    FoundSave found{.hash = file_hash(*bytes), .bytes = bytes->size()};
    Result<SaveDocument> document = parse_save(path, std::move(*bytes));
    if (!document) {
        return document.error();
    }
    found.format = document->format;
    found.has_used_journal = journal && journal->starts_with(journal_heading(found.hash));
    if (found.has_used_journal) {
        if (const Result<void> applied = apply_journal(*document, journal_path, *journal); !applied) {
            return applied.error();
        }
    }
    found.contents.document = std::move(*document);
    const Result<SaveUpgrade> upgrade = upgrade_contents(found.contents, path, game);
    if (!upgrade) {
        return upgrade.error();
    }
    found.is_outdated = upgrade->has_changed || found.has_used_journal;
    return found;
}

/// Deals with a journal that is not of today's file. Gives a warning, unless the file has taken it in.
Result<std::string> retire_journal(const fs::path& path) {
    const fs::path journal = save_sibling(path, ".journal");
    const Result<std::string> bytes = read_save_bytes(journal);
    const Result<std::string> previous = read_save_bytes(save_sibling(path, ".previous"));
    const bool is_spent = bytes && (bytes->find('\n') == std::string::npos ||
                                    (previous && bytes->starts_with(journal_heading(file_hash(*previous)))));
    const fs::path aside = new_dated_path(save_sibling(journal, "-"));
    std::error_code error;
    if (is_spent) {
        fs::remove(journal, error);
    } else {
        fs::rename(journal, aside, error);
    }
    if (error) {
        return save_failure(journal, error.message());
    }
    return is_spent ? ""
                    : save_failure(path, "it was changed after a crash, so the changes that the host had yet to put "
                                         "in it are not used; they are kept in " +
                                             aside.string())
                          .message;
}

} // namespace

Result<SaveContents> read_save(const fs::path& path, const LoadedGame& game) {
    Result<FoundSave> found = find_save(path, game);
    if (!found) {
        return found.error();
    }
    return std::move(found->contents);
}

Result<SaveContents> read_save_text(const fs::path& path, std::string text, const LoadedGame& game) {
    Result<SaveDocument> document = parse_save(path, std::move(text));
    if (!document) {
        return document.error();
    }
    SaveContents contents{.document = std::move(*document)};
    if (const Result<SaveUpgrade> upgrade = upgrade_contents(contents, path, game); !upgrade) {
        return upgrade.error();
    }
    return contents;
}

Result<SaveFile> SaveFile::open(const fs::path& path, const LoadedGame& game) {
    if (!path.has_filename()) {
        return Error{fmt::format("'{}' names no file for the save", printable(path.string()))};
    }
    Result<std::optional<os::FileLock>> lock = os::FileLock::take(os::lock_file_for(path));
    if (!lock) {
        return save_failure(path, "cannot write in its folder: " + lock.error().message);
    }
    if (!*lock) {
        return save_failure(path,
                            "another host is using this save; close it, or give this one another file with --save");
    }
    os::remove_abandoned_drafts(os::lock_file_for(path).parent_path());
    SaveFile file(path, std::move(**lock));
    file.contents_.document.game = game.logic.name;
    bool has_used_journal = false;
    if (!is_missing(path)) {
        file.file_time_ = os::write_time(path);
        Result<FoundSave> found = find_save(path, game);
        if (!found) {
            const fs::path previous = save_sibling(path, ".previous");
            const std::string way_out = read_save(previous, game) ? fmt::format("copy {} over it to go back one save",
                                                                                printable(previous.string()))
                                                                  : "move it away to start afresh";
            return Error{fmt::format("{}. It has not been changed; {}", found.error().message, way_out)};
        }
        file.contents_ = std::move(found->contents);
        file.needs_rewriting_ = found->is_outdated;
        file.file_hash_ = found->hash;
        file.file_bytes_ = found->bytes;
        // An older Tactus would read an older format and miss its journal, so the first write to one is whole.
        file.file_time_ = found->format == save_format ? file.file_time_ : fs::file_time_type::min();
        has_used_journal = found->has_used_journal;
    }
    if (carries_values(game) && file.contents_.document.extras.try_emplace(carried_mark, "true").second) {
        file.needs_rewriting_ = file.file_hash_.has_value();
    }
    if (!has_used_journal && !is_missing(save_sibling(path, ".journal"))) {
        const Result<std::string> warning = retire_journal(path);
        if (!warning) {
            return warning.error();
        }
        if (!warning->empty()) {
            file.contents_.warnings.push_back(*warning);
        }
    }
    return file;
}

void SaveFile::change(const SaveRecords& changes) {
    contents_.document.apply(changes);
    for (const auto& [holder, record] : changes) {
        unwritten_[holder] = record;
    }
}

void SaveFile::replace(SaveDocument document) {
    needs_rewriting_ = needs_rewriting_ || file_hash_ || !document.records.empty();
    if (contents_.document.extras.contains(carried_mark)) {
        document.extras[carried_mark] = "true";
    }
    contents_.document = std::move(document);
    unwritten_.clear();
}

void SaveFile::keep_copy(SaveDocument document, std::size_t kept) {
    // While one waits, the file has not moved on, and that one is what the next write would otherwise destroy.
    if (!copy_ && !document.records.empty()) {
        copy_ = std::move(document);
        copies_kept_ = kept;
    }
}

Result<void> SaveFile::write() {
    if (Result<void> copied = write_copy(); !copied || !needs_writing()) {
        return copied;
    }
    Result<void> written = can_append() ? append() : rewrite();
    if (written) {
        unwritten_.clear();
        needs_rewriting_ = false;
    }
    return written;
}

Result<void> SaveFile::write_whole() {
    // The journal is up to date first, in case the disk has no room for a second file.
    Result<void> written = write();
    needs_rewriting_ = needs_rewriting_ || journal_bytes_ > 0;
    return written ? write() : written;
}

Result<void> SaveFile::write_counted(const fs::path& path, std::string_view text) {
    bytes_written_ += text.size();
    return os::write_file(path, text);
}

Result<void> SaveFile::write_copy() {
    if (!copy_) {
        return {};
    }
    const fs::path prefix = save_sibling(path_, ".erased-");
    Result<void> written = write_counted(new_dated_path(prefix), save_text(*copy_));
    if (written) {
        copy_.reset();
        thin_dated_files(prefix, copies_kept_);
    }
    return written;
}

/// Not if anything else has touched either file: rewrite() looks into that.
bool SaveFile::can_append() const {
    if (needs_rewriting_ || file_bytes_ < least_journaled_bytes) {
        return false;
    }
    std::error_code error;
    const fs::path journal = save_sibling(path_, ".journal");
    return journal_bytes_ < file_bytes_ && fs::file_size(path_, error) == file_bytes_ &&
           os::write_time(path_) == file_time_ &&
           (is_missing(journal) ? 0 : fs::file_size(journal, error)) == journal_bytes_;
}

Result<void> SaveFile::append() {
    const std::string heading = journal_bytes_ == 0 ? journal_heading(file_hash_.value_or(0)) : "";
    const std::string text = heading + changes_text(unwritten_) + "\n";
    bytes_written_ += text.size();
    Result<void> written = os::append_file(save_sibling(path_, ".journal"), text);
    journal_bytes_ += written ? text.size() : 0;
    return written;
}

Result<void> SaveFile::rewrite() {
    const std::string text = save_text(contents_.document);
    if (text.size() > max_save_bytes) {
        return save_failure(
            path_, fmt::format("the save would be {} bytes long; the limit is {}", text.size(), max_save_bytes));
    }
    if (!is_missing(path_)) {
        const Result<std::string> found = read_save_bytes(path_);
        if (!found) {
            return found.error();
        }
        if (file_hash(*found) != file_hash_) {
            const fs::path rescue = save_sibling(path_, ".conflict");
            const Result<void> rescued = write_counted(rescue, text);
            return rescued ? save_failure(path_, "something else has changed this save, so it is left alone; this "
                                                 "match's save is in " +
                                                     rescue.string())
                           : rescued;
        }
        if (Result<void> kept = write_counted(save_sibling(path_, ".previous"), *found); !kept) {
            return kept;
        }
    }
    if (Result<void> written = write_counted(path_, text); !written) {
        return written;
    }
    std::error_code ignored; // If the journal stays, can_append() sees that.
    file_hash_ = file_hash(text);
    file_bytes_ = text.size();
    file_time_ = os::write_time(path_);
    fs::remove(save_sibling(path_, ".journal"), ignored);
    journal_bytes_ = 0;
    return {};
}

} // namespace tactus::content
