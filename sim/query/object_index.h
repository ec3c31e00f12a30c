#pragma once

#include "sim/query/broad_phase.h"
#include "sim/world.h"

namespace tactus::sim {

/// Finds the objects near a box while they move. It is built when first asked, with room around each object for its
/// next move, and keeps a short list of those that have left that room. Results are candidates, in no fixed order.
class ObjectIndex {
public:
    enum class Holds : std::uint8_t { everything, blocking_bodies };

    ObjectIndex(Holds holds, Effort& effort) : holds_(holds), effort_(effort), grid_(effort) {}

    void forget() { is_built_ = false; }

    /// Call when an object appears, moves or changes its body.
    void update(const State& world, const Game& game, std::uint32_t slot) {
        if (is_built_) {
            update_built(world, game, slot);
        }
    }

    /// Calls `visit(slot)`, which must move nothing, for at least each object whose body or origin is in `box`.
    template <typename Visit>
    void query(const State& world, const Game& game, std::uint16_t level, const Box& box, Visit visit) {
        if (!effort_.spend(is_built_ ? 2 * strays_.size() : 4 * world.objects.size())) {
            return;
        }
        if (!is_built_) {
            build(world, game);
        }
        grid_.query(level, box, [&](std::uint32_t slot) {
            if (!rooms_[slot].is_stray) {
                visit(slot);
            }
        });
        for (const std::uint32_t slot : strays_) {
            if (world.objects[slot].level == level) {
                visit(slot);
            }
        }
    }

    bool may_hold_any(const State& world, const Game& game, std::uint16_t level, const Box& box) {
        bool found = false;
        query(world, game, level, box, [&](std::uint32_t) { found = true; });
        return found;
    }

private:
    struct Room {
        Box box;
        bool is_stray = false;
    };

    bool holds(const Game& game, const Object& object) const;
    void build(const State& world, const Game& game);
    void update_built(const State& world, const Game& game, std::uint32_t slot);

    Holds holds_;
    Effort& effort_;
    bool is_built_ = false;
    BroadPhase grid_;
    std::vector<Room> rooms_; ///< By slot.
    std::vector<std::uint32_t> strays_;
};

/// The objects of each type that has been asked about, in slot order, without those that are destroyed.
class TypeIndex {
public:
    explicit TypeIndex(Effort& effort) : effort_(effort) {}

    void forget();
    void add(const State& world, const Game& game, std::uint32_t slot);
    void remove(const State& world, const Game& game, std::uint32_t slot);

    /// Those whose type derives from `type`, in one level or, given no_index, in all. The match is in every level.
    std::span<const std::uint32_t> of(const State& world, const Game& game, std::uint16_t type, std::uint16_t level);

private:
    struct List {
        std::uint16_t type = no_index;
        std::uint16_t level = no_index;
        std::vector<std::uint32_t> slots;

        bool wants(const Game& game, const Object& object) const;
    };

    Effort& effort_;
    std::vector<List> lists_; ///< Those from `used_` on are kept for their memory.
    std::size_t used_ = 0;
};

} // namespace tactus::sim
