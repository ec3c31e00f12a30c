#include "base/trim.h"
#include "content/load/screens/client_names.h"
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

/// The rest of "set(client.sound_volume, 50)".
Action read_set(Reading& reading, TermParser& parser) {
    parser.expect("(");
    Action action{.kind = Action::Kind::set, .name = parser.name()};
    while (parser.accept(".")) {
        action.name += '.' + parser.name();
    }
    const OfferedValue* value = find_settable(action.name);
    if (value == nullptr || value->kind == ClientValue::Kind::string) {
        parser.fail(fmt::format("'{}' is not one of the client's ints or bools that can be set", action.name));
        return {};
    }
    parser.expect(",");
    const bool is_flag = value->kind == ClientValue::Kind::boolean;
    action.arguments.push_back(reading.scope.add(parser.value_of(
        {is_flag ? sim::ValueKind::boolean : sim::ValueKind::integer}, fmt::format("'{}'", action.name))));
    parser.expect(")");
    parser.finish();
    return action;
}

Action read_offered(Reading& reading, TermParser& parser, const OfferedAction& offered) {
    Action action{.kind = Action::Kind::client, .name = std::string(offered.name)};
    if (!offered.list.empty()) {
        if (!parser.accept("(")) {
            parser.fail(fmt::format("expected '{}(i{})', where i counts the items of {}", offered.name,
                                    offered.takes_value ? ", value" : "", offered.list));
        }
        action.arguments.push_back(reading.scope.add(parser.value_of({sim::ValueKind::integer}, "an item's index")));
        if (offered.takes_value) {
            parser.expect(",");
            action.arguments.push_back(reading.scope.add(parser.value()));
        }
        parser.expect(")");
    }
    parser.finish();
    return action;
}

/// The menu that "open(menus.name)" names, or nothing if it names a screen.
std::optional<Action> read_menu_target(const Reading& reading, const TomlValue& value, std::string_view text) {
    constexpr std::string_view prefix = "menus.";
    const std::string_view inside = trimmed(text.substr(std::min(text.find('(') + 1, text.size())));
    if (!inside.starts_with(prefix) || !inside.ends_with(')')) {
        return std::nullopt;
    }
    const std::string_view name = trimmed(inside.substr(prefix.size(), inside.size() - prefix.size() - 1));
    if (index_of(names_of(reading.screens), std::string(prefix) + std::string(name))) {
        return std::nullopt;
    }
    find_key(value, name, menu_names(), "menu");
    return Action{.kind = Action::Kind::open_menu, .name = std::string(name)};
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
        if (name == "set") {
            return read_set(reading, parser);
        }
        for (const OfferedAction& offered : offered_actions()) {
            if (offered.name == name) {
                return read_offered(reading, parser, offered);
            }
            names.push_back(offered.name);
        }
        parser.fail_to_find(fmt::format("no command or action '{}'{}", name, hint_for(names, name)));
        return {};
    }
    const auto index = static_cast<std::size_t>(names.rend() - found) - 1;
    Action action{.kind = index < client_actions.size() ? static_cast<Action::Kind>(index) : Action::Kind::send};
    if (const auto menu = action.kind == Action::Kind::open ? read_menu_target(reading, value, text) : std::nullopt) {
        return *menu;
    }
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
