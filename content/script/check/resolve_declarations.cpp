#include "content/script/check/code/expression_checker.h"
#include "content/script/check/passes.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

Signature signature_of(Symbols& symbols, const Definition& definition) {
    const Context context{definition.owner, definition.owner};
    Signature signature;
    for (const syntax::Binding& binding : definition.code->parameters) {
        const syntax::Word& name = binding.name;
        if (std::ranges::count(signature.parameters, name.text, &Parameter::name) != 0) {
            symbols.reporter.error(name.at, fmt::format("there is already a parameter '{}'", name.text));
        } else if (!binding.type && !binding.value) {
            symbols.reporter.error(name.at, fmt::format("'{0}' needs a type, as in '{0}: int'", name.text));
        }
        Value value = evaluate(symbols, context, binding);
        const Type type = value.type.widened();
        signature.parameters.push_back(
            {name.text, type, binding.value ? std::optional(std::move(value)) : std::nullopt, name.at});
    }
    if (definition.code->result) {
        signature.result = evaluate(symbols, context, *definition.code->result);
    }
    return signature;
}

bool is_same(Type a, Type b) {
    return a == b || a.is_error() || b.is_error();
}

/// A parent's code calls the override, so it must take and give the same.
void check_override(Symbols& symbols, Definition& definition) {
    const Signature& own = definition.signature;
    const Signature& inherited = definition.overridden->signature;
    if (!is_same(own.result, inherited.result) ||
        !std::ranges::equal(own.parameters, inherited.parameters, is_same, &Parameter::type, &Parameter::type) ||
        !std::ranges::equal(own.parameters, inherited.parameters, {}, &Parameter::name, &Parameter::name)) {
        symbols.reporter.error(definition.code->name.at,
                               fmt::format("'{}' overrides the fn at {}, so it needs the same parameters and result",
                                           definition.name,
                                           symbols.reporter.cite(definition.overridden->code->name.at)));
        return;
    }
    for (std::size_t i = 0; i < own.parameters.size(); ++i) {
        if (!own.parameters[i].fallback) {
            definition.signature.parameters[i].fallback = inherited.parameters[i].fallback;
        }
    }
}

void resolve_message(Symbols& symbols, Definition& message) {
    message.signature = signature_of(symbols, message);
    if (message.code->is_command) {
        std::vector<Parameter>& parameters = message.signature.parameters;
        parameters.insert(parameters.begin(), {"player", player_type});
        return;
    }
    if (cells_of(message.signature) > sim::limits::cells_per_owner) {
        symbols.reporter.error(message.code->name.at,
                               fmt::format("a message carries up to {} values", sim::limits::cells_per_owner));
    }
}

void check_saved(Symbols& symbols, const Variable& variable, Position at, std::uint16_t owner) {
    const sim::Role role = owner == no_index ? sim::Role::object : symbols.game.types[owner].role;
    const ValueKind kind = variable.type.kind;
    if (role == sim::Role::bot) {
        symbols.reporter.error(at, "a bot runs outside the game, so nothing of its own is saved");
    } else if (role == sim::Role::match) {
        symbols.reporter.error(
            at, fmt::format("only objects that a map places are saved; declare 'saved world var {}' outside the match",
                            variable.name));
    } else if (!symbols.is_made_of(variable.type, sim::can_be_saved)) {
        const std::string_view remedy = sim::is_composite(kind)     ? "it has a handle, a Text or the like in it"
                                        : kind == ValueKind::object ? "give that object a 'saved var' of its own"
                                        : kind == ValueKind::player ? "use a 'saved player var'"
                                                                    : "save an enum or a number that stands for it";
        symbols.reporter.error(at, fmt::format("{} cannot be saved, as it means nothing in a later match; {}",
                                               symbols.describe(variable.type.element()), remedy));
    }
}

void check_level_variable(Symbols& symbols, const Variable& variable, Position at) {
    if (variable.is_saved || variable.is_private) {
        symbols.reporter.error(at, variable.is_saved
                                       ? "a level var never changes, so it is not saved; use a 'saved world var'"
                                       : "every client has a level's vars; put a secret in an object's 'private var'");
    } else if (!symbols.is_made_of(variable.type, [](ValueKind kind) {
                   return kind != ValueKind::object && kind != ValueKind::player;
               })) {
        symbols.reporter.error(at,
                               fmt::format("a level var is the same in every match, so it cannot be {}; a vec takes "
                                           "the place of an object that the map refers to",
                                           symbols.describe(variable.type.element())));
    }
}

void resolve_variables(Symbols& symbols, const std::vector<Slot>& slots, std::uint16_t owner) {
    const std::uint16_t parent = owner == no_index ? no_index : symbols.game.types[owner].parent;
    for (const Slot& slot : slots) {
        Variable& variable = *slot.variable;
        const syntax::Binding& binding = *slot.binding;
        const Symbol* inherited = parent == no_index ? nullptr : find(symbols.objects[parent].members, variable.name);
        if (inherited == nullptr) {
            variable.type = binding.type ? evaluate(symbols, {owner, owner}, *binding.type)
                                         : evaluate(symbols, {owner, owner}, binding).type.widened();
            if (variable.storage == Storage::level) {
                check_level_variable(symbols, variable, binding.name.at);
            } else if (variable.is_saved) {
                check_saved(symbols, variable, binding.name.at, owner);
            }
        } else if ((binding.type && !is_same(evaluate(symbols, {owner, owner}, *binding.type), variable.type)) ||
                   (binding.is_private && !variable.is_private) || (binding.is_saved && !variable.is_saved)) {
            symbols.reporter.error(binding.name.at,
                                   fmt::format("'{}' is inherited from {}; only its initial value can change",
                                               variable.name, symbols.reporter.cite(inherited->at)));
        }
    }
}

} // namespace

void resolve_declarations(Symbols& symbols) {
    // Every constant is worked out now, for each type that has it, so that its errors are not lost while overloads are
    // tried.
    Routine scratch;
    ExpressionChecker checker(symbols, {}, scratch);
    for (StructInfo& info : symbols.structs) {
        checker.struct_type(info, info.source->name.at);
    }
    for (std::size_t index = 0; index < symbols.enums.size(); ++index) {
        checker.work_out_columns(static_cast<std::uint16_t>(index));
    }
    for (Constant& constant : symbols.constants) {
        for (const std::uint16_t type :
             constant.owner == no_index ? std::vector{no_index} : symbols.family(constant.owner)) {
            checker.constant_value(constant, type, constant.binding->name);
        }
    }
    resolve_variables(symbols, symbols.world_variables, no_index);
    resolve_variables(symbols, symbols.player_variables, no_index);
    resolve_variables(symbols, symbols.level_variables, no_index);
    for (std::uint16_t type = 0; type < symbols.type_count(); ++type) {
        resolve_variables(symbols, symbols.objects[type].variables, type);
    }
    for (Definition& message : symbols.messages) {
        resolve_message(symbols, message);
    }
    for (Definition& definition : symbols.definitions) {
        definition.signature = signature_of(symbols, definition);
        if (definition.overridden != nullptr) {
            check_override(symbols, definition);
        }
    }
}

} // namespace tactus::content::script
