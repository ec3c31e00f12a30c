#include "content/script/check/code/expression_checker.h"
#include "content/script/syntax/parser.h"
#include "content/text/candidates.h"

#include <fmt/format.h>

#include <algorithm>

// The types that a maker writes: arrays, lists, strings, structs, and enums with their columns.

namespace tactus::content::script {
namespace {

using syntax::Expression;
using syntax::Word;

/// Whether a cell of a table is text, where a script would have quotes.
bool is_quoted(Type type) {
    return type.is(ValueKind::name) || type.is(ValueKind::text) || type.is(ValueKind::level) ||
           type.is(ValueKind::string);
}

bool is_anyones(ValueKind kind) {
    return kind != ValueKind::state && kind != ValueKind::action;
}

} // namespace

std::optional<std::uint32_t> ExpressionChecker::size_from(const Expression& source, std::string_view what, Cell most) {
    const std::optional<Value> members = members_of(source);
    const Value size = members ? make_constant(int_type, members->type.length, members->at)
                               : must_be_constant(require(source, {int_type}), source.start);
    if (size.is_constant() && (size.cells[0] < 1 || size.cells[0] > most)) {
        fail(source.start, fmt::format("{} 1 to {} {}, not {}", what, most,
                                       what.starts_with("a string") ? "characters" : "elements", size.cells[0]));
        return std::nullopt;
    }
    return size.is_constant() ? std::optional(static_cast<std::uint32_t>(size.cells[0])) : std::nullopt;
}

/// Takes the first of `lengths`, if that is a list's or a string's own.
Type ExpressionChecker::named_type(const syntax::TypeName& name, std::span<const Expression>& lengths) {
    const std::string& text = name.name.text;
    const Position at = name.name.at;
    const Symbol* symbol = symbols_.find_global(name.name);
    if (!name.element.empty()) {
        const Type element = resolve(name.element[0]);
        const auto room = size_from(lengths[0], "a list has room for", sim::limits::cells_per_owner - 1);
        lengths = lengths.subspan(1);
        return room ? symbols_.list_type(element, *room, at) : error_type;
    }
    if (symbol != nullptr && (symbol->enumeration != no_index || symbol->structure != nullptr)) {
        symbols_.mention(name.name, symbol->at);
    }
    if (symbol != nullptr && symbol->enumeration != no_index) {
        return {ValueKind::enumeration, symbol->enumeration};
    }
    if (symbol != nullptr && symbol->type != no_index) {
        return symbols_.require_type(name.name) ? Type{ValueKind::object, symbol->type} : error_type;
    }
    if (symbol != nullptr && symbol->structure != nullptr) {
        return struct_type(*symbol->structure, at);
    }
    if (const std::optional<Type> basic = find_basic_type(text)) {
        return *basic;
    }
    if (text == "Stream") {
        return symbols_.stream(at);
    }
    if (text == "string" && !lengths.empty()) {
        const auto room = size_from(lengths[0], "a string has room for", sim::limits::string_length);
        lengths = lengths.subspan(1);
        return room ? symbols_.string_type(*room, at) : error_type;
    }
    if (text == "string" || text == "String" || text == "str") {
        return fail(at, "a string says how many characters it has room for, as in string[16]; for words that are "
                        "translated, use Text")
            .type;
    }
    if (text == "list" || text == "List" || text == "Array") {
        return fail(at, "a list says what it holds and how many it has room for, as in list[int, 8]").type;
    }
    std::vector<std::string_view> known = basic_type_names();
    for (const auto& [spelling, global] : symbols_.globals) {
        if (global.type != no_index || global.enumeration != no_index || global.structure != nullptr) {
            known.emplace_back(spelling);
        }
    }
    Candidates::offer_all(text, {"list", "string", "Stream"});
    const std::string hint = did_you_mean(text == "float" || text == "double" ? "fixed" : text, known);
    return fail(at, fmt::format("no type '{}'{}", text, hint)).type;
}

Type ExpressionChecker::resolve(const syntax::TypeName& name) {
    std::span<const Expression> lengths = name.lengths;
    Type type = named_type(name, lengths);
    for (; !lengths.empty() && !type.is_error(); lengths = lengths.first(lengths.size() - 1)) {
        const Expression& source = lengths.back();
        const Cell most = Cell{sim::limits::cells_per_owner} * (type == bool_type ? sim::bits_in_cell : 1);
        const std::optional<std::uint32_t> length = size_from(source, "an array has", most);
        const std::optional<Value> members = members_of(source);
        type = length ? symbols_.array_of(type, *length, source.start, members ? members->type.detail : no_index)
                      : error_type;
    }
    return type;
}

Type ExpressionChecker::struct_type(StructInfo& info, Position at) {
    constexpr int depth_of_one = 4; // It takes as much stack as so many expressions.
    const Word& name = info.source->name;
    if (info.type) {
        return *info.type;
    }
    if (info.is_begun) {
        return fail(at, fmt::format("'{}' would hold itself; keep an index or a handle instead", name.text)).type;
    }
    if (symbols_.depth >= Symbols::max_depth) {
        return fail(at, "too many structs are inside each other here").type;
    }
    info.is_begun = true;
    symbols_.depth += depth_of_one;
    std::vector<Parameter>& fields = info.signature.parameters;
    for (const syntax::Binding& binding : info.source->fields) {
        Value value = evaluate(symbols_, {}, binding);
        value.type = value.type.widened();
        if (std::ranges::count(fields, binding.name.text, &Parameter::name) != 0) {
            value = fail(binding.name.at, fmt::format("there is already a field '{}'", binding.name.text));
        } else if (!symbols_.is_made_of(value.type, is_anyones)) {
            value = fail(
                binding.name.at,
                "a State or an Action belongs to one type, so a struct cannot hold it; hold an enum, and 'play' that");
        }
        const Type type = value.type;
        fields.push_back({binding.name.text, type, std::move(value), binding.name.at});
    }
    symbols_.depth -= depth_of_one;
    info.type =
        fields.empty() ? fail(name.at, "a struct needs at least one field").type : symbols_.struct_type(name, fields);
    return *info.type;
}

Value ExpressionChecker::construct(const Expression& source, StructInfo& info) {
    const Type type = struct_type(info, source.word.at);
    std::optional<std::vector<Value>> fields = type.is_error() ? std::nullopt : arguments(source, info.signature);
    return fields ? make_composite(type, std::move(*fields), source.start) : Value{};
}

/// `Weapon(2)`
Value ExpressionChecker::member_at(const Expression& source, std::uint16_t enumeration) {
    if (source.operands.size() != 1) {
        return fail(source.start,
                    fmt::format("{}(...) takes one int, the number of a member from 0", source.word.text));
    }
    const Cell count = std::ssize(game_.enums[enumeration].members);
    Value number = require(source.operands[0], {int_type});
    if (number.type.is_error() || count == 0) {
        return {};
    }
    if (!number.is_constant()) {
        number = make_checked_index(std::move(number), make_constant(int_type, count, source.start), source.start);
    } else if (number.cells[0] < 0 || number.cells[0] >= count) {
        return fail(source.operands[0].start, fmt::format("{} has members 0 to {}", source.word.text, count - 1));
    }
    number.type = {ValueKind::enumeration, enumeration};
    number.division.reset();
    return number;
}

Value ExpressionChecker::table_cell(const EnumInfo& info, const CsvCell& cell, const Parameter& column) {
    const Type type = column.type;
    const Position at{info.table_file, static_cast<std::uint32_t>(cell.offset)};
    if (cell.text.empty() &&
        (column.fallback || type.is(ValueKind::name) || type.is(ValueKind::text) || type.is(ValueKind::string))) {
        return column.fallback ? *column.fallback : make_default(type, at);
    }
    if (type == int_type) {
        const std::optional<Cell> number = info.table->integer(cell);
        return number ? make_constant(type, *number, at) : Value{};
    }
    if (type == fixed_type) {
        const std::optional<sim::Fixed> number = info.table->fixed(cell);
        return number ? make_constant(type, number->raw, at) : Value{};
    }
    if (type == bool_type) {
        const std::optional<bool> truth = info.table->boolean(cell);
        return truth ? make_constant(type, *truth ? 1 : 0, at) : Value{};
    }
    if (cell.text.empty()) {
        return fail(at, fmt::format("this cell is empty, and the column '{}' has no default", column.name));
    }
    std::optional<Expression> written;
    if (is_quoted(type)) {
        written = Expression{.kind = Expression::Kind::string, .start = at, .word = {cell.text, at}};
    } else {
        TokenStream tokens(tokenize(cell.text, at), symbols_.reporter);
        tokens.items([&] {
            Expression expression = parse_expression(tokens);
            if (tokens.peek().kind != Token::Kind::end) {
                tokens.fail_expecting("the end of the cell");
            }
            written = written ? written : std::move(expression);
        });
        if (!written) {
            return fail(at, fmt::format("expected {}", symbols_.describe(type)));
        }
    }
    return evaluate(symbols_, {}, *written, type);
}

void ExpressionChecker::work_out_columns(std::uint16_t enumeration) {
    EnumInfo& info = symbols_.enums[enumeration];
    if (std::exchange(info.is_begun, true)) {
        return;
    }
    std::vector<Parameter>& columns = info.columns.parameters;
    bool is_sound = true;
    for (const syntax::Binding& binding : info.source->columns) {
        // Each type has its own actions, so the column keeps their names.
        const bool is_action = binding.type && binding.type->name.text == "Action" && binding.type->lengths.empty();
        Value value = is_action ? make_default(name_type, binding.name.at) : evaluate(symbols_, {}, binding);
        if (is_action && binding.value) {
            value = evaluate(symbols_, {}, *binding.value, name_type);
        }
        if (std::ranges::count(columns, binding.name.text, &Parameter::name) != 0) {
            fail(binding.name.at, fmt::format("there is already a column '{}'", binding.name.text));
        } else if (!binding.type && !binding.value) {
            fail(binding.name.at, fmt::format("'{0}' needs a type, as in '{0}: int'", binding.name.text));
        }
        const Type type = value.type.widened();
        is_sound = is_sound && !type.is_error();
        columns.push_back(
            {binding.name.text, type, binding.value ? std::optional(std::move(value)) : std::nullopt, binding.name.at});
    }
    std::vector<std::vector<Cell>> cells(columns.size());
    const auto add = [&](std::size_t column, const Value& value) {
        is_sound = is_sound && value.is_constant();
        if (cells[column].size() + value.cells.size() > sim::limits::cells_in_players) {
            is_sound = false;
            fail(info.source->name.at, fmt::format("a column holds up to {} values", sim::limits::cells_in_players));
        } else {
            cells[column].insert(cells[column].end(), value.cells.begin(), value.cells.end());
        }
    };
    if (is_sound && info.table) {
        for (const CsvRow& row : info.table->rows()) {
            for (std::size_t column = 0; column < columns.size(); ++column) {
                add(column, table_cell(info, row.cells[column], columns[column]));
            }
        }
    }
    Routine scratch;
    ExpressionChecker outside(symbols_, {}, scratch);
    for (const Expression& member : info.source->members) {
        const std::optional<std::vector<Value>> values = outside.arguments(member, info.columns);
        is_sound = is_sound && values;
        for (std::size_t column = 0; values && column < columns.size(); ++column) {
            add(column, must_be_constant((*values)[column], (*values)[column].at));
        }
    }
    if (is_sound && !game_.enums[enumeration].members.empty()) {
        info.cells = std::move(cells);
    }
    info.is_done = true;
}

std::optional<Value> ExpressionChecker::part_named(Value& subject, const Word& name) {
    const Type type = subject.type;
    if (type.is(ValueKind::structure)) {
        const auto field = std::ranges::find(type.shape->fields, name.text, &Shape::Field::name);
        if (field != type.shape->fields.end()) {
            if (const auto at = symbols_.reporter.index ? symbols_.field_position(type, name.text) : std::nullopt) {
                symbols_.mention(name, *at);
            }
            return component(std::move(subject), field->cell, field->type);
        }
    } else if (type.is(ValueKind::enumeration)) {
        const EnumInfo& info = symbols_.enums[type.detail];
        const std::vector<syntax::Binding>& columns = info.source->columns;
        const auto found = std::ranges::find_if(columns, [&](const auto& it) { return it.name.text == name.text; });
        if (found == columns.end()) {
            return std::nullopt;
        }
        symbols_.mention(name, found->name.at);
        work_out_columns(type.detail);
        if (!info.is_done) {
            return fail(name.at, fmt::format("the columns of '{}' depend on themselves", info.source->name.text));
        }
        const auto column = static_cast<std::size_t>(found - columns.begin());
        return info.cells.empty()
                   ? Value{}
                   : make_lookup(info.columns.parameters[column].type, info.cells[column], std::move(subject));
    } else if (type.is(ValueKind::list) && name.text == "length") {
        Temporaries temporaries(routine_);
        return temporaries.around(count_of(temporaries.locate(std::move(subject))));
    } else if (type.is(ValueKind::string) && name.text == "length") {
        return string_length(std::move(subject), name.at);
    } else if (type.length != 0 ? name.text == "length" : type.shape != nullptr && name.text == "capacity") {
        return make_constant(int_type, capacity_of(type), name.at);
    }
    return std::nullopt;
}

} // namespace tactus::content::script
