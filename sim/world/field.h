#pragma once

#include "sim/game/value.h"

#include <span>
#include <string_view>

namespace tactus::sim {

/// The engine's own state of an object, a cell each. Bytecode, records and the hash use these numbers, so new fields go
/// at the end. Those from `owner` on are extras: an object that leaves them alone does not store them.
enum class Field : std::uint8_t {
    type,
    key,
    level,
    x,
    y,
    vx,
    vy,
    facing,
    state,
    state_time,
    action,
    action_time,
    contacts,
    air_time,
    ground_tile,
    body_left,
    body_top,
    body_right,
    body_bottom,
    player,
    random,

    owner,
    team,
    spawns,
    ground_object,
    gravity_scale,
    ignored_layers,
    passable,
    hidden,
    dropping,
    pause,
    paused_for,
    stun,
    invulnerable,
    guarding,
    swing,
    holder,
    hold_point,
    hold_x,
    hold_y,
    teleports,
    z,
    vz,
    palette,
    rotation,
    late_start,
    stun_buttons,
    gravity_sign,
    drop_mode,
    drop_object,
    drop_y,
    ground_z,
    has_grabbed,
    ignores_pause,
    is_buried,
};
inline constexpr std::size_t first_extra = static_cast<std::size_t>(Field::owner);
inline constexpr std::size_t field_count = static_cast<std::size_t>(Field::is_buried) + 1;

enum class Access : std::uint8_t { none, read, write };

struct FieldInfo {
    std::string_view name;
    ValueKind kind = ValueKind::integer;
    Access access = Access::none; ///< What scripts may do.
    std::string_view summary;
    Cell initial = 0;
    bool is_clock = false;    ///< It usually grows by one each tick, which a delta can assume.
    bool is_internal = false; ///< Bookkeeping: not shown, and not compared by name.
};

/// Indexed by Field.
std::span<const FieldInfo, field_count> fields();

} // namespace tactus::sim
