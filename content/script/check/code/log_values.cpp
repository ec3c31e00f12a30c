#include "content/script/check/code/log_values.h"

namespace tactus::content::script {

Value loggable(Symbols& symbols, Routine& routine, Value value) {
    const bool is_state = value.type.kind == ValueKind::state;
    if ((!is_state && value.type.kind != ValueKind::action) || value.type.detail == no_index) {
        return value;
    }
    if (value.storage != Storage::field || !value.has_subject) {
        value.type = {ValueKind::integer, no_index, value.type.length}; // Whose it was is no longer known.
        return value;
    }
    sim::Game& game = symbols.game;
    const Cell none = sim::intern(game, "none");
    std::vector<Cell> names{none};
    std::vector<Cell> starts(std::max<std::size_t>(game.types.size(), 1));
    for (std::uint16_t type = 0; type < symbols.type_count(); ++type) {

        starts[type] = std::ssize(names);
        if (is_state) {
            for (const StateInfo& state : symbols.objects[type].states) {
                names.push_back(sim::intern(game, state.name));
            }
        } else if (const sim::Animation* sheet = symbols.sheet_of(type)) {
            for (const sim::Action& action : sheet->actions) {
                names.push_back(sim::intern(game, action.name));
            }
        }
    }
    const Position at = value.at;
    Temporaries temporaries(routine);
    value.operands[0] = temporaries.hold(std::move(value.operands[0]));
    Value start = make_lookup(int_type, std::move(starts),
                              with_subject(make_field(sim::Field::type, int_type, at), value.operands[0]));
    const Value index = temporaries.hold(std::move(value));
    return temporaries.around(make_choice(
        make_operation(sim::Op::equal, bool_type, index, make_default(index.type, at)),
        make_constant(name_type, none, at),
        make_lookup(name_type, std::move(names), make_operation(sim::Op::add, int_type, std::move(start), index))));
}

} // namespace tactus::content::script
