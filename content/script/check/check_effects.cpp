#include "content/script/check/passes.h"

#include <fmt/format.h>

#include <array>

namespace tactus::content::script {
namespace {

enum class Deed : std::uint8_t { changes_world, changes_variables, changes_state, draws_random, steers, reads_private };
constexpr std::size_t deed_count = 6;

constexpr std::array<std::string_view, deed_count> deed_phrases{"changes the world", "changes a variable",
                                                                "changes the state", "draws a random number",
                                                                "steers a bot",      "reads a private variable"};

struct Occurrence {
    Deed deed = Deed::changes_world;
    Position at;
};

struct Call {
    std::uint32_t routine = 0;
    Position at;
};

/// What one routine does.
struct Summary {
    std::vector<Occurrence> own;
    std::vector<Call> calls;
    std::set<const Variable*> variables;
    std::array<std::optional<Position>, deed_count> reached; ///< One place for each deed, in it or in what it calls.

    void add_change(const Value& target, Position at) {
        if (const Storage storage = root_of(target).storage; storage != Storage::local) {
            own.push_back({storage == Storage::own ? Deed::changes_variables : Deed::changes_world, at});
        }
    }

    void add(const Value& value) {
        for (const Value& operand : value.operands) {
            add(operand);
        }
        if (value.variable != nullptr) {
            variables.insert(value.variable);
            if (value.variable->is_private) {
                own.push_back({Deed::reads_private, value.at});
            }
        } else if (value.kind == Value::Kind::reference && value.is_writable) {
            add_change(value, value.at);
        } else if (value.kind == Value::Kind::call) {
            calls.push_back({value.id, value.at});
        } else if (value.kind == Value::Kind::builtin) {
            const sim::Effect effect = value.builtin->effect;
            if (effect == sim::Effect::changes_own || effect == sim::Effect::changes_world) {
                own.push_back({Deed::changes_world, value.at});
            } else if (effect == sim::Effect::draws_random || effect == sim::Effect::steers) {
                own.push_back({effect == sim::Effect::steers ? Deed::steers : Deed::draws_random, value.at});
            }
        }
    }

    void add(const Steps& steps) {
        for (const Step& step : steps) {
            for (const Value& value : step.values) {
                add(value);
            }
            for (const Steps& block : step.blocks) {
                add(block);
            }
            if (step.kind == Step::Kind::assign) {
                add_change(step.values[0], step.at);
            } else if (step.kind == Step::Kind::command) {
                own.push_back({Deed::steers, step.at});
            } else if (step.kind == Step::Kind::go_to || step.kind == Step::Kind::send) {
                own.push_back({step.kind == Step::Kind::send ? Deed::changes_world : Deed::changes_state, step.at});
            }
        }
    }
};

std::vector<Summary> summarize(const std::deque<Routine>& routines) {
    std::vector<Summary> summaries(routines.size());
    std::vector<std::vector<std::size_t>> callers(routines.size());
    std::deque<std::pair<std::size_t, Occurrence>> pending;
    for (std::size_t i = 0; i < routines.size(); ++i) {
        summaries[i].add(routines[i].body);
        for (const Call& call : summaries[i].calls) {
            callers[call.routine].push_back(i);
        }
        for (const Occurrence& occurrence : summaries[i].own) {
            pending.emplace_back(i, occurrence);
        }
    }
    for (; !pending.empty(); pending.pop_front()) {
        const auto [routine, occurrence] = pending.front();
        std::optional<Position>& reached = summaries[routine].reached[static_cast<std::size_t>(occurrence.deed)];
        if (!reached) {
            reached = occurrence.at;
            for (const std::size_t caller : callers[routine]) {
                pending.emplace_back(caller, occurrence);
            }
        }
    }
    return summaries;
}

/// Why a type of this role may not do it, or nothing.
std::string_view objection(sim::Role role, Deed deed) {
    if (role == sim::Role::bot) {
        return deed == Deed::changes_world ? "a bot can only look and work its controls" : "";
    }
    return deed == Deed::steers ? "only a bot can do that" : "";
}

std::string_view objection(Purpose purpose, Deed deed) {
    switch (deed == Deed::reads_private ? Purpose::general : purpose) {
    case Purpose::veto:
        return "'allow' must change nothing, so that order never decides a fight";
    case Purpose::invariant:
        return "an invariant must change nothing";
    case Purpose::screen:
        return "a screen can only look; send a command to change something";
    case Purpose::exit:
        return deed == Deed::changes_state ? "in 'exit' it is already changing" : "";
    default:
        return "";
    }
}

/// What a `run` block keeps across a wait is state, and is sent to clients unless it is private too.
void hide_locals(Symbols& symbols, const Routine& routine, const Summary& summary) {
    for (const std::uint16_t ancestor : symbols.lineage(routine.type)) {
        for (Variable* hidden : symbols.objects[ancestor].hidden) {
            hidden->is_private =
                hidden->is_private || (routine.resume_points > 0 && summary.variables.contains(hidden));
        }
    }
}

} // namespace

void check_effects(Symbols& symbols) {
    const std::vector<Summary> summaries = summarize(symbols.routines);
    for (std::size_t i = 0; i < summaries.size(); ++i) {
        const Routine& routine = symbols.routines[i];
        const bool is_screens = routine.purpose == Purpose::screen;
        if (routine.type == no_index && !is_screens) {
            continue;
        }
        if (summaries[i].reached[static_cast<std::size_t>(Deed::reads_private)]) {
            hide_locals(symbols, routine, summaries[i]);
        }
        // A callee of the same type answers for its role itself.
        const auto reason = [&](Deed deed, bool asks_role) {
            const std::string_view for_role =
                asks_role && !is_screens ? objection(symbols.game.types[routine.type].role, deed) : "";
            return for_role.empty() ? objection(routine.purpose, deed) : for_role;
        };
        for (const auto [deed, at] : summaries[i].own) {
            if (const std::string_view why = reason(deed, true); !why.empty()) {
                symbols.reporter.error(
                    at, fmt::format("this {}, but {}", deed_phrases[static_cast<std::size_t>(deed)], why));
            }
        }
        for (const Call& call : summaries[i].calls) {
            const Routine& callee = symbols.routines[call.routine];
            for (std::size_t deed = 0; deed < deed_count && callee.purpose != Purpose::screen; ++deed) {
                const std::optional<Position> reached = summaries[call.routine].reached[deed];
                if (const std::string_view why = reason(static_cast<Deed>(deed), callee.type == no_index);
                    reached && !why.empty()) {
                    symbols.reporter.error(call.at,
                                           fmt::format("'{}' {} (at {}), but {}", callee.name, deed_phrases[deed],
                                                       symbols.reporter.cite(*reached), why));
                }
            }
        }
    }
}

} // namespace tactus::content::script
