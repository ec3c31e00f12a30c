#include "content/load/world/world_settings.h"

#include "content/load/toml_values.h"

#include <fmt/format.h>

namespace tactus::content {
namespace {

/// Otherwise tiles and objects would repeat at different distances.
void check_lap(const TomlValue& wrap, const sim::Level& level, const char* measure, sim::Fixed length,
               std::int32_t cell) {
    if (length.floor() % cell != 0) {
        wrap.error(fmt::format("level '{}' cannot wrap, as its {} of {} pixels is not a whole number of cells of {}",
                               level.name, measure, length.floor(), cell));
    }
}

} // namespace

void WorldSettings::Rules::read(const TomlValue& table) {
    assign(when_empty, table["when_empty"].choice({"freeze", "reset", "run"}));
    if (const std::optional<std::size_t> axes = table["wrap"].choice({"none", "x", "y", "both"})) {
        wraps_x = *axes % 2 == 1;
        wraps_y = *axes >= 2;
        wrap = table["wrap"];
    }
}

WorldSettings::WorldSettings(const TomlValue& table, const SoundLibrary& library, LoadedGame& game,
                             std::vector<std::string>& music) {
    const Names names = names_of(game.logic.levels);
    assign(game.first_level, read_name(table["start"], names, "level"));
    common_.read(table);
    for (const auto& [name, entry] : table["levels"].entries()) {
        Rules rules = common_;
        rules.read(entry);
        const std::optional<std::string> tune = library.read_music(entry["music"]);
        if (const std::optional<std::size_t> level = find_key(entry, name, names, "level")) {
            own_[*level] = rules;
            assign(music[*level], tune);
        }
    }
}

void WorldSettings::apply(sim::Game& game) const {
    for (std::size_t index = 0; index < game.levels.size(); ++index) {
        const auto own = own_.find(index);
        const Rules& rules = own == own_.end() ? common_ : own->second;
        sim::Level& level = game.levels[index];
        level.when_empty = rules.when_empty;
        level.wraps_x = rules.wraps_x;
        level.wraps_y = rules.wraps_y;
        if (rules.wrap && rules.wraps_x) {
            check_lap(*rules.wrap, level, "width", level.bounds.size().x, level.tile_width);
        }
        if (rules.wrap && rules.wraps_y) {
            check_lap(*rules.wrap, level, "height", level.bounds.size().y, level.tile_height);
        }
    }
}

} // namespace tactus::content
