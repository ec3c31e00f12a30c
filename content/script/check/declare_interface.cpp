#include "content/script/check/code/expression_checker.h"
#include "content/script/check/passes.h"

#include <fmt/format.h>

#include <algorithm>

// Commands and options: the values that come into a game from players and hosts.

namespace tactus::content::script {
namespace {

/// With the bounds that its declaration gives. Nothing after an error.
std::optional<sim::Argument> argument_of(Symbols& symbols, const syntax::Binding& binding, Type type) {
    sim::Argument argument{binding.name.text, symbols.stored(type, binding.name.at)};
    if (!binding.range) {
        return argument;
    }
    const syntax::Range& range = *binding.range;
    if (!type.is_number() && type != vec_type) {
        symbols.reporter.error(
            range.at, fmt::format("only an int, a fixed or a vec has a range, and this is {}", symbols.describe(type)));
        return std::nullopt;
    }
    const Type bound = type == int_type ? int_type : fixed_type;
    const Value low = evaluate(symbols, {}, range.low, bound);
    const Value high = evaluate(symbols, {}, range.high, bound);
    if (!low.is_constant() || !high.is_constant()) {
        return std::nullopt;
    }
    argument.low = low.cells[0];
    argument.high = high.cells[0];
    if (argument.low > argument.high) {
        symbols.reporter.error(range.at, fmt::format("nothing is {}; write the lesser first", spell_range(argument)));
        return std::nullopt;
    }
    return argument;
}

std::optional<sim::Argument> command_argument(Symbols& symbols, const syntax::Binding& binding,
                                              const Parameter& parameter) {
    const Type type = parameter.type;
    if (type.is_error()) {
        return std::nullopt;
    }
    if (binding.name.text == "player") {
        symbols.reporter.error(binding.name.at, "every command's handler gets the 'player' who sent it; leave this "
                                                "parameter out, or give it another name");
        return std::nullopt;
    }
    if (!symbols.is_made_of(type, sim::can_be_argument)) {
        symbols.reporter.error(binding.name.at,
                               fmt::format("a player cannot send {}; a command takes int, fixed, bool, vec, an enum, "
                                           "Level, Player or string, and structs, arrays and lists of those",
                                           symbols.describe(type)));
        return std::nullopt;
    }
    std::optional<sim::Argument> argument = argument_of(symbols, binding, type);
    if (argument && parameter.fallback && binding.value) {
        check_range(symbols, *argument, *parameter.fallback, binding.value->start);
    }
    return argument;
}

/// It goes by what is written, so that a handler with an error in it still counts.
bool has_handler(const Symbols& symbols, std::string_view name) {
    const auto handles = [&](const syntax::Reactions& reactions) {
        return std::ranges::any_of(reactions.handlers,
                                   [&](const syntax::Handler& handler) { return handler.function.name.text == name; });
    };
    return std::ranges::any_of(symbols.objects, [&](const ObjectInfo& object) {
        return handles(*object.source) || std::ranges::any_of(object.source->states, handles);
    });
}

void declare_command(Symbols& symbols, std::uint32_t message) {
    const Definition& definition = symbols.messages[message];
    const syntax::Function& code = *definition.code;
    sim::Command command{message};
    std::uint32_t cells = 0;
    std::string names;
    for (std::size_t i = 0; i < code.parameters.size(); ++i) {
        if (std::optional<sim::Argument> argument =
                command_argument(symbols, code.parameters[i], definition.signature.parameters[i + 1])) {
            cells += definition.signature.parameters[i + 1].type.cells();
            command.arguments.push_back(std::move(*argument));
        }
        names += ", " + code.parameters[i].name.text;
    }
    if (cells > sim::Command::max_cells) {
        symbols.reporter.error(
            code.name.at,
            fmt::format(
                "a command carries up to {} values, where a vec counts as two, and two characters of a string as one",
                sim::Command::max_cells));
    } else if (!has_handler(symbols, code.name.text)) {
        symbols.reporter.error(code.name.at,
                               fmt::format("nothing handles this command; add 'on {}(p{}) {{ }}' to the match, or to "
                                           "a type that players control",
                                           code.name.text, names));
    }
    if (command.arguments.size() == code.parameters.size()) {
        symbols.game.commands.push_back(std::move(command));
    }
}

void declare_option(Symbols& symbols, const Variable& variable, const syntax::Binding& binding) {
    const Type type = variable.type;
    if (type.cells() != 1 || type.length != 0 || !sim::can_be_argument(type.kind) || type == player_type) {
        symbols.reporter.error(
            binding.name.at,
            fmt::format("an option is an int, a fixed, a bool, an enum or a Level, not {}", symbols.describe(type)));
        return;
    }
    std::optional<sim::Argument> argument = argument_of(symbols, binding, type);
    if (!argument) {
        return;
    }
    if (binding.value) {
        check_range(symbols, *argument, evaluate(symbols, {}, binding, type), binding.value->start);
    } else if (argument->low > 0 || argument->high < 0) {
        symbols.reporter.error(binding.name.at,
                               fmt::format("'{}' would start as 0, which is not {}; give it a value with '='",
                                           variable.name, spell_range(*argument)));
    }
    symbols.game.options.push_back({std::move(*argument), variable.cell});
}

} // namespace

void declare_commands(Symbols& symbols) {
    for (std::uint32_t message = 0; message < symbols.messages.size(); ++message) {
        if (symbols.messages[message].code->is_command) {
            declare_command(symbols, message);
        }
    }
}

void declare_options(Symbols& symbols) {
    for (const Slot& slot : symbols.world_variables) {
        if (slot.binding->is_option && !slot.variable->type.is_error()) {
            declare_option(symbols, *slot.variable, *slot.binding);
        }
    }
}

} // namespace tactus::content::script
