#include "content/script/check/symbols.h"

#include "content/script/index.h"
#include "content/script/syntax/packages.h"
#include "content/text/suggest.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tactus::content::script {
namespace {

constexpr std::array<std::pair<std::string_view, ValueKind>, 16> basic_types{{
    {"int", ValueKind::integer},
    {"fixed", ValueKind::fixed},
    {"bool", ValueKind::boolean},
    {"vec", ValueKind::vector},
    {"Object", ValueKind::object},
    {"Player", ValueKind::player},
    {"Tile", ValueKind::tile},
    {"Level", ValueKind::level},
    {"Path", ValueKind::path},
    {"Name", ValueKind::name},
    {"Type", ValueKind::type},
    {"State", ValueKind::state},
    {"Action", ValueKind::action},
    {"Button", ValueKind::button},
    {"Layers", ValueKind::layers},
    {"Text", ValueKind::text},
}};

void collect(const sim::Frame& frame, FramePart part, std::set<std::uint32_t>& names) {
    if (part == FramePart::event) {
        names.insert(frame.events.begin(), frame.events.end());
    } else if (part == FramePart::point) {
        for (const sim::NamedPoint& point : frame.points) {
            names.insert(point.name);
        }
    } else {
        for (const sim::NamedBox& box : frame.attack_boxes) {
            names.insert(box.name);
        }
    }
}

} // namespace

std::optional<std::uint16_t> ObjectInfo::find_state(std::string_view name) const {
    const auto found = std::ranges::find(states, name, &StateInfo::name);
    return found == states.end() ? std::nullopt : std::optional(static_cast<std::uint16_t>(found - states.begin()));
}

const Definition& oldest(const Definition& definition) {
    const Definition* first = &definition;
    while (first->overridden != nullptr) {
        first = first->overridden;
    }
    return *first;
}

std::vector<syntax::Word> member_words(const EnumInfo& info) {
    std::vector<syntax::Word> words;
    if (info.table) {
        for (const CsvRow& row : info.table->rows()) {
            words.push_back({row.name.text, {info.table_file, static_cast<std::uint32_t>(row.name.offset)}});
        }
    }
    for (const syntax::Expression& member : info.source->members) {
        words.push_back(member.word);
    }
    return words;
}

void Symbols::mention(const syntax::Word& name, Position declaration) const {
    if (reporter.index != nullptr) {
        reporter.index->mentions[name.at] = {.name = name.text, .declaration = declaration};
    }
}

std::optional<Position> Symbols::state_position(std::uint16_t type, std::string_view name) const {
    for (const std::uint16_t ancestor : lineage(type)) {
        for (const syntax::State& state : objects[ancestor].source->states) {
            if (state.name.text == name) {
                return state.name.at;
            }
        }
    }
    return std::nullopt;
}

std::optional<Position> Symbols::member_position(std::uint16_t enumeration, std::string_view name) const {
    const EnumInfo& info = enums[enumeration];
    const std::optional<std::size_t> index = index_names(game.enums[enumeration].members).exactly(name);
    if (!index) {
        return std::nullopt;
    }
    return info.table ? Position{info.table_file, static_cast<std::uint32_t>(info.table->rows()[*index].name.offset)}
                      : info.source->members[*index].word.at;
}

std::optional<Position> Symbols::field_position(Type type, std::string_view name) const {
    for (const StructInfo& info : structs) {
        const std::vector<Parameter>& fields = info.signature.parameters;
        if (info.type && info.type->shape == type.shape) {
            const auto field = std::ranges::find(fields, name, &Parameter::name);
            return field == fields.end() ? std::nullopt : field->at;
        }
    }
    return std::nullopt;
}

std::uint32_t Symbols::instantiate(const Definition& definition, std::uint16_t type) {
    type = definition.owner == no_index ? no_index : type;
    const auto [entry, is_new] =
        instances.try_emplace({&definition, type}, static_cast<std::uint32_t>(routines.size()));
    if (is_new) {
        routines.push_back({.name = type == no_index ? definition.name : game.types[type].name + "." + definition.name,
                            .at = definition.code->name.at,
                            .type = type,
                            .purpose = definition.purpose,
                            .result = definition.signature.result,
                            .is_packed = definition.is_packed});
        unchecked.push_back({&definition, entry->second});
    }
    return entry->second;
}

const Variable& Symbols::hidden_variable(std::uint16_t owner, const std::string& name, Type type) {
    std::string unique = "$" + name;
    for (const std::uint16_t ancestor : lineage(owner)) {
        for (const Variable* variable : objects[ancestor].hidden) {
            if (variable->name == unique && variable->type == type) {
                return *variable;
            }
            unique += variable->name == unique ? "'" : "";
        }
    }
    return *objects[owner].hidden.emplace_back(&variables.emplace_back(Variable{std::move(unique), type}));
}

const Symbol* Symbols::find_global(const syntax::Word& name) const {
    const Symbol* found =
        name.at.file == standard_file ? nullptr : find(globals, full_name(reporter, name.text, name.at));
    return found != nullptr ? found : find(standard, name.text);
}

std::optional<std::uint16_t> Symbols::find_type(const syntax::Word& name) const {
    const Symbol* symbol = find_global(name);
    if (symbol != nullptr && symbol->type != no_index) {
        return symbol->type;
    }
    return name.text == "Object" ? std::optional(no_index) : std::nullopt;
}

std::optional<std::uint16_t> Symbols::require_type(const syntax::Word& name) {
    const std::optional<std::uint16_t> type = find_type(name);
    if (type && *type != no_index) {
        mention(name, objects[*type].source->name.at);
    }
    if (!type) {
        Suggester suggester(name.text);
        for (const sim::ObjectType& known : game.types) {
            if (!suggester.consider(known.name)) {
                break;
            }
        }
        suggester.consider("Object");
        reporter.error(name.at, fmt::format("no object type '{}'{}", name.text, suggester.hint()));
    } else if (*type != no_index && game.types[*type].role == sim::Role::bot) {
        reporter.error(name.at, fmt::format("'{}' is a bot, and bots are not objects in the world", name.text));
        return std::nullopt;
    }
    return type;
}

std::vector<std::uint16_t> Symbols::lineage(std::uint16_t type) const {
    std::vector<std::uint16_t> types;
    for (; type != no_index; type = game.types[type].parent) {
        types.insert(types.begin(), type);
    }
    return types;
}

std::vector<std::uint16_t> Symbols::family(std::uint16_t type) const {
    std::vector<std::uint16_t> types;
    for (std::uint16_t other = type; other < type_count(); ++other) {
        if (sim::derives_from(game, other, type)) {
            types.push_back(other);
        }
    }
    return types;
}

bool Symbols::may_have_stance(std::uint16_t type, sim::Stance stance) const {
    for (std::uint16_t other = 0; other < type_count(); ++other) {
        if (game.types[other].body.height.stance == stance && sim::derives_from(game, other, type)) {
            return true;
        }
    }
    return false;
}

const sim::Animation* Symbols::sheet_of(std::uint16_t type) const {
    const std::uint16_t index = game.types[type].animation;
    return index == no_index ? nullptr : &game.animations[index];
}

const NameIndex* Symbols::frame_names(std::uint16_t type, FramePart part) const {
    if (!frame_name_lists.contains({type, part})) {
        std::set<std::uint16_t> sheets;
        for (std::uint16_t other = 0; other < type_count(); ++other) {
            if (sim::derives_from(game, other, type)) {
                if (objects[other].has_broken_sheet) {
                    return nullptr;
                }
                sheets.insert(game.types[other].animation);
            }
        }
        sheets.erase(no_index);
        std::set<std::uint32_t> all;
        for (const std::uint16_t sheet : sheets) {
            for (const sim::Action& action : game.animations[sheet].actions) {
                for (const sim::Frame& frame : action.frames) {
                    collect(frame, part, all);
                }
            }
        }
        std::vector<std::string>& names = frame_name_lists[{type, part}];
        for (const std::uint32_t name : all) {
            names.push_back(game.names[name]);
        }
    }
    return &index_names(frame_name_lists.at({type, part}));
}

std::string Symbols::spell(Type type) const {
    if (type.length != 0) {
        std::string lengths;
        for (; type.length != 0; type = type.element()) {
            lengths += fmt::format("[{}]", type.length);
        }
        return spell(type) + lengths;
    }
    if (type.kind == ValueKind::structure) {
        return game.composites[type.detail].name;
    }
    if (type.shape != nullptr) {
        return type.kind == ValueKind::string
                   ? fmt::format("string[{}]", type.shape->capacity)
                   : fmt::format("list[{}, {}]", spell(type.shape->element), type.shape->capacity);
    }
    if (type == none_type) {
        return "none";
    }
    if (type.kind == ValueKind::enumeration) {
        return game.enums[type.detail].name;
    }
    if (type.kind == ValueKind::object && type.detail != no_index) {
        return game.types[type.detail].name;
    }
    return std::string(basic_type_name(type.kind));
}

std::string Symbols::describe(Type type) const {
    std::string name = spell(type);
    if (type == none_type || type.kind == ValueKind::nothing || type.is(ValueKind::layers)) {
        return name;
    }
    return (std::string_view("aeiouAEIO").find(name[0]) == std::string_view::npos ? "a " : "an ") + name;
}

std::string Symbols::usage(std::string_view name, const Signature& signature) const {
    std::string list;
    for (const Parameter& parameter : signature.parameters) {
        if (!parameter.name.empty()) {
            list += fmt::format("{}{}: {}", list.empty() ? "" : ", ", parameter.name, spell(parameter.type));
        }
    }
    return fmt::format("{}({})", name, list);
}

const Symbol* find(const Scope& scope, std::string_view name) {
    const auto found = scope.find(name);
    return found == scope.end() ? nullptr : &found->second;
}

std::string missing_name(std::string_view what, std::string_view name, const std::vector<std::string_view>& known) {
    constexpr std::size_t max_listed = 12;
    std::string hint = did_you_mean(name, known);
    std::set<std::string_view> distinct;
    for (auto next = known.begin(); next != known.end() && distinct.size() <= max_listed; ++next) {
        distinct.insert(*next);
    }
    if (hint.empty() && distinct.size() <= max_listed) {
        for (const std::string_view each : distinct) {
            hint += fmt::format("{} {}", hint.empty() ? "; expected one of:" : ",", each);
        }
    }
    return fmt::format("no {} '{}'{}", what, name, hint);
}

std::string spell_range(const sim::Argument& argument) {
    const auto spell = [&](Cell cell) {
        return argument.type.kind == ValueKind::integer ? std::to_string(cell) : to_string(sim::Fixed{cell});
    };
    return fmt::format("from {} to {}", spell(argument.low), spell(argument.high));
}

void check_range(Symbols& symbols, const sim::Argument& argument, const Value& value, Position at) {
    const auto is_outside = [&](Cell cell) { return cell < argument.low || cell > argument.high; };
    if (value.is_constant() && std::ranges::any_of(value.cells, is_outside)) {
        symbols.reporter.error(at, fmt::format("'{}' must be {}", argument.name, spell_range(argument)));
    }
}

std::optional<Type> find_basic_type(std::string_view name) {
    for (const auto& [spelling, kind] : basic_types) {
        if (spelling == name) {
            return Type{kind};
        }
    }
    return std::nullopt;
}

std::vector<std::string_view> basic_type_names() {
    std::vector<std::string_view> names;
    names.reserve(basic_types.size());
    for (const auto& entry : basic_types) {
        names.push_back(entry.first);
    }
    return names;
}

std::string_view basic_type_name(ValueKind kind) {
    for (const auto& [spelling, candidate] : basic_types) {
        if (candidate == kind) {
            return spelling;
        }
    }
    return "nothing";
}

} // namespace tactus::content::script
