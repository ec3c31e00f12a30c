#include "content/import/map/tiled/tilesets.h"

#include "content/import/map/limits.h"
#include "content/import/map/tiled/objects.h"
#include "content/import/map/tiled/properties.h"
#include "content/import/map/tiled/terrain.h"
#include "content/text/decimal.h"
#include "content/text/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tactus::content::map::tiled {
namespace {

using tree::Node;

constexpr auto id_limit = static_cast<std::uint32_t>(max_tile_id);

std::filesystem::path identity_of(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(path, ignored);
}

bool has_image(Node owner) {
    const Node image = owner["image"];
    return owner.is_xml() ? !image["source"].text().empty() || image["data"] : !image.text().empty();
}

Image embedded_image(Node where, std::string_view base64) {
    Result<std::vector<std::uint8_t>> bytes = decode_base64(base64);
    if (!bytes) {
        where.error("the embedded image " + bytes.error().message);
        return {};
    }
    Image image{.embedded = std::move(*bytes), .where = where.where()};
    if (const Result<void> measured = measure(image); !measured) {
        where.error(measured.error().message);
    }
    return image;
}

std::pair<int, int> read_anchor(Node alignment, std::pair<int, int> unspecified) {
    const auto index = static_cast<int>(alignment.choice({"unspecified", "topleft", "top", "topright", "left", "center",
                                                          "right", "bottomleft", "bottom", "bottomright"}));
    return index == 0 ? unspecified : std::pair((index - 1) % 3, (index - 1) / 3);
}

/// The grid of one cell on which a tileset's collision shapes are drawn, unless that is orthogonal.
std::optional<sim::MapGrid> read_shape_grid(Node grid) {
    if (grid["orientation"].text() != "isometric") {
        return std::nullopt;
    }
    const std::int32_t width = std::max(grid["width"].integer(0, max_tile_side), 1);
    const std::int32_t height = std::max(grid["height"].integer(0, max_tile_side), 1);
    return sim::MapGrid{sim::MapGrid::Orientation::isometric, width, height, width / 2};
}

/// The part of a collection's image that a tile shows.
Rect read_source(Node tile, const Image& image) {
    const auto read = [&](std::string_view key, std::int32_t fallback) {
        return tile[key].integer(0, max_coordinate, fallback);
    };
    Rect saved{read("x", 0), read("y", 0)};
    saved.width = read("width", image.width - saved.x);
    saved.height = read("height", image.height - saved.y);
    Rect source{std::min(saved.x, image.width - 1), std::min(saved.y, image.height - 1)};
    source.width = std::clamp(saved.width, 1, image.width - source.x);
    source.height = std::clamp(saved.height, 1, image.height - source.y);
    if (source != saved) {
        tile.warning(fmt::format("this tile reaches beyond its image, which is now {}x{}, so it is cut short; set its "
                                 "Image Rect in Tiled",
                                 image.width, image.height));
    }
    return source;
}

/// Tiled's JSON before 1.2 keyed tiles by their ids.
std::int32_t id_in_key(Node node) {
    const std::int64_t id = parse_integer(node.key()).value_or(-1);
    if (id < 0 || id >= max_tile_id) {
        node.error(fmt::format("'{}' is not a tile's id", node.key()));
        return 0;
    }
    return static_cast<std::int32_t>(id);
}

} // namespace

Image read_image(Node owner, const std::function<Image(Node)>& find) {
    if (!has_image(owner)) {
        return {};
    }
    const Node element = owner["image"];
    const Node source = owner.is_xml() ? element["source"] : element;
    Image image;
    if (source.text().empty()) {
        image = embedded_image(element, element["data"].text());
    } else if (source.text().starts_with("data:")) {
        image = embedded_image(source, source.text().substr(source.text().find(',') + 1));
    } else {
        image = find(source);
    }
    image.color_key = read_color(owner.is_xml() ? element["trans"] : owner["transparentcolor"]);
    return image;
}

void TilesetReader::read_all(Node map, ObjectReader& objects) {
    std::multimap<std::uint32_t, Node> references; // An empty tileset shares its first id with the next.
    for (const Node reference : map.list("tileset", "tilesets")) {
        references.emplace(reference.required("firstgid").integer(1, max_tile_id), reference);
    }
    for (auto entry = references.begin(); entry != references.end();) {
        const auto [first_id, reference] = *entry++;
        add(reference, first_id, entry == references.end() ? id_limit : entry->first, objects);
    }
    if (!builder_.map.tilesets.empty()) {
        placed_.resize(builder_.map.tilesets.back().first_id + builder_.map.tilesets.back().id_count);
    }
}

void TilesetReader::add(Node reference, std::uint32_t first_id, std::uint32_t end_id, ObjectReader& objects) {
    if (builder_.map.tilesets.size() >= max_tilesets) {
        if (!std::exchange(any_failed_, true)) {
            reference.error(fmt::format("the map has too many tilesets; the limit is {}", max_tilesets));
        }
        return;
    }
    std::unique_ptr<tree::Tree> file;
    if (const Node source = reference["source"]) {
        Diagnostics search;
        std::optional<std::filesystem::path> path;
        if (source.text().starts_with(":/")) {
            search.warning(source.where(), fmt::format("'{}' is built into Tiled, so its tiles are left out; remove it "
                                                       "from this map",
                                                       source.text()));
        } else {
            path = resolve_path(source.folder(), source.string(), source.where(), search, builder_.root());
        }
        if (!path) {
            missing_files_[first_id] = {end_id, std::move(search)};
            return;
        }
        builder_.diagnostics().append(search);
        file = builder_.open(*path, tree::Content::tiled_tileset);
        if (file && file->root()["source"]) {
            file->root().error("this tileset refers to another, or to itself; expected its own image or tiles");
            file = nullptr;
        }
        if (!file) {
            any_failed_ = true;
            return;
        }
        first_ids_.try_emplace(identity_of(*path), first_id);
    }
    const Node node = file ? file->root() : reference;

    Tileset tileset{.name = node["name"].string(), .class_name = node["class"].string(), .first_id = first_id};
    tileset.where = node.where();
    tileset.properties = read_properties(node);
    tileset.offset_x = node["tileoffset"]["x"].integer(-max_tile_side, max_tile_side, 0);
    tileset.offset_y = node["tileoffset"]["y"].integer(-max_tile_side, max_tile_side, 0);
    tileset.fits_grid = node["tilerendersize"].choice({"tile", "grid"}) == 1;
    tileset.keeps_aspect = node["fillmode"].choice({"stretch", "preserve-aspect-fit"}) == 1;
    anchors_[first_id] = read_anchor(node["objectalignment"], default_anchor());
    if (has_image(node)) {
        read_grid(node, tileset);
    }

    const std::optional<sim::MapGrid> grid = read_shape_grid(node["grid"]);
    if (const Node tiles = node["tiles"]; !node.is_xml() && tiles.kind() == tree::Kind::object) {
        for (const Node tile : tiles) {
            read_tile(tile, id_in_key(tile), tileset, grid, objects);
        }
    } else {
        for (const Node tile : node.list("tile", "tiles")) {
            read_tile(tile, tile.required("id").integer(0, max_tile_id), tileset, grid, objects);
        }
    }
    std::map<std::string_view, Node> old_types;
    for (const Node types : node["tilepropertytypes"]) {
        old_types.emplace(types.key(), types);
    }
    for (const Node values : node["tileproperties"]) {
        Tile& tile = tileset.tiles[first_id + static_cast<std::uint32_t>(id_in_key(values))];
        tile.properties = read_old_properties(values, old_types.try_emplace(values.key(), node.end()).first->second);
        tile.where = values.where();
    }
    read_terrain_sets(node, tileset);

    // An image that has grown since the map was saved does not take the next tileset's ids.
    tileset.id_count = std::min(tileset.id_count, end_id - std::min(first_id, end_id));
    builder_.map.tilesets.push_back(std::move(tileset));
}

void TilesetReader::read_grid(Node node, Tileset& tileset) {
    tileset.tile_width = node.required("tilewidth").integer(1, max_tile_side);
    tileset.tile_height = node.required("tileheight").integer(1, max_tile_side);
    tileset.margin = node["margin"].integer(0, max_tile_side);
    tileset.spacing = node["spacing"].integer(0, max_tile_side);
    tileset.image = read_image(node, [&](Node path) { return builder_.tile_image(path, tileset.first_id); });
    if (!tileset.image) {
        tileset.columns = 1;
        tileset.id_count = static_cast<std::uint32_t>(node["tilecount"].integer(0, max_tile_id, max_tile_id));
        return;
    }
    // As Tiled does, count by the image as it is today. It needs no margin at the far edges.
    const auto count = [&](std::int32_t length, std::int32_t tile) {
        return std::max(0, length - tileset.margin + tileset.spacing) / (tile + tileset.spacing);
    };
    tileset.columns = count(tileset.image.width, tileset.tile_width);
    tileset.id_count = static_cast<std::uint32_t>(tileset.columns * count(tileset.image.height, tileset.tile_height));
    const std::int32_t saved_columns = node["columns"].integer(0, max_tile_id);
    if (saved_columns != 0 && saved_columns != tileset.columns) {
        node["columns"].warning(fmt::format("tileset '{}' was saved with {} columns, but its image now has {}, so "
                                            "tiles may have moved; open it in Tiled and save it",
                                            tileset.name, saved_columns, tileset.columns));
    }
}

void TilesetReader::read_tile(Node node, std::int32_t index, Tileset& tileset, const std::optional<sim::MapGrid>& grid,
                              ObjectReader& objects) {
    const std::uint32_t id = tileset.first_id + static_cast<std::uint32_t>(index);
    Tile tile{.class_name = read_class(node), .properties = read_properties(node), .where = node.where()};
    tile.probability = read_probability(node);
    tile.shapes = objects.read_shapes(node["objectgroup"], grid);
    for (const Node frame : node.is_xml() ? node["animation"].list("frame", "") : node["animation"].items()) {
        const auto shown = static_cast<std::uint32_t>(frame.required("tileid").integer(0, max_tile_id));
        tile.animation.push_back({tileset.first_id + shown, frame.required("duration").integer(0, 1'000'000'000)});
    }
    if (tileset.columns == 0 && !tileset.image) {
        tileset.id_count = std::max(tileset.id_count, static_cast<std::uint32_t>(index) + 1);
        tile.image = read_image(node, [&](Node path) { return builder_.tile_image(path, id); });
    }
    if (tile.image) {
        tile.source = read_source(node, tile.image);
    }
    if (grid) { // Its one cell lies at the bottom of the picture.
        const std::int32_t height = tile.image ? tile.source.height : tileset.tile_height;
        for (Object& shape : tile.shapes) {
            shape.position.y += sim::Fixed::from_int(height - grid->height);
        }
    }
    tileset.tiles[id] = std::move(tile);
}

std::uint32_t TilesetReader::adopt(Node reference, std::uint32_t gid, ObjectReader& objects) {
    const Node source = reference.required("source");
    const std::optional<std::filesystem::path> path = source ? builder_.resolve(source) : std::nullopt;
    if (!path) {
        return 0;
    }
    const std::vector<Tileset>& tilesets = builder_.map.tilesets;
    if (!first_ids_.contains(identity_of(*path))) {
        add(reference, tilesets.empty() ? 1 : tilesets.back().first_id + tilesets.back().id_count, id_limit, objects);
    }
    const auto found = first_ids_.find(identity_of(*path));
    if (found == first_ids_.end()) {
        return 0;
    }
    const auto first_gid = static_cast<std::uint32_t>(reference.required("firstgid").integer(1, max_tile_id));
    const std::uint32_t id = (gid & tile_id_mask) - first_gid + found->second;
    const Tileset* tileset = id < id_limit ? builder_.map.tileset_of(id) : nullptr;
    if (!tileset || tileset->first_id != found->second || !builder_.use_tile(id)) {
        reference.warning(fmt::format("the template shows tile {}, which this tileset lacks, so its objects have no "
                                      "picture; give it another tile in Tiled",
                                      gid & tile_id_mask));
        return gid | stale_tile;
    }
    return id | (gid & ~tile_id_mask);
}

bool TilesetReader::place_first(std::uint32_t id) {
    placed_[id] = builder_.use_tile(id) ? 1 : 0;
    return placed_[id] != 0;
}

bool TilesetReader::blame_missing_file(std::uint32_t gid) {
    const std::uint32_t id = gid & tile_id_mask;
    const auto after = missing_files_.upper_bound(id);
    if (after == missing_files_.begin() || id >= std::prev(after)->second.end_id) {
        return any_failed_;
    }
    const auto file = std::prev(after);
    if (!file->second.reasons.all().empty()) {
        builder_.diagnostics().append(std::exchange(file->second.reasons, {}));
    }
    return true;
}

void TilesetReader::warn_of_unneeded_files() {
    for (const auto& [first_id, file] : missing_files_) {
        builder_.warn_of(file.reasons, "no tile of it is placed");
    }
}

std::pair<int, int> TilesetReader::default_anchor() const {
    const std::optional<sim::MapGrid>& grid = builder_.map.levels.back().grid;
    return {grid && grid->orientation == sim::MapGrid::Orientation::isometric ? 1 : 0, 2};
}

std::pair<int, int> TilesetReader::anchor_of(std::uint32_t tile) const {
    const Tileset* tileset = builder_.map.tileset_of(tile);
    return tileset ? anchors_.at(tileset->first_id) : default_anchor();
}

} // namespace tactus::content::map::tiled
