#include "sim/game/value_place.h"

#include "base/assert.h"

#include <algorithm>

namespace tactus::sim {

ValuePlace::ValuePlace(const Game& game, Part part) : game_(&game), part_(part) {
    if (is_composite(part.type.kind)) {
        const Composite& whole = game.composites[part.type.detail];
        room_ = whole.kind == ValueKind::structure ? static_cast<std::uint32_t>(whole.fields.size()) : whole.length;
        index_enum_ = whole.kind == ValueKind::array ? whole.index_enum : no_index;
    }
}

ValuePlace::ValuePlace(const Game& game, const Variable& variable)
    : ValuePlace(game, Part{variable.type, variable.cell}) {
    if (variable.length != 0) {
        is_plain_array_ = true;
        room_ = variable.length;
        index_enum_ = variable.index_enum;
    }
}

std::uint32_t ValuePlace::cells() const {
    return cells_in(*game_, part_.type) * (is_plain_array_ ? room_ : 1);
}

std::uint32_t ValuePlace::count(std::span<const Cell> cells) const {
    if (kind() == ValueKind::list) {
        return static_cast<std::uint32_t>(std::clamp<Cell>(cells[part_.cell], 0, room_));
    }
    return has_parts() ? room_ : 0;
}

ValuePlace ValuePlace::part(std::uint32_t index) const {
    TACTUS_DEBUG_ASSERT(has_parts() && index < room_);
    Part inner = is_plain_array_ ? Part{part_.type, index * cells_in(part_.type.kind)}
                                 : part_at(*game_, game_->composites[part_.type.detail], index);
    inner.cell += part_.cell;
    return {*game_, inner};
}

std::string_view ValuePlace::key(std::uint32_t index) const {
    if (kind() == ValueKind::structure) {
        return game_->composites[part_.type.detail].fields[index].name;
    }
    return indices() == nullptr ? std::string_view() : indices()->members[index];
}

std::optional<std::uint32_t> ValuePlace::find(std::string_view key) const {
    const bool has_keys = kind() == ValueKind::structure || indices() != nullptr;
    for (std::uint32_t index = 0; has_keys && index < room_; ++index) {
        if (this->key(index) == key) {
            return index;
        }
    }
    return std::nullopt;
}

std::string ValuePlace::part_name(std::uint32_t index) const {
    const std::string name(key(index));
    if (kind() == ValueKind::structure) {
        return "." + name;
    }
    return "[" + (indices() == nullptr ? std::to_string(index) : name) + "]";
}

ValuePlace ValuePlace::leaf_at(std::uint32_t cell) const {
    if (!has_parts()) {
        return *this;
    }
    const ValuePlace first = part(0);
    if (cell < first.cell()) {
        return {*game_, Part{{ValueKind::integer}, cell}}; // A list's length.
    }
    const std::uint32_t offset = cell - first.cell();
    if (has_elements()) {
        return part(first.is_bit() ? offset * bits_in_cell : offset / first.cells()).leaf_at(cell);
    }
    std::uint32_t field = room_ - 1;
    while (part(field).cell() > cell) {
        --field;
    }
    return part(field).leaf_at(cell);
}

void ValuePlace::set(std::span<Cell> cells, Cell value) const {
    Cell& own = cells[part_.cell];
    if (is_bit()) {
        const Cell mask = Cell{1} << part_.bit;
        own = value != 0 ? own | mask : own & ~mask;
    } else {
        own = value;
    }
}

void ValuePlace::resize(std::span<Cell> cells, std::uint32_t length) const {
    TACTUS_DEBUG_ASSERT(kind() == ValueKind::list && length <= room_);
    const std::uint32_t before = count(cells);
    for (std::uint32_t index = before; index < length; ++index) {
        set_default(*game_, part(index).type(), part(index).to_change_in(cells));
    }
    for (std::uint32_t index = length; index < before; ++index) {
        std::ranges::fill(part(index).to_change_in(cells), 0);
    }
    cells[part_.cell] = length;
}

const Variable& variable_at(std::span<const Variable> variables, std::uint32_t cell) {
    TACTUS_DEBUG_ASSERT(!variables.empty() && cell < variables.back().cell + variables.back().cells());
    return *(std::ranges::upper_bound(variables, cell, {}, &Variable::cell) - 1);
}

} // namespace tactus::sim
