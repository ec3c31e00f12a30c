#include "cli/check/prediction_stops.h"

#include "content/text/source_text.h"
#include "sim/script/secrets.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace tactus::cli {
namespace {

class StopFinder {
public:
    StopFinder(const sim::Game& game, std::filesystem::path folder)
        : game_(game), functions_(game.program.functions), folder_(std::move(folder)), callers_(functions_.size()),
          is_entry_(functions_.size()) {
        for (std::size_t index = 0; index < functions_.size(); ++index) {
            for (const sim::Instruction instruction : functions_[index].code) {
                if (instruction.op == sim::Op::call) {
                    callers_[static_cast<std::size_t>(instruction.k)].push_back(index);
                }
            }
        }
        for (const sim::ObjectType& type : game.types) {
            if (type.role != sim::Role::bot) {
                note_entries(type);
            }
        }
    }

    std::vector<PredictionStop> find() {
        std::map<std::tuple<std::string, std::uint32_t, std::string>, std::set<std::string>> found;
        for (std::size_t index = 0; index < functions_.size(); ++index) {
            const sim::Function& function = functions_[index];
            for (std::size_t at = 0; at < function.code.size(); ++at) {
                const sim::SourceLine line = function.lines[at];
                if (const std::string reason = reason_for(function, at); !reason.empty()) {
                    found[{game_.program.files[line.file], line.line, reason}].merge(entries_that_reach(index));
                }
            }
        }
        std::vector<PredictionStop> stops;
        for (const auto& [place, handlers] : found) {
            if (const auto& [file, line, reason] = place; !handlers.empty()) {
                stops.push_back({file, line, reason, {handlers.begin(), handlers.end()}});
            }
        }
        return stops;
    }

private:
    void note_entry(std::uint32_t function) {
        if (function != sim::no_function) {
            is_entry_[function] = true;
        }
    }

    void note_handlers(std::span<const sim::Handler> handlers) {
        for (const sim::Handler& handler : handlers) {
            if (handler.event != sim::Event::invariant && handler.event != sim::Event::generate) {
                note_entry(handler.function);
            }
        }
    }

    void note_entries(const sim::ObjectType& type) {
        note_handlers(type.handlers);
        for (const sim::StateDef& state : type.states) {
            note_handlers(state.handlers);
            for (const std::uint32_t function : {state.enter, state.tick, state.exit}) {
                note_entry(function);
            }
        }
    }

    std::set<std::string> entries_that_reach(std::size_t function) const {
        std::set<std::string> names;
        std::set<std::size_t> seen;
        for (std::vector<std::size_t> waiting{function}; !waiting.empty();) {
            const std::size_t index = waiting.back();
            waiting.pop_back();
            if (seen.insert(index).second) {
                waiting.insert(waiting.end(), callers_[index].begin(), callers_[index].end());
                if (is_entry_[index]) {
                    names.insert(functions_[index].name);
                }
            }
        }
        return names;
    }

    /// Whether the line, or the two after it, name that member. True if the source is not at hand.
    bool mentions(sim::SourceLine line, const std::string& member) {
        const auto [source, is_new] = sources_.try_emplace(line.file);
        if (is_new) {
            content::Diagnostics ignored;
            source->second = content::read_text(folder_ / game_.program.files[line.file], ignored);
        }
        const std::optional<content::SourceText>& text = source->second;
        return !text || std::ranges::any_of(std::array{0, 1, 2}, [&](int below) {
            return text->line(static_cast<int>(line.line) + below).find("." + member) != std::string_view::npos;
        });
    }

    /// Bytecode does not say what type of object a handle names, so the source tells the candidates apart.
    const sim::Variable* secret_of_another(sim::Cell cell, sim::SourceLine line) {
        for (const sim::ObjectType& type : game_.types) {
            const sim::Variable* variable = sim::private_variable_at(type.variables, cell);
            if (variable != nullptr && mentions(line, variable->name)) {
                return variable;
            }
        }
        return nullptr;
    }

    /// The last constant that was put in the register after the first of the instruction at `at`, or -1.
    static sim::Cell second_argument(const sim::Function& function, std::size_t at) {
        const int wanted = function.code[at].a + 1;
        while (at-- > 0) {
            if (function.code[at].op == sim::Op::constant && function.code[at].a == wanted) {
                return function.code[at].k;
            }
        }
        return -1;
    }

    std::string reason_for(const sim::Function& function, std::size_t at) {
        const sim::Instruction instruction = function.code[at];
        const auto reads = [instruction](sim::Op op, sim::Space space) {
            return instruction.op == op ||
                   (instruction.op == sim::Op::address && static_cast<sim::Space>(instruction.c) == space);
        };
        const auto reading = [](const char* whose, const sim::Variable* variable) {
            // The compiler's own are private only because the block reads something else that is.
            return variable == nullptr || variable->name.starts_with('$')
                       ? std::string()
                       : std::string("reads ") + whose + " private '" + variable->name + "'";
        };
        if (instruction.op == sim::Op::builtin) {
            const sim::Builtin& builtin = *sim::find_builtin(instruction.k);
            if (builtin.effect == sim::Effect::draws_random) {
                return "draws a random number";
            }
            return sim::needs_whole_level(game_, builtin, builtin.is_sequence ? second_argument(function, at) : 0)
                       ? "'" + std::string(builtin.name) + "' needs objects that are out of view"
                       : "";
        }
        if (reads(sim::Op::load_world, sim::Space::world)) {
            return reading("the world's", sim::private_variable_at(game_.world_variables, instruction.k));
        }
        if (reads(sim::Op::load_player, sim::Space::player)) {
            return reading("a player's", sim::private_variable_at(game_.player_variables, instruction.k));
        }
        if (reads(sim::Op::load_object, sim::Space::object)) {
            return reading("another object's", secret_of_another(instruction.k, function.lines[at]));
        }
        return reading("its own", sim::own_secret_read_by(game_, function, instruction));
    }

    const sim::Game& game_;
    const std::vector<sim::Function>& functions_;
    std::filesystem::path folder_;
    std::vector<std::vector<std::size_t>> callers_;
    std::vector<bool> is_entry_;
    std::map<std::uint32_t, std::optional<content::SourceText>> sources_;
};

} // namespace

std::vector<PredictionStop> find_prediction_stops(const sim::Game& game, const std::filesystem::path& folder) {
    return StopFinder(game, folder).find();
}

} // namespace tactus::cli
