#pragma once

#include "sim/script/machine.h"

// What the files of the builtin table share.

namespace tactus::sim {

extern const BuiltinGroup number_builtins;
extern const BuiltinGroup object_builtins;
extern const BuiltinGroup body_builtins;
extern const BuiltinGroup level_builtins;
extern const BuiltinGroup control_builtins;
extern const BuiltinGroup show_builtins;
extern const BuiltinGroup query_builtins;
extern const BuiltinGroup save_builtins;

namespace table {

using Kind = ValueKind;
using Parameters = std::array<Parameter, 5>;
using Run = void (*)(Machine&, Cell*);

constexpr Builtin plain(std::uint16_t id, std::string_view name, Parameters parameters, Kind result, Effect effect,
                        std::string_view summary, Run run) {
    return {id, name, parameters, result, effect, false, false, summary, run};
}

/// One that can be asked of another object.
constexpr Builtin method(std::uint16_t id, std::string_view name, Parameters parameters, Kind result, Effect effect,
                         std::string_view summary, Run run) {
    return {id, name, parameters, result, effect, true, false, summary, run};
}

constexpr Builtin sequence(std::uint16_t id, std::string_view name, Parameters parameters, Kind result,
                           std::string_view summary, Run run) {
    return {id, name, parameters, result, Effect::reads_others, false, true, summary, run};
}

template <typename... Each>
constexpr Parameters takes(Each... each) {
    return {each...};
}

constexpr Parameter arg(std::string_view name, Kind kind) {
    return {name, kind};
}

constexpr Parameter arg(std::string_view name, Kind kind, Cell fallback) {
    return {name, kind, fallback};
}

/// Ids are stored in packs, so a builtin that is inserted or moved must not compile.
constexpr bool is_numbered_from(std::uint16_t id, std::span<const Builtin> builtins) {
    return std::ranges::all_of(builtins, [&id](const Builtin& builtin) { return builtin.id == id++; });
}

inline Vec2 vector_at(const Cell* registers) {
    return {{registers[0]}, {registers[1]}};
}

/// A position that is safe to look up tiles with.
inline Vec2 point_at(const Cell* registers) {
    return clamp_either_way(vector_at(registers), limits::coordinate);
}

inline void put(Cell* registers, Vec2 vector) {
    registers[0] = vector.x.raw;
    registers[1] = vector.y.raw;
}

inline void put(Cell* registers, Fixed value) {
    registers[0] = value.raw;
}

inline void put(Cell* registers, bool value) {
    registers[0] = value ? 1 : 0;
}

} // namespace table
} // namespace tactus::sim
