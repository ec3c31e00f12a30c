#include "client/app/pages/option_lists.h"

#include "client/input/scheme.h"
#include "content/save/values.h"

namespace tactus::client {
namespace {

constexpr std::uint64_t most_choices = 32; // An option with more is typed.

} // namespace

OptionLists::OptionLists(Pages& pages) : pages_(pages) {
    pages.values.provide("option_name", [this] { return label_; });
    pages.values.bind("option_text", text_, [this] {
        if (on_typing_) {
            on_typing_();
        }
    });
}

std::string OptionLists::name_of(const sim::Option& option) const {
    const std::string worded = pages_.word("option." + option.value.name);
    return worded.empty() ? spelled(option.value.name) : worded;
}

std::string OptionLists::name_of_level(const std::string& level) const {
    const std::string worded = pages_.own_context().word("level." + level);
    return worded.empty() ? spelled(level) : worded;
}

std::string OptionLists::describe(const sim::Game& game, sim::ValueType type, const std::string& value) const {
    if (type.kind == sim::ValueKind::boolean) {
        return pages_.word(value == "true" ? "on" : "off");
    }
    if (type.kind != sim::ValueKind::enumeration) {
        return name_of_level(value);
    }
    const std::string worded = pages_.own_context().word(game.enums[type.detail].name + "." + value);
    return worded.empty() ? spelled(value) : worded;
}

void OptionLists::offer(const std::string& item, const Choices& choices) {
    ClientValues& values = pages_.values;
    const std::string list = item + "s";
    const auto option_in = [game = choices.game](std::size_t row) -> const sim::Option& {
        return game()->options[row];
    };
    const auto span_of = [game = choices.game](std::size_t row) {
        const auto [least, most] = sim::range_of(*game(), game()->options[row].value);
        return std::pair(least,
                         std::min(static_cast<std::uint64_t>(sim::wrapping_subtract(most, least)), most_choices));
    };
    values.provide(list, [game = choices.game] { return game() != nullptr ? game()->options.size() : 0; });
    values.provide_column(list + ".name", [this, option_in](std::size_t row) { return name_of(option_in(row)); });
    values.provide_column(list + ".text", [this, choices, option_in](std::size_t row) {
        return describe(*choices.game(), option_in(row).value.type, choices.get(option_in(row)));
    });
    values.provide_column(list + ".last", [span_of](std::size_t row) { return span_of(row).second; });
    values.provide_column(list + ".is_typed",
                          [span_of](std::size_t row) { return span_of(row).second == most_choices; });
    values.provide_column(list + ".index", [choices, option_in, span_of](std::size_t row) {
        const sim::Option& option = option_in(row);
        const Result<sim::Cell> cell = content::parse_cell(*choices.game(), option.value.type, choices.get(option));
        return cell ? sim::wrapping_subtract(*cell, span_of(row).first) : 0;
    });
    values.handle_row("set_" + item, list, [choices, option_in, span_of](std::size_t row, std::int64_t index) {
        if (const auto [least, last] = span_of(row); static_cast<std::uint64_t>(index) <= last) {
            const sim::Argument& value = option_in(row).value;
            choices.set(value.name, content::cell_text(*choices.game(), value.type, least + index));
        }
    });
    values.handle_row("type_" + item, list, [this, choices, option_in](std::size_t row, std::int64_t /*value*/) {
        const std::function<void()> set = [this, choices, name = option_in(row).value.name] {
            choices.set(name, text_);
        };
        label_ = name_of(option_in(row));
        text_ = choices.get(option_in(row));
        on_typing_ = choices.waits_for_typing ? std::function<void()>() : set;
        pages_.open("option", choices.waits_for_typing ? set : std::function<void()>());
    });
}

} // namespace tactus::client
