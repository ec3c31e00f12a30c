#include "content/pack/check_media.h"

#include "base/endian.h"
#include "content/game/sound_file.h"
#include "content/game/tile_choice.h"
#include "content/pack/interface.h"
#include "image/decode.h"
#include "sim/game/map_grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace tactus::content {
namespace {

using sim::Fixed;
using std::ranges::all_of;

constexpr std::int64_t farthest = std::int64_t{1} << 30; ///< Pixels.

bool within(std::int64_t value, std::int64_t min, std::int64_t max) {
    return value >= min && value <= max;
}

bool within(Fixed value, std::int64_t min, std::int64_t max) {
    return value >= Fixed::from_int(min) && value <= Fixed::from_int(max);
}

bool within(sim::Vec2 value, std::int64_t min, std::int64_t max) {
    return within(value.x, min, max) && within(value.y, min, max);
}

bool within(EffectDef::Range range, std::int64_t min, std::int64_t max) {
    return range.min <= range.max && within(sim::Vec2{range.min, range.max}, min, max);
}

bool is_near(const auto& value) {
    return within(value, -farthest, farthest);
}

template <typename Items, typename Key = std::identity>
bool is_rising(const Items& items, Key key = {}) {
    return std::ranges::adjacent_find(items, std::greater_equal<>(), key) == items.end();
}

/// Chunks from a header of the stated size to an end marker, and nothing else. Its pixels are the decoder's to judge.
bool is_valid(const ImageArt& image) {
    constexpr std::array<std::uint8_t, 16> start{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n',
                                                 0,    0,   0,   13,  'I',  'H',  'D',  'R'};
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t chunk_overhead = 12;
    constexpr std::int64_t end_marker = 0x49454E44; // "IEND"
    const std::span<const std::uint8_t> png = image.png;
    if (png.size() < start.size() + 8 || !std::ranges::equal(png.first(start.size()), start) ||
        std::int64_t{big_endian(png, 16)} != image.width || std::int64_t{big_endian(png, 20)} != image.height ||
        !within(image.width, 1, image::max_side) || !within(image.height, 1, image::max_side) ||
        std::int64_t{image.width} * image.height > image::max_pixels) {
        return false;
    }
    for (std::size_t at = signature_bytes; png.size() - at >= chunk_overhead;) {
        const std::int64_t length = big_endian(png, at);
        const bool is_end = big_endian(png, at + 4) == end_marker;
        at += chunk_overhead;
        if (length > std::ssize(png.subspan(at))) {
            return false;
        }
        at += static_cast<std::size_t>(length);
        if (is_end) {
            return at == png.size();
        }
    }
    return false;
}

/// Each `fits` says whether one part of the art agrees with the rest, and with the logic.
class ArtChecker {
public:
    ArtChecker(const Art& art, const sim::Game& logic) : art_(art), logic_(logic) {}

    bool all_fit(const auto& items) const {
        return all_of(items, [this](const auto& item) { return this->fits(item); });
    }

    bool fits(std::uint32_t image, Rect source) const {
        constexpr std::int32_t reach = art_limits::tile_reach;
        return image < art_.images.size() && within(source.x, 0, reach) && within(source.y, 0, reach) &&
               within(source.width, 1, reach) && within(source.height, 1, reach);
    }

    bool fits(const SheetArt& sheet) const {
        const auto fits_part = [&](const sheet::Part& part) {
            return fits(sheet.image, part.source) && is_near(part.position);
        };
        const auto fits_step = [&](sheet::Step step) { return step.frame < sheet.pictures.size() && step.ticks > 0; };
        return sheet.image < art_.images.size() && !sheet.actions.empty() &&
               all_of(
                   sheet.pictures, [&](const auto& picture) { return all_of(picture.parts, fits_part); }) &&
               all_of(
                   sheet.actions,
                   [&](const auto& action) { return !action.frames.empty() && all_of(action.frames, fits_step); });
    }

    bool sheets_match_animations() const {
        const auto same_length = [](const sim::Action& action, const SheetArt::Action& shown) {
            return action.frames.size() == shown.frames.size();
        };
        const auto same_actions = [&](const sim::Animation& animation, const SheetArt& sheet) {
            return std::ranges::equal(animation.actions, sheet.actions, same_length);
        };
        return std::ranges::mismatch(logic_.animations, art_.sheets, same_actions).in1 == logic_.animations.end();
    }

    bool fits(const TilesetArt& tileset) const {
        constexpr std::int32_t reach = art_limits::tile_reach;
        const auto fits_frame = [&](map::TileFrame frame) {
            return frame.tile <= map::tile_id_mask && tileset.find(frame.tile) && frame.milliseconds >= 0;
        };
        return is_rising(tileset.tiles, &TileArt::id) && all_of(tileset.tiles, [&](const TileArt& tile) {
                   return within(tile.id, 1, map::tile_id_mask) && fits(tile.image, tile.source) &&
                          within(tile.place.x, -reach, reach) && within(tile.place.y, -reach, reach) &&
                          within(tile.place.width, 1, reach) && within(tile.place.height, 1, reach) &&
                          all_of(tile.animation, fits_frame);
               });
    }

    static bool fits(const Decoration& it) {
        return is_near(it.position) && is_near(it.size) && is_near(it.pivot) && is_near(it.rotation) &&
               within(it.opacity, 0, 1) && (!it.text || within(it.text->pixel_size, 1, art_limits::text_size));
    }

    static bool fits_grid(const LayerArt& layer) {
        constexpr std::int32_t reach = art_limits::tile_reach;
        return within(layer.cell_width, 1, reach) && within(layer.cell_height, 1, reach) &&
               is_rising(layer.physics_tiles) &&
               all_of(layer.loose_tiles,
                      [](const map::LooseTile& tile) { return is_near(tile.x) && is_near(tile.y); }) &&
               all_of(layer.cells.chunks(), [&](const auto& chunk) {
                   return is_near(std::int64_t{chunk.first.x} * LayerGrid::side * layer.cell_width) &&
                          is_near(std::int64_t{chunk.first.y} * LayerGrid::side * layer.cell_height);
               });
    }

    bool fits(const LayerArt& layer) const {
        const bool has_no_tiles =
            layer.cells.chunks().empty() && layer.loose_tiles.empty() && layer.physics_tiles.empty();
        return is_near(layer.offset) && within(layer.opacity, 0, 1) && is_near(layer.parallax) &&
               all_fit(layer.decorations) && (layer.kind == LayerArt::Kind::tiles ? fits_grid(layer) : has_no_tiles) &&
               (layer.kind != LayerArt::Kind::image ||
                (fits(layer.image, layer.image_source) && within(layer.image_size, 0, farthest)));
    }

    static bool fits(const AutoRule& rule) {
        constexpr std::int32_t reach = AutoRule::reach;
        const auto fits_tile = [](const AutoRule::Tile& tile) {
            return within(tile.x, -reach, reach) && within(tile.y, -reach, reach);
        };
        return within(rule.size, 1, AutoRule::max_size) &&
               std::ssize(rule.pattern) == std::int64_t{rule.size} * rule.size &&
               all_of(rule.pattern,
                      [](std::int32_t it) { return within(it, -AutoRule::anything, AutoRule::anything); }) &&
               !rule.outputs.empty() &&
               all_of(rule.outputs, [&](const AutoRule::Output& it) { return all_of(it.tiles, fits_tile); }) &&
               is_near(rule.spacing.x) && is_near(rule.spacing.y) && rule.spacing.width > 0 &&
               rule.spacing.height > 0 && within(rule.scatter.x, -reach, reach) &&
               within(rule.scatter.y, -reach, reach) && within(rule.scatter.width, 1, reach) &&
               within(rule.scatter.height, 1, reach) && within(rule.noise_scale, 0, 1) &&
               within(rule.noise_octaves, 1, AutoRule::max_octaves);
    }

    static bool fits(const ValueGrid& grid) {
        return within(grid.cell_size, 1, art_limits::tile_reach) &&
               all_of(grid.kind_values, [](std::int32_t value) { return value >= 0; });
    }

    bool fits(const AutoLayer& it, const LevelArt& level) const {
        const std::size_t kinds = logic_.tile_kinds.size();
        if (it.layer >= level.layers.size() || level.layers[it.layer].kind != LayerArt::Kind::tiles) {
            return false;
        }
        if (it.terrain.empty()) {
            return it.rules.size() <= AutoLayer::max_rules && all_fit(it.rules) && it.grid < level.value_grids.size() &&
                   level.value_grids[it.grid].kind_values.size() == kinds;
        }
        return it.terrain.size() <= AutoLayer::max_terrain_tiles && it.kind_colors.size() == kinds &&
               std::ranges::max(it.kind_colors) < it.color_ranks.size();
    }

    bool fits(const LevelArt& level) const {
        if (level.tileset >= art_.tilesets.size() || !all_fit(level.layers)) {
            return false;
        }
        const auto is_known = [&](std::uint32_t tile) { return art_.tilesets[level.tileset].find(tile) != nullptr; };
        const bool can_show_kinds = level.kind_tiles.size() == logic_.tile_kinds.size() &&
                                    level.kind_layer < level.layers.size() &&
                                    level.layers[level.kind_layer].kind == LayerArt::Kind::tiles;
        return is_near(level.bounds.x) && is_near(level.bounds.y) && within(level.bounds.width, 0, farthest - 1) &&
               within(level.bounds.height, 0, farthest - 1) && is_near(level.parallax_origin) &&
               (!level.grid || sim::is_valid(*level.grid)) && level.layers_below_objects <= level.layers.size() &&
               (level.kind_tiles.empty() || can_show_kinds) && all_fit(level.value_grids) &&
               all_of(level.auto_layers,
                      [&](const AutoLayer& it) { return fits(it, level) && all_of(tiles_shown(it), is_known); }) &&
               all_of(level.kind_tiles, [&](std::uint32_t tile) { return tile == 0 || is_known(tile); }) &&
               all_of(level.layers, [&](const LayerArt& layer) { return all_of(tiles_shown(layer), is_known); });
    }

    bool fits(const ControlScheme& scheme) const { return scheme.buttons.size() == logic_.buttons.size(); }

    static bool fits(const TouchControlDef& control) {
        return within(control.at.value_or(sim::Vec2{}), -TouchControlDef::max_offset, TouchControlDef::max_offset) &&
               within(control.size, 0, TouchControlDef::max_size) &&
               control.label.size() <= TouchControlDef::max_label_bytes;
    }

    bool fits(SpriteRef sprite) const {
        return sprite.sheet == sim::no_index ||
               (sprite.sheet < art_.sheets.size() && sprite.action < art_.sheets[sprite.sheet].actions.size());
    }

    bool fits(const CameraDef& camera) const {
        constexpr std::int64_t factor = CameraDef::max_zoom_factor;
        const auto is_type_or_none = [&](std::uint16_t type) {
            return type == sim::no_index || type < logic_.types.size();
        };
        return is_type_or_none(camera.follow) && is_type_or_none(camera.region) && is_near(camera.offset) &&
               within(camera.dead_zone, 0, farthest) && is_near(camera.look_ahead) &&
               within(camera.smoothing, 0, farthest) && within(camera.shake_scale, 0, farthest) &&
               camera.shake_ticks > 0 && within(camera.margin, 0, farthest) &&
               within(EffectDef::Range{camera.min_zoom, camera.max_zoom}, 0, factor) &&
               camera.min_zoom >= Fixed::from_int(1) / factor && within(camera.follow_z, 0, 1) &&
               camera.transition_ticks > 0;
    }

    static bool fits(const ShadowDef& shadow) { return within(shadow.size, 0, sim::limits::reach.floor()); }
    static bool fits(const PaletteDef& palette) { return is_rising(palette.swaps, &PaletteDef::Swap::from); }

    bool fits(const EffectDef& effect) const {
        return within(effect.count, 1, EffectDef::max_count) && within(effect.life, 1, farthest) &&
               is_near(effect.speed) && is_near(effect.angle) && is_near(effect.spin) &&
               within(effect.spread, 0, farthest) && is_near(effect.gravity) && within(effect.drag, 0, 1) &&
               fits(effect.sprite) && within(sim::Vec2{effect.start_size, effect.end_size}, 0, farthest);
    }

    bool fits(const Presentation& it) const {
        return !it.controls.empty() && all_fit(it.controls) && fits(it.camera) &&
               it.draw_order.layers.size() == logic_.types.size() && all_fit(it.effects) && all_fit(it.palettes) &&
               it.shadows.size() == logic_.types.size() && all_fit(it.shadows) &&
               (it.touch.empty() || it.touch.size() == logic_.buttons.size() + 1) && all_fit(it.touch);
    }

private:
    const Art& art_;
    const sim::Game& logic_;
};

} // namespace

Result<void> check_art(const Art& art, const sim::Game& logic) {
    std::int64_t pixels = 0;
    for (const ImageArt& image : art.images) {
        if (!is_valid(image)) {
            return Error{"an image is not a PNG file of its stated size"};
        }
        pixels += std::int64_t{image.width} * image.height;
    }
    if (pixels > art_limits::pixels) {
        return Error{fmt::format("the images have {} pixels; the limit is {}", pixels, art_limits::pixels)};
    }
    const ArtChecker checker(art, logic);
    if (!checker.all_fit(art.sheets) || !checker.sheets_match_animations()) {
        return Error{"a sprite sheet does not match its image or its animation"};
    }
    if (!checker.all_fit(art.tilesets)) {
        return Error{"a tile has no image, or a size or offset out of range"};
    }
    if (art.levels.size() != logic.levels.size()) {
        return Error{
            fmt::format("there is art for {} levels, but the game has {}", art.levels.size(), logic.levels.size())};
    }
    for (const LevelArt& level : art.levels) {
        if (!checker.fits(level)) {
            return Error{
                fmt::format("level '{}' has a layer with an unknown tile, or a number out of range", level.name)};
        }
    }
    if (!checker.fits(art.presentation)) {
        return Error{"the camera, effects or controls name what the game lacks, or have a number out of range"};
    }
    return art.interface ? check_interface(*art.interface, art, logic) : Result<void>();
}

Result<void> check_sounds(const Sounds& sounds, const sim::Game& logic) {
    for (const Sound& sound : sounds.sounds) {
        const Result<std::vector<std::uint8_t>> clean = clean_sound(sound.bytes);
        if (!clean || *clean != sound.bytes || sound.bytes.size() > max_sound_bytes || sound.volume > 100) {
            return Error{
                fmt::format("'{}' is not a plain WAV, Ogg Vorbis, MP3 or FLAC file within the limits", sound.name)};
        }
    }
    const auto is_known = [&](const std::string& name) {
        return name.empty() || std::ranges::binary_search(sounds.sounds, name, {}, &Sound::name);
    };
    if (!is_rising(sounds.sounds, &Sound::name) || sounds.music.size() != logic.levels.size() ||
        !all_of(sounds.music, is_known)) {
        return Error{"its music does not match its sounds or the game's levels"};
    }
    return {};
}

} // namespace tactus::content
