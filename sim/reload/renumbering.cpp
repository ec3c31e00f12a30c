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

bool Renumbering::copy_leaf(const ValuePlace& from, std::span<const Cell> from_cells, const ValuePlace& to,
                            std::span<Cell> to_cells, Owners owners) const {
    const std::optional<ValueKind> kind = from.kind() == to.kind() ? std::optional(to.kind()) : std::nullopt;
    if (kind == ValueKind::string) {
        write_string(read_string(from.in(from_cells)), to.room(), to.to_change_in(to_cells));
    } else if (kind == ValueKind::text) {
        copy_text(from.in(from_cells), to.to_change_in(to_cells));
    } else if (kind == ValueKind::vector) {
        std::ranges::copy(from.in(from_cells), to.to_change_in(to_cells).begin());
    } else if (const std::optional<Cell> value = cell(from.type(), to.type(), from.get(from_cells), owners)) {
        to.set(to_cells, *value);
    } else {
        return !kind || !can_be_saved(*kind);
    }
    return true;
}

void Renumbering::copy_to_list(const ValuePlace& from, std::span<const Cell> from_cells, const ValuePlace& to,
                               std::span<Cell> to_cells, Owners owners) const {
    to.resize(to_cells, 0);
    const std::uint32_t count = from.has_elements() ? from.count(from_cells) : 1;
    for (std::uint32_t index = 0, kept = 0; index < count && kept < to.room(); ++index) {
        to.resize(to_cells, kept + 1);
        kept +=
            copy(from.has_elements() ? from.part(index) : from, from_cells, to.part(kept), to_cells, owners) ? 1U : 0U;
        to.resize(to_cells, kept);
    }
}

bool Renumbering::copy(const ValuePlace& from, std::span<const Cell> from_cells, const ValuePlace& to,
                       std::span<Cell> to_cells, Owners owners) const {
    if (to.kind() == ValueKind::list) {
        copy_to_list(from, from_cells, to, to_cells, owners);
        return true;
    }
    // A single value counts as element 0.
    if (from.has_elements() && !to.has_elements()) {
        return from.count(from_cells) == 0 || copy(from.part(0), from_cells, to, to_cells, owners);
    }
    if (to.has_elements() && !from.has_elements()) {
        return copy(from, from_cells, to.part(0), to_cells, owners);
    }
    if (!from.has_parts() && !to.has_parts()) {
        return copy_leaf(from, from_cells, to, to_cells, owners);
    }
    bool is_whole = true;
    for (std::uint32_t index = 0, count = from.count(from_cells); index < count; ++index) {
        if (const std::optional<std::uint32_t> twin = same_part(from, index, to)) {
            is_whole &= copy(from.part(index), from_cells, to.part(*twin), to_cells, owners);
        }
    }
    return is_whole;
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
            copy({from_, variable}, from_cells, {to_, *twin}, to_cells, owners);
        }
    }
}

} // namespace tactus::sim
