#include "content/script/check/passes.h"
#include "content/script/syntax/lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

using Conditions = std::vector<std::string>;

/// A `goto` that a routine can reach.
struct Exit {
    std::uint16_t state = 0;
    Position at;
    Conditions conditions;
};

class TransitionLister {
public:
    explicit TransitionLister(const Symbols& symbols) : symbols_(symbols) {}

    std::vector<Transition> list() {
        for (std::uint16_t type = 0; type < symbols_.type_count(); ++type) {
            const ObjectInfo& object = symbols_.objects[type];
            for (std::size_t index = 0; index < object.states.size(); ++index) {
                const auto state = static_cast<std::uint16_t>(index);
                for (const auto& [keyword, block] : object.states[index].blocks) {
                    add(*block, {type, state, 0, keyword});
                }
                add_handlers(object.states[index], type, state);
            }
            add_handlers(object, type, no_index);
        }
        return std::move(transitions_);
    }

private:
    void add_handlers(const ReactionsInfo& reactions, std::uint16_t type, std::uint16_t state) {
        for (const HandlerInfo& handler : reactions.handlers) {
            add(*handler.definition,
                {type, state, 0, "on " + handler.definition->code->name.text + filter_of(handler)});
        }
    }

    std::string filter_of(const HandlerInfo& handler) const {
        const sim::Game& game = symbols_.game;
        if (handler.filter == sim::Handler::any || handler.event == sim::Event::message) {
            return "";
        }
        if (handler.event == sim::Event::animation) {
            return fmt::format(" \"{}\"", game.names[handler.filter]);
        }
        return " " + (handler.event == sim::Event::tile ? game.tile_kinds[handler.filter].name
                                                        : game.types[handler.filter].name);
    }

    void add(const Definition& definition, Transition transition) {
        std::vector<Exit> exits;
        walk(symbols_.routines[symbols_.instances.at({&definition, transition.type})].body, {}, exits);
        for (Exit& exit : exits) {
            transition.to = exit.state;
            transition.conditions = std::move(exit.conditions);
            transition.file = symbols_.reporter.files()[exit.at.file].name;
            transition.line = symbols_.reporter.locate(exit.at).line;
            transitions_.push_back(transition);
        }
    }

    /// On one line, and without comments.
    std::string spell(const Quote& quote) const {
        const std::string_view source = symbols_.reporter.files()[quote.start.file].text.text();
        std::string text = quote.is_ticks ? "after " : "";
        std::uint32_t end = quote.start.offset;
        for (const Token& token : tokenize(source.substr(end, quote.end - end), quote.start)) {
            text += token.at.offset > end ? " " : "";
            text += token.text;
            end = token.end();
        }
        return text;
    }

    void walk(const Steps& steps, Conditions conditions, std::vector<Exit>& exits) {
        for (const Step& step : steps) {
            if (step.kind == Step::Kind::branch && !step.quotes.empty()) {
                walk_branch(step, conditions, exits);
                continue;
            }
            for (const Value& value : step.values) {
                follow_calls(value, conditions, exits);
            }
            for (const Steps& block : step.blocks) {
                walk(block, conditions, exits);
            }
            if (step.kind == Step::Kind::go_to) {
                exits.push_back({static_cast<std::uint16_t>(step.id), step.at, conditions});
            } else if (!step.quotes.empty()) {
                conditions = {spell(step.quotes[0])};
            }
        }
    }

    /// A constant condition, which may differ between the types that share the code, rules out the blocks it skips.
    void walk_branch(const Step& step, const Conditions& outer, std::vector<Exit>& exits) {
        for (std::size_t i = 0; i < step.values.size(); ++i) {
            const Value& test = step.values[i];
            if (!test.is_constant()) {
                follow_calls(test, outer, exits);
                walk(step.blocks[i], with(outer, spell(step.quotes[i])), exits);
            } else if (test.cells[0] != 0) {
                walk(step.blocks[i], outer, exits);
                return;
            }
        }
        if (step.blocks.size() > step.values.size()) {
            const bool is_certain = std::ranges::all_of(step.values, &Value::is_constant);
            walk(step.blocks.back(), is_certain ? outer : with(outer, otherwise(step)), exits);
        }
    }

    std::string otherwise(const Step& branch) const {
        if (branch.values.size() > 1) {
            return "else";
        }
        const std::string test = spell(branch.quotes[0]);
        const bool is_bracketed = test.starts_with('(') && test.find(')') + 1 == test.size();
        return is_bracketed || test.find(' ') == std::string::npos ? "not " + test : "not (" + test + ")";
    }

    static Conditions with(Conditions conditions, std::string one_more) {
        conditions.push_back(std::move(one_more));
        return conditions;
    }

    void follow_calls(const Value& value, const Conditions& outer, std::vector<Exit>& exits) {
        for_each_value(value, [&](const Value& part) {
            if (part.kind != Value::Kind::call || depth_ == sim::limits::call_depth) {
                return;
            }
            for (Exit exit : exits_of(part.id)) {
                exit.conditions.insert(exit.conditions.begin(), outer.begin(), outer.end());
                exits.push_back(std::move(exit));
            }
        });
    }

    /// Only the first way to each `goto`, as the ways multiply with every call.
    const std::vector<Exit>& exits_of(std::uint32_t routine) {
        const auto [entry, is_new] = called_.try_emplace(routine);
        if (is_new) {
            std::vector<Exit> exits;
            ++depth_;
            walk(symbols_.routines[routine].body, {}, exits);
            --depth_;
            std::set<Position> seen;
            for (Exit& exit : exits) {
                if (seen.insert(exit.at).second) {
                    entry->second.push_back(std::move(exit));
                }
            }
        }
        return entry->second;
    }

    const Symbols& symbols_;
    std::vector<Transition> transitions_;
    std::map<std::uint32_t, std::vector<Exit>> called_;
    std::uint32_t depth_ = 0;
};

} // namespace

std::vector<Transition> list_transitions(const Symbols& symbols) {
    return TransitionLister(symbols).list();
}

} // namespace tactus::content::script
