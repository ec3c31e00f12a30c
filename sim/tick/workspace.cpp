#include "sim/tick/workspace.h"

#include "sim/world/generated.h"

namespace tactus::sim {

void Workspace::reset(const State& world) {
    effort = {};
    memory_changes = {};
    forget_objects();
    changed_tiles.assume_worst(world);
    budget_spent.assign(world.objects.size(), 0);
    tick_budget_spent = 0;
    phase = Phase::levels;
    pending.clear();
    long_messages.clear();
    for (std::vector<Cell>& frame : frames) {
        frame.clear();
    }
    spawned.clear();
    started = 0;
    destroyed.clear();
    displaced.clear();
    next_level.reset();
    arrivals.clear();
    has_sleepers = false;
    is_paused = false;
    generation = {};
}

const StopMap& find_late_stop_map(const TickView& view, std::uint16_t level) {
    const Game& game = view.game;
    const GeneratedLevel* made = game.levels[level].is_generated ? find_generated(view.world, level) : nullptr;
    if (game.levels[level].is_generated && (made == nullptr || level == view.work.generation.level)) {
        return (*game.stop_maps)[level]; // It has no size.
    }
    std::map<std::uint16_t, LateStopMap>& maps = view.work.late_stop_maps;
    LateStopMap& cached = maps[level];
    if (made == nullptr && cached.of_game != game.stop_maps) {
        cached = {game.stop_maps, 0, StopMap(game, game.levels[level])};
    } else if (made != nullptr && (cached.hash != made->hash || cached.of_game != game.stop_maps)) {
        cached = {game.stop_maps, made->hash, StopMap(game, as_drawn(game, *made))};
        std::erase_if(maps, [&](const auto& entry) {
            return entry.second.of_game != game.stop_maps ||
                   (game.levels[entry.first].is_generated && find_generated(view.world, entry.first) == nullptr);
        });
    }
    return cached.map;
}

void Tick::report_fault(std::string message) const {
    if (report.admits_fault()) {
        report.faults.push_back({.message = std::move(message), .tick = world.tick});
    }
}

void Workspace::forget_objects() {
    objects.forget();
    blockers.forget();
    types.forget();
    path.known.clear();
}

WorkspaceOwner::WorkspaceOwner() = default;
WorkspaceOwner::WorkspaceOwner(const WorkspaceOwner& /*other*/) {}
WorkspaceOwner::WorkspaceOwner(WorkspaceOwner&& other) noexcept = default;
WorkspaceOwner& WorkspaceOwner::operator=(WorkspaceOwner&& other) noexcept = default;
WorkspaceOwner::~WorkspaceOwner() = default;

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): nothing is copied.
WorkspaceOwner& WorkspaceOwner::operator=(const WorkspaceOwner& /*other*/) {
    return *this;
}

Workspace& WorkspaceOwner::get() {
    if (!workspace_) {
        workspace_ = std::make_unique<Workspace>();
    }
    return *workspace_;
}

} // namespace tactus::sim
