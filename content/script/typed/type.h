#pragma once

#include "sim/game.h"

#include <algorithm>
#include <string>
#include <vector>

namespace tactus::content::script {

using sim::Cell;
using sim::no_index;
using sim::ValueKind;

struct Shape;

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
    /// Of a composite kind, whose `detail` is its index. The kind `array` is that of an array of arrays.
    const Shape* shape = nullptr;

    /// Arrays of one length are of one type, whatever indexes them.
    friend constexpr bool operator==(Type a, Type b) {
        return a.kind == b.kind && a.detail == b.detail && a.length == b.length;
    }

    /// Whether it is a single value of this kind.
    bool is(ValueKind single) const { return kind == single && length == 0; }
    bool is_number() const { return is(ValueKind::integer) || is(ValueKind::fixed); }
    /// It stands in for something that has been reported, and is accepted everywhere.
    bool is_error() const { return kind == ValueKind::nothing && detail == special; }
    /// Of an array. Any other type gives itself.
    Type element() const;
    /// Of a variable or parameter that starts with such a value. A `Type` that starts as Coin can become any other.
    Type widened() const { return {kind, kind == ValueKind::type ? no_index : detail, length, index_enum, shape}; }
    std::uint32_t cells() const;
    /// Whether it is an array of bools, which has a bit for each.
    bool is_packed() const { return kind == ValueKind::boolean && length != 0; }
    /// Whether it is kept out of registers, and passed by reference.
    bool is_large() const { return cells() > sim::limits::message_cells; }

    /// Of an array, that of its elements.
    sim::ValueType stored() const {
        const bool has_detail =
            (kind == ValueKind::enumeration || kind == ValueKind::object || shape != nullptr) && detail != special;
        return {kind, has_detail ? detail : no_index};
    }
};

/// A sim::Composite, in the checker's terms.
struct Shape {
    struct Field {
        std::string name;
        Type type;
        std::uint32_t cell = 0;
    };

    std::uint32_t cells = 0;
    std::uint32_t depth = 1;
    std::vector<Cell> initial;  ///< Empty if all are zero.
    std::vector<Field> fields;  ///< Of a struct.
    Type element;               ///< Of a list. For the kind `array`, the whole inner array.
    std::uint32_t capacity = 0; ///< A list's elements, or a string's characters.
};

inline Type Type::element() const {
    return kind == ValueKind::array ? shape->element : Type{kind, detail, 0, no_index, shape};
}

inline std::uint32_t Type::cells() const {
    if (is_packed()) {
        return (length + sim::bits_in_cell - 1) / sim::bits_in_cell;
    }
    return (shape != nullptr ? shape->cells : sim::cells_in(kind)) * std::max(length, 1U);
}

inline constexpr Type error_type{ValueKind::nothing, Type::special};
inline constexpr Type none_type{ValueKind::object, Type::special};
inline constexpr Type int_type{ValueKind::integer};
inline constexpr Type fixed_type{ValueKind::fixed};
inline constexpr Type bool_type{ValueKind::boolean};
inline constexpr Type vec_type{ValueKind::vector};
inline constexpr Type object_type{ValueKind::object};
inline constexpr Type player_type{ValueKind::player};
inline constexpr Type name_type{ValueKind::name};
inline constexpr Type text_type{ValueKind::text};

} // namespace tactus::content::script
