#pragma once

#include "sim/index/broad_phase.h"
#include "sim/index/occupancy.h"
#include "sim/index/seams.h"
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
        if (!may_be_near(world, game, box) || !effort_.spend(strays_.size())) {
            return;
        }
        grid_.query(level, box, [&](std::uint32_t slot) {
            if (rooms_[slot].stray == 0) {
                visit(slot);
            }
        });
        for_each_stray(world, level, box, visit);
    }

    /// Likewise `visit(slot, shift)`, also across seams. Adding `shift` to the object's position gives where it is met,
    /// in the pixels of `level`. In a level that wraps, one object may be met at several shifts.
    template <typename Visit>
    void query_around(const State& world, const Game& game, std::uint16_t level, const Box& box, Visit visit) {
        for_each_place(world, game, level, box, [&](std::uint16_t other, const Box& there, Vec2 shift) {
            query(world, game, other, there, [&](std::uint32_t slot) { visit(slot, shift); });
        });
    }

    /// Calls `visit(level, box, shift)` for each query that query_around() is made of.
    template <typename Visit>
    void for_each_place(const State& world, const Game& game, std::uint16_t level, const Box& box, Visit visit) {
        if (!game.has_seams) {
            visit(level, box, Vec2{});
        } else if (is_built_ || build(world, game)) {
            extents_.for_each_place(game, effort_, level, box, visit);
        }
    }

    /// The lowest slot, from `from` on, that query() would visit and that `test(slot)` holds for; or `none`, if that is
    /// lower. The last few searches are kept, so a loop that asks for one slot after another searches only once.
    template <typename Test>
    std::uint32_t first_in(const State& world, const Game& game, std::uint16_t level, const Box& box,
                           std::uint32_t from, std::uint32_t none, Test test) {
        if (!may_be_near(world, game, box) || !effort_.spend(8 + strays_.size())) {
            return none;
        }
        std::uint32_t found = none;
        const std::span<const std::uint32_t> slots = search(level, box);
        for (auto slot = std::ranges::lower_bound(slots, from);
             slot != slots.end() && *slot < found && effort_.spend(1); ++slot) {
            found = rooms_[*slot].stray == 0 && test(*slot) ? *slot : found;
        }
        for_each_stray(world, level, box,
                       [&](std::uint32_t slot) { found = slot >= from && slot < found && test(slot) ? slot : found; });
        return found;
    }

    /// Whether a query of `box` is less work than looking at so many objects.
    bool is_quicker_than(const State& world, const Game& game, std::uint16_t level, const Box& box, std::size_t count) {
        return (is_built_ || build(world, game)) && strays_.size() < count &&
               grid_.looks_at_fewer(level, box, count - strays_.size());
    }

    /// Quickly, whether query() may find anything, in any level.
    bool may_be_near(const State& world, const Game& game, const Box& box) {
        return (is_built_ || build(world, game)) && (holds_ == Holds::everything || occupancy_.may_meet(box));
    }

    /// Whether query_around() may find anything.
    bool may_hold_any(const State& world, const Game& game, std::uint16_t level, const Box& box) {
        return (may_be_near(world, game, box) || game.has_seams) && finds_any(world, game, level, box);
    }

private:
    struct Room {
        PixelBox box;
        std::uint32_t stray = 0; ///< Its place in `strays_` plus 1, once it has left `box`.
    };

    /// The objects whose rooms overlap a box, in slot order.
    struct Search {
        std::uint16_t level = 0;
        Box box;
        std::vector<std::uint32_t> slots;
    };

    template <typename Visit>
    void for_each_stray(const State& world, std::uint16_t level, const Box& box, Visit visit) const {
        const PixelBox probe = PixelBox::around(0, 0, box);
        for (const PixelBox& stray : strays_) {
            if (stray.overlaps(probe) && world.objects[stray.id].level == level) {
                visit(stray.id);
            }
        }
    }

    std::span<const std::uint32_t> search(std::uint16_t level, const Box& box);

    bool finds_any(const State& world, const Game& game, std::uint16_t level, const Box& box);
    bool holds(const Game& game, const Object& object) const;
    /// False if that is too much effort.
    bool build(const State& world, const Game& game);
    void update_built(const State& world, const Game& game, std::uint32_t slot);

    Holds holds_;
    Effort& effort_;
    bool is_built_ = false;
    BroadPhase grid_;
    std::vector<Room> rooms_;        ///< By slot.
    std::vector<PixelBox> strays_;   ///< Where they are now, but for their levels.
    Occupancy occupancy_;            ///< Of blocking bodies, which every move asks about.
    Extents extents_;                ///< Only in a game with seams.
    std::array<Search, 8> searches_; ///< The latest first. A loop at a corner of a level needs four.
    std::size_t searches_kept_ = 0;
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
    std::vector<std::uint32_t> found_;
};

} // namespace tactus::sim
