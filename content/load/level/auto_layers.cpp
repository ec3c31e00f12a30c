#include "content/load/level/auto_layers.h"

#include "content/game/names.h"
#include "content/load/level/kind_finder.h"
#include "content/load/level/terrain_layers.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

/// For each kind, the value of that kind that the level uses most, or else the first. `empty` is 0, unless a value
/// has that name.
std::vector<std::int32_t> values_of_kinds(LevelSource& source, const map::Layer& layer) {
    std::map<std::uint32_t, std::size_t> counts;
    layer.cells.for_each([&](std::int32_t, std::int32_t, std::uint32_t value) { ++counts[value]; });
    std::vector<std::int32_t> values(source.game.tile_kinds.size());
    for (const auto& [value, name] : layer.value_names) {
        const std::uint16_t kind = kind_of_cell(source, layer, value).kind;
        const bool is_better = values[kind] == 0 || counts[value] > counts[static_cast<std::uint32_t>(values[kind])];
        if (is_better && (kind != 0 || find_name({"empty"}, name))) {
            values[kind] = static_cast<std::int32_t>(value);
        }
    }
    return values;
}

/// An IntGrid with no tileset has a rule for each of its colours.
std::vector<AutoRule> color_rules(const map::Layer& layer, ColorTiles& colors) {
    std::vector<AutoRule> rules;
    for (const auto& [value, tile] : colors.tiles_by_value(layer)) {
        if (value > 0 && value < AutoRule::first_group) {
            rules.push_back({.pattern = {static_cast<std::int32_t>(value)}, .outputs = {{{{tile}}}}});
        }
    }
    return rules;
}

} // namespace

std::vector<ValueGrid> value_grids_of(LevelSource& source) {
    std::vector<ValueGrid> grids;
    for (const map::Layer& layer : source.level.layers) {
        if (layer.kind != map::Layer::Kind::int_grid) {
            continue;
        }
        ValueGrid& grid = grids.emplace_back(ValueGrid{layer.name, layer.cell_width, layer.cells});
        if (sim::has_generator(source.game, source.index)) {
            grid.kind_values = values_of_kinds(source, layer);
            grid.groups = layer.value_groups;
        }
    }
    return grids;
}

std::vector<PlannedLayer> plan_auto_layers(LevelSource& source, const std::vector<ValueGrid>& grids,
                                           ColorTiles& colors) {
    std::vector<PlannedLayer> planned = plan_terrain_layers(source);
    const auto add = [&](PlannedLayer layer, const std::string& grid, const Location& where) {
        const auto found = std::ranges::find(grids, grid, &ValueGrid::name);
        layer.filling.grid = static_cast<std::uint32_t>(found - grids.begin());
        if (layer.filling.rules.size() > AutoLayer::max_rules) {
            source.diagnostics.error(
                where, fmt::format("a layer of a generated level has up to {} rules", AutoLayer::max_rules));
        } else if (found != grids.end() && !layer.filling.rules.empty()) {
            planned.push_back(std::move(layer));
        }
    };
    for (const map::RuleLayer& layer : source.level.rule_layers) {
        PlannedLayer plan{.position = layer.position, .filling = {.seed = layer.seed, .hidden_by = layer.hidden_by}};
        for (const auto& group : layer.groups) {
            plan.filling.rules.insert(plan.filling.rules.end(), group->begin(), group->end());
        }
        if (!layer.is_listed) {
            plan.unlisted = layer.look;
        }
        add(std::move(plan), layer.source, layer.look.where);
    }
    for (std::size_t index = 0; index < source.level.layers.size(); ++index) {
        if (const map::Layer& layer = source.level.layers[index]; !layer.value_colors.empty()) {
            PlannedLayer plan{.position = index, .filling = {.rules = color_rules(layer, colors)}};
            if (layer.cells.chunks().empty()) {
                plan.unlisted = layer;
                plan.unlisted->kind = map::Layer::Kind::tiles;
            }
            add(std::move(plan), layer.name, layer.where);
        }
    }
    std::ranges::stable_sort(planned, {}, &PlannedLayer::position);
    return planned;
}

} // namespace tactus::content
