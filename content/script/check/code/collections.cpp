#include "content/script/check/code/expression_checker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

// The methods of lists and arrays.

namespace tactus::content::script {

using sim::Op;
using syntax::Expression;

std::optional<ExpressionChecker::Arguments>
ExpressionChecker::arguments_named(const Expression& source, std::size_t first,
                                   std::initializer_list<std::string_view> names, std::size_t required) {
    const std::string& name = source.word.text;
    const auto reject = [&](Position at, const std::string& problem) {
        fail(at, fmt::format("{}; it is {}({})", problem, name, fmt::join(names, ", ")));
        return std::nullopt;
    };
    Arguments matched(names.size());
    std::size_t next = 0;
    for (const Expression& given : std::span(source.operands).subspan(first)) {
        next =
            given.label ? static_cast<std::size_t>(std::ranges::find(names, given.label.text) - names.begin()) : next;
        if (next >= names.size()) {
            return given.label
                       ? reject(given.label.at, fmt::format("'{}' has no parameter '{}'", name, given.label.text))
                       : reject(given.start, fmt::format("too many arguments for '{}'", name));
        }
        if (matched[next] != nullptr) {
            return reject(given.start, fmt::format("'{}' is given twice", names.begin()[next]));
        }
        matched[next++] = &given;
    }
    for (std::size_t i = 0; i < required; ++i) {
        if (matched[i] == nullptr) {
            return reject(source.word.at, fmt::format("'{}' needs its '{}'", name, names.begin()[i]));
        }
    }
    return matched;
}

ExpressionChecker::Items ExpressionChecker::items_of(Value whole, Temporaries& temporaries) {
    whole = temporaries.pin(std::move(whole));
    Value count = count_of(whole);
    const Type element = element_type(whole.type);
    return {std::move(whole), std::move(count), element};
}

std::optional<Value> ExpressionChecker::collection_method(Value& receiver, const Expression& source) {
    const std::string& name = source.word.text;
    const bool is_list = receiver.type.is(ValueKind::list);
    if (!is_list && receiver.type.length == 0) {
        return stream_method(receiver, source);
    }
    if (name == "pick" || name == "sample" || name == "shuffle") {
        return draw_items(source, 0, std::move(receiver), nullptr);
    }
    const bool searches = name == "contains" || name == "index_of";
    const bool resizes = name == "push" || name == "pop" || name == "insert" || name == "remove" || name == "clear";
    if (!searches && !resizes && name != "sort") {
        return std::nullopt;
    }
    if (resizes && !is_list) {
        return fail(source.word.at,
                    fmt::format("an array always has all of its elements; to {}, declare it list[{}, {}]", name,
                                symbols_.spell(receiver.type.element()), receiver.type.length));
    }
    if (receiver.type.is_packed()) {
        return fail(source.word.at, fmt::format("an array of bools has no '{}'; go through it with 'for'", name));
    }
    if (!searches && !require_writable(receiver, source.operands[0])) {
        return Value{};
    }
    Temporaries temporaries(routine_);
    const Items items = items_of(std::move(receiver), temporaries);
    if (resizes) {
        return temporaries.around(change_list(source, items));
    }
    return temporaries.around(searches ? search(source, items) : sort(source, items));
}

Value ExpressionChecker::change_list(const Expression& source, const Items& items) {
    const std::string& name = source.word.text;
    const Position at = source.word.at;
    const bool has_index = name == "insert" || name == "remove";
    const bool adds = name == "push" || name == "insert";
    std::optional<Arguments> given;
    if (has_index) {
        given = adds ? arguments_named(source, 1, {"index", "element"}, 2) : arguments_named(source, 1, {"index"}, 1);
    } else {
        given = adds ? arguments_named(source, 1, {"element"}, 1) : arguments_named(source, 1, {}, 0);
    }
    if (!given) {
        return {};
    }
    std::vector<Value> operands = list_of(make_reference(items.whole, true));
    if (name == "clear") {
        return make_intrinsic(Op::clear, {}, items.whole.type.cells(), std::move(operands), at);
    }
    if (adds) {
        operands.push_back(make_constant(int_type, capacity_of(items.whole.type), at));
    }
    if (has_index) {
        Value index =
            check(*given->front(), {items.element.is(ValueKind::enumeration) && !adds ? items.element : int_type});
        if (!adds && index.type != int_type && !index.type.is_error() && converts(index.type, items.element)) {
            return fail(given->front()->start, "'remove' takes an index; 'index_of' finds an element's");
        }
        operands.push_back(convert(std::move(index), int_type, given->front()->start));
    }
    if (adds) {
        Value element = require(*given->back(), {items.element});
        operands.push_back(element.type.is_error() ? Value{} : make_reference(std::move(element)));
    }
    if (std::ranges::any_of(operands, [](const Value& operand) { return operand.type.is_error(); })) {
        return {};
    }
    const Op adding = has_index ? Op::insert : Op::push;
    const Op removing = has_index ? Op::remove : Op::pop;
    return make_intrinsic(adds ? adding : removing, adds ? Type{} : items.element, items.element.cells(),
                          std::move(operands), at);
}

Value ExpressionChecker::search(const Expression& source, const Items& items) {
    const std::optional<Arguments> given = arguments_named(source, 1, {"element"}, 1);
    Value wanted = given ? check(*given->front(), {items.element}) : Value{};
    // Any object may be looked for among objects. A string that is too long must not be cut to one that is there.
    const bool are_objects = wanted.type.is(ValueKind::object) && items.element.is(ValueKind::object);
    const Position at = source.word.at;
    Temporaries temporaries(routine_);
    Value elements = items.elements();
    if (are_objects && wanted.type == none_type) { // As with `== none`, a handle whose object is gone counts.
        Value exists = map_items(items, nullptr, at);
        if (exists.type.is_error()) {
            return {};
        }
        exists.operands[1] = make_type_test(std::move(exists.operands[1]), no_index);
        elements = make_reference(std::move(exists));
        wanted = make_default(bool_type, at);
    }
    Value fits = make_constant(bool_type, 1, at);
    if (wanted.type.is(ValueKind::string) && items.element.is(ValueKind::string) &&
        capacity_of(wanted.type) > capacity_of(items.element)) {
        wanted = temporaries.hold(std::move(wanted));
        fits = make_operation(Op::less_equal, bool_type, string_length(wanted, at),
                              make_constant(int_type, capacity_of(items.element), at));
    }
    if (given && !are_objects) {
        wanted = convert(std::move(wanted), items.element, given->front()->start);
    }
    if (wanted.type.is_error()) {
        return {};
    }
    Value index =
        make_choice(std::move(fits),
                    make_intrinsic(Op::find, int_type, items.element.cells(),
                                   list_of(std::move(elements), items.count, make_reference(std::move(wanted))), at),
                    make_constant(int_type, -1, at));
    return temporaries.around(
        source.word.text == "index_of"
            ? std::move(index)
            : make_operation(Op::less_equal, bool_type, make_default(int_type, at), std::move(index)));
}

Value ExpressionChecker::map_items(const Items& items, const Expression* key, Position at) {
    const Value index = make_local(routine_.locals++, int_type, at);
    Value each = element_at(items.whole, index);
    (each.kind == Value::Kind::bit ? each.operands[0] : each).is_writable = false;
    if (key != nullptr) {
        locals_.push_back({"it", std::move(each)});
        if (key->kind == Expression::Kind::name && !key->is_name("it")) { // `count` is short for `it.count`.
            const Expression it{.kind = Expression::Kind::name, .start = key->start, .word = {"it", key->start}};
            each = check({.kind = Expression::Kind::member, .start = key->start, .word = key->word, .operands = {it}});
        } else {
            each = check(*key);
        }
        locals_.pop_back();
    }
    const Type all =
        each.type.is_error()
            ? error_type
            : symbols_.array_of(int_type, std::uint64_t{capacity_of(items.whole.type)} * each.type.cells(), at);
    if (all.is_error()) {
        return {};
    }
    return {.kind = Value::Kind::map,
            .type = all,
            .at = at,
            .operands = list_of(items.count, std::move(each)),
            .id = index.id};
}

Value ExpressionChecker::sort(const Expression& source, const Items& items) {
    const Position at = source.word.at;
    const std::optional<Arguments> given = arguments_named(source, 1, {"by", "descending"}, 0);
    if (!given) {
        return {};
    }
    const Expression* by = given->front();
    Value keys = map_items(items, by, at);
    Value descending = given->back() != nullptr ? condition(*given->back()) : make_default(bool_type, at);
    if (keys.type.is_error() || descending.type.is_error()) {
        return {};
    }
    const Type key = keys.operands[1].type;
    if (!key.is_number() && key != bool_type && !key.is(ValueKind::enumeration) && !key.is(ValueKind::string)) {
        return fail(by != nullptr ? by->start : at,
                    fmt::format("{} has no order; sort by a number, a bool, an enum or a string, as in sort(by: it.x)",
                                symbols_.describe(key)));
    }
    return make_intrinsic(Op::sort, {}, items.element.cells(),
                          list_of(items.elements(true), items.count, make_reference(std::move(keys)),
                                  make_constant(int_type, key.is(ValueKind::string) ? capacity_of(key) : 0, at),
                                  std::move(descending)),
                          at);
}

} // namespace tactus::content::script
