#include "content/script/check/symbols.h"
#include "sim/game/composite.h"

#include <fmt/format.h>

#include <algorithm>

// Each struct, array, list and string type is described once, to the checker by a Shape and to the game by a Composite.

namespace tactus::content::script {
namespace {

std::uint32_t depth_of(Type type) {
    const std::uint32_t inner = type.shape != nullptr ? type.shape->depth : 0;
    return inner + (type.length != 0 ? 1 : 0);
}

bool has_room(Symbols& symbols, std::uint64_t cells, std::uint32_t depth, Position at) {
    if (cells > sim::limits::cells_per_owner) {
        symbols.reporter.error(at, fmt::format("this would hold {} values, and the most is {}; 64 bools of an array "
                                               "count as one",
                                               cells, sim::limits::cells_per_owner));
    } else if (depth > sim::limits::composite_depth) {
        symbols.reporter.error(
            at, fmt::format("structs, arrays and lists can be {} deep in each other", sim::limits::composite_depth));
    } else {
        return true;
    }
    return false;
}

Type add_type(Symbols& symbols, sim::Composite composite, Shape shape, Position at) {
    constexpr std::size_t most_types = 8192;
    if (symbols.shapes.size() >= most_types) {
        symbols.reporter.error(at,
                               fmt::format("a game can have {} types of struct, array, list and string", most_types));
        return error_type;
    }
    if (std::ranges::all_of(shape.initial, [](Cell cell) { return cell == 0; })) {
        shape.initial = std::vector<Cell>();
    }
    composite.cells = shape.cells;
    const Type type{composite.kind, static_cast<std::uint16_t>(symbols.shapes.size()), 0, no_index,
                    &symbols.shapes.emplace_back(std::move(shape))};
    symbols.game.composites.push_back(std::move(composite));
    return type;
}

std::array<std::uint32_t, 6> key_of(ValueKind kind, Type part, std::uint32_t capacity) {
    return {static_cast<std::uint32_t>(kind),
            static_cast<std::uint32_t>(part.kind),
            part.detail,
            part.length,
            part.index_enum,
            capacity};
}

/// What a part is stored as: one that starts as `none` or as `Coin` can become any object or any type.
Type as_part(Type type) {
    type = type.widened();
    type.detail = type.kind == ValueKind::object && type.detail == Type::special ? no_index : type.detail;
    return type;
}

/// An array as a single value, of the kind `array`.
Type boxed(Symbols& symbols, Type array, Position at) {
    array = as_part(array);
    const auto key = key_of(ValueKind::array, array, 0);
    if (const auto found = symbols.interned_types.find(key); found != symbols.interned_types.end()) {
        return found->second;
    }
    return symbols.interned_types[key] = add_type(symbols,
                                                  {.kind = ValueKind::array,
                                                   .element = array.stored(),
                                                   .length = array.length,
                                                   .index_enum = array.index_enum},
                                                  {.cells = array.cells(),
                                                   .depth = depth_of(array),
                                                   .initial = make_default(array, at).cells,
                                                   .element = array},
                                                  at);
}

} // namespace

Type Symbols::array_of(Type element, std::uint64_t length, Position at, std::uint16_t index_enum) {
    const std::uint64_t cells =
        element == bool_type ? (length + sim::bits_in_cell - 1) / sim::bits_in_cell : length * element.cells();
    if (element.is_error() || !has_room(*this, cells, depth_of(element) + 1, at)) {
        return error_type;
    }
    Type array = element.length != 0 ? boxed(*this, element, at) : element;
    if (!array.is_error()) {
        array.length = static_cast<std::uint32_t>(length);
        array.index_enum = index_enum;
    }
    return array;
}

Type Symbols::list_type(Type element, std::uint64_t capacity, Position at) {
    if (element.is_error() || !has_room(*this, 1 + capacity * element.cells(), depth_of(element) + 1, at)) {
        return error_type;
    }
    element = as_part(element);
    const auto room = static_cast<std::uint32_t>(capacity);
    const auto key = key_of(ValueKind::list, element, room);
    if (const auto found = interned_types.find(key); found != interned_types.end()) {
        return found->second;
    }
    return interned_types[key] =
               add_type(*this, {.kind = ValueKind::list, .element = stored(element, at), .length = room},
                        {.cells = 1 + room * element.cells(),
                         .depth = depth_of(element) + 1,
                         .element = element,
                         .capacity = room},
                        at);
}

Type Symbols::string_type(std::uint32_t characters, Position at) {
    const auto key = key_of(ValueKind::string, {}, characters);
    if (const auto found = interned_types.find(key); found != interned_types.end()) {
        return found->second;
    }
    return interned_types[key] = add_type(*this, {.kind = ValueKind::string, .length = characters},
                                          {.cells = sim::cells_in_string(characters), .capacity = characters}, at);
}

Type Symbols::struct_type(const syntax::Word& name, const std::vector<Parameter>& fields) {
    sim::Composite composite{.name = name.text};
    Shape shape;
    for (const Parameter& field : fields) {
        shape.depth = std::max(shape.depth, depth_of(field.type) + 1);
        if (field.type.is_error() || !has_room(*this, shape.cells + field.type.cells(), shape.depth, name.at)) {
            return error_type;
        }
        composite.fields.push_back({field.name, stored(field.type, name.at), shape.cells});
        shape.fields.push_back({field.name, field.type, shape.cells});
        shape.initial.insert(shape.initial.end(), field.fallback->cells.begin(), field.fallback->cells.end());
        shape.cells += field.type.cells();
    }
    composite.initial = shape.initial;
    return add_type(*this, std::move(composite), std::move(shape), name.at);
}

Type Symbols::stream(Position at) {
    if (!stream_type) {
        stream_type = struct_type({"Stream", at}, {{"state", int_type, make_default(int_type, at)}});
    }
    return *stream_type;
}

sim::ValueType Symbols::stored(Type type, Position at) {
    return (type.length != 0 ? boxed(*this, type, at) : type).stored();
}

bool Symbols::is_made_of(Type type, bool (*test)(ValueKind)) const {
    return type.is_error() || sim::is_made_of(game, type.stored(), test);
}

} // namespace tactus::content::script
