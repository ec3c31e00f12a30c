#include "content/script/check/code/expression_checker.h"
#include "sim/game/composite.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

using syntax::Expression;

/// The most characters that a value of this type is spelled with; 0 if a string cannot have it.
std::uint32_t longest_spelling(const sim::Game& game, Type type) {
    constexpr std::uint32_t of_number = 24;
    constexpr std::uint32_t of_name = 128;
    switch (type.length == 0 ? type.kind : ValueKind::nothing) {
    case ValueKind::string:
        return type.shape->capacity;
    case ValueKind::boolean:
    case ValueKind::integer:
    case ValueKind::fixed:
        return of_number;
    case ValueKind::vector:
        return 2 * of_number + 4;
    case ValueKind::enumeration: {
        std::uint32_t longest = 1;
        for (const std::string& member : game.enums[type.detail].members) {
            longest = std::max(longest, sim::count_characters(member));
        }
        return longest;
    }
    case ValueKind::name:
    case ValueKind::level:
    case ValueKind::type:
    case ValueKind::tile:
    case ValueKind::button:
        return of_name;
    default:
        return 0;
    }
}

std::optional<std::string> known_spelling(const sim::Game& game, const Value& value) {
    switch (value.is_constant() ? value.type.kind : ValueKind::nothing) {
    case ValueKind::string:
        return sim::read_string(value.cells);
    case ValueKind::integer:
        return std::to_string(value.cells[0]);
    case ValueKind::enumeration:
        return game.enums[value.type.detail].members.empty()
                   ? ""
                   : game.enums[value.type.detail].members[static_cast<std::size_t>(value.cells[0])];
    case ValueKind::name:
        return value.cells[0] == 0 ? "" : game.names[static_cast<std::size_t>(value.cells[0])];
    default:
        return std::nullopt;
    }
}

} // namespace

/// Text in quotes is a string where one is expected, or if it has values in it and nothing else is.
Value ExpressionChecker::string_literal(const Expression& source, Expectation expected) {
    const bool is_expected = expected.type.is(ValueKind::string);
    if (!is_expected && (expected.type != Type{} || source.operands.empty())) {
        return string(source.word, expected);
    }
    if (source.has_bad_hole) {
        return fail(source.start, "a '{' in this string does not start a {value}; for the brace itself, write \\{");
    }
    std::vector<Value> values;
    for (const Expression& hole : source.operands) {
        const Type type = values.emplace_back(check(hole)).type;
        if (type.is_error()) {
            return {};
        }
        if (longest_spelling(game_, type) == 0) {
            return fail(hole.start, fmt::format("a string cannot show {}; give a number, a bool, an enum or a string",
                                                symbols_.describe(type)));
        }
    }
    const std::uint32_t length = sim::count_characters(source.word.text);
    if (values.empty() && length > expected.type.shape->capacity) {
        return fail(source.start,
                    fmt::format("{} has no room for these {} characters", symbols_.describe(expected.type), length));
    }
    if (values.empty()) {
        return make_string(std::vector{source.word.text}, {}, expected.type, source.start);
    }
    return make_string(source.pieces, std::move(values), std::nullopt, source.start);
}

Value ExpressionChecker::make_string(std::vector<std::string> pieces, std::vector<Value> values,
                                     std::optional<Type> type, Position at) {
    if (type && values.size() == 1 && values[0].kind == Value::Kind::intrinsic && values[0].op == sim::Op::format) {
        Value built = std::move(values[0]); // It can be built at the size that is wanted.
        built.type = *type;
        built.operands[0].cells[0] = type->shape->capacity;
        return built;
    }
    sim::Format format{.pieces = {std::move(pieces[0])}};
    std::vector<Value> operands(1);
    std::uint32_t longest = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (const std::optional<std::string> known = known_spelling(game_, values[i])) {
            format.pieces.back() += *known + pieces[i + 1];
            continue;
        }
        longest += longest_spelling(game_, values[i].type);
        format.values.push_back(values[i].type.stored());
        format.pieces.push_back(std::move(pieces[i + 1]));
        operands.push_back(values[i].type.shape != nullptr ? make_reference(std::move(values[i]))
                                                           : std::move(values[i]));
    }
    for (const std::string& piece : format.pieces) {
        longest += sim::count_characters(piece);
    }
    if (!type) {
        type = symbols_.string_type(std::clamp(longest, 1U, sim::limits::string_length), at);
    }
    if (type->is_error()) {
        return {};
    }
    if (format.values.empty()) {
        Value constant = make_default(*type, at);
        sim::write_string(format.pieces[0], type->shape->capacity, constant.cells);
        return constant;
    }
    operands[0] = make_constant(int_type, type->shape->capacity, at);
    game_.program.formats.push_back(std::move(format));
    return make_intrinsic(sim::Op::format, *type, static_cast<std::uint32_t>(game_.program.formats.size() - 1),
                          std::move(operands), at);
}

Value ExpressionChecker::string_length(Value string, Position at) {
    if (const std::optional<std::string> known = known_spelling(game_, string)) {
        return make_constant(int_type, sim::count_characters(*known), at);
    }
    const std::uint32_t cells = string.type.cells();
    return make_intrinsic(sim::Op::string_length, int_type, cells, list_of(make_reference(std::move(string))), at);
}

} // namespace tactus::content::script
