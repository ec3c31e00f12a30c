#include "cli/inspect_assets.h"

#include "content/map/read_map.h"
#include "content/sheet/read_sheet.h"
#include "content/text/unicode.h"
#include "content/tree/tree.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace tactus::cli {
namespace {

namespace map = content::map;
namespace sheet = content::sheet;
using content::printable;
using Json = nlohmann::ordered_json;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

template <typename Names>
std::string joined(const Names& names) {
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "" : ", ") + printable(name);
    }
    return text;
}

struct CellCount {
    std::size_t all = 0;
    std::size_t flipped = 0;
};

CellCount count_cells(const map::Layer& layer) {
    CellCount count;
    for (const auto& [key, chunk] : layer.cells.chunks()) {
        std::uint32_t all = 0; // Narrow counters let this loop use the widest vectors.
        std::uint32_t flipped = 0;
        for (const std::uint32_t cell : chunk) {
            all += cell != 0 ? 1 : 0;
            flipped += (cell & ~map::tile_id_mask) != 0 ? 1 : 0;
        }
        count = {count.all + all, count.flipped + flipped};
    }
    for (const map::LooseTile& loose : layer.loose_tiles) {
        count = {count.all + 1, count.flipped + (loose.tile > map::tile_id_mask ? 1 : 0)};
    }
    return count;
}

std::size_t count_tiles(const map::Tileset& tileset) {
    return tileset.columns > 0 ? tileset.id_count : tileset.tiles.size();
}

Json level_json(const map::Level& level) {
    Json tile_layers = Json::array();
    Json image_layers = Json::array();
    std::map<std::string, std::size_t> classes;
    std::size_t objects = 0;
    std::size_t int_grid_cells = 0;
    for (const map::Layer& layer : level.layers) {
        const CellCount cells = count_cells(layer);
        if (layer.kind == map::Layer::Kind::tiles) {
            tile_layers.push_back(
                {{"name", layer.name}, {"tiles", cells.all}, {"flipped", cells.flipped}, {"visible", layer.visible}});
        } else if (layer.kind == map::Layer::Kind::image) {
            image_layers.push_back({{"name", layer.name}, {"visible", layer.visible}});
        } else {
            int_grid_cells += cells.all;
        }
        objects += layer.objects.size();
        for (const map::Object& object : layer.objects) {
            ++classes[object.class_name];
        }
    }
    return {{"name", level.name},
            {"world", level.world},
            {"x", level.bounds.x},
            {"y", level.bounds.y},
            {"width", level.bounds.width},
            {"height", level.bounds.height},
            {"tile_width", level.tile_width},
            {"tile_height", level.tile_height},
            {"infinite", level.infinite},
            {"tile_layers", tile_layers},
            {"image_layers", image_layers},
            {"intgrid_cells", int_grid_cells},
            {"objects", objects},
            {"classes", classes}};
}

Json to_json(const map::Map& map) {
    Json levels = Json::array();
    for (const map::Level& level : map.levels) {
        levels.push_back(level_json(level));
    }
    Json tilesets = Json::array();
    for (const map::Tileset& tileset : map.tilesets) {
        tilesets.push_back({{"name", tileset.name}, {"tiles", count_tiles(tileset)}});
    }
    const char* editor = map.editor == map::Map::Editor::tiled ? "tiled" : "ldtk";
    return {{"kind", "map"}, {"editor", editor}, {"levels", levels}, {"tilesets", tilesets}};
}

std::string describe_values(const map::Layer& layer) {
    std::map<std::uint32_t, std::size_t> counts;
    layer.cells.for_each([&](std::int32_t, std::int32_t, std::uint32_t value) { ++counts[value]; });
    std::vector<std::string> values;
    for (const auto& [value, count] : counts) {
        const auto named = layer.value_names.find(value);
        const bool has_name = named != layer.value_names.end() && !named->second.empty();
        values.push_back(fmt::format("{} of {}{}", count, value, has_name ? " '" + named->second + "'" : ""));
    }
    return values.empty() ? "empty" : joined(values);
}

std::string describe_objects(const map::Layer& layer) {
    std::map<std::string, std::size_t> counts;
    for (const map::Object& object : layer.objects) {
        ++counts[object.class_name];
    }
    std::vector<std::string> classes;
    classes.reserve(counts.size());
    for (const auto& [name, count] : counts) {
        classes.push_back(fmt::format("{} {}", count, name.empty() ? "without a class" : name));
    }
    return classes.empty() ? "empty" : joined(classes);
}

std::string describe(const map::Layer& layer) {
    const std::string name = fmt::format("'{}'{}", printable(layer.name), layer.visible ? "" : " (hidden)");
    switch (layer.kind) {
    case map::Layer::Kind::tiles: {
        const CellCount cells = count_cells(layer);
        return fmt::format("tiles   {}: {}{}", name, counted(cells.all, "tile"),
                           cells.flipped > 0 ? fmt::format(", {} flipped", cells.flipped) : "");
    }
    case map::Layer::Kind::int_grid:
        return fmt::format("IntGrid {}: {}", name, describe_values(layer));
    case map::Layer::Kind::image:
        return fmt::format("image   {}: {}", name,
                           layer.image ? fmt::format("{}x{}", layer.image.width, layer.image.height) : "none");
    case map::Layer::Kind::objects:
        break;
    }
    return fmt::format("objects {}: {}", name, describe_objects(layer));
}

std::string describe(const map::Tileset& tileset) {
    std::string text = fmt::format("tileset '{}': {}", printable(tileset.name), counted(count_tiles(tileset), "tile"));
    text +=
        tileset.columns > 0 ? fmt::format(" of {}x{}", tileset.tile_width, tileset.tile_height) : " in a collection";
    std::size_t animated = 0;
    std::size_t shaped = 0;
    std::set<std::string> properties;
    for (const auto& [id, tile] : tileset.tiles) {
        animated += tile.animation.empty() ? 0U : 1U;
        shaped += tile.shapes.empty() ? 0U : 1U;
        for (const map::Property& property : tile.properties) {
            properties.insert(property.name);
        }
    }
    text += animated > 0 ? fmt::format(", {} animated", animated) : "";
    text += shaped > 0 ? fmt::format(", {} with collision shapes", shaped) : "";
    return text + (properties.empty() ? "" : "; tile properties: " + joined(properties));
}

std::string describe(const map::Map& map) {
    std::string text = map.editor == map::Map::Editor::tiled
                           ? "Tiled map\n"
                           : fmt::format("LDtk project, {}\n", counted(map.levels.size(), "level"));
    for (const map::Tileset& tileset : map.tilesets) {
        text += describe(tileset) + "\n";
    }
    for (const map::Level& level : map.levels) {
        text += fmt::format("level '{}'{}: {}x{} pixels{}, cells of {}x{}; layers from the bottom:\n",
                            printable(level.name), level.world.empty() ? "" : " of '" + printable(level.world) + "'",
                            level.bounds.width, level.bounds.height, level.infinite ? " (infinite)" : "",
                            level.tile_width, level.tile_height);
        for (const map::Layer& layer : level.layers) {
            text += "  " + describe(layer) + "\n";
        }
    }
    return text;
}

Json to_json(const sheet::Sheet& sheet) {
    std::int64_t milliseconds = 0;
    for (const sheet::Frame& frame : sheet.frames) {
        milliseconds += frame.milliseconds;
    }
    Json actions = Json::array();
    for (const sheet::Action& action : sheet.actions) {
        actions.push_back({{"name", action.name}, {"frames", cycle_of(action)}, {"repeat", action.repeat}});
    }
    return {{"kind", "sheet"},
            {"frames", sheet.frames.size()},
            {"total_ms", milliseconds},
            {"actions", actions},
            {"slices", sheet.slices}};
}

std::string describe(const sheet::Sheet& sheet, const sheet::Action& action) {
    constexpr std::int32_t ticks_per_second = 60;
    std::size_t ticks = 0;
    std::set<std::string> marks;
    for (const sheet::Step step : schedule(sheet, action, ticks_per_second)) {
        const sheet::Frame& frame = sheet.frames[step.frame];
        ticks += step.ticks;
        for (const sheet::Box& box : frame.boxes) {
            const std::string role = box.role == sheet::Box::Role::hurt ? "hurt box " : "attack box ";
            marks.insert(box.role == sheet::Box::Role::body ? "body" : role + "'" + box.name + "'");
        }
        for (const sheet::Point& point : frame.points) {
            marks.insert("point '" + point.name + "'");
        }
        for (const std::string& event : frame.events) {
            marks.insert("event '" + event + "'");
        }
    }
    const std::string plays = action.repeat == 1 ? "once" : fmt::format("{} passes", action.repeat);
    return fmt::format("action '{}': {}, {}{}, {} at {} a second{}", printable(action.name),
                       counted(action.frames.size(), "frame"), action.ping_pong ? "ping-pong, " : "",
                       action.repeat == 0 ? "loops" : plays, counted(ticks, "tick"), ticks_per_second,
                       marks.empty() ? "" : "; " + joined(marks));
}

std::string describe(const sheet::Sheet& sheet) {
    std::string text =
        fmt::format("Sprite sheet, {} in '{}' ({}x{})\n", counted(sheet.frames.size(), "frame"),
                    printable(sheet.image.path.filename().string()), sheet.image.width, sheet.image.height);
    for (const sheet::Action& action : playable_actions(sheet)) {
        text += describe(sheet, action) + "\n";
    }
    return text + (sheet.slices.empty() ? "" : "slices: " + joined(sheet.slices) + "\n");
}

template <typename Asset>
std::optional<std::string> present(const std::optional<Asset>& asset, bool as_json) {
    if (!asset) {
        return std::nullopt;
    }
    // A level is named after its file, whose name need not be UTF-8.
    return as_json ? to_json(*asset).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n" : describe(*asset);
}

} // namespace

std::optional<std::string> inspect_asset(const std::filesystem::path& path, bool as_json,
                                         content::Diagnostics& diagnostics) {
    using content::tree::Content;
    if (content::fold_case(path.extension().string()) == ".toml") {
        return present(content::read_sheet(path, diagnostics), as_json);
    }
    const std::unique_ptr<content::tree::Tree> file = content::tree::read(path, diagnostics);
    if (!file || !expect_content(file->root(), {Content::tiled_map, Content::ldtk_project, Content::aseprite_sheet})) {
        return std::nullopt;
    }
    return content_of(file->root()) == Content::aseprite_sheet
               ? present(content::read_sheet(path, diagnostics), as_json)
               : present(content::read_map(*file), as_json);
}

} // namespace tactus::cli
