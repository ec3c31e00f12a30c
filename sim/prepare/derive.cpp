#include "sim/game/rules.h"
#include "sim/index/seams.h"
#include "sim/index/stop_map.h"
#include "sim/prepare/steps.h"
#include "sim/script/routine.h"
#include "sim/script/secrets.h"

namespace tactus::sim {
namespace {

void derive_animation(Animation& animation) {
    animation.has_hurt_boxes = false;
    for (Action& action : animation.actions) {
        action.has_attack_boxes = false;
        std::uint32_t end = 0;
        for (Frame& frame : action.frames) {
            frame.end = end += frame.ticks;
            animation.has_hurt_boxes |= !frame.hurt_boxes.empty();
            action.has_attack_boxes |= !frame.attack_boxes.empty();
        }
    }
}

void derive_directory(Level& level) {
    level.directory = {};
    if (level.chunks.empty()) {
        return;
    }
    const auto [left, right] = std::ranges::minmax_element(level.chunks, {}, &TileChunk::x);
    const std::int32_t top = level.chunks.front().y;
    const auto width = static_cast<std::uint32_t>(right->x - left->x + 1);
    const auto height = static_cast<std::uint32_t>(level.chunks.back().y - top + 1);
    constexpr std::uint64_t most_entries_a_chunk = 256; // Half the memory of the chunk itself.
    if (std::uint64_t{width} * height > level.chunks.size() * most_entries_a_chunk) {
        return;
    }
    level.directory = {left->x, top, width, height, std::vector<std::uint32_t>(std::size_t{width} * height)};
    for (std::uint32_t index = 0; index < level.chunks.size(); ++index) {
        const TileChunk& chunk = level.chunks[index];
        level.directory
            .chunks[static_cast<std::uint32_t>(chunk.y - top) * width + static_cast<std::uint32_t>(chunk.x - left->x)] =
            index + 1;
    }
}

// What a function may do, itself or through its calls.
constexpr unsigned reaches_others = 1;
constexpr unsigned changes_state = 2;

unsigned reach_of(Instruction instruction) {
    switch (instruction.op) {
    case Op::store_world:
    case Op::load_object:
    case Op::store_object:
    case Op::store_player:
    case Op::is_type:
    case Op::send_long:
    case Op::send: return reaches_others;
    case Op::address:
    case Op::address_to_change: {
        const auto space = static_cast<Space>(instruction.c);
        const bool is_shared = space == Space::world || space == Space::player;
        return space == Space::object || (is_shared && instruction.op == Op::address_to_change) ? reaches_others : 0;
    }
    case Op::get_field:
    case Op::set_field: return instruction.b == no_register ? 0 : reaches_others;
    case Op::builtin: {
        const Effect effect = find_builtin(instruction.k)->effect;
        const bool reaches =
            instruction.b != no_register || effect == Effect::reads_others || effect == Effect::changes_world;
        return reaches ? reaches_others : 0;
    }
    case Op::go_to: return changes_state;
    default: return 0;
    }
}

std::vector<unsigned> reach_of_functions(const Program& program) {
    std::vector<unsigned> reach(program.functions.size());
    std::vector<std::vector<std::size_t>> callers(reach.size());
    std::vector<std::size_t> changed;
    for (std::size_t index = 0; index < reach.size(); ++index) {
        for (const Instruction instruction : program.functions[index].code) {
            reach[index] |= reach_of(instruction);
            if (instruction.op == Op::call) {
                callers[static_cast<std::size_t>(instruction.k)].push_back(index);
            }
        }
        changed.push_back(index);
    }
    while (!changed.empty()) {
        const std::size_t callee = changed.back();
        changed.pop_back();
        for (const std::size_t caller : callers[callee]) {
            if ((reach[callee] & ~reach[caller]) != 0) {
                reach[caller] |= reach[callee];
                changed.push_back(caller);
            }
        }
    }
    return reach;
}

void derive_states(ObjectType& type, std::span<const unsigned> function_reach) {
    const auto reach = [&](std::uint32_t function) { return function == no_function ? 0 : function_reach[function]; };
    unsigned transitions = 0;
    for (const StateDef& state : type.states) {
        transitions |= reach(state.enter) | reach(state.exit);
    }
    for (StateDef& state : type.states) {
        state.tick_chain =
            state.parent == no_index ? std::vector<std::uint32_t>() : type.states[state.parent].tick_chain;
        if (state.tick != no_function) {
            state.tick_chain.push_back(state.tick);
        }
        unsigned all = 0;
        for (const std::uint32_t function : state.tick_chain) {
            all |= reach(function);
        }
        all |= (all & changes_state) != 0 ? transitions : 0;
        // Others' bodies are fitted around one that blocks, so even its own moves concern them.
        state.is_self_contained = (all & reaches_others) == 0 && type.body.blocking == Blocking::none;
    }
}

/// Calls `visit(handlers, attacks)` for the type and for each of its states.
template <typename Visit>
void for_each_scope(const ObjectType& type, Visit visit) {
    visit(type.handlers, type.attacks);
    for (const StateDef& state : type.states) {
        visit(state.handlers, state.attacks);
    }
}

void derive_events(Game& game) {
    std::vector<bool> is_wanted(game.types.size()); // By some touch handler.
    bool is_any_wanted = false;
    for (ObjectType& type : game.types) {
        const Animation* sheet = type.animation == no_index ? nullptr : &game.animations[type.animation];
        type.handled_events = 0;
        type.can_attack = sheet != nullptr && std::ranges::any_of(sheet->actions, &Action::has_attack_boxes);
        for_each_scope(type, [&](std::span<const Handler> handlers, std::span<const AttackDef> attacks) {
            type.can_attack |= !attacks.empty();
            for (const Handler& handler : handlers) {
                type.handled_events |= 1U << static_cast<unsigned>(handler.event);
                if (handler.event == Event::touch && handler.filter < game.types.size()) {
                    is_wanted[handler.filter] = true;
                } else if (handler.event == Event::touch) {
                    is_any_wanted = true;
                }
            }
        });
        type.can_be_hit = type.handles(Event::hit) || (sheet != nullptr && sheet->has_hurt_boxes);
    }
    for (std::size_t index = 0; index < game.types.size(); ++index) {
        ObjectType& type = game.types[index];
        is_wanted[index] = is_wanted[index] || (type.parent != no_index && is_wanted[type.parent]);
        type.can_touch =
            is_any_wanted || is_wanted[index] || type.handles(Event::touch) || type.body.separation.raw > 0;
    }
}

void derive_support(Game& game) {
    game.has_dynamic_blockers = false;
    game.has_raised_ground =
        std::ranges::any_of(game.tile_kinds, [](const TileKind& kind) { return kind.height.raw > 0; });
    for (const ObjectType& type : game.types) {
        if (type.body.blocking != Blocking::none) {
            game.has_dynamic_blockers |= type.body.motion == Motion::dynamic;
            game.has_raised_ground |= type.body.height.stance != Stance::none && !rules_1::has_only_flat_ground(game);
        }
    }
}

bool has_saved(std::span<const Variable> variables) {
    return std::ranges::any_of(variables, &Variable::is_saved);
}

void derive_saves(Game& game) {
    for (ObjectType& type : game.types) {
        type.has_saved_variables = has_saved(type.variables);
    }
    game.saved_objects.clear();
    for (std::size_t level = 0; level < game.levels.size(); ++level) {
        const std::vector<Placement>& placements = game.levels[level].placements;
        for (std::uint32_t index = 0; index < placements.size(); ++index) {
            if (game.types[placements[index].type].has_saved_variables) {
                game.saved_objects.push_back({placements[index].key, static_cast<std::uint16_t>(level), index});
            }
        }
    }
    std::sort(game.saved_objects.begin(), game.saved_objects.end());
    game.has_saved_variables =
        !game.saved_objects.empty() || has_saved(game.world_variables) || has_saved(game.player_variables);
}

/// A body with a `lane` is seen from the side and moves over the ground, so only its picture can turn.
void derive_turns(Game& game) {
    game.turned_objects.clear();
    for (const Level& level : game.levels) {
        for (const Placement& placement : level.placements) {
            const auto degrees = static_cast<std::uint16_t>((placement.rotation.round() % 360 + 360) % 360);
            if (degrees != 0 && game.types[placement.type].body.height.stance != Stance::upright) {
                game.turned_objects.emplace_back(placement.key, degrees);
            }
        }
    }
    std::sort(game.turned_objects.begin(), game.turned_objects.end());
}

bool compensates_lag(const Game& game) {
    bool found = std::ranges::any_of(game.program.functions, [](const Function& function) {
        return std::ranges::any_of(function.code, [](Instruction instruction) {
            return instruction.op == Op::builtin && find_builtin(instruction.k)->name == "shot_hit";
        });
    });
    for (const ObjectType& type : game.types) {
        found |= type.can_attack && !rules_1::compensates_only_on_request(game);
        for_each_scope(type, [&](std::span<const Handler>, std::span<const AttackDef> attacks) {
            found |= std::ranges::any_of(attacks, &AttackDef::compensated);
        });
    }
    return found;
}

} // namespace

void derive(Game& game) {
    std::ranges::for_each(game.animations, derive_animation);
    const std::vector<unsigned> reach = reach_of_functions(game.program);
    game.has_blocking_bodies = false;
    for (ObjectType& type : game.types) {
        derive_states(type, reach);
        game.has_blocking_bodies |= type.body.blocking != Blocking::none;
    }
    derive_support(game);
    derive_events(game);
    derive_saves(game);
    derive_turns(game);
    game.compensates_lag = compensates_lag(game);
    game.reads_own_secrets = find_readers_of_own_secrets(game);
    game.can_pause =
        game.match_type != no_index && std::ranges::any_of(game.types[game.match_type].states, &StateDef::pauses);
    game.has_heights =
        std::ranges::any_of(game.types, [](const ObjectType& type) { return type.body.height.stance != Stance::none; });
    game.routines = std::make_shared<const Routines>(game.program);
    derive_levels(game);
}

void derive_levels(Game& game) {
    for (std::size_t level = 0; level < game.levels.size(); ++level) {
        game.levels[level].is_generated = has_generator(game, level);
    }
    game.generates_levels = std::ranges::any_of(game.levels, &Level::is_generated);
    std::ranges::for_each(game.levels, derive_directory);
    game.has_edges = std::ranges::any_of(
        game.levels, [](const Level& level) { return level.wraps_x || level.wraps_y || !level.neighbours.empty(); });
    game.has_seams = game.has_edges && !rules_1::stops_at_edges(game);
    for (Level& level : game.levels) {
        level.borders = game.has_seams ? find_borders(game, level) : Borders{};
    }
    std::vector<StopMap> stop_maps;
    stop_maps.reserve(game.levels.size());
    for (const Level& level : game.levels) {
        // Most levels of a large game are never entered. A large one's map would delay the tick that needed it.
        constexpr std::size_t quick_chunks = 64;
        const bool can_wait = level.is_generated || (!stop_maps.empty() && level.chunks.size() <= quick_chunks);
        stop_maps.push_back(can_wait ? StopMap::put_off() : StopMap(game, level));
    }
    game.stop_maps = std::make_shared<const std::vector<StopMap>>(std::move(stop_maps));
}

} // namespace tactus::sim
