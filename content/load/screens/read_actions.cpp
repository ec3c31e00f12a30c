#include "base/trim.h"
#include "content/load/screens/reading.h"
#include "content/load/toml_values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tactus::content::ui {
namespace {

/// In the order of Action::Kind, but for `send`.
const Names client_actions{"",         "open",     "close",      "language",      "next_language", "menu",
                           "settings", "controls", "add_player", "remove_player", "leave"};

void read_cells(Reading& reading, TermParser& parser, const sim::Argument& argument, Action& action) {
    for (const Term& term : parser.cells_of(argument.type, fmt::format("'{}'", argument.name))) {
        if (term.is_constant() && !sim::is_composite(argument.type.kind) &&
            !sim::accepts(reading.around.game, argument, term.value)) {
            parser.fail(fmt::format("this value is outside the range of '{}'", argument.name));
        }
        action.arguments.push_back(reading.scope.add(term));
    }
}

void read_arguments(Reading& reading, TermParser& parser, const std::string& name, Action& action) {
    const std::vector<sim::Argument>& arguments = reading.around.game.commands[action.target].arguments;
    const auto expect = [&](std::string_view token) {
        if (!parser.accept(token)) {
            parser.fail(
                fmt::format("expected '{}'; the command is {}({})", token, name, fmt::join(names_of(arguments), ", ")));
        }
    };
    if (arguments.empty() && parser.peek().empty()) {
        return;
    }
    expect("(");
    for (const sim::Argument& argument : arguments) {
        if (&argument != arguments.data()) {
            expect(",");
        }
        read_cells(reading, parser, argument, action);
    }
    expect(")");
}

/// The name in "open(name)", which need not be a word of the language.
Ref read_target(const TomlValue& value, std::string_view text, const Names& names, std::string_view what) {
    const std::size_t open = text.find('(');
    if (open == std::string_view::npos || !text.ends_with(')')) {
        value.error(fmt::format("expected the name of a {} in brackets", what));
        return none;
    }
    return static_cast<Ref>(
        find_key(value, trimmed(text.substr(open + 1, text.size() - open - 2)), names, what).value_or(none));
}

Action read_action(Reading& reading, const TomlValue& value, std::string_view text) {
    const sim::Game& game = reading.around.game;
    Names names = client_actions;
    for (const sim::Command& command : game.commands) {
        names.emplace_back(game.messages[command.message]);
    }
    TermParser parser(reading.scope, value, text);
    const std::string name = parser.name();
    // A game's own command wins, so that a new action of the client's breaks no game.
    const auto found = std::find(names.rbegin(), names.rend(), name);
    if (found == names.rend() || parser.has_failed()) {
        parser.fail_to_find(fmt::format("no command or action '{}'{}", name, hint_for(names, name)));
        return {};
    }
    const auto index = static_cast<std::size_t>(names.rend() - found) - 1;
    Action action{.kind = index < client_actions.size() ? static_cast<Action::Kind>(index) : Action::Kind::send};
    if (action.kind == Action::Kind::open || (action.kind == Action::Kind::close && parser.peek() == "(")) {
        action.target = read_target(value, text, names_of(reading.screens), "screen");
        if (action.target != none && reading.screens[action.target].table["when"]) {
            value.error(
                fmt::format("the screen '{}' has a 'when', so only that opens and closes it; send a command instead",
                            reading.screens[action.target].name));
        }
    } else if (action.kind == Action::Kind::language) {
        action.target = read_target(value, text, names_of(reading.around.tables.codes()), "language");
    } else {
        if (action.kind == Action::Kind::send) {
            action.target = static_cast<Ref>(index - client_actions.size());
            read_arguments(reading, parser, name, action);
        }
        parser.finish();
    }
    return action;
}

} // namespace

Actions read_actions(Reading& reading, const TomlValue& value) {
    Actions actions;
    for (const TomlValue& item : bounded_items(value)) {
        if (const std::optional<std::string> text = item.string()) {
            actions.push_back(read_action(reading, item, trimmed(*text)));
        }
    }
    return actions;
}

} // namespace tactus::content::ui
