#include "sim/game/composite.h"
#include "sim/game/map_grid.h"
#include "sim/game/rules.h"
#include "sim/prepare/steps.h"

#include <tuple>

namespace tactus::sim {
namespace {

bool within(Fixed value, Fixed limit) {
    return -limit <= value && value <= limit;
}

bool within(Vec2 point, Fixed limit) {
    return within(point.x, limit) && within(point.y, limit);
}

bool within(const Box& box, Fixed limit) {
    return within(box.min, limit) && within(box.max, limit);
}

template <typename Number>
bool between(Number value, std::type_identity_t<Number> low, std::type_identity_t<Number> high) {
    return low <= value && value <= high;
}

bool is_optional_index(std::uint16_t index, std::size_t count) {
    return index == no_index || index < count;
}

bool is_sound_bounce(Fixed bounce) {
    return between(bounce, {}, Fixed::from_int(16));
}

void verify_variables(const Game& game, std::span<const Variable> variables, std::size_t cells, Verdict& verdict) {
    verdict.require(cells <= limits::cells_per_owner, "has over 131072 cells of variables");
    std::uint64_t next = 0;
    for (const Variable& variable : variables) {
        if (!verdict.require(is_valid(game, variable.type) && variable.cell == next &&
                                 next <= limits::cells_per_owner && variable.length <= limits::cells_per_owner &&
                                 (!is_composite(variable.type.kind) ||
                                  (variable.length == 0 && variable.cells() == cells_in(game, variable.type))),
                             "has a damaged variable")) {
            return;
        }
        verdict.require(variable.index_enum == no_index ||
                            (variable.index_enum < game.enums.size() && variable.length != 0 &&
                             variable.length == game.enums[variable.index_enum].members.size()),
                        "has an array that does not match the enum that indexes it");
        verdict.require(!variable.is_saved || is_made_of(game, variable.type, can_be_saved),
                        "saves a variable that cannot be saved");
        next += variable.cells();
    }
    verdict.require(next == cells, "has variables that do not match their initial values");
}

void verify_tiles(const Game& game, Verdict& verdict) {
    if (!verdict.require(!game.tile_kinds.empty() && between(game.tiles.size(), game.tile_kinds.size(), no_index),
                         "needs a tile for each kind, and has room for 65535")) {
        return;
    }
    std::vector<std::size_t> parts(game.tiles.size(), 1);
    for (std::size_t index = 0; index < game.tiles.size(); ++index) {
        const Tile& tile = game.tiles[index];
        verdict.require(index < game.tile_kinds.size() ? tile.kind == index && tile.columns.empty() && tile.next == 0
                                                       : tile.kind < game.tile_kinds.size(),
                        "has a tile of the wrong kind");
        if (tile.next != 0 && verdict.require(tile.next < index, "has a tile that shares its cell with a later one")) {
            parts[index] += parts[tile.next];
            verdict.require(parts[index] <= Tile::most_parts, "has over 16 tiles in one cell");
        }
    }
    const TileKind& empty = game.tile_kinds[0];
    verdict.require(empty.blocking == Blocking::none && !empty.ladder && empty.bounce.raw == 0,
                    "has a first tile kind that is not empty");
    for (const TileKind& kind : game.tile_kinds) {
        verdict.about("tile kind", kind.name);
        verdict.require(kind.blocking <= Blocking::one_way, "blocks in an unknown way");
        verdict.require(within(kind.conveyor, limits::speed), "conveys at over 4096 pixels a tick");
        verdict.require(is_sound_bounce(kind.bounce), "has a bounce outside 0 to 16");
        verdict.require(between(kind.height, {}, limits::reach), "has a height outside 0 to 16384");
        verdict.require(kind.height.raw == 0 || !rules_1::has_only_flat_ground(game),
                        "has a height, which needs rules 2");
    }
}

void verify_body(const Game& game, const BodyDef& body, Verdict& verdict) {
    verdict.require(body.motion <= Motion::kinematic && body.blocking <= Blocking::one_way,
                    "has an unknown sort of body");
    verdict.require(within(body.box, limits::reach), "has a body that reaches over 16384 pixels from its origin");
    verdict.require(between(body.max_slope, 0, 64), "has a max_slope outside 0 to 64");
    verdict.require(between(body.step_up, 0, 1024) && between(body.corner_correction, 0, 1024),
                    "has a step_up or corner_correction outside 0 to 1024");
    verdict.require(between(body.separation, {}, limits::speed), "has a separation outside 0 to 4096");
    verdict.require(is_sound_bounce(body.bounce), "has a bounce outside 0 to 16");
    if (body.slope.raw != 0) {
        verdict.require(within(body.slope, Fixed::from_int(64)), "has a slope outside -64 to 64");
        verdict.require(body.motion == Motion::kinematic && body.blocking != Blocking::none && !body.top_down,
                        "has a slope, but is not a kinematic platform seen from the side");
        verdict.require(!rules_1::has_only_flat_ground(game), "has a slope, which needs rules 2");
    }
    if (body.height.stance != Stance::none) {
        verdict.require(body.height.stance <= Stance::upright && body.top_down && body.gravity.raw == 0 &&
                            body.max_fall.raw == 0,
                        "has a z, but is not top-down");
        verdict.require(between(body.height.thickness, Fixed::from_int(1), limits::reach),
                        "has a height or a lane outside 1 to 16384");
    }
}

/// `arguments` is how many cells the engine passes.
void verify_entry(const Game& game, std::size_t type, std::uint32_t function, std::uint32_t arguments,
                  Verdict& verdict) {
    if (verdict.require(function < game.program.functions.size(), "refers to a function that is missing")) {
        const Function& found = game.program.functions[function];
        verdict.require((found.type == type || found.type == no_index) && found.parameters <= arguments,
                        "uses a function that was not made for it");
    }
}

void verify_behaviour(const Game& game, std::size_t type, std::span<const Handler> handlers,
                      std::span<const AttackDef> attacks, Verdict& verdict) {
    for (const Handler& handler : handlers) {
        verdict.require(static_cast<std::uint8_t>(handler.event) < event_count, "handles an unknown event");
        const bool has_arguments = handler.event != Event::spawn && handler.event != Event::invariant;
        verify_entry(game, type, handler.function, has_arguments ? limits::message_cells : 0, verdict);
    }
    for (const AttackDef& attack : attacks) {
        verdict.require(std::min({attack.pause, attack.stun, attack.invulnerable, attack.repeat}) >= 0,
                        "has an attack with a negative time");
        verdict.require(between(attack.thickness, {}, limits::reach), "has an attack thicker than 16384 pixels");
        verdict.require(!attack.during_pause || !rules_1::forgets_strikes_in_pause(game),
                        "has an attack with 'during_pause', which needs 'rules = 2'");
    }
}

void verify_states(const Game& game, std::size_t type_index, Verdict& verdict) {
    const ObjectType& type = game.types[type_index];
    const std::size_t actions = type.animation == no_index ? 0 : game.animations[type.animation].actions.size();
    std::vector<std::uint32_t> depths;
    for (const StateDef& state : type.states) {
        if (!verdict.require(is_optional_index(state.parent, depths.size()), "lists a state before its parent")) {
            return;
        }
        depths.push_back(state.parent == no_index ? 1 : depths[state.parent] + 1);
        verdict.require(depths.back() <= limits::state_depth, "has states nested over 16 deep");
        verdict.require(is_optional_index(state.action, actions), "has a state whose action is missing");
        for (const std::uint32_t function : {state.enter, state.tick, state.exit}) {
            if (function != no_function) {
                verify_entry(game, type_index, function, 0, verdict);
            }
        }
        verify_behaviour(game, type_index, state.handlers, state.attacks, verdict);
    }
}

void verify_chunks(const Game& game, const Level& level, Verdict& verdict) {
    std::vector<bool> is_used(game.tiles.size());
    const TileChunk* previous = nullptr;
    for (const TileChunk& chunk : level.chunks) {
        verdict.require(between(chunk.x, -(1 << 24), 1 << 24) && between(chunk.y, -(1 << 24), 1 << 24),
                        "has tiles too far from its origin");
        verdict.require(previous == nullptr || std::tie(previous->y, previous->x) < std::tie(chunk.y, chunk.x),
                        "has chunks out of order");
        previous = &chunk;
        if (!verdict.require(std::ranges::max(chunk.tiles) < game.tiles.size(), "has an unknown tile")) {
            return;
        }
        for (const std::uint16_t tile : chunk.tiles) {
            if (tile >= game.tile_kinds.size()) {
                is_used[tile] = true;
            }
        }
    }
    for (std::size_t index = is_used.size(); index-- > 0;) {
        if (is_used[index] && game.tiles[index].next < index) {
            is_used[game.tiles[index].next] = true;
        }
        const std::vector<Tile::Column>& columns = game.tiles[index].columns;
        const auto fits = [&level](Tile::Column column) { return column.bottom <= level.tile_height; };
        verdict.require(!is_used[index] || columns.empty() ||
                            (std::ssize(columns) == level.tile_width && std::ranges::all_of(columns, fits)),
                        "has a shaped tile of another size than its grid");
    }
}

void verify_generated(const Game& game, const Level& level, Verdict& verdict) {
    const auto is_generated = [&game](std::size_t index) { return has_generator(game, index); };
    verdict.require(std::ranges::none_of(level.neighbours, is_generated), "has a neighbour that is generated");
    if (is_generated(static_cast<std::size_t>(&level - game.levels.data()))) {
        verdict.require(!level.grid, "is generated, which needs an orthogonal map");
        verdict.require(level.neighbours.empty(), "is generated, but has neighbours");
        verdict.require(level.bounds.min == Vec2{} || !(level.wraps_x || level.wraps_y),
                        "is generated and wraps, so its map must start at cell (0, 0)");
    }
}

void verify_placements(const Game& game, const Level& level, Verdict& verdict) {
    std::uint64_t cells = game.match_type == no_index ? 0 : game.types[game.match_type].initial_cells.size();
    for (const Placement& placement : level.placements) {
        if (!verdict.require(placement.type < game.types.size() && game.types[placement.type].role == Role::object,
                             "places something that is not an object type")) {
            return;
        }
        verdict.require(within(placement.position, limits::coordinate), "has an object too far from its origin");
        verdict.require(within(placement.size, limits::reach), "has an object over 16384 pixels in size");
        const std::size_t own_cells = game.types[placement.type].initial_cells.size();
        cells += own_cells;
        verdict.require(placement.places.empty() || std::uint64_t{std::ranges::max(placement.places)} + 1 < own_cells,
                        "sets a point that is missing");
        for (const Placement::Setting& setting : placement.settings) {
            verdict.require(setting.cell < own_cells &&
                                (!setting.is_reference || between(setting.value, 0, std::ssize(level.placements) - 1)),
                            "sets a variable, or refers to an object, that is missing");
        }
    }
    verdict.require(level.placements.size() <= game.max_objects, "places more objects than 'max_objects' allows");
    verdict.require(level.placements.size() < limits::objects && cells <= limits::cells_in_world,
                    "has over 1048575 objects, or over 16777216 cells of variables");
}

} // namespace

bool is_valid(const Game& game, ValueType type) {
    if (is_composite(type.kind)) {
        return type.detail < game.composites.size() && game.composites[type.detail].kind == type.kind;
    }
    return type.kind != ValueKind::nothing && (type.kind != ValueKind::enumeration || type.detail < game.enums.size());
}

void verify_settings(const Game& game, Verdict& verdict) {
    verdict.about("game", game.name);
    verdict.require(between(game.rules, 1, current_rules), "needs a version of the rules that this Tactus lacks");
    verdict.require(between(game.tick_rate, 1, 1000), "has a tick rate outside 1 to 1000");
    verdict.require(between(game.max_players, 1, limits::players), "has a number of players outside 1 to 256");
    verdict.require(game.object_budget <= limits::object_budget && game.tick_budget <= limits::tick_budget,
                    "has a budget over 1000000 for an object or 50000000 for a tick");
    verdict.require(game.generation_budget <= limits::generation_budget, "has a budget over 100000000 for generation");
    verdict.require(between(game.max_objects, 1, limits::objects), "has a 'max_objects' outside 1 to 1048576");
    verdict.require(game.buttons.size() <= limits::buttons, "has over 16 buttons");
    verdict.require(game.layers.size() <= 32, "has over 32 collision layers");
    verdict.require(!game.levels.empty(), "has no level");
    verdict.require(std::max({game.levels.size(), game.types.size(), game.animations.size()}) < no_index,
                    "has over 65534 levels, types or sheets");
    const auto has_role = [&game](std::uint16_t type, Role role) {
        return type == no_index || (type < game.types.size() && game.types[type].role == role);
    };
    verdict.require(has_role(game.match_type, Role::match) && has_role(game.bot_type, Role::bot),
                    "has a match or a bot of the wrong type");
    verify_variables(game, game.world_variables, game.world_cells.size(), verdict);
    verify_variables(game, game.player_variables, game.player_cells.size(), verdict);
    verdict.require(std::uint64_t{game.max_players} * game.player_cells.size() <= limits::cells_in_players,
                    "has over 2097152 cells of variables for all of its players together");
    verify_variables(game, game.level_variables, game.level_cells.size(), verdict);
    verify_tiles(game, verdict);
}

void verify_animations(const Game& game, Verdict& verdict) {
    for (const Animation& animation : game.animations) {
        verdict.about("sheet", animation.name);
        verdict.require(between(animation.actions.size(), 1, no_index - 1), "needs 1 to 65534 actions");
        for (const Action& action : animation.actions) {
            verdict.require(between(action.frames.size(), 1, no_index), "has an action without 1 to 65535 frames");
            std::uint64_t ticks = 0;
            for (const Frame& frame : action.frames) {
                ticks += frame.ticks;
                verdict.require(frame.ticks > 0 && ticks < 1U << 30U, "has a frame of no time, or an action of months");
                verdict.require(std::max({frame.hurt_boxes.size(), frame.attack_boxes.size(), frame.points.size(),
                                          frame.events.size()}) <= 256,
                                "has a frame with over 256 boxes, points or events");
                const auto is_near = [](const NamedBox& named) {
                    return within(named.box, limits::reach) && !named.box.empty();
                };
                verdict.require(
                    within(frame.body, limits::reach) && std::ranges::all_of(frame.hurt_boxes, is_near) &&
                        std::ranges::all_of(frame.attack_boxes, is_near) &&
                        std::ranges::all_of(frame.points,
                                            [](const NamedPoint& named) { return within(named.point, limits::reach); }),
                    "has an empty box, or a box or point over 16384 pixels from its origin");
            }
        }
    }
}

void verify_types(const Game& game, Verdict& verdict) {
    std::vector<std::uint32_t> depths;
    for (std::size_t index = 0; index < game.types.size(); ++index) {
        const ObjectType& type = game.types[index];
        verdict.about("type", type.name);
        if (!verdict.require(is_optional_index(type.parent, index), "is listed before its parent") ||
            !verdict.require(is_optional_index(type.animation, game.animations.size()),
                             "has a sheet that is missing")) {
            return;
        }
        depths.push_back(type.parent == no_index ? 1 : depths[type.parent] + 1);
        verdict.require(depths.back() <= 64, "has over 63 ancestors");
        verdict.require(type.role <= Role::bot, "has an unknown role");
        verdict.require(type.states.size() < no_index && is_optional_index(type.first_state, type.states.size()),
                        "has too many states, or a first state that is missing");
        verify_body(game, type.body, verdict);
        verify_variables(game, type.variables, type.initial_cells.size(), verdict);
        verify_behaviour(game, index, type.handlers, type.attacks, verdict);
        verify_states(game, index, verdict);
    }
}

void verify_levels(const Game& game, Verdict& verdict) {
    for (const Level& level : game.levels) {
        verdict.about("level", level.name);
        verdict.require(between(level.tile_width, 1, limits::tile_side) &&
                            between(level.tile_height, 1, limits::tile_side),
                        "has tiles outside 1 to 1024 pixels");
        verdict.require(within(level.origin, limits::coordinate) && within(level.bounds, limits::coordinate),
                        "reaches too far from its origin, or its world's");
        verdict.require(!level.bounds.empty() || !(level.wraps_x || level.wraps_y), "wraps, but has no size");
        verify_generated(game, level, verdict);
        verdict.require(level.when_empty <= WhenEmpty::run, "does something unknown when it is empty");
        verdict.require(level.neighbours.empty() || std::ranges::max(level.neighbours) < game.levels.size(),
                        "has a neighbour that is missing");
        verdict.require(std::ranges::is_sorted(level.settings, {}, &Placement::Setting::cell) &&
                            (level.settings.empty() || level.settings.back().cell < game.level_cells.size()),
                        "sets its variables out of order, or one that is missing");
        verdict.require(!level.grid || is_valid(*level.grid), "has a map whose cells have an impossible shape");
        verify_chunks(game, level, verdict);
        verify_placements(game, level, verdict);
    }
}

} // namespace tactus::sim
