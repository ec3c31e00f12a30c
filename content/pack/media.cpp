#include "content/pack/media.h"

#include "content/pack/check_media.h"
#include "content/pack/common_codec.h"
#include "content/pack/interface.h"

#include "pack_media_generated.h"

namespace tactus::content {
namespace codec {

/// A LayerGrid as plain lists.
struct ChunkList {
    struct Chunk {
        std::int32_t x = 0;
        std::int32_t y = 0;
        LayerGrid::Chunk cells{};
    };
    std::vector<Chunk> chunks;
};

template <>
struct Substitute<LayerGrid> {
    static ChunkList from(const LayerGrid& grid) {
        ChunkList list;
        list.chunks.reserve(grid.chunks().size());
        for (const auto& [key, cells] : grid.chunks()) {
            list.chunks.push_back({key.x, key.y, cells});
        }
        return list;
    }

    static bool into(const ChunkList& list, LayerGrid& grid) {
        constexpr std::int32_t side = LayerGrid::side;
        constexpr std::int32_t reach = 1 << 24;
        for (const ChunkList::Chunk& chunk : list.chunks) {
            if (std::min(chunk.x, chunk.y) < -reach || std::max(chunk.x, chunk.y) > reach) {
                return false;
            }
            for (std::int32_t row = 0; row < side; ++row) {
                grid.set_row(chunk.x * side, chunk.y * side + row,
                             std::span(chunk.cells).subspan(static_cast<std::size_t>(row) * side, side));
            }
        }
        return true;
    }
};

/// An interface, which has a schema of its own. Null has no bytes.
struct NestedBytes {
    std::vector<std::uint8_t> bytes;
};

template <>
struct Substitute<std::shared_ptr<const ui::Interface>> {
    static NestedBytes from(const std::shared_ptr<const ui::Interface>& interface) {
        return interface ? NestedBytes{encode_interface(*interface)} : NestedBytes{};
    }

    static bool into(const NestedBytes& nested, std::shared_ptr<const ui::Interface>& interface) {
        interface = decode_interface(nested.bytes);
        return interface != nullptr || nested.bytes.empty();
    }
};

auto members(As<fb::NestedBytes>, auto& it) {
    return std::tie(it.bytes);
}

auto members(As<fb::SpriteRef>, auto& it) {
    return std::tie(it.sheet, it.action);
}

auto members(As<fb::CameraDef>, auto& it) {
    return std::tie(it.follow, it.offset, it.dead_zone, it.look_ahead, it.smoothing, it.stays_in_level, it.shake_scale,
                    it.shake_ticks, it.group, it.margin, it.min_zoom, it.max_zoom, it.region, it.follow_z,
                    it.transition, it.transition_ticks);
}

auto members(As<fb::ShadowDef>, auto& it) {
    return std::tie(it.is_shown, it.size);
}

auto members(As<fb::ColorSwap>, auto& it) {
    return std::tie(it.from, it.to);
}

auto members(As<fb::PaletteDef>, auto& it) {
    return std::tie(it.name, it.swaps);
}

auto members(As<fb::DrawOrder>, auto& it) {
    return std::tie(it.by_y, it.layers);
}

auto members(As<fb::Range>, auto& it) {
    return std::tie(it.min, it.max);
}

auto members(As<fb::EffectDef>, auto& it) {
    return std::tie(it.name, it.count, it.life, it.speed, it.angle, it.spin, it.spread, it.gravity, it.drag, it.sprite,
                    it.start_size, it.end_size, it.start_color, it.end_color, it.glows);
}

auto members(As<fb::InputBinding>, auto& it) {
    return std::tie(it.keys, it.pad);
}

auto members(As<fb::ControlScheme>, auto& it) {
    return std::tie(it.buttons, it.directions);
}

auto members(As<fb::TouchControlDef>, auto& it) {
    return std::tie(it.is_shown, it.at, it.size, it.label);
}

auto members(As<fb::Presentation>, auto& it) {
    return std::tie(it.controls, it.aims_with_mouse, it.background, it.camera, it.draw_order, it.effects, it.palettes,
                    it.shadows, it.shadow_color, it.flash_color, it.touch);
}

auto members(As<fb::Color>, auto& it) {
    return std::tie(it.r, it.g, it.b, it.a);
}

auto members(As<fb::Rect>, auto& it) {
    return std::tie(it.x, it.y, it.width, it.height);
}

auto members(As<fb::ImageArt>, auto& it) {
    return std::tie(it.width, it.height, it.png);
}

auto members(As<fb::Part>, auto& it) {
    return std::tie(it.source, it.position, it.flip_x, it.flip_y);
}

auto members(As<fb::Step>, auto& it) {
    return std::tie(it.frame, it.ticks);
}

auto members(As<fb::SheetPicture>, auto& it) {
    return std::tie(it.parts);
}

auto members(As<fb::SheetAction>, auto& it) {
    return std::tie(it.loops, it.frames);
}

auto members(As<fb::SheetArt>, auto& it) {
    return std::tie(it.image, it.pictures, it.actions);
}

auto members(As<fb::TileFrame>, auto& it) {
    return std::tie(it.tile, it.milliseconds);
}

auto members(As<fb::TileArt>, auto& it) {
    return std::tie(it.id, it.image, it.source, it.place, it.animation);
}

auto members(As<fb::TilesetArt>, auto& it) {
    return std::tie(it.tiles);
}

auto members(As<fb::CellChunk>, auto& it) {
    return std::tie(it.x, it.y, it.cells);
}

auto members(As<fb::CellGrid>, auto& it) {
    return std::tie(it.chunks);
}

auto members(As<fb::LooseTile>, auto& it) {
    return std::tie(it.tile, it.x, it.y, it.alpha);
}

auto members(As<fb::MapText>, auto& it) {
    return std::tie(it.text, it.font_family, it.pixel_size, it.color, it.align_x, it.align_y, it.wraps, it.is_bold,
                    it.is_italic, it.is_underlined, it.is_struck_out);
}

auto members(As<fb::Decoration>, auto& it) {
    return std::tie(it.tile, it.position, it.size, it.pivot, it.rotation, it.opacity, it.text);
}

auto members(As<fb::LayerArt>, auto& it) {
    return std::tie(it.kind, it.name, it.offset, it.opacity, it.tint, it.parallax, it.cell_width, it.cell_height,
                    it.cells, it.loose_tiles, it.physics_tiles, it.image, it.image_source, it.image_size, it.repeat_x,
                    it.repeat_y, it.decorations, it.blend, it.sorting, it.scales_with_parallax, it.physics_kinds);
}

auto members(As<fb::RuleTile>, auto& it) {
    return std::tie(it.tile, it.x, it.y, it.is_opaque);
}

auto members(As<fb::RuleOutput>, auto& it) {
    return std::tie(it.tiles);
}

auto members(As<fb::AutoRule>, auto& it) {
    return std::tie(it.uid, it.size, it.pattern, it.outside_value, it.outputs, it.alpha, it.percent, it.breaks_on_match,
                    it.flips_x, it.flips_y, it.spacing, it.checker, it.scatter, it.noise_scale, it.noise_seed,
                    it.noise_octaves);
}

auto members(As<fb::TerrainTile>, auto& it) {
    return std::tie(it.tile, it.colors, it.weight);
}

auto members(As<fb::AutoLayer>, auto& it) {
    return std::tie(it.layer, it.rules, it.grid, it.seed, it.hidden_by, it.terrain, it.kind_colors, it.color_ranks);
}

auto members(As<fb::Membership>, auto& it) {
    return std::tie(it.value, it.group);
}

auto members(As<fb::ValueGrid>, auto& it) {
    return std::tie(it.name, it.cell_size, it.cells, it.kind_values, it.groups);
}

auto members(As<fb::LevelArt>, auto& it) {
    return std::tie(it.name, it.bounds, it.tileset, it.render_order, it.background, it.parallax_origin, it.layers,
                    it.layers_below_objects, it.kind_tiles, it.kind_layer, it.grid, it.auto_layers, it.value_grids);
}

auto members(As<fb::Art>, auto& it) {
    return std::tie(it.images, it.sheets, it.tilesets, it.levels, it.presentation, it.interface);
}

auto members(As<fb::Sound>, auto& it) {
    return std::tie(it.name, it.bytes, it.volume);
}

auto members(As<fb::Sounds>, auto& it) {
    return std::tie(it.sounds, it.music);
}

} // namespace codec

namespace {

template <typename Root, typename Media>
Result<void> decode_media(std::span<const std::uint8_t> bytes, const sim::Game& logic,
                          Result<void> (*check)(const Media&, const sim::Game&), const std::string& name,
                          std::shared_ptr<const Media>& target) {
    Media media;
    Result<void> result = codec::decode<Root>(bytes, media);
    if constexpr (std::is_same_v<Media, Art>) {
        result = result ? translate_stored_terms(media, logic) : result;
    }
    if (result) {
        result = check(media, logic);
    }
    if (!result) {
        return Error{"the pack's " + name + " is invalid: " + result.error().message};
    }
    target = std::make_shared<const Media>(std::move(media));
    return {};
}

} // namespace

std::vector<std::uint8_t> encode_art(const LoadedGame& game) {
    return codec::encode<fb::Art>(*game.art);
}

Result<void> decode_art(std::span<const std::uint8_t> bytes, LoadedGame& game) {
    return decode_media<fb::Art>(bytes, game.logic, check_art, "art", game.art);
}

std::vector<std::uint8_t> encode_sounds(const LoadedGame& game) {
    return codec::encode<fb::Sounds>(*game.sounds);
}

Result<void> decode_sounds(std::span<const std::uint8_t> bytes, LoadedGame& game) {
    return decode_media<fb::Sounds>(bytes, game.logic, check_sounds, "sound", game.sounds);
}

} // namespace tactus::content
