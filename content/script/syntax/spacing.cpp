#include "content/script/syntax/spacing.h"

namespace tactus::content::script {
namespace {

// A bit for each kind of expression, then one for each kind of statement, and then this one.
constexpr unsigned first_statement_role = 24;
constexpr std::uint64_t expression_roles = (std::uint64_t{1} << first_statement_role) - 1;
constexpr std::uint64_t parent_role = std::uint64_t{1} << 63U;

} // namespace

Spacing::Spacing(const syntax::File& file) {
    for (const syntax::Enum& declared : file.enums) {
        add(declared.members);
        add(declared.columns);
    }
    for (const syntax::Struct& declared : file.structs) {
        add(declared.fields);
    }
    add(file.constants);
    add(file.world_variables);
    add(file.player_variables);
    add(file.level_variables);
    add(file.messages);
    add(file.functions);
    add(file.objects);
}

void Spacing::add(const syntax::Expression& expression) {
    const std::uint64_t role = std::uint64_t{1} << static_cast<unsigned>(expression.kind);
    roles_[expression.start.offset] |= role;
    if (expression.kind == syntax::Expression::Kind::unary) {
        roles_[expression.word.at.offset] |= role; // In brackets, it starts at the bracket.
    }
    add(expression.operands);
}

void Spacing::add(const syntax::TypeName& type) {
    add(type.element);
    add(type.lengths);
}

void Spacing::add(const syntax::Binding& binding) {
    add(binding.type);
    add(binding.value);
    if (binding.range) {
        add(binding.range->low);
        add(binding.range->high);
    }
}

void Spacing::add(const syntax::Statement& statement) {
    roles_[statement.at.offset] |= std::uint64_t{1} << (first_statement_role + static_cast<unsigned>(statement.kind));
    add(statement.binding);
    add(statement.values);
    add(statement.blocks);
}

void Spacing::add(const syntax::Function& function) {
    add(function.parameters);
    add(function.result);
    add(function.body);
}

void Spacing::add(const syntax::Option& option) {
    add(option.value);
}

void Spacing::add(const syntax::State& state) {
    if (state.parent) {
        roles_[state.parent.at.offset] |= parent_role;
    }
    add(state.blocks);
    add(state.handlers);
    add(state.attacks);
}

void Spacing::add(const syntax::Object& object) {
    if (object.parent) {
        roles_[object.parent.at.offset] |= parent_role;
    }
    if (object.body) {
        add(object.body->options);
    }
    add(object.variables);
    add(object.constants);
    add(object.functions);
    add(object.states);
    add(object.handlers);
    add(object.attacks);
}

std::uint64_t Spacing::roles_of(const Token& token) const {
    const auto found = roles_.find(token.at.offset);
    return found == roles_.end() ? 0 : found->second;
}

bool Spacing::has_space(const Token& left, const Token& right, const Token& after_right) const {
    const auto starts_value = [&](const Token& token) { return (roles_of(token) & expression_roles) != 0; };
    if (left.text == "(" || left.text == "[" || left.text == "." || left.text == ".." || left.text == "~") {
        return false;
    }
    if (left.text == "-" && starts_value(left)) {
        return right.text == "-"; // The lexer refuses `--`.
    }
    if (right.text == ":") {
        return (roles_of(after_right) & parent_role) != 0;
    }
    if (right.text == "(" || right.text == "[") {
        return starts_value(right);
    }
    return right.text != ")" && right.text != "]" && right.text != "," && right.text != ";" && right.text != "." &&
           right.text != "..";
}

std::string quote_expression(const syntax::Expression& expression, std::string_view source, std::uint32_t end) {
    const Position start = expression.start;
    const std::vector<Token> tokens = tokenize(source.substr(start.offset, end - start.offset), start);
    const Spacing spacing(expression);
    std::string text;
    for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
        text += index > 0 && spacing.has_space(tokens[index - 1], tokens[index], tokens[index + 1]) ? " " : "";
        text += tokens[index].text;
    }
    return text;
}

} // namespace tactus::content::script
