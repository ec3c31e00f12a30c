#include "content/save/inputs.h"

#include "base/trim.h"
#include "content/game/names.h"
#include "content/save/values.h"
#include "content/text/diagnostics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tactus::content {
namespace {

Result<std::size_t> find_declared(const Names& names, std::string_view name, std::string_view what) {
    if (const std::optional<std::size_t> index = find_name(names, name)) {
        return *index;
    }
    return Error{printable(fmt::format("the game has no {} '{}'{}", what, name,
                                       names.empty() ? ", nor any other" : hint_for(names, name)))};
}

} // namespace

Result<sim::Input> parse_option(const sim::Game& game, std::string_view setting) {
    Names names;
    for (const sim::Option& option : game.options) {
        names.emplace_back(option.value.name);
    }
    const std::size_t equals = setting.find('=');
    const Result<std::size_t> index = find_declared(names, trimmed(setting.substr(0, equals)), "option");
    if (!index) {
        return index.error();
    }
    const sim::Argument& argument = game.options[*index].value;
    if (equals == std::string_view::npos) {
        return Error{fmt::format("option '{0}' has no value; expected {0}=VALUE, with {1}", argument.name,
                                 accepted_values(game, argument))};
    }
    Result<std::vector<sim::Cell>> cells = parse_argument(game, argument, setting.substr(equals + 1));
    if (!cells) {
        return Error{"option " + cells.error().message};
    }
    return sim::Input{.kind = sim::Input::Kind::option, .value = *index, .cells = std::move(*cells)};
}

Result<std::vector<sim::Input>> parse_options(const sim::Game& game, std::span<const std::string> settings) {
    std::vector<sim::Input> inputs;
    for (const std::string& setting : settings) {
        Result<sim::Input> input = parse_option(game, setting);
        if (!input) {
            return input.error();
        }
        inputs.push_back(std::move(*input));
    }
    return inputs;
}

Result<sim::Input> parse_command(const sim::Game& game, std::string_view name,
                                 const std::vector<std::string>& arguments) {
    Names names;
    for (const sim::Command& command : game.commands) {
        names.emplace_back(game.messages[command.message]);
    }
    const Result<std::size_t> index = find_declared(names, name, "command");
    if (!index) {
        return index.error();
    }
    const std::vector<sim::Argument>& wanted = game.commands[*index].arguments;
    if (arguments.size() != wanted.size()) {
        return Error{fmt::format("command {}({}) takes {} argument{}, not {}", names[*index],
                                 fmt::join(names_of(wanted), ", "), wanted.size(), wanted.size() == 1 ? "" : "s",
                                 arguments.size())};
    }
    sim::Input input{.kind = sim::Input::Kind::command, .value = *index};
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        const Result<std::vector<sim::Cell>> cells = parse_argument(game, wanted[at], arguments[at]);
        if (!cells) {
            return Error{fmt::format("in command {}, {}", names[*index], cells.error().message)};
        }
        input.cells.insert(input.cells.end(), cells->begin(), cells->end());
    }
    return input;
}

Result<sim::Input> parse_command(const sim::Game& game, std::string_view call) {
    call = trimmed(call);
    const std::size_t open = call.find('(');
    if (open == std::string_view::npos) {
        return parse_command(game, call, {});
    }
    if (!call.ends_with(')')) {
        return Error{fmt::format("'{}' must end with ')'", printable(call))};
    }
    const std::vector<std::string_view> arguments = split_values(call.substr(open + 1, call.size() - open - 2));
    return parse_command(game, trimmed(call.substr(0, open)),
                         std::vector<std::string>(arguments.begin(), arguments.end()));
}

std::string input_text(const sim::Game& game, const sim::Input& input) {
    const auto index = static_cast<std::size_t>(input.value);
    if (input.kind == sim::Input::Kind::option && input.value < game.options.size() && input.cells.size() == 1) {
        const sim::Argument& argument = game.options[index].value;
        return sim::accepts(game, argument, input.cells[0])
                   ? argument.name + "=" + argument_text(game, argument, input.cells)
                   : "";
    }
    if (input.kind != sim::Input::Kind::command || !sim::accepts_command(game, input.value, input.cells)) {
        return "";
    }
    const sim::Command& command = game.commands[index];
    std::span<const sim::Cell> cells = input.cells;
    std::string list;
    for (const sim::Argument& argument : command.arguments) {
        list += (list.empty() ? "" : ", ") + argument_text(game, argument, cells);
        cells = cells.subspan(sim::cells_in(game, argument.type));
    }
    return game.messages[command.message] + (list.empty() ? "" : "(" + list + ")");
}

} // namespace tactus::content
