#include "content/game/bot_choice.h"

#include "base/parse_number.h"
#include "content/game/names.h"
#include "content/text/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace tactus::content {
namespace {

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

} // namespace

Result<std::vector<std::string>> parse_bot_choices(std::string_view text) {
    std::vector<std::string> choices;
    for (std::size_t start = 0; start <= text.size();) {
        const std::string_view item = without_blanks(text.substr(start, text.find(',', start) - start));
        start = std::min(text.find(',', start), text.size()) + 1;
        const std::size_t colon = item.find(':');
        const bool is_number = item.find_first_of("0123456789+-.") == 0;
        const std::string_view name = is_number ? std::string_view() : without_blanks(item.substr(0, colon));
        std::optional<std::uint32_t> count = 1;
        if (is_number || colon != std::string_view::npos) {
            count = parse_number<std::uint32_t>(is_number ? item : without_blanks(item.substr(colon + 1)));
        }
        if (!count || (name.empty() && !is_number) || *count > sim::limits::players - choices.size()) {
            return Error{fmt::format("expected a number from 0 to {}, or as many bots by name or difficulty, as in "
                                     "'Rusher,easy:2', but found '{}'",
                                     sim::limits::players, printable(text))};
        }
        choices.insert(choices.end(), *count, std::string(name));
    }
    return choices;
}

std::string problem_with_bot_choices(const std::string& text) {
    const Result<std::vector<std::string>> choices = parse_bot_choices(text);
    return choices ? "" : choices.error().message;
}

Result<std::vector<std::uint16_t>> choose_bots(const sim::Game& game, std::span<const std::string> choices,
                                               std::size_t count, std::string_view hidden) {
    std::vector<std::uint16_t> bots;
    Names words; // Their names, and then their difficulties.
    for (std::size_t type = 0; type < game.types.size(); ++type) {
        if (game.types[type].role == sim::Role::bot && (hidden.empty() || !game.types[type].name.starts_with(hidden))) {
            bots.push_back(static_cast<std::uint16_t>(type));
            words.emplace_back(game.types[type].name);
        }
    }
    for (const std::uint16_t type : bots) {
        if (const std::string& word = game.types[type].difficulty; !word.empty() && !index_of(words, word)) {
            words.emplace_back(word);
        }
    }
    std::vector<std::uint16_t> types(count, game.bot_type);
    std::map<std::size_t, std::size_t> turns;
    for (std::size_t index = 0; index < std::min(count, choices.size()); ++index) {
        if (choices[index].empty()) {
            continue;
        }
        const std::optional<std::size_t> word = find_name(words, choices[index]);
        if (!word) {
            return Error{printable(fmt::format("the game has no bot or difficulty '{}'{}", choices[index],
                                               bots.empty() ? ", nor any other" : hint_for(words, choices[index])))};
        }
        std::vector<std::uint16_t> fitting = bots;
        std::erase_if(fitting, [&](std::uint16_t type) {
            return (*word < bots.size() ? game.types[type].name : game.types[type].difficulty) != words[*word];
        });
        types[index] = fitting[turns[*word]++ % fitting.size()];
    }
    return types;
}

} // namespace tactus::content
