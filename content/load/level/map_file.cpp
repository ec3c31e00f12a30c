#include "content/load/level/map_file.h"

#include "content/load/level/level_art.h"
#include "content/load/level/neighbours.h"
#include "content/load/level/physics_layer.h"
#include "content/load/level/placements.h"

#include <fmt/format.h>

namespace tactus::content {
namespace {

void measure(LevelSource& source) {
    const Rect bounds = source.level.bounds;
    const sim::Vec2 corner{sim::Fixed::from_int(bounds.x), sim::Fixed::from_int(bounds.y)};
    source.result().bounds = {
        corner, corner + sim::Vec2{sim::Fixed::from_int(bounds.width), sim::Fixed::from_int(bounds.height)}};
    for (const map::Layer& layer : source.level.layers) {
        source.rules.layer_names.insert(layer.name);
        source.rules.layer_names.insert(layer.groups.begin(), layer.groups.end());
    }
}

/// LDtk renumbers its levels' names when one is added, which must not lose what a save knows of their objects. Its
/// ids stay, but a copy of a project has the same ones, as may a map that is added to the game later.
void choose_key_scopes(std::span<LevelSource> sources) {
    std::set<std::string_view> taken;
    for (LevelSource& source : sources) {
        const bool has_own_id = source.map.editor == map::Map::Editor::ldtk && !source.level.id.empty() &&
                                sources.front().index == 0 && taken.insert(source.level.id).second;
        source.key_scope = has_own_id ? "iid/" + source.level.id : source.result().name;
    }
}

} // namespace

MapFile reserve_levels(map::Map map, sim::Game& game, std::set<std::string>& taken, const std::string& name,
                       bool may_rename, const Location& where, Diagnostics& diagnostics) {
    if (!name.empty() && map.levels.size() > 1) {
        diagnostics.error(where, fmt::format("'{}' cannot name a file of {} levels; name them in the editor", name,
                                             map.levels.size()));
    }
    std::map<std::string, int> uses;
    for (const map::Level& level : map.levels) {
        ++uses[level.name];
    }

    const std::size_t first_level = game.levels.size();
    for (const map::Level& level : map.levels) {
        std::string wanted = uses[level.name] > 1 ? level.world + "_" + level.name : level.name;
        if (!name.empty() && map.levels.size() == 1) {
            wanted = name;
        }
        std::string unique = wanted;
        for (int number = 2; !taken.insert(unique).second; ++number) {
            unique = fmt::format("{}_{}", wanted, number);
        }
        if (unique != wanted && !may_rename) {
            diagnostics.error(where, fmt::format("two levels are called '{}'; rename one, or list it in game.toml as "
                                                 "{{ file = \"...\", name = \"...\" }}",
                                                 wanted));
        }
        game.levels.push_back({.name = unique});
    }
    return {std::move(map), first_level};
}

void build_levels(std::vector<MapFile> files, sim::Game& game, MapRules& rules, ArtBuilder& art,
                  const GameFolder* folder, Diagnostics& diagnostics) {
    std::vector<LevelSource> sources;
    for (const MapFile& file : files) {
        std::size_t index = file.first_level;
        for (const map::Level& level : file.map.levels) {
            measure(sources.emplace_back(LevelSource{file.map, level, index++, game, rules, diagnostics}));
        }
    }
    for (const LevelSource& source : sources) {
        if (!sim::has_generator(game, source.index)) {
            continue;
        }
        rules.generates_levels = true;
        if (source.level.grid) {
            diagnostics.error(source.level.where, fmt::format("level '{}' has an 'on generate', which needs an "
                                                              "orthogonal map",
                                                              source.result().name));
        }
    }
    link_neighbours(sources);
    choose_key_scopes(sources);
    Landmarks landmarks(sources);
    for (LevelSource& source : sources) {
        place_objects(source, landmarks);
    }
    if (art.is_quick()) {
        return;
    }

    auto source = sources.begin();
    for (MapFile& file : files) {
        MapArtBuilder level_art(art, file.map, folder);
        for (map::Level& level : file.map.levels) {
            build_physics_layer(*source);
            if (rules.scripts_compiled) {
                report_unmatched_classes(*source);
            }
            level_art.add_level(level, &*source++);
        }
        level_art.finish();
    }
}

} // namespace tactus::content
