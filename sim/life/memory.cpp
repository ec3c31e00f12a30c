#include "sim/life/memory.h"

namespace tactus::sim {
namespace {

using Owner = SavedCell::Owner;

auto holder_of(const SavedCell& cell) {
    return std::pair(cell.owner, cell.key);
}

std::span<const SavedCell> memories_of(const Tick& tick, Owner owner, std::uint64_t key) {
    const auto& changed = tick.work.memory_changes.cells;
    if (const auto found = changed.find({owner, key}); found != changed.end()) {
        return found->second;
    }
    return std::ranges::equal_range(tick.world.memories, std::pair(owner, key), {}, holder_of);
}

/// Replaces all that is remembered of one player or object.
void remember(const Tick& tick, Owner owner, std::uint64_t key, std::vector<SavedCell> cells) {
    MemoryChanges& changes = tick.work.memory_changes;
    const std::int64_t before = std::ssize(memories_of(tick, owner, key));
    // With no host to take leavers away, only this bounds them.
    if (!tick.world.has_store && !cells.empty() &&
        std::ssize(tick.world.memories) + changes.growth - before + std::ssize(cells) > limits::saved_cells) {
        tick.report_fault("the save is full: it holds 262144 values of absent players and objects");
        cells.clear();
    }
    if (before != 0 || !cells.empty()) {
        changes.growth += std::ssize(cells) - before;
        changes.cells[{owner, key}] = std::move(cells);
    }
}

void recall(const Tick& tick, Owner owner, std::uint64_t key, std::span<Cell> cells) {
    for (const SavedCell& memory : memories_of(tick, owner, key)) {
        cells[memory.cell] = memory.value;
    }
    remember(tick, owner, key, {});
}

void forget_all(const Tick& tick, Owner owner) {
    commit_memories(tick);
    const auto found = std::ranges::equal_range(tick.world.memories, owner, {}, &SavedCell::owner);
    tick.world.memories.erase(found.begin(), found.end());
}

std::span<Cell> player_variables(const Tick& tick, std::size_t seat) {
    const std::size_t count = tick.game.player_cells.size();
    return std::span(tick.world.player_cells).subspan(seat * count, count);
}

void copy_saved_cells(std::span<const Variable> variables, std::span<const Cell> from, std::span<Cell> to) {
    for_each_saved_cell(variables, [&](std::uint32_t cell) { to[cell] = from[cell]; });
}

} // namespace

void remember_player(const Tick& tick, std::size_t seat) {
    std::vector<SavedCell> cells;
    list_saved_cells(tick.world, tick.game, seat, cells);
    remember(tick, Owner::player, tick.world.players[seat].identity, std::move(cells));
}

void remember_object(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    if (saved_placement(tick.game, object) != nullptr) {
        std::vector<SavedCell> cells;
        list_saved_cells(tick.world, tick.game, object, cells);
        remember(tick, Owner::object, object.key, std::move(cells));
    }
}

void recall_player(const Tick& tick, std::size_t seat) {
    recall(tick, Owner::player, tick.world.players[seat].identity, player_variables(tick, seat));
}

void recall_object(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    if (saved_placement(tick.game, object) != nullptr) {
        recall(tick, Owner::object, object.key, std::span(tick.world.cells).subspan(object.cells));
    }
}

void take_in_save(const Tick& tick, std::vector<SavedCell> cells) {
    State& world = tick.world;
    std::erase_if(cells, [&](const SavedCell& cell) { return saved_variable(tick.game, cell) == nullptr; });
    keep_last_of_each(cells);
    tick.report.erased = {};
    tick.work.memory_changes = {};
    world.memories = std::move(cells);
    world.page_hashes.clear();
    recall(tick, Owner::world, 0, world.world_cells);
    commit_memories(tick);
    if (!world.has_store && world.memories.size() > limits::saved_cells) {
        world.memories.clear();
        tick.report_fault("the save holds over 262144 values of players and objects");
    }
}

void take_in_players(const Tick& tick, std::vector<SavedCell> cells) {
    std::erase_if(cells, [&](const SavedCell& cell) {
        return cell.owner != Owner::player || saved_variable(tick.game, cell) == nullptr;
    });
    keep_last_of_each(cells);
    for (auto first = cells.begin(); first != cells.end();) {
        const std::uint64_t identity = first->key;
        const auto last = std::ranges::upper_bound(first, cells.end(), identity, {}, &SavedCell::key);
        remember(tick, Owner::player, identity, {first, last});
        for (std::size_t seat = 0; seat < tick.world.players.size(); ++seat) {
            if (tick.world.players[seat].is_present && tick.world.players[seat].identity == identity) {
                recall_player(tick, seat);
            }
        }
        first = last;
    }
}

void forget_leavers(const Tick& tick) {
    tick.world.has_store = true;
    forget_all(tick, Owner::player);
}

void erase_player(const Tick& tick, std::size_t seat) {
    copy_saved_cells(tick.game.player_variables, tick.game.player_cells, player_variables(tick, seat));
    tick.report.erased.players.push_back(tick.world.players[seat].identity);
}

void erase_world(const Tick& tick) {
    State& world = tick.world;
    const Game& game = tick.game;
    forget_all(tick, Owner::object);
    world.page_hashes.clear();
    copy_saved_cells(game.world_variables, game.world_cells, world.world_cells);
    for (const Object& object : world.objects) {
        if (const Placement* placement = object.exists() ? saved_placement(game, object) : nullptr) {
            copy_saved_cells(game.types[object.type].variables, cells_as_placed(game, *placement),
                             std::span(world.cells).subspan(object.cells));
        }
    }
    tick.report.erased.world = true;
}

void erase_save(const Tick& tick) {
    erase_world(tick);
    forget_all(tick, Owner::player);
    for (std::size_t seat = 0; seat < tick.world.players.size(); ++seat) {
        if (tick.world.players[seat].is_present) {
            copy_saved_cells(tick.game.player_variables, tick.game.player_cells, player_variables(tick, seat));
        }
    }
    tick.report.erased.everything = true;
}

void commit_memories(const Tick& tick) {
    MemoryChanges& changes = tick.work.memory_changes;
    if (changes.cells.empty()) {
        return;
    }
    std::vector<SavedCell>& memories = tick.world.memories;
    std::vector<SavedCell> merged;
    merged.reserve(static_cast<std::size_t>(std::ssize(memories) + changes.growth));
    auto next = memories.begin();
    for (const auto& [holder, cells] : changes.cells) {
        const auto replaced = std::ranges::equal_range(next, memories.end(), holder, {}, holder_of);
        merged.insert(merged.end(), next, replaced.begin());
        merged.insert(merged.end(), cells.begin(), cells.end());
        next = replaced.end();
    }
    merged.insert(merged.end(), next, memories.end());
    memories = std::move(merged);
    changes = {};
}

} // namespace tactus::sim
