#include "sim/tick/invariants.h"

#include "sim/canonical/pages.h"

namespace tactus::sim {
namespace {

#ifdef NDEBUG
constexpr bool checks_invariants = false;
#else
constexpr bool checks_invariants = true;
#endif

void assert_object(const TickView& view, const Object& object) {
    const ObjectType& type = view.type_of(object);
    TACTUS_ASSERT(!object.is_new && !object.is_destroyed && !object.is_asleep);
    TACTUS_ASSERT(object.level < view.game.levels.size());
    TACTUS_ASSERT(object.facing == 1 || object.facing == -1);
    TACTUS_ASSERT(object.position == clamp_either_way(object.position, limits::coordinate));
    TACTUS_ASSERT(object.state == no_index || object.state < type.states.size());
    TACTUS_ASSERT((object.action == no_index) == (type.animation == no_index));
    TACTUS_ASSERT(object.player <= view.world.players.size());
    TACTUS_ASSERT(object.extras < view.world.extras.size());
    TACTUS_ASSERT(object.cells + type.initial_cells.size() <= view.world.cells.size());
}

/// The counts and free lists agree with the objects.
void assert_storage(const TickView& view) {
    const State& world = view.world;
    std::size_t objects = 0;
    std::size_t cells = 0;
    std::size_t extras = 0;
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        const Object& object = world.objects[slot];
        if (!object.exists()) {
            TACTUS_ASSERT(slot >= world.first_free_slot);
            continue;
        }
        assert_object(view, object);
        ++objects;
        cells += view.type_of(object).initial_cells.size();
        extras += object.extras != 0 ? 1 : 0;
    }
    TACTUS_ASSERT(objects == world.object_count);
    TACTUS_ASSERT(cells == world.cells_in_use);
    TACTUS_ASSERT(1 + extras + world.free_extras.size() == world.extras.size()); // The first holds the defaults.
}

} // namespace

void assert_tick_is_complete(const TickView& view) {
    if (!checks_invariants) {
        return;
    }
    assert_storage(view);

    // Searches, and the canonical form, rely on these orders.
    const State& world = view.world;
    TACTUS_ASSERT(std::ranges::adjacent_find(world.levels, std::ranges::greater_equal()) == world.levels.end());
    TACTUS_ASSERT(std::ranges::is_sorted(world.tiles));
    TACTUS_ASSERT(std::ranges::is_sorted(world.strikes));
    TACTUS_ASSERT(std::ranges::is_sorted(world.memories));
    TACTUS_ASSERT(std::ranges::is_sorted(world.past_boxes, {}, &PastBox::tick));

    // Each tick checks one page, so that a write which left its hash standing comes to light.
    if (const std::size_t pages = world.page_hashes.size(); pages != 0 && !world.is_partial) {
        const auto page = static_cast<std::size_t>(world.tick % pages);
        TACTUS_ASSERT(world.page_hashes[page] == hash_page(world, page));
    }

    // The workspace is not state, so anything left waiting in it would be lost by a restore.
    const Workspace& work = view.work;
    TACTUS_ASSERT(work.spawned.empty() && work.destroyed.empty());
    TACTUS_ASSERT(work.arrivals.empty() && !work.next_level && work.generation.waiting.empty());
    TACTUS_ASSERT(work.current_hit == nullptr);
    TACTUS_ASSERT(work.passengers.empty() && work.ignored.empty());
}

} // namespace tactus::sim
