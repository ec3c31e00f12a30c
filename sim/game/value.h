#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tactus::sim {

/// What every register, variable and record is made of.
using Cell = std::int64_t;

/// "None" or "any", wherever a 16-bit index is optional.
inline constexpr std::uint16_t no_index = 0xFFFF;

/// What a cell means. The numbers are stored in packs.
enum class ValueKind : std::uint8_t {
    nothing, ///< No cells: the result of a statement.
    integer,
    fixed,       ///< Fixed::raw.
    boolean,     ///< 0 or 1.
    vector,      ///< Two fixed cells: x, y.
    enumeration, ///< Index in Game::enums[detail].members.
    object,      ///< ObjectId::cell(), or 0 for none. `detail` is a type that it derives from, or no_index.
    player,      ///< Index in State::players plus 1, or 0 for none.
    tile,        ///< Index in Game::tile_kinds.
    level,       ///< Index in Game::levels.
    path,        ///< Index in Game::paths plus 1, or 0 for none.
    name,        ///< Index in Game::names: a sound, effect, point, event or tile property.
    type,        ///< Index in Game::types, or no_index for every type.
    state,       ///< Index in the object's ObjectType::states, or no_index.
    action,      ///< Index in the object's Animation::actions, or no_index.
    button,      ///< Index in Game::buttons.
    layers,      ///< A bit for each of Game::layers.
    text,        ///< Index in Game::texts plus 1, or 0 for none; then `text_arguments` cells, zero where unused.

    // The composite kinds. `detail` is an index in Game::composites, which has the size.
    structure, ///< Its fields, one after another.
    array,     ///< Its elements. Bools are packed: element i is bit i % 64 of cell i / 64, and spare bits are zero.
    list,      ///< A length, then room for every element. Cells past the length are zero. A bool takes a cell.
    string,    ///< UTF-8, eight bytes to a cell from its low end, then zeros. It has four bytes for each character.
};

constexpr bool is_composite(ValueKind kind) {
    return kind >= ValueKind::structure;
}

inline constexpr std::uint32_t text_arguments = 4;

struct ValueType {
    ValueKind kind = ValueKind::nothing;
    std::uint16_t detail = no_index;
    friend constexpr bool operator==(ValueType, ValueType) = default;
};

/// Not for a composite kind, whose size is in the game.
constexpr std::uint32_t cells_in(ValueKind kind) {
    if (kind == ValueKind::nothing) {
        return 0;
    }
    if (kind == ValueKind::text) {
        return 1 + text_arguments;
    }
    return kind == ValueKind::vector ? 2 : 1;
}

/// Whether a value of this kind means the same in a later match, and a later version of the game.
constexpr bool can_be_saved(ValueKind kind) {
    using enum ValueKind;
    return kind == integer || kind == fixed || kind == boolean || kind == vector || kind == enumeration ||
           kind == tile || kind == level || kind == name || kind == type;
}

/// A type that is made of others. Those are listed before it.
struct Composite {
    struct Member {
        std::string name;
        ValueType type;
        std::uint32_t cell = 0; ///< From the struct's first.
    };

    ValueKind kind = ValueKind::structure;
    std::uint32_t cells = 0;
    std::string name;           ///< Of a struct.
    std::vector<Member> fields; ///< Of a struct: at least one, in cell order, with no gaps.
    std::vector<Cell> initial;  ///< Of a struct: its fields' defaults.
    ValueType element;          ///< Of an array or a list.
    std::uint32_t length = 0;   ///< An array's elements; the most elements of a list, or characters of a string.
    std::uint16_t index_enum = no_index; ///< Of an array, as in Variable.

    bool is_packed() const { return kind == ValueKind::array && element.kind == ValueKind::boolean; }
};

inline constexpr std::uint32_t bits_in_cell = 64;

/// A variable of an object, a player or the world. A name that starts with '$' is the compiler's own (a `wait`
/// position, or a local that lives across one): it is state, but is not shown or compared by name.
struct Variable {
    std::string name;
    ValueType type;
    std::uint32_t cell = 0;   ///< Its first cell. Variables are listed in cell order, with no gaps.
    std::uint32_t length = 0; ///< Elements of an array, a whole `type` each; 0 for a single or a composite value.
    bool is_private = false;  ///< Sent only to the player that it belongs to; a world's, to nobody.
    bool is_saved = false;    ///< It outlasts the match. An object's does only if a map placed that object.
    /// The enum in `int[Item]`, as an index in Game::enums. Such an array's elements go by its members' names.
    std::uint16_t index_enum = no_index;
    std::uint32_t composite_cells = 0; ///< Composite::cells if its type is composite, or else 0.

    std::uint32_t cells() const {
        return is_composite(type.kind) ? composite_cells : cells_in(type.kind) * (length == 0 ? 1 : length);
    }
};

} // namespace tactus::sim
