#include "content/script/check/code/expression_checker.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

using syntax::Expression;
using syntax::Word;

/// Whether a client can put it into words.
bool can_be_shown(ValueKind kind) {
    using enum ValueKind;
    return kind == integer || kind == fixed || kind == boolean || kind == enumeration || kind == level ||
           kind == player || kind == name || kind == type || kind == tile || kind == button;
}

std::string_view remedy_for(Type type) {
    if (type == vec_type) {
        return "give its x and y apart";
    }
    if (type.is(ValueKind::string)) {
        return "a screen can put a string into a text's wording";
    }
    if (type == text_type) {
        return "give an enum, whose members each language can name";
    }
    return type.is(ValueKind::object) ? "give its type, its player or one of its variables"
                                      : "give a number, a bool, an enum, a Level or a Player";
}

std::size_t intern_text(sim::Game& game, sim::TextDef text) {
    const auto same_slot = [](const sim::TextDef::Slot& a, const sim::TextDef::Slot& b) {
        return a.name == b.name && a.type == b.type;
    };
    const auto found = std::ranges::find_if(game.texts, [&](const sim::TextDef& other) {
        return other.key == text.key && std::ranges::equal(other.arguments, text.arguments, same_slot);
    });
    const auto index = static_cast<std::size_t>(found - game.texts.begin());
    if (found == game.texts.end()) {
        game.texts.push_back(std::move(text));
    }
    return index;
}

} // namespace

Value ExpressionChecker::text_call(const Expression& source) {
    if (source.operands.empty() || source.operands[0].kind != Expression::Kind::string || source.operands[0].label) {
        return fail(source.operands.empty() ? source.start : source.operands[0].start,
                    "a text starts with its key in quotes, as in: text(\"shop.price\", coins: 5)");
    }
    return text(source.operands[0].word, std::span(source.operands).subspan(1));
}

/// Its arguments are kept in the order of their names, so that texts that say the same are equal.
Value ExpressionChecker::text(const Word& key, std::span<const Expression> given) {
    if (!key) {
        return fail(key.at, "a text's key cannot be empty; for no text, write none");
    }
    if (key.text.find('{') != std::string::npos) {
        return fail(key.at, "this is a key, and the wording belongs in text/*.toml; give it values by name, as in: "
                            "text(\"shop.price\", coins: 5)");
    }
    if (given.size() > sim::text_arguments) {
        return fail(given[sim::text_arguments].start,
                    fmt::format("a text has up to {} arguments", sim::text_arguments));
    }
    Temporaries temporaries(routine_);
    std::map<std::string, Value> arguments;
    for (const Expression& source : given) {
        if (!source.label) {
            return fail(source.start,
                        fmt::format("name this argument as the wording does, as in '{}: ...'",
                                    source.kind == Expression::Kind::name || source.kind == Expression::Kind::member
                                        ? source.word.text
                                        : "coins"));
        }
        Value value = check(source);
        if (value.type.is_error()) {
            return {};
        }
        if (value.type.length != 0 || !can_be_shown(value.type.kind)) {
            return fail(source.start, fmt::format("a text cannot show {}; {}", symbols_.describe(value.type),
                                                  remedy_for(value.type)));
        }
        if (!arguments.emplace(source.label.text, temporaries.hold(std::move(value))).second) {
            return fail(source.label.at, fmt::format("'{}' is given twice", source.label.text));
        }
    }
    sim::TextDef definition{key.text};
    std::vector<Value> cells(1);
    for (auto& [label, value] : arguments) {
        definition.arguments.push_back({label, value.type.stored()});
        cells.push_back(std::move(value));
    }
    const std::size_t index = intern_text(game_, std::move(definition));
    symbols_.text_uses.emplace(key.at, index);
    cells[0] = make_constant(int_type, static_cast<Cell>(index) + 1, key.at);
    cells.resize(text_type.cells(), make_default(int_type, key.at));
    return temporaries.around(make_composite(text_type, std::move(cells), key.at));
}

} // namespace tactus::content::script
