#include "content/import/map/ldtk/layers.h"

#include "content/import/map/ldtk/rules.h"
#include "content/import/map/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace tactus::content::map::ldtk {
namespace {

using sim::Fixed;
using sim::Vec2;
using tree::Node;
using Type = Property::Type;

constexpr Fixed one = Fixed::from_int(1);

void set_field(Property& field, std::string_view type, Node value, const Layer& layer) {
    if (!value) {
        field.type = Type::unset;
    } else if (type.starts_with("Array<")) {
        field.type = Type::list;
        for (const Node item : value.items()) {
            set_field(field.members.emplace_back(Property{.where = item.where()}), type.substr(6, type.size() - 7),
                      item, layer);
        }
    } else if (type == "Point") {
        const Fixed half = one / 2;
        field.type = Type::point;
        field.point = layer.offset + Vec2{(value.required("cx").fixed() + half) * layer.cell_width,
                                          (value.required("cy").fixed() + half) * layer.cell_height};
    } else if (type == "EntityRef") {
        field.type = Type::object;
        field.text = value.required("entityIid").string();
    } else if (type == "Tile") {
        field.type = Type::group;
        for (const char* key : {"tilesetUid", "x", "y", "w", "h"}) {
            set_scalar(field.members.emplace_back(Property{.name = key, .where = field.where}), Type::integer,
                       value[key]);
        }
    } else if (type.starts_with("LocalEnum.") || type.starts_with("ExternEnum.")) {
        set_scalar(field, Type::string, value);
        field.type_name = type.substr(type.find('.') + 1);
    } else {
        const std::map<std::string_view, Type> scalars{
            {"Int", Type::integer}, {"Float", Type::number},  {"Bool", Type::boolean},      {"String", Type::string},
            {"Color", Type::color}, {"FilePath", Type::file}, {"Multilines", Type::string},
        };
        if (const auto found = scalars.find(type); found != scalars.end()) {
            set_scalar(field, found->second, value);
        } else {
            field.type = Type::unset;
            value.warning(fmt::format("field '{}' has the unknown type '{}'; it is left unset", field.name, type));
        }
    }
}

void read_entities(Node node, Layer& layer, const Level& level) {
    layer.kind = Layer::Kind::objects;
    for (const Node entity : node["entityInstances"].items()) {
        Object object{.id = entity["iid"].string(), .class_name = entity.required("__identifier").string()};
        if (object.id.empty()) { // LDtk 1.0 brought ids.
            object.id = fmt::format("{}:{}:{}", level.id, node["layerDefUid"].text(), layer.objects.size());
        }
        object.size = {Fixed::from_int(entity.required("width").integer(0, max_coordinate)),
                       Fixed::from_int(entity.required("height").integer(0, max_coordinate))};
        const Vec2 pivot = read_pair(entity["__pivot"]);
        object.pivot = {object.size.x * pivot.x, object.size.y * pivot.y};
        object.position = layer.offset + read_pair(entity.required("px")) - object.pivot;
        object.properties = read_fields(entity, layer);
        object.where = entity.where();
        layer.objects.push_back(std::move(object));
    }
    layer.offset = {};
}

Rect grid_area(Node layer) {
    return {0, 0, layer.required("__cWid").integer(0, max_side_cells),
            layer.required("__cHei").integer(0, max_side_cells)};
}

/// LDtk draws it in its values' colours unless it has tiles to draw it with.
void read_int_grid(Node node, Node definition, bool has_tiles, Layer& layer, Builder& builder) {
    layer.kind = Layer::Kind::int_grid;
    for (const Node value : definition["intGridValues"].items()) {
        const std::string name = value["identifier"].string();
        if (!builder.count_inherited(name.size() + 64, node)) {
            break;
        }
        const auto number = static_cast<std::uint32_t>(read_uid(value.required("value")));
        layer.value_names[number] = name;
        layer.value_groups.push_back({static_cast<std::int32_t>(number), read_uid(value["groupUid"])});
        if (const std::optional<Color> color = has_tiles ? std::nullopt : read_color(value["color"])) {
            layer.value_colors[number] = *color;
        }
    }
    std::ranges::stable_sort(layer.value_groups, {}, &ValueGrid::Membership::value);
    const Rect area = grid_area(node);
    if (const Node data = node.required("intGridCsv")) {
        builder.fill_cells(layer, data, CellFormat::csv, area, [](std::int32_t, std::span<std::uint32_t>) {});
    }
}

/// Sorts tiles, in drawing order, into a layer's grid and its loose tiles, so that the picture stays the same.
class TilePlacer {
public:
    TilePlacer(Layer& layer, std::int32_t tile_size) : layer_(layer), tile_size_(tile_size) {}

    void place(const LooseTile& tile) {
        const std::int32_t grid = layer_.cell_width;
        const auto cell_of = [&](std::int32_t pixel) { return (pixel < 0 ? pixel - grid + 1 : pixel) / grid; };
        const std::int32_t x = cell_of(tile.x);
        const std::int32_t y = cell_of(tile.y);
        const bool fills_cell = tile_size_ == grid && tile.x == x * grid && tile.y == y * grid;
        if (fills_cell && tile.alpha == 255 && layer_.cells.at(x, y) == 0 && !under_loose_.contains({x, y})) {
            layer_.cells.set(x, y, tile.tile);
            return;
        }
        layer_.loose_tiles.push_back(tile);
        if (tile_size_ == grid) { // Otherwise every tile is loose.
            const std::int32_t right = cell_of(tile.x + grid - 1);
            const std::int32_t bottom = cell_of(tile.y + grid - 1);
            under_loose_.insert({{x, y}, {right, y}, {x, bottom}, {right, bottom}});
        }
    }

private:
    Layer& layer_;
    std::int32_t tile_size_;
    std::set<std::pair<std::int32_t, std::int32_t>> under_loose_;
};

/// The id of the tile whose picture starts at `source`, or 0.
std::uint32_t tile_at(const Tileset& tileset, Vec2 source) {
    const std::int64_t step = tileset.tile_width + tileset.spacing;
    const std::int64_t x = source.x.floor() - tileset.margin;
    const std::int64_t y = source.y.floor() - tileset.margin;
    const std::int64_t index = y / step * tileset.columns + x / step;
    const bool exists =
        x >= 0 && y >= 0 && x % step == 0 && y % step == 0 && x / step < tileset.columns && index < tileset.id_count;
    return exists ? tileset.first_id + static_cast<std::uint32_t>(index) : 0;
}

void read_tiles(Node tiles, const Tileset& tileset, Node definition, Layer& layer, Builder& builder) {
    // LDtk lines up a tile that is not the grid's size by the layer's pivot.
    const Fixed slack = Fixed::from_int(layer.cell_width - tileset.tile_width);
    const auto pivot_of = [&](std::string_view key) { return std::clamp(definition[key].fixed(), Fixed{}, one); };
    const Vec2 pivot{pivot_of("tilePivotX"), pivot_of("tilePivotY")};
    TilePlacer placer(layer, tileset.tile_width);
    StaleTiles stale;
    for (const Node node : tiles.items()) {
        const std::uint32_t id = tile_at(tileset, read_pair(node.required("src")));
        if (id == 0 || !builder.use_tile(id)) {
            if (stale.count++ == 0) {
                const Vec2 at = read_pair(node["px"]);
                stale.where = node.where();
                stale.first = fmt::format("a tile at pixel ({}, {})", at.x.round(), at.y.round());
            }
            continue;
        }
        const std::int32_t flips = node["f"].integer(0, 3);
        const bool flip_x = (flips & 1) != 0;
        const bool flip_y = (flips & 2) != 0;
        const Vec2 at = read_pair(node.required("px")) + Vec2{slack * (flip_x ? one - pivot.x : pivot.x),
                                                              slack * (flip_y ? one - pivot.y : pivot.y) - slack};
        placer.place({id | (flip_x ? flip_x_bit : 0) | (flip_y ? flip_y_bit : 0),
                      static_cast<std::int32_t>(at.x.round()), static_cast<std::int32_t>(at.y.round()),
                      static_cast<std::uint8_t>((read_opacity(node["a"]) * 255).round())});
    }
    builder.warn_of(stale, layer);
}

Layer read_common(Node node, Node definition) {
    Layer layer{.name = node.required("__identifier").string(), .visible = node["visible"].boolean(true)};
    layer.where = node.where();
    layer.offset = {node["__pxTotalOffsetX"].fixed(), node["__pxTotalOffsetY"].fixed()};
    layer.opacity = read_opacity(node["__opacity"]);
    layer.cell_width = layer.cell_height = node.required("__gridSize").integer(1, max_tile_side);
    layer.parallax = {one - definition["parallaxFactorX"].fixed(), one - definition["parallaxFactorY"].fixed()};
    layer.scales_with_parallax = layer.parallax != Layer().parallax && definition["parallaxScaling"].boolean(false);
    return layer;
}

} // namespace

std::int32_t read_uid(Node node) {
    return node.integer(0, std::numeric_limits<std::int32_t>::max());
}

Vec2 read_pair(Node node) {
    const std::vector<Node> items = node.items();
    if (items.size() != 2 && node.kind() == tree::Kind::array) {
        node.expected("two numbers");
    }
    return items.size() == 2 ? Vec2{items[0].fixed(), items[1].fixed()} : Vec2{};
}

Properties read_fields(Node owner, const Layer& layer) {
    const std::vector<Node> nodes = owner["fieldInstances"].items();
    if (nodes.size() > max_properties) {
        owner.error(fmt::format("too many fields in one place; the limit is {}", max_properties));
        return {};
    }
    Properties fields;
    for (const Node node : nodes) {
        Property field{.name = node.required("__identifier").string(), .where = node.where()};
        set_field(field, node.required("__type").text(), node["__value"], layer);
        fields.push_back(std::move(field));
    }
    return fields;
}

bool count_layer(Node node, Builder& builder) {
    const std::string_view type = node["__type"].text();
    if (type != "IntGrid" && type != "Tiles" && type != "AutoLayer") {
        return builder.count_objects(node["entityInstances"].items().size(), node);
    }
    SquareCounter values;
    if (type == "IntGrid") {
        values.add(grid_area(node));
    }
    SquareCounter tiles;
    const std::int32_t grid = node["__gridSize"].integer(1, max_tile_side);
    const auto cell_of = [&](Fixed pixel) { // Only a tile that lies on the grid takes a cell.
        return static_cast<std::int32_t>(pixel.round() / grid);
    };
    for (const Node tile : node[type == "Tiles" ? "gridTiles" : "autoLayerTiles"].items()) {
        const Vec2 at = read_pair(tile["px"]);
        tiles.add({cell_of(at.x), cell_of(at.y), 1, 1});
    }
    return builder.count_squares(values.count() + tiles.count(), node);
}

void read_layer(Node node, Node level_node, const Definitions& definitions, Level& level, Builder& builder) {
    const auto defined = definitions.layers.find(read_uid(node["layerDefUid"]));
    const Node definition = defined != definitions.layers.end() ? defined->second : node.end();
    Layer layer = read_common(node, definition);

    enum class Kind { entities, int_grid, tiles, auto_layer };
    const auto kind = static_cast<Kind>(node.required("__type").choice({"Entities", "IntGrid", "Tiles", "AutoLayer"}));
    if (kind == Kind::entities) {
        read_entities(node, layer, level);
        level.layers.push_back(std::move(layer));
        return;
    }
    const Node uid = node["__tilesetDefUid"];
    const auto tileset = uid ? definitions.tilesets.find(read_uid(uid)) : definitions.tilesets.end();
    const bool is_defined = tileset != definitions.tilesets.end();
    const bool has_tiles = is_defined && tileset->second.has_file;
    if (kind == Kind::int_grid) {
        read_int_grid(node, definition, has_tiles, level.layers.emplace_back(layer), builder);
    }
    const Node tiles = node[kind == Kind::tiles ? "gridTiles" : "autoLayerTiles"];
    if (kind != Kind::tiles && has_tiles) {
        RuleLayer rules = read_rules(node, definition, level_node, definitions, tileset->second, builder.map);
        rules.look = layer;
        rules.position = level.layers.size();
        rules.is_listed = tiles.begin() != tiles.end();
        if (!rules.groups.empty()) {
            level.rule_layers.push_back(std::move(rules));
        }
    }
    if (tiles.begin() == tiles.end()) {
        return;
    }
    if (!has_tiles) {
        definition.otherwise(node).warning(fmt::format(
            "the tiles of layer '{}' are left out, as {}; give the layer a tileset with an image of your own",
            layer.name,
            is_defined ? "their tileset has no image file, and LDtk's built-in icons are for the editor only"
                       : "the project no longer has their tileset"));
        return;
    }
    read_tiles(tiles, builder.map.tilesets[tileset->second.index], definition, layer, builder);
    level.layers.push_back(std::move(layer));
}

} // namespace tactus::content::map::ldtk
