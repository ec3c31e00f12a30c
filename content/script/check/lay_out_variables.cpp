#include "content/script/check/code/expression_checker.h"
#include "content/script/check/passes.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

/// The variables of one type, of a player, of a level or of the world.
class Layout {
public:
    Layout(Symbols& symbols, std::vector<sim::Variable>& variables, std::vector<Cell>& cells)
        : symbols_(symbols), variables_(variables), cells_(cells) {}

    /// An ancestor's variables are added again for each child, and land on the same cells.
    void add(const std::vector<Slot>& slots, Context context) {
        for (const Slot& slot : slots) {
            Variable& variable = *slot.variable;
            if (place(variable, slot.binding->name.at)) {
                Value value = evaluate(symbols_, context, *slot.binding, variable.type);
                if (value.cells.size() == variable.type.cells()) {
                    std::ranges::copy(value.cells, cells_.begin() + variable.cell);
                } else if (value.is_constant()) {
                    symbols_.reporter.error(slot.binding->name.at,
                                            fmt::format("a child cannot change the length of '{}'", variable.name));
                }
            }
        }
    }

    /// Whether it has its cells.
    bool place(Variable& variable, Position at) {
        if (variable.type.is_error() || placed_.contains(&variable)) {
            return !variable.type.is_error();
        }
        if (cells_.size() + variable.type.cells() > sim::limits::cells_per_owner) {
            symbols_.reporter.error(at, fmt::format("the variables of an object, a player or the world hold up to {} "
                                                    "values, and a vec counts as two",
                                                    sim::limits::cells_per_owner));
            return false;
        }
        placed_.insert(&variable);
        variable.cell = static_cast<std::uint32_t>(cells_.size());
        const Type type = variable.type;
        if (type.shape != nullptr || type.is_packed()) {
            variables_.push_back({variable.name, symbols_.stored(type, at), variable.cell, 0, variable.is_private,
                                  variable.is_saved, no_index, type.cells()});
        } else {
            variables_.push_back({variable.name, type.stored(), variable.cell, type.length, variable.is_private,
                                  variable.is_saved, type.index_enum});
        }
        const Value initial = make_default(variable.type, at);
        cells_.insert(cells_.end(), initial.cells.begin(), initial.cells.end());
        return true;
    }

private:
    Symbols& symbols_;
    std::vector<sim::Variable>& variables_;
    std::vector<Cell>& cells_;
    std::set<const Variable*> placed_;
};

} // namespace

void lay_out_variables(Symbols& symbols) {
    sim::Game& game = symbols.game;
    Layout(symbols, game.world_variables, game.world_cells).add(symbols.world_variables, {});
    Layout(symbols, game.player_variables, game.player_cells).add(symbols.player_variables, {});
    Layout(symbols, game.level_variables, game.level_cells).add(symbols.level_variables, {});
    for (std::uint16_t type = 0; type < symbols.type_count(); ++type) {
        Layout layout(symbols, game.types[type].variables, game.types[type].initial_cells);
        for (const std::uint16_t ancestor : symbols.lineage(type)) {
            const ObjectInfo& object = symbols.objects[ancestor];
            layout.add(object.variables, {ancestor, type});
            for (Variable* hidden : object.hidden) {
                layout.place(*hidden, object.source->name.at);
            }
        }
    }
}

} // namespace tactus::content::script
