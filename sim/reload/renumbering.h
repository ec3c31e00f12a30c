#pragma once

#include "sim/game/value_place.h"

#include <optional>

namespace tactus::sim {

/// Finds, by names, what a number in one version of a game has become in another. Both games must outlive it.
class Renumbering {
public:
    /// The types whose states and actions a value refers to.
    struct Owners {
        std::uint16_t from = no_index;
        std::uint16_t to = no_index;
    };

    Renumbering(const Game& from, const Game& to) : from_(from), to_(to) {}

    /// Of a level, a type or a tile kind.
    std::optional<std::uint16_t> index(ValueKind kind, std::uint16_t old) const;

    /// One cell, or half of a vector. Nothing if the types do not match, or what it names is gone.
    std::optional<Cell> cell(ValueType from, ValueType to, Cell old, Owners owners) const;

    /// Copies as much of a value as fits and still means something. False if it names something that is gone; a list
    /// leaves out each element that does.
    bool copy(const ValuePlace& from, std::span<const Cell> from_cells, const ValuePlace& to, std::span<Cell> to_cells,
              Owners owners) const;

    /// Copies each variable that is no longer as in `first_cells` to its namesake. The compiler's own are left out.
    void copy_changed(std::span<const Variable> from, std::span<const Cell> from_cells,
                      std::span<const Cell> first_cells, std::span<const Variable> to, std::span<Cell> to_cells,
                      Owners owners) const;

private:
    std::optional<Cell> owned_cell(ValueKind kind, Cell old, Owners owners) const;
    bool copy_leaf(const ValuePlace& from, std::span<const Cell> from_cells, const ValuePlace& to,
                   std::span<Cell> to_cells, Owners owners) const;
    void copy_to_list(const ValuePlace& from, std::span<const Cell> from_cells, const ValuePlace& to,
                      std::span<Cell> to_cells, Owners owners) const;
    void copy_text(std::span<const Cell> from, std::span<Cell> to) const;

    const Game& from_;
    const Game& to_;
};

} // namespace tactus::sim
