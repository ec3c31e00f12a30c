#include "base/assert.h"
#include "sim/canonical/records.h"
#include "sim/game/rules.h"
#include "sim/life/levels.h"
#include "sim/life/memory.h"
#include "sim/phases/settle.h"
#include "sim/physics/movement.h"
#include "sim/physics/tile_grid.h"
#include "sim/reload.h"
#include "sim/reload/renumbering.h"
#include "sim/save.h"
#include "sim/step.h"
#include "sim/world/generated.h"

namespace tactus::sim {
namespace {

constexpr auto rules_1_field_count = static_cast<std::size_t>(Field::late_start);

/// What a state does each tick, without its numbers, and the compiler's variables that it keeps its place in.
class Story {
public:
    Story(const Game& game, const ObjectType& type, Cell state) : game_(game), type_(type) {
        for (const std::uint32_t function : type.states[static_cast<std::size_t>(state)].tick_chain) {
            read(function);
        }
    }

    std::vector<Op> steps;
    std::vector<const Variable*> bookmarks;

private:
    void read(std::uint32_t function) {
        if (std::ranges::find(seen_, function) != seen_.end()) {
            return;
        }
        seen_.push_back(function);
        const std::vector<Instruction>& code = game_.program.functions[function].code;
        const std::size_t before = bookmarks.size();
        for (const Instruction instruction : code) {
            const bool is_own = instruction.op == Op::load_own || instruction.op == Op::load_own_at ||
                                (instruction.op == Op::address && static_cast<Space>(instruction.c) == Space::own);
            if (is_own && instruction.k >= 0 && instruction.k < std::ssize(type_.initial_cells)) {
                const Variable& variable = variable_at(type_.variables, static_cast<std::uint32_t>(instruction.k));
                if (variable.name.starts_with('$')) {
                    bookmarks.push_back(&variable);
                }
            }
        }
        if (bookmarks.size() > before) {
            std::ranges::transform(code, std::back_inserter(steps), &Instruction::op);
        }
        for (const Instruction instruction : code) {
            if (instruction.op == Op::call) {
                read(static_cast<std::uint32_t>(instruction.k));
            }
        }
    }

    const Game& game_;
    const ObjectType& type_;
    std::vector<std::uint32_t> seen_;
};

class Carrier {
public:
    Carrier(const State& old, const Game& from, const Game& to)
        : old_(old), from_(from), to_(to), renumber_(from, to), world_(empty_world(to)), left_behind_(old.memories) {}

    World carry(std::uint16_t first_level, std::uint16_t home, std::span<const SavedCell> save) {
        world_.tick = old_.tick;
        world_.seed = old_.seed;
        world_.first_level = first_level;
        world_.home = home;
        world_.strikes = old_.strikes;
        world_.has_store = old_.has_store;
        renumber_.copy_changed(from_.world_variables, old_.world_cells, from_.world_cells, to_.world_variables,
                               world_.world_cells, {});
        carry_levels();
        for (std::size_t seat = 0; seat < std::min(old_.players.size(), world_.players.size()); ++seat) {
            carry_player(seat);
        }
        for (std::uint32_t slot = 0; slot < old_.objects.size(); ++slot) {
            carry_object(slot);
        }
        carry_memories(save);
        TACTUS_DEBUG_ASSERT(world_.object_count <= old_.object_count && world_.last_generation <= old_.last_generation);
        TACTUS_DEBUG_ASSERT(std::ranges::is_sorted(world_.levels));
        world_.last_generation = old_.last_generation;
        bring_to_life();
        return std::move(world_);
    }

private:
    void carry_levels() {
        for (const std::uint16_t level : old_.levels) {
            if (const auto now = renumber_.index(ValueKind::level, level)) {
                world_.levels.push_back(*now);
                if (!from_.levels[level].is_generated) {
                    compare_placements(from_.levels[level], to_.levels[*now]);
                }
            }
        }
        std::ranges::sort(world_.levels);
        std::ranges::sort(unchanged_);
        std::ranges::sort(outdated_);
        for (const GeneratedLevel& made : old_.generated) {
            if (const auto level = renumber_.index(ValueKind::level, made.level);
                level && to_.levels[*level].is_generated) {
                world_.generated.push_back(carry_generated(made, *level));
            }
        }
        std::ranges::sort(world_.generated, {}, &GeneratedLevel::level);
        for (const TileChange& tile : old_.tiles) {
            const auto level = renumber_.index(ValueKind::level, tile.level);
            if (const auto kind = renumber_.index(ValueKind::tile, tile.kind); level && kind) {
                carry_tile(tile, {*level, tile.y, tile.x, *kind});
            }
        }
    }

    /// It is not made again. What still is as a room gave it takes up that room's edits.
    GeneratedLevel carry_generated(const GeneratedLevel& old, std::uint16_t level) const {
        GeneratedLevel made = {level, old.columns, old.rows, old.squares};
        std::vector<std::optional<Stamp>> stamps;
        for (const Stamp& stamp : old.stamps) {
            const auto room = renumber_.index(ValueKind::level, stamp.room);
            const bool fits = room && can_hold(to_, made, {*room, stamp.x, stamp.y});
            if (stamps.emplace_back(fits ? std::optional(Stamp{*room, stamp.x, stamp.y}) : std::nullopt)) {
                made.stamps.push_back(*stamps.back());
            }
        }
        std::vector<std::uint16_t> kinds;
        kinds.reserve(from_.tiles.size());
        for (const Tile& tile : from_.tiles) {
            kinds.push_back(renumber_.index(ValueKind::tile, tile.kind).value_or(0));
        }
        const std::vector<std::uint16_t> covering = covering_stamps(from_, old);
        for (std::int32_t y = 0; y < old.rows; ++y) {
            for (std::int32_t x = 0; x < old.columns; ++x) {
                const std::size_t number = covering[old.index_of(x, y)];
                const bool is_of_room = number != 0 && stamps[number - 1] &&
                                        old.at(x, y) == stamped_tile(from_, old.stamps[number - 1], x, y);
                made.squares[old.index_of(x, y)] =
                    is_of_room ? stamped_tile(to_, *stamps[number - 1], x, y) : kinds[old.at(x, y)];
            }
        }
        seal(made);
        return made;
    }

    /// `change` has the first of the old one's kinds.
    void carry_tile(const TileChange& old, TileChange change) {
        for (const std::uint16_t tile : tiles_at(old_, from_, old.level, old.x, old.y)) {
            add_kind(world_, to_, change, renumber_.index(ValueKind::tile, from_.tiles[tile].kind).value_or(0));
        }
        change_tile(world_, to_, change);
    }

    void compare_placements(const Level& old, const Level& now) {
        std::vector<std::pair<std::uint64_t, std::size_t>> keys;
        keys.reserve(now.placements.size());
        for (const Placement& placement : now.placements) {
            keys.emplace_back(placement.key, keys.size());
        }
        std::ranges::sort(keys);
        for (const Placement& placement : old.placements) {
            const auto twin = std::ranges::lower_bound(keys, std::pair(placement.key, std::size_t{0}));
            const bool is_same = twin != keys.end() && twin->first == placement.key &&
                                 are_alike(old, placement, now, now.placements[twin->second]);
            (is_same ? unchanged_ : outdated_).push_back(placement.key);
        }
    }

    bool are_alike(const Level& old_level, const Placement& old, const Level& level, const Placement& now) const {
        if (from_.types[old.type].name != to_.types[now.type].name || old.position != now.position ||
            old.size != now.size || old.faces_left != now.faces_left || old.rotation != now.rotation) {
            return false;
        }
        return sets_the_same(from_, old_level, old, to_, level, now) &&
               sets_the_same(to_, level, now, from_, old_level, old);
    }

    /// Whether `one` gives its variables the values that `other` sets.
    static bool sets_the_same(const Game& game, const Level& level, const Placement& one, const Game& other_game,
                              const Level& other_level, const Placement& other) {
        if (other.settings.empty()) {
            return true;
        }
        const auto value_of = [](const Level& in, const Placement::Setting& setting) {
            return setting.is_reference ? static_cast<Cell>(in.placements[static_cast<std::size_t>(setting.value)].key)
                                        : setting.value;
        };
        const ObjectType& type = game.types[one.type];
        std::vector<Cell> cells = type.initial_cells;
        for (const Placement::Setting& setting : one.settings) {
            cells[setting.cell] = value_of(level, setting);
        }
        std::vector<Cell> carried = other_game.types[other.type].initial_cells;
        Renumbering(game, other_game)
            .copy_changed(type.variables, cells, type.initial_cells, other_game.types[other.type].variables, carried,
                          {one.type, other.type});
        return std::ranges::all_of(other.settings, [&](const Placement::Setting& setting) {
            return carried[setting.cell] == value_of(other_level, setting);
        });
    }

    void carry_memories(std::span<const SavedCell> save) {
        world_.memories = renumber_saved(from_, to_, left_behind_);
        for (const SavedCell& cell : save) {
            if (saved_variable(to_, cell) != nullptr) {
                put_saved(cell);
            }
        }
        keep_last_of_each(world_.memories);
    }

    void put_saved(const SavedCell& cell) {
        const auto player = std::ranges::find_if(
            world_.players, [&](const Player& each) { return each.is_present && each.identity == cell.key; });
        const auto object = std::ranges::find_if(world_.objects, [&](const Object& each) {
            return each.exists() && each.key == cell.key &&
                   to_.types[each.type].variables.data() == variables_of_owner(to_, cell).data();
        });
        if (cell.owner == SavedCell::Owner::world) {
            world_.world_cells[cell.cell] = cell.value;
        } else if (cell.owner == SavedCell::Owner::player && player != world_.players.end()) {
            const auto seat = static_cast<std::size_t>(player - world_.players.begin());
            world_.player_cells[seat * to_.player_cells.size() + cell.cell] = cell.value;
        } else if (cell.owner == SavedCell::Owner::object && object != world_.objects.end()) {
            world_.cells[object->cells + cell.cell] = cell.value;
        } else {
            world_.memories.push_back(cell);
        }
    }

    /// What is held stays held, and is not pressed again.
    void carry_controls(const Player& old, Player& player) const {
        player.controls = old.controls;
        player.controls.buttons = 0;
        for (std::size_t button = 0; button < from_.buttons.size(); ++button) {
            if (const std::optional<std::uint16_t> now =
                    renumber_.index(ValueKind::button, static_cast<std::uint16_t>(button))) {
                player.controls.buttons |=
                    static_cast<std::uint16_t>((unsigned{old.controls.buttons} >> button & 1U) << *now);
                player.pressed_at[*now] = old.pressed_at[button];
                player.released_at[*now] = old.released_at[button];
            }
        }
    }

    void carry_player(std::size_t seat) {
        const Player& old = old_.players[seat];
        if (!old.is_present) {
            return;
        }
        world_.players[seat] = {.is_present = true,
                                .identity = old.identity,
                                .avatar = old.avatar,
                                .level = renumber_.index(ValueKind::level, old.level).value_or(world_.home)};
        world_.players[seat].is_bot = old.is_bot;
        world_.players[seat].is_owner = old.is_owner;
        carry_controls(old, world_.players[seat]);
        const auto cells = std::span(world_.player_cells).subspan(seat * to_.player_cells.size());
        std::ranges::copy(to_.player_cells, cells.begin());
        renumber_.copy_changed(from_.player_variables, cells_of_player(old_, from_, seat), from_.player_cells,
                               to_.player_variables, cells, {});
    }

    void carry_object(std::uint32_t slot) {
        const Object& old = old_.objects[slot];
        if (!old.exists()) {
            return;
        }
        const auto type = renumber_.index(ValueKind::type, old.type);
        const auto level = renumber_.index(ValueKind::level, old.level);
        const bool is_outdated = std::ranges::binary_search(outdated_, old.key);
        if (!type || !(level || old.player != 0) || (is_outdated && old.player == 0)) {
            list_saved_cells(old_, from_, old, left_behind_);
            return;
        }
        const Renumbering::Owners owners = {old.type, *type};
        std::vector<Cell> record;
        initial_object_record(to_, *type, record);
        const bool has_new_fields = !rules_1::applies(to_);
        for (std::size_t field = 0; field < (has_new_fields ? field_count : rules_1_field_count); ++field) {
            const ValueType kind = {fields()[field].kind};
            record[field] = renumber_.cell(kind, kind, get_field(old_, old, static_cast<Field>(field)), owners)
                                .value_or(record[field]);
        }
        record[static_cast<std::size_t>(Field::level)] = level.value_or(world_.home);
        const std::span<Cell> cells = std::span(record).subspan(field_count);
        const ObjectType& old_type = from_.types[old.type];
        renumber_.copy_changed(old_type.variables, cells_of(old_, from_, old), old_type.initial_cells,
                               to_.types[*type].variables, cells, owners);
        const bool goes_on = keep_place(old, owners, cells);
        if (put_object(world_, to_, id_of(old_, slot), record) && !goes_on) {
            restarted_.push_back(slot);
        }
    }

    /// False if it has to enter a state again.
    bool keep_place(const Object& old, Renumbering::Owners owners, std::span<Cell> cells) const {
        const std::optional<Cell> state = renumber_.cell({ValueKind::state}, {ValueKind::state}, old.state, owners);
        if (!state) {
            return to_.types[owners.to].first_state == no_index;
        }
        const Story before(from_, from_.types[owners.from], old.state);
        const Story now(to_, to_.types[owners.to], *state);
        if (before.steps != now.steps || before.bookmarks.size() != now.bookmarks.size()) {
            return false;
        }
        for (std::size_t index = 0; index < now.bookmarks.size(); ++index) {
            renumber_.copy({from_, *before.bookmarks[index]}, cells_of(old_, from_, old), {to_, *now.bookmarks[index]},
                           cells, owners);
        }
        return true;
    }

    void bring_to_life() {
        Workspace& work = world_.workspace.get();
        work.reset(world_);
        const Tick tick = {world_, to_, work, world_.report};
        Machine machine(tick);
        for (std::uint32_t slot = 0; slot < world_.objects.size(); ++slot) {
            if (world_.objects[slot].exists()) {
                fit_body(tick, slot);
                work.displaced.push_back(slot); // A wall may have been drawn over it.
            }
        }
        for (const std::uint16_t level : world_.levels) {
            place_objects(tick, level, unchanged_);
        }
        settle(tick, machine);
        for (const std::uint32_t slot : restarted_) {
            machine.enter_again(slot);
        }
        sweep_up(tick, machine);
        enter_levels(tick, machine);
        commit_memories(tick);
    }

    const State& old_;
    const Game& from_;
    const Game& to_;
    Renumbering renumber_;
    World world_;
    std::vector<std::uint64_t> unchanged_; ///< Keys of the live levels' placements.
    std::vector<std::uint64_t> outdated_;
    std::vector<std::uint32_t> restarted_;
    std::vector<SavedCell> left_behind_; ///< Of those who are absent, or are not carried, as `from_` numbers them.
};

} // namespace

World carry_over(const State& world, const Game& from, const Game& to, std::uint16_t first_level,
                 std::span<const SavedCell> save) {
    TACTUS_DEBUG_ASSERT(from.is_prepared && to.is_prepared && first_level < to.levels.size());
    TACTUS_DEBUG_ASSERT(world.world_cells.size() == from.world_cells.size()); // It is a world of `from`.
    const std::optional<std::uint16_t> home = Renumbering(from, to).index(ValueKind::level, world.home);
    if (!home || (from.match_type == no_index) != (to.match_type == no_index)) {
        return start_world(to, first_level, world.seed);
    }
    return Carrier(world, from, to).carry(first_level, *home, save);
}

} // namespace tactus::sim
