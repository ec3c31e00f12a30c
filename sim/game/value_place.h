#pragma once

#include "sim/game/composite.h"

#include <optional>

namespace tactus::sim {

/// A variable or a part of one: its type, and where it is among its owner's cells. Both forms of array are alike here.
/// The game must outlive it.
class ValuePlace {
public:
    ValuePlace(const Game& game, const Variable& variable);
    ValuePlace(const Game& game, Part part);

    const Game& game() const { return *game_; }
    /// ValueKind::array for any array.
    ValueKind kind() const { return is_plain_array_ ? ValueKind::array : part_.type.kind; }
    /// Not of an array.
    ValueType type() const { return part_.type; }
    std::uint32_t cell() const { return part_.cell; }
    std::uint32_t cells() const;

    bool has_elements() const { return kind() == ValueKind::array || kind() == ValueKind::list; }
    bool has_parts() const { return has_elements() || kind() == ValueKind::structure; }
    /// Whether it is a bool that shares its cell.
    bool is_bit() const { return part_.bit >= 0; }

    /// Its fields, or the most elements or characters that it can have.
    std::uint32_t room() const { return room_; }
    /// The parts that it has now.
    std::uint32_t count(std::span<const Cell> cells) const;
    ValuePlace part(std::uint32_t index) const;

    /// The enum that indexes an array, or null.
    const EnumDef* indices() const { return index_enum_ == no_index ? nullptr : &game_->enums[index_enum_]; }
    /// The name of a field, or of the member that indexes an element. Empty for an element that goes by its position.
    std::string_view key(std::uint32_t index) const;
    std::optional<std::uint32_t> find(std::string_view key) const;
    /// ".count", "[2]" or "[potion]".
    std::string part_name(std::uint32_t index) const;

    /// The value without parts that one of its cells belongs to; of packed bools, the first in that cell.
    ValuePlace leaf_at(std::uint32_t cell) const;

    // `cells` are all of its owner's.
    std::span<const Cell> in(std::span<const Cell> cells) const { return cells.subspan(part_.cell, this->cells()); }
    std::span<Cell> to_change_in(std::span<Cell> cells) const { return cells.subspan(part_.cell, this->cells()); }
    /// Its first cell, or its bit.
    Cell get(std::span<const Cell> cells) const {
        return is_bit() ? cells[part_.cell] >> part_.bit & 1 : cells[part_.cell];
    }
    void set(std::span<Cell> cells, Cell value) const;
    /// Drops a list's last elements, or adds some that have their defaults.
    void resize(std::span<Cell> cells, std::uint32_t length) const;

private:
    const Game* game_;
    Part part_; ///< With the elements' type, for an array that is a Variable::length.
    bool is_plain_array_ = false;
    std::uint32_t room_ = 0;
    std::uint16_t index_enum_ = no_index;
};

/// The variable that a cell is part of.
const Variable& variable_at(std::span<const Variable> variables, std::uint32_t cell);

} // namespace tactus::sim
