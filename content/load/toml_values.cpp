#include "content/load/toml_values.h"

#include "base/ascii.h"
#include "base/parse_number.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {

std::optional<sim::Fixed> read_number(const TomlValue& value, std::int64_t min, std::int64_t max) {
    const std::optional<sim::Fixed> number = value.fixed();
    if (number && (number->floor() < min || number->ceil() > max)) {
        value.error(fmt::format("'{}' is {}; expected {} to {}", value.name(), to_string(*number), min, max));
        return std::nullopt;
    }
    return number;
}

std::optional<sim::Vec2> read_vector(const TomlValue& value, std::int64_t min, std::int64_t max) {
    if (!value) {
        return std::nullopt;
    }
    if (!value.is_array() || value.items().size() != 2) {
        value.error(fmt::format("'{}' must be two numbers, as in [16, 8]", value.name()));
        return std::nullopt;
    }
    const std::optional<sim::Fixed> x = read_number(value.items()[0], min, max);
    const std::optional<sim::Fixed> y = read_number(value.items()[1], min, max);
    return x && y ? std::optional(sim::Vec2{*x, *y}) : std::nullopt;
}

std::pair<TomlValue, TomlValue> read_pair(const TomlValue& value) {
    const std::vector<TomlValue> items = value.one_or_more();
    if (items.size() > 2) {
        value.error(fmt::format("'{}' has {} values; expected one or two", value.name(), items.size()));
    }
    return items.empty() ? std::pair(value, value) : std::pair(items.front(), items.back());
}

std::optional<std::uint32_t> parse_color(std::string_view text) {
    std::string digits(text.starts_with('#') ? text.substr(1) : "");
    if (digits.size() == 3) {
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    }
    if (digits.size() == 6) {
        digits += "ff";
    }
    return digits.size() == 8 ? parse_number<std::uint32_t>(digits, 16) : std::nullopt;
}

std::optional<std::uint32_t> read_color(const TomlValue& value) {
    const std::optional<std::string> text = value.string();
    const std::optional<std::uint32_t> color = text ? parse_color(*text) : std::nullopt;
    if (text && !color) {
        value.error(fmt::format("'{}' is '{}'; expected a colour, as #rgb, #rrggbb or #rrggbbaa", value.name(), *text));
    }
    return color;
}

std::optional<std::size_t> read_name(const TomlValue& value, const Names& names, std::string_view what) {
    const std::optional<std::string> name = value.string();
    return name ? find_key(value, *name, names, what) : std::nullopt;
}

std::optional<std::size_t> find_key(const TomlValue& value, std::string_view key, const Names& names,
                                    std::string_view what) {
    const std::optional<std::size_t> index = index_of(names, key);
    if (!index) {
        value.error(fmt::format("no {} '{}'{}", what, key, hint_for(names, key)));
    }
    return index;
}

std::optional<std::uint16_t> find_type(const TomlValue& value, std::string_view name, const sim::Game& game,
                                       bool scripts_compiled) {
    const Names types = placeable_types(game);
    const bool can_ask = scripts_compiled || std::ranges::count(types, name) > 0;
    const std::optional<std::size_t> index = can_ask ? find_key(value, name, types, "object type") : std::nullopt;
    return index ? std::optional(static_cast<std::uint16_t>(*index)) : std::nullopt;
}

bool check_identifier(const TomlValue& value, std::string_view name, std::string_view what) {
    const auto fits = [](char c) { return is_letter(c) || is_digit(c); };
    if (!name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, fits)) {
        return true;
    }
    value.error(fmt::format("scripts could not name the {} '{}'; use letters, digits and '_', and start with a letter",
                            what, name));
    return false;
}

} // namespace tactus::content
