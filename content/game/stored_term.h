#pragma once

#include "content/game/wording/wording.h"
#include "sim/game/value.h"

namespace tactus::content::ui {

/// How the first release stored a value: as one step in working it out, whose operands come before it in the list.
struct StoredTerm {
    enum class Op : std::uint8_t {
        constant, ///< `value`.

        // As the Questions of these names, about `value` or `owner`.
        local,
        viewer,
        subject,
        match,
        first,
        count,
        player_count,
        tick,
        online,
        focused,
        disabled,
        revealed,

        // Cell `value`; or with `right` as an index below `length`, so many `stride`s on from there.
        world_cell,
        player_cell, ///< Of the player `left`.
        object_cell, ///< Of the object `left`.

        field, ///< The sim::Field `value` of the object `left`.

        // As the Questions of these names, about the player `left`.
        avatar,
        seat,
        ping,
        level,
        is_bot,
        is_local,

        to_fixed,
        negation,

        // Of `left` and `right`, which are in the same units.
        both,
        either,
        equal,
        not_equal,
        less,
        less_equal,
        greater,
        greater_equal,
        add,
        subtract,
        multiply,
        divide,
        remainder,

        level_cell, ///< As the cells above, of the level `left`.
    };

    Op op = Op::constant;
    sim::ValueType type;
    sim::Cell value = 0;
    std::uint16_t owner = sim::no_index;
    Ref left = none;
    Ref right = none;
    std::uint32_t length = 0;
    std::uint32_t stride = 0;
};

} // namespace tactus::content::ui
