#include "content/save/home_save.h"

#include "content/save/save_codec.h"
#include "content/text/diagnostics.h"
#include "os/files.h"

#include <algorithm>
#include <utility>

namespace tactus::content {

Result<std::unique_ptr<HomeSave>> HomeSave::open(const std::filesystem::path& path,
                                                 std::shared_ptr<const LoadedGame> game, const LoadedGame* own) {
    const bool is_vouched_for = own != nullptr && own->logic.name == game->logic.name && carries_values(*own);
    // Under two versions' names, one of a variable's values would be set aside, and it could be the real one.
    const auto is_same = [](const Settings::Renaming& a, const Settings::Renaming& b) {
        return a.from == b.from && a.to == b.to;
    };
    if (is_vouched_for && !std::ranges::is_permutation(own->settings.renamed, game->settings.renamed, is_same)) {
        return Error{"the room's version of the game and yours have other names for what is saved; the older one "
                     "needs an update"};
    }
    if (std::error_code ignored; !is_vouched_for && exists(path, ignored)) {
        Result<std::string> bytes = os::read_file_contents(path, max_save_bytes);
        if (!bytes) {
            return Error{printable(path.string() + ": " + bytes.error().message)};
        }
        const Result<SaveDocument> save = parse_save(path, std::move(*bytes));
        if (!save) {
            return save.error();
        }
        if (save->game != game->logic.name || !save->extras.contains(carried_mark)) {
            return Error{printable(path.string()) +
                         ": it is from another game, or from a version that carries nothing; "
                         "play your own copy of the room's version once, or join from it"};
        }
    }
    Result<SaveFile> file = SaveFile::open(path, *game);
    if (!file) {
        return file.error();
    }
    return std::make_unique<HomeSave>(std::move(game), std::move(*file));
}

HomeSave::HomeSave(std::shared_ptr<const LoadedGame> game, SaveFile file)
    : game_(std::move(game)), store_(std::move(file), 0) {}

std::vector<std::uint8_t> HomeSave::pack(bool with_world) {
    has_lent_world_ = (has_lent_world_ || with_world) && game_->settings.carries_world;
    Parcel parcel{.has_world = has_lent_world_};
    const auto add = [&](SaveHolder holder) {
        std::vector<sim::SavedCell> cells;
        read_record(*game_, holder, store_.find(holder), cells);
        keep_carried(*game_, cells);
        if (!cells.empty()) {
            parcel.holders[holder] = std::move(cells);
        }
    };
    for (std::uint64_t player = 1; player <= parcel_players; ++player) {
        add({sim::SavedCell::Owner::player, player});
    }
    if (has_lent_world_) {
        add({});
        for (const sim::Birthplace& object : game_->logic.saved_objects) {
            add({sim::SavedCell::Owner::object, object.key});
        }
    }
    return encode_parcel(game_->logic, parcel);
}

Result<void> HomeSave::unpack(std::span<const std::uint8_t> bytes) {
    const Result<Parcel> parcel = decode_parcel(*game_, bytes);
    if (!parcel || (parcel->has_world && !has_lent_world_)) {
        return Error{"the room sent values that cannot be saved: " +
                     (parcel ? "they are of a world that is not yours" : parcel.error().message)};
    }
    if (parcel->has_world && parcel->is_erased) {
        store_.copy_before_commit();
    }
    for (const auto& [holder, cells] : parcel->holders) {
        SaveRecord record = update_record(*game_, holder, store_.find(holder), cells);
        if (record == store_.find(holder)) {
            continue;
        }
        if (const SaveFile& file = *store_.file(); !std::exchange(has_copy_, true) && !store_.is_empty()) {
            // A disk that cannot take this cannot take the save either, which is reported.
            static_cast<void>(
                os::write_file(std::filesystem::path(file.path()) += ".before-visit", save_text(file.document())));
        }
        has_changes_ = true;
        if (Result<void> put = store_.put(holder, std::move(record)); !put) {
            return put;
        }
    }
    return {};
}

Result<void> HomeSave::update(bool may_write) {
    if (may_write && std::exchange(has_changes_, false)) {
        store_.commit();
    }
    return store_.write_soon(may_write);
}

Result<void> HomeSave::write() {
    has_changes_ = false;
    store_.commit();
    return store_.close();
}

} // namespace tactus::content
