#include "bench/feel/encounters.h"

#include "content/game/load.h"

#include <algorithm>
#include <stdexcept>

namespace tactus::bench {
namespace {

using sim::Fixed;

constexpr int floor_row = 10;
constexpr int floor_y = 16 * floor_row;
constexpr std::int8_t full_tilt = sim::Controls::axis_max;

template <typename Named>
std::uint16_t index_of(const std::vector<Named>& list, std::string_view name) {
    const auto found = std::ranges::find(list, name, &Named::name);
    if (found == list.end()) {
        throw std::runtime_error("the game has nothing called " + std::string(name));
    }
    return static_cast<std::uint16_t>(found - list.begin());
}

std::uint16_t button(const sim::Game& game, std::string_view name) {
    return static_cast<std::uint16_t>(1U << (std::ranges::find(game.buttons, name) - game.buttons.begin()));
}

struct Prop {
    std::string type;
    int x = 0;
    std::vector<std::pair<std::string, std::vector<sim::Cell>>> settings;
};

/// The game with every level emptied, and then `props` in a row in its first.
std::shared_ptr<const content::LoadedGame> stage(content::LoadedGame game, const std::vector<Prop>& props,
                                                 bool has_floor = true) {
    sim::Game& logic = game.logic;
    game.art = nullptr;
    game.settings.fill_with_bots = 0;
    for (sim::Level& level : logic.levels) {
        level = {.name = level.name, .bounds = {{}, {Fixed::from_int(512), Fixed::from_int(256)}}};
    }
    sim::Level& level = logic.levels[game.first_level];
    if (has_floor) {
        std::fill_n(&level.chunks.emplace_back().tiles[std::size_t{floor_row} * sim::TileChunk::side],
                    sim::TileChunk::side, index_of(logic.tile_kinds, "solid"));
    }
    for (const Prop& prop : props) {
        sim::Placement placement{.type = index_of(logic.types, prop.type),
                                 .key = sim::placement_key(level.name, std::to_string(prop.x)),
                                 .position = {Fixed::from_int(prop.x), Fixed::from_int(floor_y)}};
        const std::vector<sim::Variable>& variables = logic.types[placement.type].variables;
        for (const auto& [name, cells] : prop.settings) {
            for (std::uint32_t cell = variables[index_of(variables, name)].cell; const sim::Cell value : cells) {
                placement.settings.push_back({cell++, value});
            }
        }
        level.placements.push_back(std::move(placement));
    }
    if (const Result<void> prepared = sim::prepare(logic); !prepared) {
        throw std::runtime_error(prepared.error().message);
    }
    return std::make_shared<const content::LoadedGame>(std::move(game));
}

sim::Controls run_right(const Sight& sight, int whim) {
    const bool has_set_out = sight.world.tick >= sight.start_tick + static_cast<std::uint64_t>(whim % 8);
    return {.axes = {has_set_out ? full_tilt : std::int8_t{0}, 0, 0, 0}};
}

/// Runs at a thing, and jumps once it is drawn within `gap` pixels. To land on it, it then steers for it in the air.
sim::Controls jump_at(const Sight& sight, std::string_view type, int gap, bool lands_on_it) {
    const sim::Object* thing = sight.first(type);
    if (thing == nullptr || sight.avatar() == nullptr) {
        return {};
    }
    const sim::Object& hero = *sight.avatar();
    const std::int64_t distance = (thing->position.x - hero.position.x).round();
    const std::int64_t ticks_to_land = std::clamp<std::int64_t>(16 - (hero.velocity.y * 3).round(), 0, 16);
    const bool charges = type == "Beetle" && sight.is_in(thing, "Attack");
    const Fixed pace = charges ? Fixed::from_int(5) / 2 * thing->facing : thing->velocity.x;
    const std::int64_t way = distance + (pace * ticks_to_land - hero.velocity.x * 4).round();
    const std::int64_t tilt = lands_on_it ? std::clamp<std::int64_t>(way / 4, -1, 1) * full_tilt : full_tilt;
    return {.buttons = distance < gap ? button(sight.game, "jump") : std::uint16_t{0},
            .axes = {static_cast<std::int8_t>(tilt), 0, 0, 0}};
}

void add_platformer(const content::LoadedGame& game, std::vector<Encounter>& encounters) {
    const auto beetle = stage(game, {{"Start", 64}, {"Beetle", 230}});
    encounters.push_back(
        {.name = "dodge",
         .game = beetle,
         .target = "Beetle",
         .ticks = 100,
         .steer = [](const Sight& sight, int whim) { return jump_at(sight, "Beetle", 10 + whim * 2 / 3, false); },
         .has_responded = [](const Sight& sight) { return sight.variable(*sight.avatar(), "health") < 3; }});
    encounters.push_back(
        {.name = "spring",
         .game = stage(game, {{"Start", 64}, {"Spring", 128}}),
         .target = "Spring",
         .ticks = 80,
         .steer = [](const Sight& sight, int whim) { return jump_at(sight, "Spring", 30 + whim / 4, true); },
         .has_responded =
             [](const Sight& sight) {
                 return sight.is_in(sight.first("Spring"), "Sprung") && sight.avatar()->velocity.y < Fixed{};
             }});
    encounters.push_back(
        {.name = "stomp",
         .game = beetle,
         .target = "Beetle",
         .ticks = 120,
         .steer = [](const Sight& sight, int whim) { return jump_at(sight, "Beetle", 70 + whim / 5, true); },
         .has_responded = [](const Sight& sight) { return sight.is_in(sight.first("Beetle"), "Die"); }});
    encounters.push_back({.name = "coin",
                          .game = stage(game, {{"Start", 64}, {"Coin", 112}}),
                          .target = "Coin",
                          .ticks = 35,
                          .steer = run_right,
                          .has_responded = [](const Sight& sight) { return sight.first("Coin") == nullptr; }});
}

Encounter door_in(const content::LoadedGame& game) {
    const sim::Cell middle = Fixed::from_int(100).raw;
    const Prop doorway{"Doorway", 104, {{"to", {middle, middle}}, {"to_level", {index_of(game.logic.levels, "Shop")}}}};
    return {.name = "door",
            .game = stage(game, {{"Start", 64}, doorway}, false),
            .target = "Doorway",
            .ticks = 40,
            .steer = run_right,
            .has_responded = [](const Sight& sight) {
                return sight.variable(*sight.avatar(), "arrived_at") > static_cast<sim::Cell>(sight.start_tick);
            }};
}

Encounter shot_in(const content::LoadedGame& game) {
    const auto fire = [](const Sight& sight, int whim) {
        if (sight.avatar(1) == nullptr) {
            return sim::Controls{};
        }
        const sim::Box body = sight.avatar(1)->body_box();
        const bool fires = sight.world.tick == sight.start_tick + static_cast<std::uint64_t>(1 + whim % 4);
        return sim::Controls{.buttons = fires ? button(sight.game, "fire") : std::uint16_t{0},
                             .aim_x = static_cast<std::int32_t>(((body.min.x + body.max.x) / 2).round()),
                             .aim_y = static_cast<std::int32_t>(((body.min.y + body.max.y) / 2).round())};
    };
    const auto flashes = [](const Sight& sight) {
        return std::ranges::count(sight.events, sim::ViewEvent::Kind::flash, &sim::ViewEvent::kind) != 0;
    };
    return {.name = "shot",
            .game = stage(game, {{"Camp", 64, {{"crew", {1}}}}, {"Camp", 160, {{"crew", {2}}}}}, false),
            .options = {"countdown=0", "respawn=1", "minutes=60"},
            .openings = {"Enlist(red)", "Enlist(blue)"},
            .probe = "Bullet",
            .ticks = 20,
            .steer = fire,
            .has_responded = flashes};
}

} // namespace

const sim::Object* Sight::first(std::string_view type) const {
    const auto found =
        std::ranges::find_if(world.objects, [wanted = index_of(game.types, type)](const sim::Object& each) {
            return each.exists() && each.type == wanted;
        });
    return found == world.objects.end() ? nullptr : &*found;
}

sim::Cell Sight::variable(const sim::Object& object, std::string_view name) const {
    const std::vector<sim::Variable>& variables = game.types[object.type].variables;
    return sim::cells_of(world, game, object)[variables[index_of(variables, name)].cell];
}

bool Sight::is_in(const sim::Object* object, std::string_view state) const {
    return object != nullptr && object->state == index_of(game.types[object->type].states, state);
}

content::LoadedGame load_example(const std::filesystem::path& folder) {
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game = content::load_game(folder, {}, diagnostics);
    if (!game) {
        throw std::runtime_error(diagnostics.text());
    }
    return std::move(*game);
}

std::vector<Encounter> make_encounters(const std::filesystem::path& project) {
    std::vector<Encounter> encounters;
    add_platformer(load_example(project / "games/platformer"), encounters);
    encounters.push_back(door_in(load_example(project / "games/quest")));
    encounters.push_back(shot_in(load_example(project / "games/arena")));
    return encounters;
}

} // namespace tactus::bench
