#include "cli/test/coverage.h"

#include "content/text/decimal.h"
#include "sim/step.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli {
namespace {

/// Sees even a state that is left in the tick that entered it, at no cost to games that are not being measured: it
/// plays a copy of the game in which each `goto` that has not been seen yet logs its own number first.
class Tracer {
public:
    Tracer(const sim::Game& game, Coverage::Marks& marks) : game_(game), marks_(marks) {
        for (std::size_t type = 0; type < game.types.size(); ++type) {
            for (std::size_t state = 0;
                 game.types[type].role != sim::Role::bot && state < game.types[type].states.size(); ++state) {
                marks.states.emplace(state_name(type, state), false);
            }
            seen_states_.emplace_back(game.types[type].states.size());
        }
        const std::vector<sim::Function>& functions = game.program.functions;
        for (std::size_t index = 0; index < functions.size(); ++index) {
            const sim::Function& function = functions[index];
            for (std::size_t at = 0; at < function.code.size(); ++at) {
                if (function.code[at].op == sim::Op::go_to && game.types[function.type].role != sim::Role::bot) {
                    probes_.push_back({index, at});
                    marks.transitions.emplace(transition_of(probes_.back()), false);
                }
            }
        }
    }

    Result<void> play(std::uint16_t level, const MatchInputs& match) {
        Result<void> traced = instrument();
        sim::World world;
        sim::Snapshot before;
        for (std::size_t step = 0; traced && step <= match.steps.size(); ++step) {
            sim::save(world, before);
            // A report holds only so many logs, so a step that shows something new is taken again without those probes.
            do {
                if (step == 0) {
                    world = sim::start_world(traced_, level, match.seed);
                } else {
                    sim::restore(world, before);
                    sim::step(world, traced_, match.steps[step - 1]);
                }
                traced = has_probes(world.report) ? take_logs(world.report) : traced;
            } while (traced && has_probes(world.report));
            for (const sim::Object& object : world.objects) {
                if (object.exists()) {
                    mark_state(object.type, game_.types[object.type].first_state);
                    mark_state(object.type, object.state);
                }
            }
        }
        return traced;
    }

private:
    struct Probe {
        std::size_t function = 0;
        std::size_t instruction = 0;
        bool was_hit = false;
    };

    /// The engine's own log, of what a tick dropped, has no file.
    static bool is_probe(const sim::Note& log) { return !log.file.empty(); }
    static bool has_probes(const sim::Report& report) { return std::ranges::any_of(report.logs, is_probe); }

    std::string state_name(std::size_t type, std::size_t state) const {
        const std::string& name = game_.types[type].states[state].name;
        const auto has_it = [&](std::uint16_t ancestor) {
            return ancestor != sim::no_index &&
                   std::ranges::count(game_.types[ancestor].states, name, &sim::StateDef::name) != 0;
        };
        while (has_it(game_.types[type].parent)) {
            type = game_.types[type].parent;
        }
        return game_.types[type].name + '.' + name;
    }

    std::uint16_t target_of(const Probe& probe) const {
        return static_cast<std::uint16_t>(game_.program.functions[probe.function].code[probe.instruction].k);
    }

    Coverage::Transition transition_of(const Probe& probe) const {
        const sim::Function& function = game_.program.functions[probe.function];
        const sim::SourceLine& line = function.lines[probe.instruction];
        return {game_.program.files[line.file], line.line, game_.types[function.type].states[target_of(probe)].name};
    }

    void mark_state(std::uint16_t type, std::uint16_t state) {
        for (; state != sim::no_index && !seen_states_[type][state]; state = game_.types[type].states[state].parent) {
            seen_states_[type][state] = true;
            marks_.states[state_name(type, state)] = true;
        }
    }

    Result<void> take_logs(const sim::Report& report) {
        for (const sim::Note& log : report.logs) {
            if (!is_probe(log)) {
                continue;
            }
            Probe& probe = probes_[static_cast<std::size_t>(content::parse_integer(log.message).value())];
            probe.was_hit = true;
            marks_.transitions[transition_of(probe)] = true;
            mark_state(game_.program.functions[probe.function].type, target_of(probe));
        }
        return instrument();
    }

    /// Jumping forward costs no budget, so the copy plays as the game does.
    Result<void> instrument() {
        traced_ = game_;
        sim::Program& program = traced_.program;
        for (sim::Function& function : program.functions) {
            for (std::size_t at = 0; at < function.code.size(); ++at) {
                if (function.code[at].op == sim::Op::log) {
                    function.code[at] = {.op = sim::Op::jump, .k = static_cast<std::int32_t>(at + 1)};
                }
            }
        }
        for (std::size_t number = 0; number < probes_.size(); ++number) {
            if (const Probe& probe = probes_[number]; !probe.was_hit) {
                sim::Function& function = program.functions[probe.function];
                const sim::Instruction go_to = function.code[probe.instruction];
                const sim::SourceLine line = function.lines[probe.instruction];
                function.code[probe.instruction] = {.op = sim::Op::jump,
                                                    .k = static_cast<std::int32_t>(function.code.size())};
                function.code.push_back({.op = sim::Op::log, .k = static_cast<std::int32_t>(program.formats.size())});
                function.code.push_back(go_to);
                function.lines.insert(function.lines.end(), 2, line);
                program.formats.push_back({.pieces = {std::to_string(number)}});
            }
        }
        return sim::prepare(traced_);
    }

    const sim::Game& game_;
    Coverage::Marks& marks_;
    sim::Game traced_;
    std::vector<Probe> probes_;
    std::vector<std::vector<bool>> seen_states_; ///< By type.
};

template <typename Thing>
void merge(std::map<Thing, bool>& all, const std::map<Thing, bool>& more) {
    for (const auto& [thing, was_entered] : more) {
        all[thing] = all[thing] || was_entered;
    }
}

} // namespace

Result<void> Coverage::add(const std::filesystem::path& game_path, const sim::Game& game, std::uint16_t level,
                           const MatchInputs& match) {
    Marks marks;
    if (const Result<void> played = Tracer(game, marks).play(level, match); !played) {
        return Error{"cannot measure coverage: " + played.error().message};
    }
    std::error_code ignored;
    const std::scoped_lock lock(mutex_);
    Marks& all = games_[std::filesystem::proximate(game_path / "game.toml", ignored).parent_path()];
    merge(all.states, marks.states);
    merge(all.transitions, marks.transitions);
    return {};
}

void Coverage::report(Outcome& outcome) const {
    Json games = Json::array();
    for (const auto& [path, marks] : games_) {
        std::string missed;
        Json states = Json::array();
        std::size_t states_entered = 0;
        for (const auto& [name, was_entered] : marks.states) {
            states_entered += was_entered ? 1 : 0;
            if (!was_entered) {
                missed += fmt::format("  never entered: {}\n", content::printable(name));
                states.push(name);
            }
        }
        Json transitions = Json::array();
        std::size_t transitions_taken = 0;
        for (const auto& [transition, was_taken] : marks.transitions) {
            transitions_taken += was_taken ? 1 : 0;
            if (!was_taken) {
                const auto& [file, line, target] = transition;
                missed += content::printable(fmt::format("  never taken: {}:{}: goto {}", file, line, target)) + '\n';
                transitions.push(Json::object().add("file", file).add("line", line).add("target", target));
            }
        }
        const std::string game = path.empty() ? "." : path.string();
        outcome.text += fmt::format("coverage of {}: {} of {}, {} of {}\n{}", content::printable(game), states_entered,
                                    counted(marks.states.size(), "state"), transitions_taken,
                                    counted(marks.transitions.size(), "transition"), missed);
        games.push(Json::object()
                       .add("game", game)
                       .add("states", marks.states.size())
                       .add("transitions", marks.transitions.size())
                       .add("missed_states", states)
                       .add("missed_transitions", transitions));
    }
    outcome.json.add("coverage", games);
}

} // namespace tactus::cli
