#pragma once

#include "content/save/save_file.h"
#include "content/save/save_health.h"

#include <future>
#include <memory>

namespace tactus::content {

/// A host's records: what its file has, and over that what the match has changed. Nothing here waits for the disk but
/// close(), and nothing costs more for there being more records but replace() and erasing.
class SaveStore {
public:
    static constexpr std::uint64_t default_budget = max_save_bytes / 4;

    /// Without a file, it is all in memory. `budget` is in bytes, and 0 is the default.
    SaveStore(std::optional<SaveFile> file, std::uint64_t budget);
    SaveStore(const SaveStore&) = delete;
    SaveStore& operator=(const SaveStore&) = delete;

    /// Null if there is none.
    const SaveFile* file() const { return file_ ? &*file_ : nullptr; }

    bool is_empty() const { return bytes_ == 0; }

    /// An empty one if there is none.
    const SaveRecord& find(SaveHolder holder) const;

    /// Refuses a new player once the records fill the budget, and a longer record for a stored one at twice that. The
    /// world and the objects always fit, for the game bounds those.
    Result<void> put(SaveHolder holder, SaveRecord record);

    /// Begins again from this.
    void replace(SaveDocument document);

    /// The next commit() first leaves a dated copy of the save.
    void copy_before_commit() { wants_copy_ = true; }

    /// Makes all changes so far part of the save. Those that are never committed are never written.
    void commit();

    /// Starts a write if one is due, in the background. After a failure, only if `may_retry`. An error is of an
    /// earlier write, and the same one is given once.
    Result<void> write_soon(bool may_retry);

    /// Whether anything that is committed has yet to reach the disk.
    bool is_writing() const { return writing_.valid() || is_write_due(); }

    /// Waits until all that is committed is in the file.
    Result<void> close();

    const SaveHealth& health() const { return health_; }

private:
    /// Changes to the layer below.
    struct Layer {
        std::optional<SaveDocument> replacement; ///< It hides that layer.
        SaveRecords changes;
    };

    bool is_write_due() const;
    void hand_to_file();
    Result<void> count(Result<void> written);

    std::optional<SaveFile> file_;     ///< While `writing_`, only its document() may be used.
    Layer committed_;                  ///< It waits for the write that is under way.
    std::optional<SaveDocument> copy_; ///< Likewise.
    Layer uncommitted_;
    bool wants_copy_ = false;

    std::uint64_t budget_;
    std::uint64_t bytes_ = 0; ///< Of the records that find() gives.
    SaveHealth health_;
    std::future<Result<void>> writing_; ///< Last, so that it is waited for before `file_` goes.
};

} // namespace tactus::content
