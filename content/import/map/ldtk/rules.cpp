#include "content/import/map/ldtk/rules.h"

#include "content/import/map/limits.h"
#include "content/text/decimal.h"

#include <algorithm>
#include <cmath>

namespace tactus::content::map::ldtk {
namespace {

using sim::Fixed;
using tree::Node;

constexpr std::int32_t any_uid = 1'000'000'000;

std::int32_t whole_within(Node node, std::int32_t low, std::int32_t high, std::int32_t fallback) {
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(parse_integer(node.text()).value_or(fallback), low, high));
}

Fixed share_in(Node node, std::int64_t fallback) {
    return std::clamp(parse_fixed(node.text()).value_or(Fixed::from_int(fallback)), {}, Fixed::from_int(1));
}

class RuleReader {
public:
    RuleReader(Node definition, const Definitions::TilesetEntry& entry, const Map& map)
        : map_(map), tileset_(map.tilesets[entry.index]), opaque_tiles_(entry.opaque_tiles),
          grid_(whole_within(definition["gridSize"], 1, max_tile_side, 16)),
          pivot_{share_in(definition["tilePivotX"], 0), share_in(definition["tilePivotY"], 0)} {}

    /// Nothing for one that can never draw.
    std::optional<AutoRule> read(Node node) const {
        AutoRule rule{.uid = whole_within(node["uid"], 0, any_uid, 0),
                      .size = whole_within(node["size"], 1, AutoRule::max_size, 1),
                      .outside_value = whole_within(node["outOfBoundsValue"], -1, AutoRule::anything, -1),
                      .alpha = static_cast<std::uint8_t>((share_in(node["alpha"], 1) * 255).round()),
                      .percent = percent_of(share_in(node["chance"], 1)),
                      .breaks_on_match = node["breakOnMatch"].text() == "true",
                      .flips_x = node["flipX"].text() == "true",
                      .flips_y = node["flipY"].text() == "true"};
        for (const Node value : node["pattern"]) {
            rule.pattern.push_back(whole_within(value, -AutoRule::anything, AutoRule::anything, 0));
        }
        read_placing(node, rule);
        read_outputs(node, rule);
        const bool is_whole = rule.size % 2 == 1 && std::ssize(rule.pattern) == std::int64_t{rule.size} * rule.size;
        return node["active"].text() != "false" && is_whole && !rule.outputs.empty() ? std::optional(std::move(rule))
                                                                                     : std::nullopt;
    }

private:
    /// LDtk compares a whole number with the chance times 100, as doubles. So 0.07 lets 8 in 100 pass.
    static std::uint8_t percent_of(Fixed chance) {
        return static_cast<std::uint8_t>(std::ceil(static_cast<double>((chance * 10'000).round()) / 10'000 * 100));
    }

    static void read_placing(Node node, AutoRule& rule) {
        const auto pixels = [&](const char* key) {
            return whole_within(node[key], -AutoRule::reach / 4, AutoRule::reach / 4, 0);
        };
        rule.spacing = {whole_within(node["xOffset"], -max_side_cells, max_side_cells, 0),
                        whole_within(node["yOffset"], -max_side_cells, max_side_cells, 0),
                        whole_within(node["xModulo"], 1, max_side_cells, 1),
                        whole_within(node["yModulo"], 1, max_side_cells, 1)};
        if (node["checker"].text() == "Horizontal") {
            rule.checker = AutoRule::Checker::horizontal;
        } else if (node["checker"].text() == "Vertical") {
            rule.checker = AutoRule::Checker::vertical;
        }
        rule.scatter = {pixels("tileXOffset") + pixels("tileRandomXMin"),
                        pixels("tileYOffset") + pixels("tileRandomYMin"),
                        std::max(pixels("tileRandomXMax") - pixels("tileRandomXMin"), 0) + 1,
                        std::max(pixels("tileRandomYMax") - pixels("tileRandomYMin"), 0) + 1};
        if (node["perlinActive"].text() == "true") {
            rule.noise_scale = std::max(share_in(node["perlinScale"], 1), Fixed{1});
            rule.noise_seed = whole_within(node["perlinSeed"], 0, any_uid, 0);
            rule.noise_octaves = whole_within(node["perlinOctaves"], 1, AutoRule::max_octaves, 2);
        }
    }

    /// Before 1.5 a rule had one list: a stamp, or else tiles to choose from.
    void read_outputs(Node node, AutoRule& rule) const {
        const bool is_stamp = node["tileMode"].text() == "Stamp";
        for (const Node rectangle : node["tileRectsIds"]) {
            rule.outputs.push_back(output_of(rectangle.items(), is_stamp, node));
        }
        if (!rule.outputs.empty()) {
            return;
        }
        const std::vector<Node> ids = node["tileIds"].items();
        if (is_stamp && !ids.empty()) {
            rule.outputs.push_back(output_of(ids, true, node));
            return;
        }
        for (const Node id : ids) {
            rule.outputs.push_back(output_of({id}, false, node));
        }
    }

    AutoRule::Output output_of(const std::vector<Node>& ids, bool is_stamp, Node rule) const {
        AutoRule::Output output;
        for (const Node id : ids) {
            const std::int32_t index = whole_within(id, -1, max_tile_id, -1);
            const std::uint32_t tile = tileset_.first_id + static_cast<std::uint32_t>(index);
            if (index >= 0 && map_.tileset_of(tile) == &tileset_ && map_.picture_of(tile)) {
                const auto place = static_cast<std::size_t>(index);
                output.tiles.push_back({tile, index % tileset_.columns, index / tileset_.columns,
                                        place < opaque_tiles_.size() && opaque_tiles_[place] == '1'});
            }
        }
        if (!output.tiles.empty()) {
            place_along(&AutoRule::Tile::x, is_stamp, share_in(rule["pivotX"], 0), pivot_.x, pivot_.x, output);
            place_along(&AutoRule::Tile::y, is_stamp, share_in(rule["pivotY"], 0), pivot_.y,
                        pivot_.y - Fixed::from_int(1), output);
        }
        return output;
    }

    /// Turns the tiles' columns or rows in their tileset into pixels from the cell. A tile that is not the grid's size
    /// moves by `slack_share` of the difference.
    void place_along(std::int32_t AutoRule::Tile::* axis, bool is_stamp, Fixed stamp_pivot, Fixed layer_pivot,
                     Fixed slack_share, AutoRule::Output& output) const {
        const auto [first, last] = std::ranges::minmax(output.tiles, {}, axis);
        for (AutoRule::Tile& tile : output.tiles) {
            const Fixed cells =
                Fixed::from_int(tile.*axis - first.*axis) - stamp_pivot * (last.*axis - first.*axis) + layer_pivot;
            const std::int64_t pixels =
                (is_stamp ? (cells * grid_).truncate() : 0) + (slack_share * (grid_ - tileset_.tile_width)).round();
            tile.*axis = static_cast<std::int32_t>(std::clamp<std::int64_t>(pixels, -AutoRule::reach, AutoRule::reach));
        }
    }

    const Map& map_;
    const Tileset& tileset_;
    std::string_view opaque_tiles_;
    std::int32_t grid_;
    sim::Vec2 pivot_;
};

bool lists(Node list, std::string_view text) {
    for (const Node item : list) { // NOLINT(readability-use-anyofallof): a Node is no standard range.
        if (item.text() == text) {
            return true;
        }
    }
    return false;
}

/// A group is on, or is one that each level turns on, by hand or by its biome field.
bool applies(Node group, Node instance, Node definition, Node level) {
    const bool is_active = group["active"].text() != "false";
    const std::vector<Node> wanted = group["requiredBiomeValues"].items();
    for (const Node field : is_active && !wanted.empty() ? level["fieldInstances"] : level.end()) {
        if (field["defUid"].text() == definition["biomeFieldUid"].text()) {
            const auto is_set = [value = field["__value"]](Node biome) {
                return value.text() == biome.text() || lists(value, biome.text());
            };
            return group["biomeRequirementMode"].text() == "1" ? std::ranges::all_of(wanted, is_set)
                                                               : std::ranges::any_of(wanted, is_set);
        }
    }
    return (is_active && group["isOptional"].text() != "true") || lists(instance["optionalRules"], group["uid"].text());
}

} // namespace

RuleLayer read_rules(Node instance, Node definition, Node level, const Definitions& definitions,
                     const Definitions::TilesetEntry& tileset, const Map& map) {
    const auto name_of = [&](Node uid) {
        const auto found = definitions.layers.find(whole_within(uid, -1, any_uid, -1));
        return found == definitions.layers.end() ? std::string() : std::string(found->second["identifier"].text());
    };
    const bool is_int_grid = instance["__type"].text() == "IntGrid";
    RuleLayer layer{.source = name_of(definition[is_int_grid ? "uid" : "autoSourceLayerDefUid"]),
                    .hidden_by = name_of(definition["autoTilesKilledByOtherLayerUid"]),
                    .seed = whole_within(instance["seed"], 0, any_uid, 0)};
    for (const Node group : definition["autoRuleGroups"]) {
        if (!applies(group, instance, definition, level)) {
            continue;
        }
        auto& shared = definitions.rule_groups[{whole_within(group["uid"], 0, any_uid, 0), tileset.index}];
        if (!shared) {
            std::vector<AutoRule> rules;
            const RuleReader reader(definition, tileset, map);
            for (const Node node : group["rules"]) {
                if (std::optional<AutoRule> rule = reader.read(node)) {
                    rules.push_back(std::move(*rule));
                }
            }
            shared = std::make_shared<const std::vector<AutoRule>>(std::move(rules));
        }
        layer.groups.push_back(shared);
    }
    return layer;
}

} // namespace tactus::content::map::ldtk
