#pragma once

#include "content/save/parcel.h"
#include "content/save/save_store.h"

#include <memory>

namespace tactus::content {

/// A player's own save, while they play in someone else's room. It gives what they carry there, and takes it back as it
/// changes. All else in the file stays as it is.
class HomeSave {
public:
    /// `game` is the room's, and may be a stranger's. So unless `own`, the player's copy, is the same game and carries
    /// values too, a save that exists must say that it is of such a game. Fails as SaveFile::open does, too.
    static Result<std::unique_ptr<HomeSave>> open(const std::filesystem::path& path,
                                                  std::shared_ptr<const LoadedGame> game, const LoadedGame* own);

    HomeSave(std::shared_ptr<const LoadedGame> game, SaveFile file);

    const std::shared_ptr<const LoadedGame>& game() const { return game_; }

    /// A parcel. Once it has had the world, every later one has.
    std::vector<std::uint8_t> pack(bool with_world);

    /// Takes any bytes, as a parcel of changes. The first leaves a copy of the save as FILE.before-visit.
    Result<void> unpack(std::span<const std::uint8_t> bytes);

    /// Call it often. If `may_write`, it starts to write what has changed. An error is of an earlier write.
    Result<void> update(bool may_write);

    /// Waits until all is on disk.
    Result<void> write();

    bool has_changes() const { return has_changes_; } ///< Whose writing has not begun.
    const SaveHealth& health() const { return store_.health(); }

private:
    std::shared_ptr<const LoadedGame> game_;
    SaveStore store_;
    bool has_lent_world_ = false;
    bool has_copy_ = false;
    bool has_changes_ = false;
};

} // namespace tactus::content
