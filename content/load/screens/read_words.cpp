#include "base/trim.h"
#include "content/load/screens/reading.h"
#include "content/load/wording/pattern.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::ui {
namespace {

/// "shop.title", "about[item]" or "hud.coins(coins: player.coins)".
Piece read_key(Reading& reading, const TomlValue& value, std::string_view text) {
    const sim::Game& game = reading.around.game;
    const std::size_t end = std::min(text.find_first_of("[("), text.size());
    Piece piece{.kind = Piece::Kind::key, .text = std::string(trimmed(text.substr(0, end)))};
    TermParser parser(reading.scope, value, text.substr(end));

    std::vector<std::string> keys{piece.text};
    if (parser.accept("[")) {
        const Term choice = parser.value();
        parser.expect("]");
        if (choice.type.kind != sim::ValueKind::enumeration && choice.type.kind != sim::ValueKind::level) {
            parser.fail(fmt::format("an enum or a level can pick a key, and this is {}", describe(game, choice.type)));
        }
        piece.value = reading.scope.add(choice);
        keys.clear();
        for (const std::string_view name : cell_names(game, choice.type, sim::no_index)) {
            keys.push_back(fmt::format("{}.{}", piece.text, name));
        }
    }

    std::vector<sim::TextDef::Slot> slots;
    if (parser.accept("(")) {
        do {
            const std::string name = parser.name();
            parser.expect(":");
            const Term argument = parser.value();
            if (argument.type.kind == sim::ValueKind::text) {
                parser.fail(fmt::format("'{}' is a text, which cannot be an argument of another", name));
            }
            slots.push_back({name, argument.type});
            piece.arguments.push_back({name, reading.scope.add(argument)});
        } while (parser.accept(","));
        parser.expect(")");
    }
    if (parser.finish()) {
        for (const std::string& key : keys) {
            reading.around.tables.use({key, slots}, value.where());
        }
    }
    return piece;
}

void resolve(Reading& reading, const TomlValue& value, Piece& piece) {
    if (piece.text.starts_with('@')) {
        piece = read_key(reading, value, piece.text.substr(1));
    } else if (piece.text == "hint" || piece.text == "language") {
        piece = {.kind = piece.text == "hint" ? Piece::Kind::hint : Piece::Kind::language};
    } else {
        TermParser parser(reading.scope, value, piece.text);
        const Term term = parser.value();
        const std::optional<std::string> problem = format_problem(piece, reading.around.game, term.type);
        if (parser.finish() && problem) {
            value.error(*problem);
        }
        piece.kind = Piece::Kind::value;
        piece.value = reading.scope.add(term);
        piece.text.clear();
    }
}

} // namespace

Words read_words(Reading& reading, const TomlValue& value) {
    const std::string whole = value.string().value_or("");
    if (whole.starts_with('@') && !whole.starts_with("@@")) {
        return {read_key(reading, value, std::string_view(whole).substr(1))};
    }
    Words words =
        read_pattern(value, std::string_view(whole).substr(whole.starts_with('@') ? 1 : 0), reading.around.game);
    for (Piece& piece : words) {
        if (piece.kind == Piece::Kind::argument) {
            resolve(reading, value, piece);
        }
    }
    return words;
}

} // namespace tactus::content::ui
