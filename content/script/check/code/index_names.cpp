// What the checker tells an editor's Index. Without one, none of this does anything.
#include "content/script/check/code/expression_checker.h"
#include "content/script/index.h"
#include "content/text/candidates.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {

using syntax::Expression;
using syntax::Word;

void ExpressionChecker::index_local(const Word& name, const Local& local) const {
    if (Index* index = symbols_.reporter.index) {
        index->mentions[name.at] = {.name = name.text, .declaration = local.at};
        if (!local.value.type.is_error()) { // It may have been narrowed.
            index->mentions[name.at].heading = fmt::format("{}: {}", name.text, symbols_.spell(local.value.type));
        }
    }
}

void ExpressionChecker::index_field(const Word& name) const {
    if (Index* index = symbols_.reporter.index) {
        index->mentions[name.at] = {.name = name.text, .is_field = true};
    }
}

void ExpressionChecker::index_game_name(const Word& name, Type type) const {
    Index* index = symbols_.reporter.index;
    if (index == nullptr || type.kind == ValueKind::type) {
        return;
    }
    Index::Mention mention{.name = name.text};
    if (type.kind == ValueKind::state) {
        mention.declaration =
            symbols_.state_position(type.detail == no_index ? context_.scope : type.detail, name.text);
    } else if (type.kind == ValueKind::enumeration) {
        mention.declaration = symbols_.member_position(type.detail, name.text);
    } else if (type.kind == ValueKind::layers && index->layers.contains(name.text)) {
        mention.declaration = index->layers.at(name.text);
    } else {
        mention.heading = fmt::format("{}: {}", name.text, symbols_.spell(type));
    }
    index->mentions[name.at] = std::move(mention);
}

void ExpressionChecker::index_call(const Word& name, std::span<const Callee> candidates,
                                   const std::vector<Argument>& given) const {
    Index* index = symbols_.reporter.index;
    if (index == nullptr) {
        return;
    }
    const std::size_t receivers = !given.empty() && given[0].value ? 1 : 0;
    std::vector<Index::Form> forms;
    for (const Callee& callee : candidates) {
        const Signature& signature = callee.signature;
        Index::Form& form = forms.emplace_back(Index::Form{.builtin = callee.builtin});
        form.result = signature.result == Type{} ? "" : symbols_.spell(signature.result);
        for (std::size_t i = receivers; i < signature.parameters.size(); ++i) {
            const Parameter& parameter = signature.parameters[i];
            form.parameters.push_back(fmt::format("{}: {}", parameter.name, symbols_.spell(parameter.type)));
            for (const Argument& argument : given) {
                const Expression& source = *argument.source;
                if (source.label) {
                    Candidates::offer(source.label.text, parameter.name);
                } else if (source.kind == Expression::Kind::name) {
                    Candidates::offer(source.word.text, parameter.name + ":");
                }
                if (source.label.text == parameter.name && parameter.at) {
                    symbols_.mention(source.label, *parameter.at);
                }
            }
        }
    }
    index->calls[name.at] = std::move(forms);
    index_callee(name, candidates.front());
}

void ExpressionChecker::index_callee(const Word& name, const Callee& callee) const {
    Index* index = symbols_.reporter.index;
    if (index != nullptr && callee.builtin != nullptr) {
        index->mentions[name.at] = {.name = name.text, .builtin = callee.builtin};
    } else if (index != nullptr && callee.function != nullptr &&
               callee.function->code->name.text.ends_with(name.text)) {
        symbols_.mention(name, oldest(*callee.function).code->name.at); // The name is not `super`.
    }
}

void ExpressionChecker::index_arguments(const Callee& callee, std::vector<Argument>& given) {
    if (symbols_.reporter.index == nullptr) {
        return;
    }
    const std::vector<Parameter>& parameters = callee.signature.parameters;
    std::size_t next = 0;
    for (Argument& argument : given) {
        const Expression& source = *argument.source;
        if (source.label) {
            next = static_cast<std::size_t>(std::ranges::find(parameters, source.label.text, &Parameter::name) -
                                            parameters.begin());
        }
        if (!argument.value) {
            Value value = check(source, next < parameters.size() ? expectation(callee, next, given) : Expectation{});
            if (!source.operands.empty()) { // Checked again for each form, nested calls would take exponential time.
                argument.value = std::move(value);
            }
        }
        ++next;
    }
}

} // namespace tactus::content::script
