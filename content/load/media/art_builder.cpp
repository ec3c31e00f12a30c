#include "content/load/media/art_builder.h"

#include "content/import/sheet/read_sheet.h"
#include "content/load/asset_cache.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

std::string identity_of(const Image& image) {
    const Color key = image.color_key.value_or(Color{0, 0, 0, 0});
    std::string identity = fmt::format("{} {} {} {} ", key.r, key.g, key.b, image.color_key.has_value());
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(image.path, error);
    identity += (error ? image.path : real).string();
    return identity.append(image.embedded.begin(), image.embedded.end());
}

sim::Frame frame_logic(const sheet::Frame& source, sim::Game& game, Interner& names) {
    sim::Frame frame;
    for (const sheet::Box& given : source.boxes) {
        const sim::Box box{given.position, given.position + given.size};
        if (given.role == sheet::Box::Role::body) {
            frame.body = box;
        } else if (!box.empty()) {
            auto& boxes = given.role == sheet::Box::Role::hurt ? frame.hurt_boxes : frame.attack_boxes;
            boxes.push_back({names.intern(game, given.name), box});
        }
    }
    for (const sheet::Point& point : source.points) {
        frame.points.push_back({names.intern(game, point.name), point.position});
    }
    for (const std::string& event : source.events) {
        frame.events.push_back(names.intern(game, event));
    }
    return frame;
}

} // namespace

ArtBuilder::ArtBuilder(Art& art, Diagnostics& diagnostics, AssetCache* cache)
    : art_(art), diagnostics_(diagnostics), cache_(cache), action_names_(art.sheets.size()) {
    for (const ImageArt& image : art.images) {
        pixels_ += std::int64_t{image.width} * image.height;
    }
}

std::uint32_t ArtBuilder::add_image(const Image& image, const GameFolder* folder) {
    const auto [entry, is_new] = images_.emplace(identity_of(image), static_cast<std::uint32_t>(art_.images.size()));
    if (!is_new || (folder && !image.path.empty() && !folder->admit(image.path, image.where))) {
        return entry->second;
    }
    if (!folder && !image.path.empty()) {
        unconfined_images_.push_back(image);
    }
    pixels_ += std::int64_t{image.width} * image.height;
    if (pixels_ > art_limits::pixels) {
        diagnostics_.error(image.where, fmt::format("with this image, the game's images pass the limit of {} million "
                                                    "pixels",
                                                    art_limits::pixels / 1'000'000));
    } else if (is_quick()) {
        art_.images.push_back({image.width, image.height, {}});
    } else if (Result<std::vector<std::uint8_t>> png = load_as_png(image)) {
        art_.images.push_back({image.width, image.height, std::move(png).value()});
    } else {
        diagnostics_.error(image.where, png.error().message);
    }
    return entry->second;
}

std::optional<std::uint16_t> ArtBuilder::add_animation(const GameFolder& folder, std::string_view reference,
                                                       const Location& where, sim::Game& game) {
    TACTUS_ASSERT(art_.sheets.size() == game.animations.size());
    return load_sheet(folder, reference, where, game.tick_rate, &game);
}

std::optional<std::uint16_t> ArtBuilder::add_sheet(const GameFolder& folder, std::string_view reference,
                                                   const Location& where, std::uint32_t tick_rate) {
    return load_sheet(folder, reference, where, tick_rate, nullptr);
}

std::optional<std::uint16_t> ArtBuilder::load_sheet(const GameFolder& folder, std::string_view reference,
                                                    const Location& where, std::uint32_t tick_rate, sim::Game* game) {
    if (const auto [owner, inside] = folder.owner_of(reference); &owner != &folder) {
        return load_sheet(owner, inside, where, tick_rate, game);
    }
    const std::optional<std::filesystem::path> path =
        resolve_sheet(folder.root(), reference, where, diagnostics_, folder.root());
    if (!path || !folder.admit(*path, where)) {
        return std::nullopt;
    }
    const auto [entry, is_new] = sheets_.try_emplace(folder.name_of(*path));
    if (!is_new) {
        return entry->second;
    }
    if (art_.sheets.size() == sim::no_index) {
        diagnostics_.error(where, fmt::format("a game can have at most {} sheets", sim::no_index));
        return std::nullopt;
    }
    const std::optional<sheet::Sheet> sheet = is_quick() ? cache_->get_sheet(*path, diagnostics_, folder.root())
                                                         : read_sheet(*path, diagnostics_, folder.root());
    if (!sheet || !std::ranges::all_of(sheet->files, [&](const auto& file) { return folder.admit(file, where); })) {
        return std::nullopt;
    }

    SheetArt art{.image = add_image(sheet->image, &folder)};
    for (const sheet::Frame& frame : sheet->frames) {
        art.pictures.push_back({frame.parts});
    }
    std::vector<std::optional<sim::Frame>> logic(sheet->frames.size());
    sim::Animation animation{.name = entry->first};
    std::vector<std::string>& names = action_names_.emplace_back();
    for (const sheet::Action& action : playable_actions(*sheet)) {
        names.push_back(action.name);
        art.actions.push_back({action.repeat == 0, schedule(*sheet, action, static_cast<std::int32_t>(tick_rate))});
        if (game) {
            animation.actions.push_back({.name = action.name, .loops = action.repeat == 0});
            for (const sheet::Step step : art.actions.back().frames) {
                if (!logic[step.frame]) {
                    logic[step.frame] = frame_logic(sheet->frames[step.frame], *game, names_);
                }
                animation.actions.back().frames.emplace_back(*logic[step.frame]).ticks = step.ticks;
            }
        }
    }
    if (game) {
        game->animations.push_back(std::move(animation));
    }
    entry->second = static_cast<std::uint16_t>(art_.sheets.size());
    art_.sheets.push_back(std::move(art));
    return entry->second;
}

void ArtBuilder::add_tileset(const map::Map& map, std::set<std::uint32_t> tiles, const GameFolder* folder) {
    const std::set<std::uint32_t> placed = tiles;
    for (const std::uint32_t id : placed) {
        if (const map::Tile* tile = map.find_tile(id)) {
            for (const map::TileFrame frame : tile->animation) {
                tiles.insert(frame.tile);
            }
        }
    }

    TilesetArt tileset;
    std::map<const Image*, std::uint32_t> images;
    for (const std::uint32_t id : tiles) {
        const std::optional<map::TilePicture> picture = map.picture_of(id);
        if (!picture) {
            continue;
        }
        const auto [image, is_new] = images.try_emplace(picture->image);
        if (is_new) {
            image->second = add_image(*picture->image, folder);
        }
        const map::Tile* tile = placed.contains(id) ? map.find_tile(id) : nullptr;
        tileset.tiles.push_back({id, image->second, picture->source, picture->place,
                                 tile ? tile->animation : std::vector<map::TileFrame>()});
    }
    art_.tilesets.push_back(std::move(tileset));
}

} // namespace tactus::content
