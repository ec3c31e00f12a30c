#include "content/import/map/tiled/terrain.h"

#include "base/parse_number.h"
#include "content/import/map/limits.h"
#include "content/import/map/tiled/properties.h"
#include "content/text/decimal.h"

#include <algorithm>

namespace tactus::content::map::tiled {
namespace {

using tree::Node;
using Numbers = std::vector<std::int64_t>;

constexpr std::size_t max_colors = 255;

/// Of a JSON array, or of an attribute with commas. A gap is -1.
Numbers numbers_in(Node node) {
    Numbers numbers;
    for (const Node item : node) {
        numbers.push_back(parse_integer(item.text()).value_or(-1));
    }
    const std::string_view text = node.kind() == tree::Kind::string ? node.text() : "";
    for (std::size_t start = 0; !text.empty() && start <= text.size() && numbers.size() <= 8;) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        numbers.push_back(parse_integer(text.substr(start, end - start)).value_or(-1));
        start = end + 1;
    }
    return numbers;
}

void add_colors(const std::vector<Node>& nodes, TerrainSet& set) {
    for (const Node node : nodes) {
        if (set.colors.size() < max_colors) {
            set.colors.push_back({std::string(node["name"].text()), read_probability(node), read_properties(node)});
        }
    }
}

/// `colors` go clockwise from the top.
void add_terrain_tile(std::string_view index, const Numbers& colors, const Tileset& tileset, TerrainSet& set) {
    const std::int64_t id = parse_integer(index).value_or(-1);
    const auto is_known = [&](std::int64_t color) { return color >= 0 && color <= std::ssize(set.colors); };
    if (id < 0 || id >= max_tile_id || colors.size() != 8 || !std::ranges::all_of(colors, is_known)) {
        return;
    }
    TerrainTile tile{tileset.first_id + static_cast<std::uint32_t>(id)};
    for (std::size_t place = 0; place < colors.size(); ++place) {
        tile.colors |= static_cast<std::uint64_t>(colors[place]) << (8 * place);
    }
    if (tile.colors != 0) {
        set.tiles.push_back(tile);
    }
}

TerrainSet read_wang_set(Node node, const Tileset& tileset) {
    TerrainSet set{std::string(node["name"].text())};
    // Before 1.5, edges and corners had colours of their own, and XML had a hexadecimal digit for each.
    add_colors(node.list("wangedgecolor", "edgecolors"), set);
    const std::int64_t edge_colors = std::ssize(set.colors);
    add_colors(node.list("wangcornercolor", "cornercolors"), set);
    add_colors(node.list("wangcolor", "colors"), set);
    for (const Node tile : node.list("wangtile", "wangtiles")) {
        Numbers colors = numbers_in(tile["wangid"]);
        if (const std::string_view text = tile["wangid"].text(); text.starts_with("0x")) {
            const std::uint32_t digits = parse_number<std::uint32_t>(text.substr(2), 16).value_or(0);
            colors.clear();
            for (unsigned place = 0; place < 8; ++place) {
                colors.push_back(digits >> (4 * place) & 0xFU);
            }
        }
        for (std::size_t corner = 1; corner < colors.size(); corner += 2) {
            colors[corner] += colors[corner] > 0 && colors[corner] <= std::ssize(set.colors) ? edge_colors : 0;
        }
        if (!tile["hflip"].boolean(false) && !tile["vflip"].boolean(false) && !tile["dflip"].boolean(false)) {
            add_terrain_tile(tile["tileid"].text(), colors, tileset, set);
        }
    }
    return set;
}

/// The terrain types of before 1.5, which Tiled now opens as a corner set.
TerrainSet read_terrain_types(Node node, const Tileset& tileset) {
    TerrainSet set{"Terrains"};
    add_colors(node.is_xml() ? node["terraintypes"].list("terrain", "") : node["terrains"].items(), set);
    if (set.colors.empty()) {
        return set;
    }
    for (const Node tile : node.is_xml() ? node : node["tiles"]) {
        if (Numbers corners = numbers_in(tile["terrain"]); corners.size() == 4) { // Top left first, row by row.
            for (std::int64_t& corner : corners) {
                corner = std::min<std::int64_t>(corner, max_colors) + 1;
            }
            add_terrain_tile(tile["id"] ? tile["id"].text() : tile.key(),
                             {0, corners[1], 0, corners[3], 0, corners[2], 0, corners[0]}, tileset, set);
        }
    }
    return set;
}

} // namespace

sim::Fixed read_probability(Node owner) {
    const sim::Fixed given = parse_fixed(owner["probability"].text()).value_or(sim::Fixed::from_int(1));
    return std::clamp(given, {}, sim::Fixed::from_int(1000));
}

void read_terrain_sets(Node node, Tileset& tileset) {
    for (const Node set : node["wangsets"]) {
        tileset.terrain_sets.push_back(read_wang_set(set, tileset));
    }
    tileset.terrain_sets.push_back(read_terrain_types(node, tileset));
    std::erase_if(tileset.terrain_sets, [](const TerrainSet& set) { return set.tiles.empty(); });

    const Node allowed = node["transformations"];
    tileset.may_flip_x = allowed["hflip"].boolean(false);
    tileset.may_flip_y = allowed["vflip"].boolean(false);
    tileset.may_rotate = allowed["rotate"].boolean(false);
    tileset.prefers_unflipped = allowed["preferuntransformed"].boolean(false);
}

} // namespace tactus::content::map::tiled
