#pragma once

#include "sim/math/box.h"
#include "sim/world/field.h"

#include <array>

namespace tactus::sim {

/// Stops resolving once its object is destroyed. Zero names nothing.
struct ObjectId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend auto operator<=>(ObjectId, ObjectId) = default;

    constexpr Cell cell() const { return static_cast<Cell>(std::uint64_t{generation} << 32U | slot); }
    static constexpr ObjectId from_cell(Cell cell) {
        const auto bits = static_cast<std::uint64_t>(cell);
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32U)};
    }
};

/// A box near an object's origin, in half the space of a Box.
struct LocalBox {
    std::int32_t left = 0; ///< Fixed::raw.
    std::int32_t top = 0;
    std::int32_t right = 0;
    std::int32_t bottom = 0;

    friend bool operator==(const LocalBox&, const LocalBox&) = default;

    static constexpr LocalBox from(const Box& box) {
        return {static_cast<std::int32_t>(box.min.x.raw), static_cast<std::int32_t>(box.min.y.raw),
                static_cast<std::int32_t>(box.max.x.raw), static_cast<std::int32_t>(box.max.y.raw)};
    }
    constexpr Box box() const { return {{{left}, {top}}, {{right}, {bottom}}}; }
    constexpr bool empty() const { return right <= left || bottom <= top; }
};

/// Bits of Object::contacts: what the last move met.
namespace contact {
inline constexpr std::uint8_t ground = 1;
inline constexpr std::uint8_t ceiling = 2;
inline constexpr std::uint8_t left = 4;
inline constexpr std::uint8_t right = 8;
inline constexpr std::uint8_t cramped = 16;  ///< The body that its frame asks for does not fit.
inline constexpr std::uint8_t slope = 32;    ///< The ground is a shaped tile, or a body with a slope.
inline constexpr std::uint8_t off_left = 64; ///< It is falling from a ledge that it left by going this way.
inline constexpr std::uint8_t off_right = 128;
} // namespace contact

/// The values of Field::drop_mode: which one-way floors a body passes, besides Field::drop_object.
namespace drop {
inline constexpr Cell none = 0;
inline constexpr Cell floor = 1;  ///< The one whose surface is at Field::drop_y, until it is cleared.
inline constexpr Cell ladder = 2; ///< Those at a ladder, for one move.
} // namespace drop

/// fields() describes the members that are state.
struct Object {
    static constexpr std::uint8_t long_ago = 255;

    Vec2 position;
    Vec2 velocity;
    LocalBox body;                ///< Already mirrored for `facing`, and turned.
    std::uint32_t generation = 0; ///< 0 in a free slot.
    std::uint16_t type = 0;
    std::uint16_t level = 0;
    std::uint16_t state = no_index;
    std::uint16_t action = no_index;
    std::uint32_t state_time = 0;
    std::uint32_t action_time = 0;
    std::uint16_t ground_tile = 0;
    std::uint16_t player = 0; ///< Its seat plus 1, or 0.
    std::int8_t facing = 1;
    std::uint8_t contacts = 0;
    std::uint8_t air_time = long_ago;

    // The rest of this group is not part of the canonical form.
    bool is_new = false;         ///< Spawned during this tick.
    bool is_destroyed = false;   ///< Goes at the end of this tick.
    bool is_passive = false;     ///< In a partial world: it never ticks or moves, and only answers hits and messages.
    bool lacks_secrets = false;  ///< In a partial world: its private variables and random stream are not known.
    bool is_asleep = false;      ///< During a step: its level is frozen, or the world is paused.
    std::uint16_t frame = 0;     ///< In its action; follows from action_time.
    std::uint16_t turn = 0;      ///< Whole degrees by which its map turned its boxes and points; follows from its key.
    std::uint32_t frame_end = 0; ///< The action_time at which the frame next changes.
    std::uint32_t cells = 0;     ///< Where its variables start in State::cells.
    std::uint32_t extras = 0;    ///< Index in State::extras; 0 while all have their initial values.

    std::uint64_t key = 0;
    std::uint64_t random = 0;

    bool exists() const { return generation != 0; }
    Box body_box() const { return body.box().moved(position); }
};

/// The fields that most objects never use.
struct Extras {
    std::array<Cell, field_count - first_extra> cells{};

    Cell& operator[](Field field) { return cells[static_cast<std::size_t>(field) - first_extra]; }
    Cell operator[](Field field) const { return cells[static_cast<std::size_t>(field) - first_extra]; }
};

} // namespace tactus::sim
