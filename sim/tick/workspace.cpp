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

const StopMap& find_generated_stop_map(const TickView& view, std::uint16_t level) {
    const GeneratedLevel* made = find_generated(view.world, level);
    if (made == nullptr || level == view.work.generation.level) {
        return (*view.game.stop_maps)[level]; // That of a generated level has no size.
    }
    std::map<std::uint16_t, GeneratedStopMap>& maps = view.work.generated_stop_maps;
    GeneratedStopMap& cached = maps[level];
    if (cached.hash != made->hash || cached.of_game != view.game.stop_maps) {
        cached = {view.game.stop_maps, made->hash, StopMap(view.game, as_drawn(view.game, *made))};
        std::erase_if(maps, [&](const auto& entry) { return find_generated(view.world, entry.first) == nullptr; });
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
