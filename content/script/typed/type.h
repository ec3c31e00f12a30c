#pragma once

#include "sim/game/value.h"

namespace tactus::content::script {

using sim::Cell;
using sim::no_index;
using sim::ValueKind;

/// What the checker knows about a value.
struct Type {
    /// In `detail`: the literal `none`; the states or actions of an unknown type; or, of kind `nothing`, an error.
    static constexpr std::uint16_t special = 0xFFFE;

    ValueKind kind = ValueKind::nothing;
    /// The enum; the type that an object is, or that a type value derives from; or the type that a state or an action
    /// belongs to, where no_index is the running one.
    std::uint16_t detail = no_index;
    std::uint32_t length = 0;            ///< Elements of an array; 0 for a single value.
    std::uint16_t index_enum = no_index; ///< The enum in `int[Item]`.

    /// Arrays of one length are of one type, whatever indexes them.
    friend constexpr bool operator==(Type a, Type b) {
        return a.kind == b.kind && a.detail == b.detail && a.length == b.length;
    }

    /// Whether it is a single value of this kind.
    bool is(ValueKind single) const { return kind == single && length == 0; }
    bool is_number() const { return is(ValueKind::integer) || is(ValueKind::fixed); }
    /// It stands in for something that has been reported, and is accepted everywhere.
    bool is_error() const { return kind == ValueKind::nothing && detail == special; }
    Type element() const { return {kind, detail}; }
    /// Of a variable or parameter that starts with such a value. A `Type` that starts as Coin can become any other.
    Type widened() const { return {kind, kind == ValueKind::type ? no_index : detail, length, index_enum}; }
    std::uint32_t cells() const { return sim::cells_in(kind) * (length == 0 ? 1 : length); }

    sim::ValueType stored() const {
        const bool has_detail = (kind == ValueKind::enumeration || kind == ValueKind::object) && detail != special;
        return {kind, has_detail ? detail : no_index};
    }
};

inline constexpr Type error_type{ValueKind::nothing, Type::special};
inline constexpr Type none_type{ValueKind::object, Type::special};
inline constexpr Type int_type{ValueKind::integer};
inline constexpr Type fixed_type{ValueKind::fixed};
inline constexpr Type bool_type{ValueKind::boolean};
inline constexpr Type vec_type{ValueKind::vector};
inline constexpr Type object_type{ValueKind::object};
inline constexpr Type player_type{ValueKind::player};
inline constexpr Type text_type{ValueKind::text};

} // namespace tactus::content::script
