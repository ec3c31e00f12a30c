#include "content/script/check/code/statements.h"
#include "content/script/check/options.h"
#include "content/script/check/passes.h"
#include "content/text/unicode.h"

#include <algorithm>

namespace tactus::content::script {
namespace {

/// Alike for `WallSlide`, "wall_slide" and "Wall slide".
std::string simplified(std::string_view name) {
    std::string folded = fold_case(name);
    std::erase_if(folded, [](char c) { return c == '_' || c == ' ' || c == '-'; });
    return folded;
}

Step call(std::uint32_t routine, Position at) {
    return {Step::Kind::evaluate, at, list_of(Value{.kind = Value::Kind::call, .type = {}, .at = at, .id = routine})};
}

class TypeChecker {
public:
    TypeChecker(Symbols& symbols, std::uint16_t type) : symbols_(symbols), type_(type) {}

    void check() {
        const ObjectInfo& object = symbols_.objects[type_];
        sim::ObjectType& type = symbols_.game.types[type_];
        type.attacks = attacks_of(symbols_, object, type_);
        // An inherited fn is compiled only if it is called, as it may name an action that this type's sheet lacks.
        for (const syntax::Function& code : object.source->functions) {
            routine(find(object.members, code.name.text)->function);
        }
        for (const StateInfo& each : object.states) {
            type.states.push_back(state(each));
        }
        type.handlers = handlers(object);
        type.difficulty = object.source->difficulty.text;
    }

private:
    std::uint32_t routine(const Definition* definition) {
        if (definition == nullptr) {
            return sim::no_function;
        }
        const std::uint32_t index = symbols_.instantiate(*definition, type_);
        check_routines(symbols_);
        plays_ = plays_ || symbols_.routines[index].plays;
        return index;
    }

    std::vector<sim::Handler> handlers(const ReactionsInfo& reactions) {
        std::vector<sim::Handler> list;
        list.reserve(reactions.handlers.size());
        for (const HandlerInfo& handler : reactions.handlers) {
            list.push_back({handler.event, handler.filter, routine(handler.definition)});
        }
        return list;
    }

    sim::StateDef state(const StateInfo& info) {
        const auto block = [&](std::string_view keyword) {
            const auto found = info.blocks.find(keyword);
            return found == info.blocks.end() ? nullptr : found->second;
        };
        plays_ = false;
        sim::StateDef state{.name = info.name,
                            .parent = info.parent,
                            .enter = routine(block("enter")),
                            .tick = routine(block("tick")),
                            .exit = routine(block("exit")),
                            .handlers = handlers(info),
                            .attacks = attacks_of(symbols_, info, type_)};
        if (info.source != nullptr && info.source->pauses) {
            read_pause(*info.source, state);
        }
        if (const Definition* run = block("run")) {
            attach_run(state, *run);
        }
        if (const sim::Animation* sheet = symbols_.sheet_of(type_); sheet != nullptr && !plays_) {
            const auto action = std::ranges::find(sheet->actions, simplified(info.name),
                                                  [](const sim::Action& each) { return simplified(each.name); });
            state.action =
                action == sheet->actions.end() ? no_index : static_cast<std::uint16_t>(action - sheet->actions.begin());
        }
        return state;
    }

    void read_pause(const syntax::State& source, sim::StateDef& state) {
        if (type_ != symbols_.game.match_type) {
            symbols_.reporter.error(source.pauses.at, "only a state of the match can pause the world");
        }
        state.pauses = true;
        for (const syntax::Word& name : source.unpaused) {
            if (const std::optional<std::uint16_t> type = symbols_.require_type(name)) {
                state.unpaused_types.push_back(*type);
            }
        }
    }

    /// Starts a `run` block after `enter`, and resumes it after `tick`.
    void attach_run(sim::StateDef& state, const Definition& run) {
        const Position at = run.code->name.at;
        const std::uint32_t index = routine(&run);
        if (symbols_.routines[index].resume_points == 0) {
            state.enter = followed_by(state.enter, list_of(call(index, at)), index);
            return;
        }
        const Value position = make_variable(wait_position(symbols_, run, type_), at);
        const Value nowhere = make_default(int_type, at);
        const Value is_waiting = make_operation(sim::Op::not_equal, bool_type, position, nowhere);
        state.enter = followed_by(state.enter, list_of(make_assignment(position, nowhere), call(index, at)), index);
        state.tick = followed_by(state.tick, list_of(make_if(is_waiting, list_of(call(index, at)))), index);
    }

    /// A new routine, named after `run`, that calls `first` if there is one and then takes the steps.
    std::uint32_t followed_by(std::uint32_t first, Steps steps, std::uint32_t run) {
        const Routine& model = symbols_.routines[run];
        if (first != sim::no_function) {
            steps.insert(steps.begin(), call(first, symbols_.routines[first].at));
        }
        symbols_.routines.push_back(
            {.name = "$" + model.name, .at = model.at, .type = type_, .body = std::move(steps)});
        return static_cast<std::uint32_t>(symbols_.routines.size() - 1);
    }

    Symbols& symbols_;
    std::uint16_t type_;
    bool plays_ = false; ///< Something in the state being checked has a `play`.
};

} // namespace

void check_types(Symbols& symbols) {
    for (std::uint16_t type = 0; type < symbols.type_count(); ++type) {
        symbols.game.types[type].body = body_of(symbols, type);
    }
    for (const Definition& definition : symbols.definitions) {
        if (definition.owner == no_index && definition.code->name.at.file != symbols.standard_file) {
            symbols.instantiate(definition, no_index);
        }
    }
    check_routines(symbols);
    for (std::uint16_t type = 0; type < symbols.type_count(); ++type) {
        TypeChecker(symbols, type).check();
    }
}

} // namespace tactus::content::script
