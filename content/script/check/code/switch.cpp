#include "content/script/check/code/statement_checker.h"

#include <fmt/format.h>

namespace tactus::content::script {

using syntax::Expression;

Step StatementChecker::switch_on(const Statement& source) {
    Steps steps;
    Value subject = values_.check(source.values[0]);
    if (subject.type.is(ValueKind::object)) {
        subject = values_.fail(source.values[0].start,
                               "a switch compares with constants; switch on the object's 'type' or 'state'");
    }
    const Type type = subject.type.widened();
    subject = subject.is_constant() ? std::move(subject) : keep("switch", std::move(subject), false, steps);
    Step choice{Step::Kind::branch, source.at};
    std::map<std::vector<Cell>, Position> covered;
    bool is_sound = !type.is_error();
    for (const Expression& labels : std::span(source.values).subspan(1)) {
        std::vector<Value> tests;
        for (const Expression& written : labels.operands) {
            const auto is_unknown = [&] {
                const Reporter::Silence silence(symbols_.reporter);
                return values_.require(written, {type}).type.is_error();
            };
            Value label = (written.is_name("default") || written.is_name("_")) && is_unknown()
                              ? values_.fail(written.start, "the case for all other values is 'else { ... }'")
                              : values_.must_be_constant(values_.require(written, {type}), written.start);
            if (!label.is_constant()) {
                is_sound = false;
            } else if (const auto [entry, is_new] = covered.emplace(label.cells, written.start); is_new) {
                tests.push_back(values_.equal(subject, std::move(label)));
            } else {
                values_.fail(written.start,
                             fmt::format("this is already a case, at {}", symbols_.reporter.cite(entry->second)));
            }
        }
        choice.values.push_back(make_logical(Value::Kind::any, std::move(tests), labels.start));
        choice.quotes.push_back({labels.start, labels.end});
        const ExpressionChecker::DeadCode ruled_out(values_, choice.values.back().is_always(false));
        choice.blocks.push_back(block(source.blocks[choice.blocks.size()]));
    }
    if (source.blocks.size() > choice.blocks.size()) {
        choice.blocks.push_back(block(source.blocks.back()));
    } else {
        if (is_sound) {
            check_covered(source.at, type, covered);
        }
        choice.blocks.push_back(list_of(failure(source.at, "this switch has no case for its value")));
    }
    steps.push_back(choice.values.empty() ? group(source.at, std::move(choice.blocks[0])) : std::move(choice));
    return group(source.at, std::move(steps));
}

void StatementChecker::check_covered(Position at, Type type, const std::map<std::vector<Cell>, Position>& covered) {
    constexpr std::size_t most_listed = 8;
    if (type != bool_type && !type.is(ValueKind::enumeration)) {
        values_.fail(at,
                     fmt::format("a switch on {} needs an 'else {{ }}' for the other values", symbols_.describe(type)));
        return;
    }
    const std::vector<std::string> truths{"false", "true"};
    const std::vector<std::string>& members = type == bool_type ? truths : symbols_.game.enums[type.detail].members;
    std::string missing;
    for (std::size_t member = 0, count = 0; member < members.size() && count <= most_listed; ++member) {
        if (!covered.contains({static_cast<Cell>(member)})) {
            missing += (missing.empty() ? "" : ", ") + (++count > most_listed ? "..." : members[member]);
        }
    }
    if (!missing.empty()) {
        values_.fail(at, fmt::format("this switch has no case for {}; add each, or an 'else {{ }}'", missing));
    }
}

} // namespace tactus::content::script
