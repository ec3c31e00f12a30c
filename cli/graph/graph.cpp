#include "cli/graph/graph.h"

#include "content/game/names.h"
#include "content/text/outputs.h"
#include "os/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli {
namespace {

using content::Transition;
using sim::no_index;

/// In double quotes. Graphviz reads `\N` and `&amp;` as escapes even there.
std::string literal(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '\n' || c == '&') {
            result += c == '\n' ? "\\n" : "&amp;";
        } else {
            result += c == '"' || c == '\\' ? "\\" : "";
            result += c;
        }
    }
    return result + '"';
}

/// Broken at spaces, so that a long condition does not push the states apart.
std::string wrapped(std::string text) {
    constexpr std::size_t width = 24;
    for (std::size_t at = text.find(' ', width); at != std::string::npos; at = text.find(' ', at + width)) {
        text[at] = '\n';
    }
    return text;
}

/// `tick` and `run` go without saying, where there is a condition to show.
std::string label_of(const Transition& transition) {
    const bool is_plain = transition.trigger == "tick" || transition.trigger == "run";
    std::string label = is_plain && !transition.conditions.empty() ? "" : content::printable(transition.trigger);
    for (const std::string& condition : transition.conditions) {
        label += (label.empty() ? "[" : "\n[") + wrapped(content::printable(condition)) + "]";
    }
    return label;
}

/// A state that holds others is a box around them, and a title in that box for arrows to attach to.
class Drawing {
public:
    explicit Drawing(const sim::ObjectType& type) : type_(type) {}

    std::string draw(const std::vector<Transition>& transitions) {
        text_ = fmt::format(
            "digraph {0} {{\n"
            "    graph [label={0}, labelloc=t, fontname=Helvetica, fontsize=18, compound=true, nodesep=0.4]\n"
            "    node [shape=box, style=\"rounded,filled\", fillcolor=\"#dce9f7\", fontname=Helvetica]\n"
            "    edge [fontname=Helvetica, fontsize=10, color=\"#555555\"]\n"
            "    \"(start)\" [shape=point, width=0.15, fillcolor=black]\n",
            literal(type_.name));
        if (std::ranges::any_of(transitions, [](const Transition& each) { return source_of(each) == "(any state)"; })) {
            text_ += "    \"(any state)\" [label=\"any state\", style=\"rounded,dashed\"]\n";
        }
        states_in(no_index, "    ");
        text_ += fmt::format("    \"(start)\" -> {}\n", literal(type_.states[type_.first_state].name));
        for (const Transition& transition : transitions) {
            arrow(transition);
        }
        return text_ + "}\n";
    }

private:
    /// Of a handler of the whole type; otherwise empty.
    static std::string_view source_of(const Transition& transition) {
        if (transition.from != no_index) {
            return "";
        }
        return transition.trigger == "on spawn" ? "(start)" : "(any state)";
    }

    bool holds_others(std::size_t state) const {
        return std::ranges::any_of(type_.states, [&](const sim::StateDef& other) { return other.parent == state; });
    }

    bool is_within(std::uint16_t state, std::uint16_t ancestor) const {
        while (state != ancestor && state != no_index) {
            state = type_.states[state].parent;
        }
        return state == ancestor;
    }

    std::string box_of(std::size_t state) const { return literal("cluster_" + type_.states[state].name); }

    void states_in(std::size_t parent, const std::string& indent) {
        for (std::size_t state = 0; state < type_.states.size(); ++state) {
            if (type_.states[state].parent != parent) {
                continue;
            }
            const std::string name = literal(type_.states[state].name);
            if (!holds_others(state)) {
                text_ += indent + name + '\n';
                continue;
            }
            text_ += fmt::format(
                "{0}subgraph {1} {{\n"
                "{0}    graph [label=\"\", style=\"rounded,filled\", color=\"#7f9cba\", fillcolor=\"#7f9cba18\"]\n"
                "{0}    {2} [shape=plain, style=\"\", fontname=\"Helvetica-Bold\"]\n",
                indent, box_of(state), name);
            states_in(state, indent + "    ");
            for (const sim::StateDef& child : type_.states) { // Unseen arrows keep the title at the top.
                text_ += child.parent == state
                             ? fmt::format("{}    {} -> {} [style=invis]\n", indent, name, literal(child.name))
                             : "";
            }
            text_ += indent + "}\n";
        }
    }

    void arrow(const Transition& transition) {
        const std::uint16_t from = transition.from;
        const std::uint16_t to = transition.to;
        const bool is_inner = from != no_index && (is_within(from, to) || is_within(to, from));
        text_ += fmt::format("    {} -> {} [label={}, tooltip={}",
                             literal(from == no_index ? source_of(transition) : type_.states[from].name),
                             literal(type_.states[to].name), literal(label_of(transition)),
                             literal(fmt::format("{}:{}", content::printable(transition.file), transition.line)));
        text_ += !is_inner && from != no_index && holds_others(from) ? ", ltail=" + box_of(from) : "";
        text_ += !is_inner && holds_others(to) ? ", lhead=" + box_of(to) : "";
        text_ += "]\n";
    }

    const sim::ObjectType& type_;
    std::string text_;
};

Json describe(const sim::ObjectType& type, const std::vector<Transition>& transitions) {
    const auto name_of = [&](std::uint16_t state) {
        return state == no_index ? Json() : Json(type.states[state].name);
    };
    Json states = Json::array();
    for (const sim::StateDef& state : type.states) {
        states.push(Json::object().add("name", state.name).add("parent", name_of(state.parent)));
    }
    Json arrows = Json::array();
    for (const Transition& transition : transitions) {
        arrows.push(Json::object()
                        .add("from", name_of(transition.from))
                        .add("to", name_of(transition.to))
                        .add("trigger", transition.trigger)
                        .add("conditions", Json::array(transition.conditions))
                        .add("file", transition.file)
                        .add("line", transition.line));
    }
    return Json::object().add("start", name_of(type.first_state)).add("states", states).add("transitions", arrows);
}

Result<std::size_t> find_machine(const sim::Game& game, const std::string& name) {
    content::Names machines;
    std::string listed;
    for (const sim::ObjectType& type : game.types) {
        if (!type.states.empty()) {
            machines.emplace_back(type.name);
            listed += (listed.empty() ? "; those with states are " : ", ") + type.name;
        }
    }
    const std::optional<std::size_t> found = content::find_name(content::names_of(game.types), name);
    if (found && !game.types[*found].states.empty()) {
        return *found;
    }
    if (found || name.empty()) {
        return Error{(found ? game.types[*found].name + " has no states" : "name the type to draw") + listed};
    }
    const std::string hint = content::hint_for(machines, name);
    return Error{fmt::format("no type '{}'{}", content::printable(name), hint.empty() ? listed : hint)};
}

} // namespace

Result<Outcome> graph(const GraphOptions& options) {
    if (const Result<void> safe =
            content::check_outputs({{"-o", options.output, content::Output::Kind::graph}}, {options.game});
        !safe) {
        return safe.error();
    }
    std::vector<Transition> transitions;
    const Result<content::LoadedGame> game = open_game(options.game, {.transitions = &transitions});
    if (!game) {
        return game.error();
    }
    if (std::error_code ignored; !std::filesystem::is_directory(options.game, ignored)) {
        return Error{content::printable(options.game) + ": a pack has no scripts to quote; give the game's folder"};
    }
    const Result<std::size_t> index = find_machine(game->logic, options.type);
    if (!index) {
        return Error{content::printable(options.game) + ": " + index.error().message};
    }
    std::erase_if(transitions, [&](const Transition& transition) { return transition.type != *index; });
    const sim::ObjectType& type = game->logic.types[*index];
    Outcome outcome{.text = Drawing(type).draw(transitions), .json = describe(type, transitions)};
    outcome.json.add("dot", outcome.text);
    if (!options.output.empty()) {
        if (const Result<void> written = os::write_file(options.output, outcome.text); !written) {
            return written.error();
        }
        outcome.text = fmt::format("wrote {}: {}, {}\n", content::printable(options.output),
                                   counted(type.states.size(), "state"), counted(transitions.size(), "transition"));
    }
    return outcome;
}

} // namespace tactus::cli
