#pragma once

#include "content/game/names.h"
#include "content/text/toml.h"
#include "sim/fixed.h"

#include <optional>
#include <utility>

// The kinds of value that game.toml has besides TOML's own. Like TomlValue's getters, these report what is wrong.

namespace tactus::content {

/// Sets `target` if the file has the value.
template <typename Target, typename Value>
void assign(Target& target, const std::optional<Value>& value) {
    if (value) {
        target = static_cast<Target>(*value);
    }
}

std::optional<sim::Fixed> read_number(const TomlValue& value, std::int64_t min, std::int64_t max);

/// `[x, y]`.
std::optional<sim::Vec2> read_vector(const TomlValue& value, std::int64_t min, std::int64_t max);

/// The items of `[a, b]`, or one value twice.
std::pair<TomlValue, TomlValue> read_pair(const TomlValue& value);

/// `#rgb`, `#rrggbb` or `#rrggbbaa`, as 0xRRGGBBAA.
std::optional<std::uint32_t> read_color(const TomlValue& value);
std::optional<std::uint32_t> parse_color(std::string_view text);

/// Which of `names` a string is. `what` is such as "tile kind".
std::optional<std::size_t> read_name(const TomlValue& value, const Names& names, std::string_view what);

/// The same, for a name that `value` has as its key.
std::optional<std::size_t> find_key(const TomlValue& value, std::string_view key, const Names& names,
                                    std::string_view what);

/// An object type, by its name. If the scripts did not compile, they may have meant to declare it, so that is no error.
std::optional<std::uint16_t> find_type(const TomlValue& value, std::string_view name, const sim::Game& game,
                                       bool scripts_compiled);

/// Reports an error at `value` unless a script could write `name`.
bool check_identifier(const TomlValue& value, std::string_view name, std::string_view what);

} // namespace tactus::content
