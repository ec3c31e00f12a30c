#pragma once

#include "sim/world.h"

// Where objects, their variables and their extras are kept. Nothing here runs a script.

namespace tactus::sim {

inline constexpr std::uint32_t no_slot = 0xFFFFFFFF;

/// The lowest free slot, which may be one past the end.
std::uint32_t next_free_slot(State& world);

/// Whether the limits on objects and variables allow one more of `type`.
bool has_room_for(const State& world, const Game& game, std::uint16_t type);

/// Fills a free slot with an object whose fields and variables have their initial values.
Object& occupy(State& world, const Game& game, ObjectId id, std::uint16_t type);

void vacate(State& world, const Game& game, std::uint32_t slot);

/// Budgets count slots, and a world that came from the canonical form has no free ones after its last object.
void drop_trailing_slots(State& world);

void set_extra(State& world, Object& object, Field field, Cell value);

inline ObjectId extra_id(const State& world, const Object& object, Field field) {
    return ObjectId::from_cell(extra(world, object, field));
}

inline Fixed clamp_either_way(Fixed value, Fixed limit) {
    // Nearly every value is within it, which one comparison shows.
    if (static_cast<std::uint64_t>((value + limit).raw) <= 2 * static_cast<std::uint64_t>(limit.raw)) [[likely]] {
        return value;
    }
    return value.raw < 0 ? -limit : limit;
}

inline Vec2 clamp_either_way(Vec2 vector, Fixed limit) {
    return {clamp_either_way(vector.x, limit), clamp_either_way(vector.y, limit)};
}

} // namespace tactus::sim
