#include "content/game/level/map_file.h"

#include "content/game/level/physics_layer.h"
#include "content/game/level/placements.h"
#include "content/game/media/level_art.h"

#include <fmt/core.h>

namespace tactus::content {

MapFile reserve_levels(map::Map map, sim::Game& game, const std::string& name, bool may_rename, const Location& where,
                       Diagnostics& diagnostics) {
    if (!name.empty() && map.levels.size() > 1) {
        diagnostics.error(where, fmt::format("'{}' cannot name a file of {} levels; name them in the editor", name,
                                             map.levels.size()));
    }
    std::set<std::string> taken;
    for (const sim::Level& level : game.levels) {
        taken.insert(level.name);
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

void build_levels(MapFile file, sim::Game& game, MapRules& rules, ArtBuilder& art, const GameFolder* folder,
                  Diagnostics& diagnostics) {
    MapArtBuilder level_art(art, file.map, folder);
    std::size_t index = file.first_level;
    for (map::Level& level : file.map.levels) {
        LevelSource source{file.map, level, index++, game, rules, diagnostics};
        const sim::Vec2 corner{sim::Fixed::from_int(level.bounds.x), sim::Fixed::from_int(level.bounds.y)};
        const sim::Vec2 size{sim::Fixed::from_int(level.bounds.width), sim::Fixed::from_int(level.bounds.height)};
        source.result().bounds = {corner, corner + size};
        for (const map::Layer& layer : level.layers) {
            rules.layer_names.insert(layer.name);
            rules.layer_names.insert(layer.groups.begin(), layer.groups.end());
        }
        place_objects(source);
        build_physics_layer(source);
        if (rules.scripts_compiled) {
            report_unmatched_classes(source);
        }
        level_art.add_level(level, &source);
    }
    level_art.finish();
}

} // namespace tactus::content
