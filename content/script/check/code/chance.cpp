#include "content/script/check/code/expression_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

// Picking, sampling and shuffling, which suit elements of any type, and the streams that a maker seeds.

namespace tactus::content::script {
namespace {

using sim::Op;
using syntax::Expression;

/// From `low` to `high`, both included, which are of one type.
Value draw_number(const Value* stream, Value low, Value high, Position at) {
    const Type type = low.type;
    if (stream != nullptr) {
        return make_intrinsic(Op::draw, type, 0,
                              list_of(make_reference(*stream, true), std::move(low), std::move(high)), at);
    }
    return {.kind = Value::Kind::builtin,
            .type = type,
            .at = at,
            .operands = list_of(std::move(low), std::move(high)),
            .builtin = &core_builtin("random")};
}

/// Starts the stream of one operation, however many numbers that needs.
Value draw_seed(const Value* stream, Position at) {
    return draw_number(stream, make_default(int_type, at),
                       make_constant(int_type, std::numeric_limits<Cell>::max(), at), at);
}

/// Mixes `count` cells of a string that is pinned. Empty cells add nothing, so its capacity does not matter.
Value hash_of_cells(const Value& string, std::uint32_t first, std::uint32_t count, std::uint32_t rules) {
    if (count > 1) {
        return make_operation(Op::bit_xor, int_type, hash_of_cells(string, first, count / 2, rules),
                              hash_of_cells(string, first + count / 2, count - count / 2, rules));
    }
    const Value cell = part_of(string, first, int_type);
    const Value zero = make_default(int_type, string.at);
    const Value hashed{.kind = Value::Kind::builtin,
                       .type = int_type,
                       .at = string.at,
                       .operands = list_of(cell, make_constant(int_type, first, string.at), zero, zero),
                       .builtin = &core_builtin("hash")};
    return make_choice(make_operation(Op::equal, bool_type, cell, zero), zero,
                       fold_builtin(hashed, rules).value_or(hashed));
}

bool draws_items(std::string_view name) {
    return name == "pick" || name == "sample" || name == "shuffle";
}

} // namespace

std::optional<Value> ExpressionChecker::chance_call(const Expression& source) {
    if (draws_items(source.word.text)) {
        if (source.operands.empty()) {
            return fail(source.word.at, fmt::format("'{}' needs an array, a list or an enum", source.word.text));
        }
        std::optional<Value> members = members_of(source.operands[0]);
        return draw_items(source, 0, members ? std::move(*members) : check(source.operands[0]), nullptr);
    }
    if (source.word.text != "stream") {
        return std::nullopt;
    }
    const std::optional<Arguments> given = arguments_named(source, 0, {"seed"}, 1);
    if (!given) {
        return Value{};
    }
    const Expression& written = *given->front();
    Value seed = written.kind == Expression::Kind::string && written.operands.empty()
                     ? make_string(std::vector{written.word.text}, {}, std::nullopt, written.start)
                     : check(written);
    if (seed.type.is(ValueKind::string)) {
        Temporaries temporaries(routine_);
        const Value code = temporaries.pin(std::move(seed));
        seed = temporaries.around(hash_of_cells(code, 0, code.type.cells(), game_.rules));
    }
    seed = convert(std::move(seed), int_type, written.start);
    const Type type = symbols_.stream(source.start);
    return seed.type.is_error() || type.is_error() ? Value{}
                                                   : make_composite(type, list_of(std::move(seed)), source.start);
}

std::optional<Value> ExpressionChecker::stream_method(Value& receiver, const Expression& source) {
    const std::string& name = source.word.text;
    const Position at = source.word.at;
    if (receiver.type != symbols_.stream_type || !(draws_items(name) || name == "random" || name == "chance")) {
        return std::nullopt;
    }
    if (!require_writable(receiver, source.operands[0])) {
        return Value{};
    }
    Temporaries temporaries(routine_);
    const Value stream = temporaries.pin(std::move(receiver));
    if (draws_items(name)) {
        if (source.operands.size() < 2) {
            return fail(at, fmt::format("'{}' needs an array, a list or an enum", name));
        }
        std::optional<Value> members = members_of(source.operands[1]);
        return temporaries.around(
            draw_items(source, 1, members ? std::move(*members) : check(source.operands[1]), &stream));
    }
    if (name == "chance") {
        const std::optional<Arguments> given = arguments_named(source, 1, {"share"}, 1);
        Value share = given ? require(*given->front(), {fixed_type}) : Value{};
        Value drawn = draw_number(&stream, make_default(fixed_type, at),
                                  make_constant(fixed_type, sim::Fixed::one_raw - 1, at), at);
        return share.type.is_error()
                   ? Value{}
                   : temporaries.around(make_operation(Op::less, bool_type, std::move(share), std::move(drawn), true));
    }
    const std::optional<Arguments> given = arguments_named(source, 1, {"low", "high"}, 2);
    if (!given) {
        return Value{};
    }
    Value low = check(*given->front());
    Value high = check(*given->back());
    const Type type = low.type == int_type && high.type == int_type ? int_type : fixed_type;
    low = convert(std::move(low), type, given->front()->start);
    high = convert(std::move(high), type, given->back()->start);
    return low.type.is_error() || high.type.is_error()
               ? Value{}
               : temporaries.around(draw_number(&stream, std::move(low), std::move(high), at));
}

Value ExpressionChecker::weights_of(const Items& items, const Expression& weight) {
    Value weights = map_items(items, &weight, weight.start);
    if (weights.type.is_error()) {
        return {};
    }
    if (const Type type = weights.operands[1].type; !type.is_number() && type != bool_type) {
        return fail(weight.start, fmt::format("a weight is a number or a bool, not {}; 'it' is the element, as in "
                                              "'weight: ODDS[it]'",
                                              symbols_.describe(type)));
    }
    return make_reference(std::move(weights));
}

Value ExpressionChecker::draw_items(const Expression& source, std::size_t first, Value whole, const Value* stream) {
    const std::string& name = source.word.text;
    const Position at = source.word.at;
    const Type type = whole.type;
    if (type.is_error()) {
        return {};
    }
    if (type.length == 0 && !type.is(ValueKind::list)) {
        return fail(source.operands[first].start,
                    fmt::format("'{}' takes an array, a list or an enum, not {}", name, symbols_.describe(type)));
    }
    if (name == "shuffle" &&
        !(require_writable(whole, source.operands[first]) && arguments_named(source, first + 1, {}, 0))) {
        return {};
    }
    Temporaries temporaries(routine_);
    const Items items = items_of(std::move(whole), temporaries);
    const std::uint32_t width = items.element.cells();
    if (name == "shuffle") {
        return temporaries.around(make_intrinsic(Op::shuffle, {}, type.is_packed() ? 0 : width,
                                                 list_of(items.elements(true), items.count, draw_seed(stream, at)),
                                                 at));
    }
    const std::optional<Arguments> given = name == "pick" ? arguments_named(source, first + 1, {"weight"}, 0)
                                                          : arguments_named(source, first + 1, {"count", "weight"}, 1);
    if (!given) {
        return {};
    }
    const bool is_weighted = given->back() != nullptr;
    Value weights = is_weighted ? weights_of(items, *given->back()) : make_constant(int_type, -1, at);
    if (weights.type.is_error()) {
        return {};
    }
    if (name == "pick") {
        Value index =
            is_weighted
                ? make_intrinsic(Op::pick, int_type, 0, list_of(std::move(weights), items.count, draw_seed(stream, at)),
                                 at)
                : draw_number(stream, make_default(int_type, at),
                              make_operation(Op::subtract, int_type, items.count, make_constant(int_type, 1, at)), at);
        Value picked = element_at(items.whole, make_checked_index(std::move(index), items.count, at));
        (picked.kind == Value::Kind::bit ? picked.operands[0] : picked).is_writable = false;
        return temporaries.around(std::move(picked));
    }
    Value wanted = require(*given->front(), {int_type});
    const Cell room =
        wanted.is_constant() ? std::clamp<Cell>(wanted.cells[0], 1, capacity_of(type)) : capacity_of(type);
    const Type result = symbols_.list_type(items.element, static_cast<std::uint64_t>(room), at);
    Value elements = type.is_packed() ? make_reference(map_items(items, nullptr, at)) : items.elements();
    if (wanted.type.is_error() || result.is_error()) {
        return {};
    }
    return temporaries.around(
        make_intrinsic(Op::sample, result, width,
                       list_of(make_constant(int_type, room, at), std::move(elements), items.count, std::move(weights),
                               std::move(wanted), draw_seed(stream, at)),
                       at));
}

} // namespace tactus::content::script
