#include "sim/reload/renumbering.h"

#include "base/assert.h"
#include "sim/game/arrays.h"
#include "sim/world/generated.h"

namespace tactus::sim {
namespace {

std::string_view name_of(const std::string& name) {
    return name;
}

template <typename Named>
std::string_view name_of(const Named& named) {
    return named.name;
}

template <typename Named>
std::optional<Cell> namesake(const std::vector<Named>& from, const std::vector<Named>& to, Cell old) {
    if (old < 0 || old >= std::ssize(from)) {
        return std::nullopt;
    }
    const std::string_view name = name_of(from[static_cast<std::size_t>(old)]);
    const auto found = std::ranges::find_if(to, [&](const Named& each) { return name_of(each) == name; });
    return found == to.end() ? std::nullopt : std::optional<Cell>(found - to.begin());
}

std::optional<Cell> same_path(const Game& from, const Game& to, Cell value) {
    const auto [old, shift] = PathValue::from_cell(value);
    if (old < 1 || old > std::ssize(from.paths)) {
        return 0;
    }
    const Path& path = from.paths[static_cast<std::size_t>(old - 1)];
    const auto found = std::ranges::find_if(
        to.paths, [&](const Path& each) { return each.points == path.points && each.closed == path.closed; });
    return found == to.paths.end() ? std::nullopt
                                   : std::optional(PathValue{found - to.paths.begin() + 1, shift}.cell());
}

Cell same_layers(const Game& from, const Game& to, Cell old) {
    Cell bits = 0;
    for (Cell layer = 0; layer < std::ssize(from.layers); ++layer) {
        if (const std::optional<Cell> now = namesake(from.layers, to.layers, layer); now && (old >> layer & 1) != 0) {
            bits |= Cell{1} << *now;
        }
    }
    return bits;
}

} // namespace

std::optional<std::uint16_t> Renumbering::index(ValueKind kind, std::uint16_t old) const {
    const std::optional<Cell> now = cell({kind}, {kind}, old, {});
    return now ? std::optional(static_cast<std::uint16_t>(*now)) : std::nullopt;
}

std::optional<Cell> Renumbering::owned_cell(ValueKind kind, Cell old, Owners owners) const {
    if (owners.from == no_index || owners.to == no_index) {
        return std::nullopt;
    }
    const ObjectType& from = from_.types[owners.from];
    const ObjectType& to = to_.types[owners.to];
    if (kind == ValueKind::state) {
        return namesake(from.states, to.states, old);
    }
    if (from.animation == no_index || to.animation == no_index) {
        return std::nullopt;
    }
    return namesake(from_.animations[from.animation].actions, to_.animations[to.animation].actions, old);
}

std::optional<Cell> Renumbering::cell(ValueType from, ValueType to, Cell old, Owners owners) const {
    using enum ValueKind;
    if (from.kind != to.kind) {
        return from.kind == integer && to.kind == fixed ? std::optional(Fixed::from_int(old).raw) : std::nullopt;
    }
    switch (from.kind) {
    case enumeration: return namesake(from_.enums[from.detail].members, to_.enums[to.detail].members, old);
    case tile: return namesake(from_.tile_kinds, to_.tile_kinds, old);
    case level: return namesake(from_.levels, to_.levels, old);
    case name: return namesake(from_.names, to_.names, old);
    case type: return old == no_index ? old : namesake(from_.types, to_.types, old);
    case button: return namesake(from_.buttons, to_.buttons, old);
    case state:
    case action: return owned_cell(from.kind, old, owners);
    case path: return same_path(from_, to_, old);
    case layers: return same_layers(from_, to_, old);
    case text: {
        const TextDef* def = find_text(from_, old);
        const auto found = std::ranges::find_if(to_.texts, [&](const TextDef& each) {
            return def != nullptr && each.key == def->key &&
                   std::ranges::equal(each.arguments, def->arguments, {}, &TextDef::Slot::name, &TextDef::Slot::name);
        });
        return found == to_.texts.end() ? 0 : found - to_.texts.begin() + 1;
    }
    default: return old;
    }
}

void Renumbering::copy_text(std::span<const Cell> from, std::span<Cell> to) const {
    TACTUS_DEBUG_ASSERT(from.size() == cells_in(ValueKind::text) && to.size() == from.size());
    std::ranges::fill(to, 0);
    to[0] = cell({ValueKind::text}, {ValueKind::text}, from[0], {}).value_or(0);
    for (std::size_t slot = 0; to[0] != 0 && slot < find_text(to_, to[0])->arguments.size(); ++slot) {
        to[1 + slot] = cell(find_text(from_, from[0])->arguments[slot].type,
                            find_text(to_, to[0])->arguments[slot].type, from[1 + slot], {})
                           .value_or(0);
    }
}

std::optional<std::uint32_t> Renumbering::offset(const Variable& from, const Variable& to, std::uint32_t old) const {
    TACTUS_DEBUG_ASSERT(old < from.cells());
    const std::uint32_t size = cells_in(from.type.kind);
    const std::optional<std::uint32_t> element = same_element(from_, from, old / size, to_, to);
    if (!element || size != cells_in(to.type.kind)) {
        return std::nullopt;
    }
    return *element * size + old % size;
}

void Renumbering::copy_element(const Variable& from, std::span<const Cell> from_cells, std::uint32_t element,
                               const Variable& to, std::span<Cell> to_cells, Owners owners) const {
    const std::uint32_t size = cells_in(from.type.kind);
    const std::optional<std::uint32_t> start = offset(from, to, element * size);
    if (!start) {
        return;
    }
    TACTUS_DEBUG_ASSERT(from.cell + from.cells() <= from_cells.size() && to.cell + to.cells() <= to_cells.size());
    TACTUS_DEBUG_ASSERT(*start + size <= to.cells());
    const std::span<const Cell> old = from_cells.subspan(from.cell + element * size, size);
    const std::span<Cell> now = to_cells.subspan(to.cell + *start, size);
    if (from.type.kind == ValueKind::text) {
        return copy_text(old, now);
    }
    for (std::uint32_t part = 0; part < size; ++part) {
        now[part] = cell(from.type, to.type, old[part], owners).value_or(now[part]);
    }
}

void Renumbering::copy(const Variable& from, std::span<const Cell> from_cells, const Variable& to,
                       std::span<Cell> to_cells, Owners owners) const {
    for (std::uint32_t element = 0; element < std::max(from.length, 1U); ++element) {
        copy_element(from, from_cells, element, to, to_cells, owners);
    }
}

void Renumbering::copy_changed(std::span<const Variable> from, std::span<const Cell> from_cells,
                               std::span<const Cell> first_cells, std::span<const Variable> to,
                               std::span<Cell> to_cells, Owners owners) const {
    TACTUS_DEBUG_ASSERT(from_cells.size() == first_cells.size());
    for (const Variable& variable : from) {
        const auto twin = std::ranges::find(to, variable.name, &Variable::name);
        if (twin != to.end() && !variable.name.starts_with('$') &&
            !std::ranges::equal(from_cells.subspan(variable.cell, variable.cells()),
                                first_cells.subspan(variable.cell, variable.cells()))) {
            copy(variable, from_cells, *twin, to_cells, owners);
        }
    }
}

} // namespace tactus::sim
