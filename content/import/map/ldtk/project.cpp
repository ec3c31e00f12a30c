#include "content/import/map/ldtk/project.h"

#include "content/import/map/ldtk/layers.h"
#include "content/import/map/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace tactus::content::map::ldtk {
namespace {

using sim::Fixed;
using sim::Vec2;
using tree::Node;

bool is_too_old(std::string_view version) {
    return version.starts_with("0.") && version.substr(2, 1) < "8" && version.substr(3, 1) == ".";
}

Property& add_tile_property(Tileset& tileset, Node id, std::string name) {
    Tile& tile = tileset.tiles[tileset.first_id + static_cast<std::uint32_t>(id.integer(0, max_tile_id))];
    tile.where = id.where();
    return tile.properties.emplace_back(Property{.name = std::move(name), .where = id.where()});
}

Tileset read_tileset(Node node, std::uint32_t first_id, Builder& builder) {
    Tileset tileset{.name = node["identifier"].string(), .first_id = first_id, .where = node.where()};
    tileset.tile_width = tileset.tile_height = node.required("tileGridSize").integer(1, max_tile_side);
    tileset.spacing = node["spacing"].integer(0, max_tile_side);
    tileset.margin = node["padding"].integer(0, max_tile_side);

    // Unlike Tiled, LDtk counts the partial tiles at the far edges.
    const std::int32_t step = tileset.tile_width + tileset.spacing;
    const auto count = [&](Node length) {
        return std::max(1, (length.integer(0, image::max_side) - 2 * tileset.margin + step - 1) / step);
    };
    tileset.columns = count(node.required("pxWid"));
    tileset.id_count = static_cast<std::uint32_t>(tileset.columns * count(node.required("pxHei")));
    if (first_id + tileset.id_count > max_tile_id) {
        node.error(fmt::format("the project's tilesets have too many tiles; the limit is {}", max_tile_id));
        tileset.id_count = 0;
    }

    if (const Node path = node["relPath"]) {
        tileset.image = builder.tile_image(path, first_id);
    }
    for (const Node tag : node["enumTags"].items()) {
        const std::string name = tag.required("enumValueId").string();
        for (const Node id : tag["tileIds"].items()) {
            if (builder.count_inherited(name.size() + 1024, id)) {
                Property& property = add_tile_property(tileset, id, name);
                property.type = Property::Type::boolean;
                property.text = "true";
                property.integer = 1;
            }
        }
    }
    for (const Node custom : node["customData"].items()) {
        add_tile_property(tileset, custom.required("tileId"), "data").text = custom["data"].string();
    }
    return tileset;
}

class ProjectReader {
public:
    ProjectReader(Node root, Builder& builder) : root_(root), builder_(builder) {}

    void read() {
        builder_.map.editor = Map::Editor::ldtk;
        grid_size_ = root_["defaultGridSize"].integer(1, max_tile_side, 16);
        for (const Node layer : root_["defs"]["layers"].items()) {
            definitions_.layers.emplace(read_uid(layer.required("uid")), layer);
        }
        std::vector<Tileset>& tilesets = builder_.map.tilesets;
        for (const Node node : root_["defs"]["tilesets"].items()) {
            if (tilesets.size() >= max_tilesets) {
                node.error(fmt::format("the project has too many tilesets; the limit is {}", max_tilesets));
                return;
            }
            definitions_.tilesets[read_uid(node.required("uid"))] = {tilesets.size(), !!node["relPath"],
                                                                     node["cachedPixelData"]["opaqueTiles"].text()};
            const std::uint32_t first_id = tilesets.empty() ? 1 : tilesets.back().first_id + tilesets.back().id_count;
            tilesets.push_back(read_tileset(node, first_id, builder_));
        }
        std::vector<Node> worlds = root_["worlds"].items();
        worlds.insert(worlds.begin(), root_);
        if (!std::ranges::all_of(worlds, [&](Node world) { return is_within_limits(world); })) {
            return;
        }
        for (const Node world : worlds) {
            read_world(world);
        }
        if (builder_.map.levels.empty() && !builder_.diagnostics().has_errors()) {
            root_.error("the project has no level");
        }
    }

private:
    /// Counts levels, cells and entities before any is stored. A level's own file is read twice, rather than kept.
    bool is_within_limits(Node world) {
        for (const Node level : world["levels"].items()) {
            if (++level_count_ > max_levels) {
                level.error(fmt::format("the project has too many levels; the limit is {}", max_levels));
                return false;
            }
            std::unique_ptr<tree::Tree> file;
            if (!level["layerInstances"] && level["externalRelPath"]) {
                const std::optional<std::filesystem::path> path = builder_.resolve(level["externalRelPath"]);
                if (path && counted_files_.insert(*path).second) {
                    file = tree::read(*path, builder_.diagnostics());
                }
            }
            for (const Node layer : (file ? file->root() : level)["layerInstances"].items()) {
                if (!count_layer(layer, builder_)) {
                    return false;
                }
            }
        }
        return true;
    }

    void read_world(Node world) {
        const std::string_view layout = world["worldLayout"].text();
        std::int64_t along = 0; // A linear layout gives its levels no positions.
        for (const Node node : world["levels"].items()) {
            Level level = read_level(node);
            level.world = world["identifier"].string();
            if (layout.starts_with("Linear")) {
                const bool is_row = layout == "LinearHorizontal";
                const auto start = static_cast<std::int32_t>(std::min<std::int64_t>(along, max_coordinate));
                level.world_x = is_row ? start : 0;
                level.world_y = is_row ? 0 : start;
                along += is_row ? level.bounds.width : level.bounds.height;
            }
            builder_.map.levels.push_back(std::move(level));
        }
    }

    Level read_level(Node node) {
        Level level{.name = node.required("identifier").string(), .id = node["iid"].otherwise(node["uid"]).string()};
        level.where = node.where();
        level.tile_width = level.tile_height = grid_size_;
        level.bounds = {0, 0, node.required("pxWid").integer(0, max_coordinate),
                        node.required("pxHei").integer(0, max_coordinate)};
        level.background = read_color(node["__bgColor"]);
        level.parallax_origin = {Fixed::from_int(level.bounds.width) / 2, Fixed::from_int(level.bounds.height) / 2};
        level.world_x = node["worldX"].integer(-max_coordinate, max_coordinate, 0);
        level.world_y = node["worldY"].integer(-max_coordinate, max_coordinate, 0);
        level.world_depth = node["worldDepth"].integer(-max_coordinate, max_coordinate, 0);
        if (!node["bgRelPath"].text().empty()) {
            level.layers.push_back(read_background(node, level));
        }

        std::unique_ptr<tree::Tree> file;
        if (!node["layerInstances"]) {
            file = open_level(node.required("externalRelPath"));
            if (!file) {
                return level;
            }
        }
        const Node body = file ? file->root() : node;
        level.properties = read_fields(body, Layer{.cell_width = grid_size_, .cell_height = grid_size_});
        const std::vector<Node> layers = body["layerInstances"].items();
        if (layers.size() > max_layers) {
            body.error(fmt::format("level '{}' has too many layers; the limit is {}", level.name, max_layers));
            return level;
        }
        for (const Node layer : std::views::reverse(layers)) {
            read_layer(layer, body, definitions_, level, builder_);
        }
        return level;
    }

    std::unique_ptr<tree::Tree> open_level(Node reference) {
        const std::optional<std::filesystem::path> path = reference ? builder_.resolve(reference) : std::nullopt;
        if (path && !level_files_.insert(*path).second) {
            reference.error(fmt::format("an earlier level is in '{}' too; each needs its own file", reference.text()));
            return nullptr;
        }
        return path ? builder_.open(*path, tree::Content::ldtk_level) : nullptr;
    }

    Layer read_background(Node node, const Level& level) {
        Layer layer{.kind = Layer::Kind::image, .name = "background", .where = node["bgRelPath"].where()};
        layer.image = builder_.image(node["bgRelPath"], true);
        layer.image_source = {0, 0, layer.image.width, layer.image.height};
        layer.image_size = {Fixed::from_int(layer.image.width), Fixed::from_int(layer.image.height)};
        const Node placing = node["__bgPos"];
        const std::vector<Node> crop = placing["cropRect"].items();
        if (node["bgPos"].text() == "Repeat") {
            layer.repeat_x = layer.repeat_y = true;
            layer.offset = {(Fixed::from_int(level.bounds.width) - layer.image_size.x) * node["bgPivotX"].fixed(),
                            (Fixed::from_int(level.bounds.height) - layer.image_size.y) * node["bgPivotY"].fixed()};
        } else if (layer.image && crop.size() == 4) {
            const auto pixels = [&](std::size_t index, std::int32_t min, std::int32_t max) {
                return static_cast<std::int32_t>(std::clamp<std::int64_t>(crop[index].fixed().round(), min, max));
            };
            Rect& source = layer.image_source;
            source.x = pixels(0, 0, layer.image.width - 1);
            source.y = pixels(1, 0, layer.image.height - 1);
            source.width = pixels(2, 1, layer.image.width - source.x);
            source.height = pixels(3, 1, layer.image.height - source.y);
            const Vec2 scale = read_pair(placing.required("scale"));
            layer.offset = read_pair(placing["topLeftPx"]);
            layer.image_size = {Fixed::from_int((crop[2].fixed() * scale.x).round()),
                                Fixed::from_int((crop[3].fixed() * scale.y).round())};
        }
        return layer;
    }

    Node root_;
    Builder& builder_;
    Definitions definitions_;
    std::size_t level_count_ = 0;
    std::set<std::filesystem::path> counted_files_;
    std::set<std::filesystem::path> level_files_;
    std::int32_t grid_size_ = 0;
};

} // namespace

void read_project(Node root, Builder& builder) {
    if (const Node version = root["jsonVersion"]; is_too_old(version.text())) {
        version.error(fmt::format("this project is from LDtk {}; save it with 0.9 or later", version.text()));
        return;
    }
    ProjectReader(root, builder).read();
}

} // namespace tactus::content::map::ldtk
