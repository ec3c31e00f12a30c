// What names mean in a screen's values, where that differs from a script.
#include "content/game/names.h"
#include "content/script/screen/screen_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tactus::content::script {
namespace {

using syntax::Expression;
using syntax::Word;
using ui::Question;

struct Fact {
    std::string_view name;
    Question question;
    ValueKind kind;
};

constexpr auto screen_facts = std::to_array<Fact>({
    {"player", Question::viewer, ValueKind::player},
    {"tick", Question::tick, ValueKind::integer},
    {"online", Question::online, ValueKind::boolean},
    {"focused", Question::focused, ValueKind::boolean},
    {"revealed", Question::revealed, ValueKind::boolean},
});

constexpr auto player_facts = std::to_array<Fact>({
    {"seat", Question::seat, ValueKind::integer},
    {"ping", Question::ping, ValueKind::integer},
    {"level", Question::level, ValueKind::level},
    {"is_bot", Question::is_bot, ValueKind::boolean},
    {"is_local", Question::is_local, ValueKind::boolean},
});

const Fact* find_fact(std::span<const Fact> facts, std::string_view name) {
    const auto found = std::ranges::find(facts, name, &Fact::name);
    return found == facts.end() ? nullptr : &*found;
}

Value placed(Value value, Position at) {
    value.at = at;
    return value;
}

} // namespace

bool ScreenChecker::is_bare(const Expression& source) const {
    return source.kind == Expression::Kind::name && core_.find_local(source.word.text) == nullptr;
}

std::optional<std::uint16_t> ScreenChecker::find_placeable(std::string_view word) const {
    const std::optional<std::size_t> type = symbols_.index_names(game_.types).exactly(word);
    return type && game_.types[*type].role == sim::Role::object ? std::optional(static_cast<std::uint16_t>(*type))
                                                                : std::nullopt;
}

Value ScreenChecker::subject(std::uint16_t type) {
    return code_.ask(Question::subject, {ValueKind::object, type}, list_of(make_constant(int_type, type, {})));
}

Value ScreenChecker::name(const Expression& source, Expectation expected) {
    const Word& word = source.word;
    if (const ExpressionChecker::Local* local = core_.find_local(word.text)) {
        return placed(local->value, word.at);
    }
    std::optional<Value> value = expected_name(word, expected.type);
    value = value ? std::move(value) : screen_name(word);
    value = value || expected.type != Type{} ? std::move(value) : bare_member(word);
    if (value) {
        return placed(std::move(*value), word.at);
    }
    if (std::optional<ClientPath> path = client_path(source)) {
        return client_value(std::move(*path), word.at);
    }
    if (!core_.is_known(source) && core_.find_symbol(word) == nullptr) {
        if (std::optional<Value> mistake = misspelled(word, expected.type)) {
            return std::move(*mistake);
        }
    }
    Value known = core_.dispatch(source, expected);
    // A field is the avatar's, and is not there without one. The level is known even then.
    if (known.kind == Value::Kind::place && known.storage == Storage::field && word.text != "level") {
        return with_subject(std::move(known), subject(no_index));
    }
    return known;
}

/// Besides what a script takes, a level, an action or a Name needs no quotes.
std::optional<Value> ScreenChecker::expected_name(const Word& word, Type type) {
    if (!type.is(ValueKind::level) && !type.is(ValueKind::action) && type != name_type) {
        return core_.game_name(word, type);
    }
    const std::uint16_t owner = type.detail < Type::special ? type.detail : no_index;
    const std::optional<std::size_t> index = index_of(cell_names(game_, {type.kind}, owner), word.text);
    return index ? std::optional(make_constant(type, static_cast<Cell>(*index), word.at)) : std::nullopt;
}

std::optional<Value> ScreenChecker::screen_name(const Word& word) {
    if (const Fact* fact = find_fact(screen_facts, word.text)) {
        return code_.ask(fact->question, {fact->kind});
    }
    if (word.text == "match" && game_.match_type != no_index) {
        return code_.ask(Question::match, {ValueKind::object, game_.match_type});
    }
    const std::optional<std::uint16_t> type = find_placeable(word.text);
    return type && symbols_.require_type(word) ? std::optional(subject(*type)) : std::nullopt;
}

/// The member of whichever enum has one of this name.
std::optional<Value> ScreenChecker::bare_member(const Word& word) {
    std::optional<Value> found;
    for (std::size_t which = 0; which < game_.enums.size() && word.text != "true" && word.text != "false"; ++which) {
        const std::optional<std::size_t> index = symbols_.index_names(game_.enums[which].members).exactly(word.text);
        if (index && found) {
            return core_.find_symbol(word) != nullptr
                       ? std::nullopt
                       : std::optional(core_.fail(
                             word.at,
                             fmt::format("more than one enum has a member '{0}'; write '{1}.{0}' or '{2}.{0}'",
                                         word.text, game_.enums[found->type.detail].name, game_.enums[which].name)));
        }
        if (index) {
            core_.index_game_name(word, {ValueKind::enumeration, static_cast<std::uint16_t>(which)});
            found = make_constant({ValueKind::enumeration, static_cast<std::uint16_t>(which)},
                                  static_cast<Cell>(*index), word.at);
        }
    }
    return found;
}

/// Reports an unknown name, where there is more to say of it than a script would be told.
std::optional<Value> ScreenChecker::misspelled(const Word& word, Type expected) {
    const std::string& text = word.text;
    if (text == "true" || text == "false" || text == "none" || text == "Object" || expected.is_error() ||
        find(symbols_.player_members, text) != nullptr) {
        return std::nullopt;
    }
    if (expected.is(ValueKind::level) || expected.is(ValueKind::action)) {
        return core_.string(word, {expected});
    }
    if (!core_.names_of(expected).empty()) {
        return std::nullopt;
    }
    for (std::uint16_t type = 0; type < symbols_.type_count(); ++type) {
        if (game_.types[type].role != sim::Role::bot && find(symbols_.objects[type].members, text) != nullptr) {
            return core_.fail(word.at, fmt::format("'{0}' does not say whose it is; write '{1}.{0}'", text,
                                                   type == game_.match_type ? "match" : game_.types[type].name));
        }
    }
    Names known = content::names_of(core_.locals());
    known.emplace_back("world");
    for (const Fact& fact : screen_facts) {
        known.push_back(fact.name);
    }
    for (const auto& entry : symbols_.globals) {
        known.emplace_back(entry.first);
    }
    for (const auto& entry : client_values_) {
        known.emplace_back(entry.first);
    }
    for (const sim::EnumDef& enumeration : game_.enums) {
        known.insert(known.end(), enumeration.members.begin(), enumeration.members.end());
    }
    std::erase(known, text);
    const std::string hint = did_you_mean(text, known);
    return hint.empty() ? std::nullopt
                        : std::optional(core_.fail(word.at, fmt::format("unknown name '{}'{}", text, hint)));
}

Value ScreenChecker::member(const Expression& source, Expectation expected) {
    const Expression& owner = source.operands[0];
    const Word& word = source.word;
    if (is_bare(owner) && owner.word.text == "world") {
        return world_variable(word);
    }
    if (std::optional<ClientPath> list = client_path(owner); list && is_list(*list)) {
        return word.text == "length"
                   ? client_value(std::move(*list), word.at)
                   : core_.fail(word.at, fmt::format("'{0}' is a list; write '{0}[0].{1}', or use 'each'", list->name,
                                                     word.text));
    }
    if (std::optional<ClientPath> path = client_path(source)) {
        return client_value(std::move(*path), word.at);
    }
    if (const std::optional<std::uint16_t> type = is_bare(owner) ? find_placeable(owner.word.text) : std::nullopt) {
        symbols_.mention(owner.word, symbols_.objects[*type].source->name.at);
        const Symbol* own = find(symbols_.objects[*type].members, word.text);
        return own != nullptr && own->constant != nullptr ? core_.dispatch(source, expected)
                                                          : with_operands(source, list_of(subject(*type)), expected);
    }
    const Symbol* symbol = is_bare(owner) ? core_.find_symbol(owner.word) : nullptr;
    const bool is_qualified = symbol != nullptr ? symbol->variable == nullptr && symbol->function == nullptr
                                                : is_bare(owner) && find_basic_type(owner.word.text);
    if (is_qualified) {
        return core_.dispatch(source, expected);
    }
    Value whole = core_.check(owner);
    if (whole.type.is(ValueKind::player) && find(symbols_.player_members, word.text) == nullptr) {
        if (std::optional<Value> fact = player_fact(whole, word)) {
            return placed(std::move(*fact), word.at);
        }
    }
    return with_operands(source, list_of(std::move(whole)), expected);
}

Value ScreenChecker::world_variable(const Word& word) {
    Names names;
    for (const Slot& each : symbols_.world_variables) {
        if (each.variable->name == word.text) {
            return core_.value_of({.at = each.binding->name.at, .variable = each.variable}, word);
        }
        names.emplace_back(each.variable->name);
    }
    return core_.fail(word.at, fmt::format("world has no variable '{}'{}", word.text, hint_for(names, word.text)));
}

/// Nothing if it is a fn of the player.
std::optional<Value> ScreenChecker::player_fact(const Value& player, const Word& word) {
    if (word.text == "name") {
        return player; // A player is shown as their name.
    }
    if (const Fact* fact = find_fact(player_facts, word.text)) {
        return code_.ask(fact->question, {fact->kind}, list_of(player));
    }
    if (const std::optional<std::uint16_t> type = find_placeable(word.text)) {
        symbols_.mention(word, symbols_.objects[*type].source->name.at);
        return code_.ask(Question::avatar, {ValueKind::object, *type},
                         list_of(player, make_constant(int_type, *type, word.at)));
    }
    if (!core_.callees(word, &player).empty()) {
        return std::nullopt;
    }
    Names names = content::names_of(player_facts);
    names.emplace_back("name");
    for (const auto& entry : symbols_.player_members) {
        names.emplace_back(entry.first);
    }
    return core_.fail(word.at, fmt::format("player has no variable '{}'{}", word.text, hint_for(names, word.text)));
}

/// `first(Boss)`, `count(Coin)` or `count(players)`.
std::optional<Value> ScreenChecker::census(const Expression& source) {
    const bool is_first = source.word.text == "first";
    if ((!is_first && source.word.text != "count") || source.operands.size() != 1 || !is_bare(source.operands[0])) {
        return std::nullopt;
    }
    const Word& word = source.operands[0].word;
    if (!is_first && word.text == "players") {
        return code_.ask(Question::player_count, int_type);
    }
    if (const std::optional<std::uint16_t> type = find_placeable(word.text)) {
        symbols_.mention(word, symbols_.objects[*type].source->name.at);
        return code_.ask(is_first ? Question::first : Question::count,
                         is_first ? Type{ValueKind::object, *type} : int_type,
                         list_of(make_constant(int_type, *type, word.at)));
    }
    if (!core_.callees(source.word, nullptr).empty()) {
        return std::nullopt;
    }
    return core_.fail(word.at,
                      fmt::format("no object type '{}'{}", word.text, hint_for(placeable_types(game_), word.text)));
}

} // namespace tactus::content::script
