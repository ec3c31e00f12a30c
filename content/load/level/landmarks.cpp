#include "content/load/level/landmarks.h"

#include "content/game/names.h"
#include "content/load/level/outline.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

std::vector<const map::Object*> objects_of(const map::Level& level) {
    std::vector<const map::Object*> objects;
    for (const map::Layer& layer : level.layers) {
        for (const map::Object& object : layer.objects) {
            objects.push_back(&object);
        }
    }
    return objects;
}

Landmark use(LevelSource& source, const map::Object& object) {
    source.used.insert(&object);
    return {source.index, origin_of(object)};
}

} // namespace

std::optional<Landmark> Landmarks::find_by_id(const LevelSource& from, std::string_view id) {
    if (from.map.editor != map::Map::Editor::ldtk) {
        return std::nullopt;
    }
    if (by_id_.empty()) {
        for (LevelSource& source : levels_) {
            for (const map::Object* object : objects_of(source.level)) {
                by_id_.try_emplace({source.first_of_file(), object->id}, &source, object);
            }
        }
    }
    const auto found = by_id_.find({from.first_of_file(), id});
    return found == by_id_.end() ? std::nullopt : std::optional(use(*found->second.first, *found->second.second));
}

Result<std::optional<Landmark>> Landmarks::find_by_name(const sim::Game& game, std::string_view path) {
    const std::string_view level_name = path.substr(0, path.find('/'));
    const std::string_view name = path.substr(std::min(level_name.size() + 1, path.size()));
    const std::optional<std::size_t> level = find_name(names_of(game.levels), level_name);
    if (!level) {
        return Error{fmt::format("there is no level '{}'{}", level_name, hint_for(names_of(game.levels), level_name))};
    }
    const auto source = std::ranges::find(levels_, *level, &LevelSource::index);
    if (source == levels_.end()) {
        return std::optional<Landmark>();
    }
    std::vector<const map::Object*> objects = objects_of(source->level);
    Names names;
    for (const map::Object* object : objects) {
        names.emplace_back(object->name);
    }
    std::erase_if(objects, [&](const map::Object* object) {
        return name.empty() || (object->name != name && object->id != name);
    });
    if (objects.size() == 1) {
        return std::optional(use(*source, *objects.front()));
    }
    return Error{objects.empty() ? fmt::format("level '{}' has no object with the name or id '{}'{}", level_name, name,
                                               hint_for(names, name))
                                 : fmt::format("level '{}' has {} objects called '{}'; rename one, or give its id",
                                               level_name, objects.size(), name)};
}

} // namespace tactus::content
