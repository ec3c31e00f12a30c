#include "sim/game/arrays.h"
#include "sim/reload.h"
#include "sim/reload/renumbering.h"
#include "sim/save.h"

namespace tactus::sim {
namespace {

/// For variables that are not composite, whose cells each mean something alone.
std::optional<SavedCell> renumber_cell(const ValuePlace& old, const ValuePlace& twin, SavedCell cell) {
    const ValuePlace from = old.leaf_at(cell.cell);
    const std::uint32_t element = (from.cell() - old.cell()) / from.cells();
    std::optional<std::uint32_t> index = element == 0 ? std::optional(element) : std::nullopt;
    if (old.has_elements() && twin.has_elements()) {
        index = same_part(old, element, twin);
    }
    if (!index) {
        return std::nullopt;
    }
    const ValuePlace to = twin.has_elements() ? twin.part(*index) : twin;
    const std::optional<Cell> value = Renumbering(old.game(), twin.game()).cell(from.type(), to.type(), cell.value, {});
    if (!value) {
        return std::nullopt;
    }
    return SavedCell{cell.owner, cell.key, to.cell() + (cell.cell - from.cell()), *value};
}

void renumber_whole(const ValuePlace& old, const ValuePlace& twin, std::span<const SavedCell> cells,
                    std::vector<SavedCell>& result) {
    std::vector<Cell> before = first_cells_of_owner(old.game(), cells[0]);
    for (const SavedCell& cell : cells) {
        before[cell.cell] = cell.value;
    }
    std::vector<Cell> after = first_cells_of_owner(twin.game(), cells[0]);
    Renumbering(old.game(), twin.game()).copy(old, before, twin, after, {});
    for (std::uint32_t cell = twin.cell(); cell < twin.cell() + twin.cells(); ++cell) {
        result.push_back({cells[0].owner, cells[0].key, cell, after[cell]});
    }
}

} // namespace

std::vector<SavedCell> renumber_saved(const Game& from, const Game& to, std::span<const SavedCell> cells) {
    std::vector<SavedCell> result;
    while (!cells.empty()) {
        const std::span<const SavedCell> own = cells_of_first_variable(from, cells);
        cells = cells.subspan(own.size());
        const Variable* old = saved_variable(from, own[0]);
        const std::span<const Variable> variables = variables_of_owner(to, own[0]);
        const auto twin = old == nullptr ? variables.end() : std::ranges::find(variables, old->name, &Variable::name);
        if (old == nullptr || twin == variables.end() || !twin->is_saved) {
            continue;
        }
        if (is_composite(old->type.kind) || is_composite(twin->type.kind)) {
            renumber_whole({from, *old}, {to, *twin}, own, result);
            continue;
        }
        for (const SavedCell& cell : own) {
            if (const std::optional<SavedCell> now = renumber_cell({from, *old}, {to, *twin}, cell)) {
                result.push_back(*now);
            }
        }
    }
    return result;
}

} // namespace tactus::sim
