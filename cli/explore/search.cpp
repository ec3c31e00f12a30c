#include "cli/explore/search.h"

#include "sim/bot.h"
#include "sim/game/value_place.h"
#include "sim/math/random.h"

#include <algorithm>
#include <bit>

namespace tactus::cli {
namespace {

constexpr int moves_per_branch = 12;
constexpr std::uint64_t sync_test_interval = 61; ///< Ticks. It costs as much as dozens of steps.
constexpr std::size_t snapshot_budget_bytes = std::size_t{256} << 20U;
constexpr std::uint32_t most_elements_seen = 4096;
constexpr int place_shift = 5; ///< Places are squares of 32 pixels.

std::uint64_t combined(std::initializer_list<std::uint64_t> values) {
    std::uint64_t hash = 0;
    for (const std::uint64_t value : values) {
        std::uint64_t stream = hash ^ value;
        hash = sim::draw(stream);
    }
    return hash;
}

/// Small values count one by one, and larger ones by their size, so that a timer is not new for ever.
std::uint64_t coarse(sim::Cell value) {
    constexpr std::uint64_t small = 32;
    const std::uint64_t size = sim::magnitude(value);
    return (size < small ? size : small + static_cast<std::uint64_t>(std::bit_width(size))) * 2 + (value < 0 ? 1 : 0);
}

std::size_t size_of(const sim::State& world) {
    return sizeof(world) + std::span(world.objects).size_bytes() + std::span(world.cells).size_bytes() +
           std::span(world.players).size_bytes() + std::span(world.extras).size_bytes() +
           std::span(world.tiles).size_bytes() + std::span(world.player_cells).size_bytes() +
           std::span(world.world_cells).size_bytes();
}

} // namespace

Search::Search(const SearchSetup& setup)
    : game_(setup.game.logic), players_(setup.players), trial_(setup), random_(setup.seed) {
    note_problems(0, {});
    sees_something_new();
    keep(0, {});
}

std::int64_t Search::between(std::int64_t low, std::int64_t high) {
    return sim::draw_between(random_, low, high);
}

// Of a few starts, some of them recent, the best is one that is little tried, at a stage of the game that is too.
Search::Start& Search::choose_start() {
    const auto last = static_cast<std::int64_t>(starts_.size()) - 1;
    const auto wear = [&](const Start& start) {
        return (1 + start.branches) *
               static_cast<std::uint64_t>(std::bit_width(1 + branches_by_progress_[start.progress]));
    };
    Start* best = &starts_[static_cast<std::size_t>(between(0, last))];
    for (const std::int64_t span : {last, last, last / 8, std::int64_t{8}}) {
        Start& start = starts_[static_cast<std::size_t>(between(std::max<std::int64_t>(last - span, 0), last))];
        best = wear(start) < wear(*best) ? &start : best;
    }
    ++best->branches;
    ++branches_by_progress_[best->progress];
    return *best;
}

/// Changes only some of the controls, since getting anywhere takes holding a direction through several presses.
void Search::vary(sim::Controls& controls, const sim::Object* avatar) {
    constexpr std::int64_t most = sim::Controls::axis_max;
    for (std::int8_t& axis : controls.axes) {
        if (between(0, 2) == 0) {
            axis = static_cast<std::int8_t>(between(0, 9) == 0 ? between(-most, most) : between(-1, 1) * most);
        }
    }
    for (std::size_t button = 0; button < game_.buttons.size(); ++button) {
        const bool is_held = (unsigned{controls.buttons} >> button & 1U) != 0;
        if (between(0, is_held ? 1 : static_cast<std::int64_t>(game_.buttons.size())) == 0) {
            controls.buttons ^= static_cast<std::uint16_t>(1U << button);
        }
    }
    if (avatar != nullptr && between(0, 2) == 0) {
        controls.aim_x = static_cast<std::int32_t>(avatar->position.x.floor() + between(-200, 200));
        controls.aim_y = static_cast<std::int32_t>(avatar->position.y.floor() + between(-200, 200));
    }
}

void Search::branch() {
    sim::World& world = trial_.world();
    const Start& start = choose_start();
    sim::restore(world, start.snapshot);
    std::size_t node = start.node;
    Plan since;
    for (int count = 0; count < moves_per_branch; ++count) {
        Move move;
        for (std::size_t seat = 0; seat < players_; ++seat) {
            vary(move.controls.emplace_back(world.players[seat].controls),
                 sim::find(world, world.players[seat].avatar));
            if (!game_.commands.empty() && between(0, 2) == 0) {
                move.commands.push_back(sim::random_command(game_, static_cast<std::uint16_t>(seat), random_));
            }
        }
        since.push_back(std::move(move));
        for (std::int64_t left = between(1, std::int64_t{1} << between(2, 6)); left > 0; --left) {
            trial_.step(since.back(), since.back().ticks == 0, ++ticks_ % sync_test_interval == 0);
            ++since.back().ticks;
            note_problems(node, since);
        }
        if (sees_something_new()) {
            node = keep(node, std::exchange(since, {}));
        }
    }
}

Plan Search::plan_to(std::size_t node, const Plan& then) const {
    Plan plan(then.rbegin(), then.rend());
    for (; node != 0; node = nodes_[node].parent) {
        plan.insert(plan.end(), nodes_[node].moves.rbegin(), nodes_[node].moves.rend());
    }
    std::ranges::reverse(plan);
    return plan;
}

void Search::note_problems(std::size_t node, const Plan& since) {
    for (const Problem& problem : trial_.problems()) {
        const auto is_alike = [&](const Finding& finding) { return finding.problem.signature == problem.signature; };
        if (std::ranges::none_of(findings_, is_alike)) {
            findings_.push_back({problem, plan_to(node, since)});
        }
    }
}

bool Search::see(std::initializer_list<std::uint64_t> situation) {
    return seen_.insert(combined(situation)).second;
}

bool Search::see_variables(std::uint64_t owner, std::span<const sim::Variable> variables,
                           std::span<const sim::Cell> cells, bool is_progress) {
    bool is_new = false;
    const auto see_value = [&](const auto& see_part, const sim::ValuePlace& place, std::uint64_t index) -> void {
        const sim::ValueKind kind = place.kind();
        const bool is_flag = kind == sim::ValueKind::boolean || kind == sim::ValueKind::enumeration;
        if (is_flag || kind == sim::ValueKind::integer || kind == sim::ValueKind::list) { // A list by its length.
            const std::uint64_t value = coarse(place.get(cells));
            const std::uint64_t bit = place.is_bit() ? index << 32U : 0;
            is_new = see({owner, place.cell() + bit, value}) || is_new;
            progress_ = is_flag && is_progress ? combined({progress_, value}) : progress_;
        }
        const std::uint32_t count = place.count(cells);
        const bool is_grid = place.has_elements() && place.part(0).has_elements(); // It would be new for ever.
        for (std::uint32_t part = 0; !is_grid && count <= most_elements_seen && part < count; ++part) {
            see_part(see_part, place.part(part), part);
        }
    };
    for (const sim::Variable& variable : variables) {
        if (!variable.name.starts_with('$')) {
            see_value(see_value, {game_, variable}, 0);
        }
    }
    return is_new;
}

// A place is new again once a flag has changed, which is what sends a player back to a door with its key.
bool Search::sees_something_new() {
    enum Subject : std::uint64_t { world_variable = sim::no_index, player_variable, state, place };
    const sim::World& world = trial_.world();
    progress_ = 0;
    bool is_new = see_variables(world_variable, game_.world_variables, world.world_cells, true);
    for (const sim::Object& object : world.objects) {
        if (object.exists()) {
            const sim::ObjectType& type = game_.types[object.type];
            const bool is_progress = object.player != 0 || type.role == sim::Role::match;
            is_new = see({state, object.type, object.state}) || is_new;
            is_new =
                see_variables(object.type, type.variables, sim::cells_of(world, game_, object), is_progress) || is_new;
        }
    }
    for (std::size_t seat = 0; seat < players_; ++seat) {
        is_new =
            see_variables(player_variable, game_.player_variables, sim::cells_of_player(world, game_, seat), true) ||
            is_new;
    }
    for (std::size_t seat = 0; seat < players_; ++seat) {
        const sim::Object* avatar = sim::find(world, world.players[seat].avatar);
        if (avatar != nullptr &&
            contains(sim::bounds_of(world, game_, avatar->level), {avatar->position, avatar->position})) {
            is_new = see({place, progress_, avatar->level, avatar->state,
                          static_cast<std::uint64_t>(avatar->position.x.floor() >> place_shift),
                          static_cast<std::uint64_t>(avatar->position.y.floor() >> place_shift)}) ||
                     is_new;
        }
    }
    return is_new;
}

std::size_t Search::keep(std::size_t parent, Plan moves) {
    if (!starts_.empty() && starts_.size() * size_of(trial_.world()) > snapshot_budget_bytes) {
        starts_.erase(std::ranges::max_element(starts_, {}, &Start::branches));
    }
    nodes_.push_back({parent, std::move(moves)});
    Start& start = starts_.emplace_back(Start{.node = nodes_.size() - 1, .progress = progress_});
    sim::save(trial_.world(), start.snapshot);
    return start.node;
}

} // namespace tactus::cli
