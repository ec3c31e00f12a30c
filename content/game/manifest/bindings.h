#pragma once

#include "content/game/presentation.h"
#include "content/text/toml.h"
#include "sim/game.h"

#include <optional>
#include <string_view>

namespace tactus::content {

/// Reads the strings by which a presentation refers to a game's variables. What is absent or wrong gives the default.
class BindingReader {
public:
    /// If the scripts did not compile, names that they may have meant to declare are not reported.
    BindingReader(const sim::Game& game, bool scripts_compiled) : game_(game), scripts_compiled_(scripts_compiled) {}

    /// A number, or a string that names an int or fixed variable: "player.coins", "Hero.health", "world.score[1]".
    Binding number(const TomlValue& value) const;

    /// "world.winner", "not Hero.hidden", "match.state == Over", "Hero.health < 2".
    Condition condition(const TomlValue& value) const;

    /// "Coins: {player.coins}", "{world.time_left:clock}". Braces that are meant are doubled.
    Text text(const TomlValue& value) const;

    /// An object type, by its name.
    std::optional<std::uint16_t> type(const TomlValue& value, std::string_view name) const;

private:
    std::optional<Binding> variable(const TomlValue& value, std::string_view path) const;
    std::optional<Binding> member(const TomlValue& value, std::string_view owner, std::string_view name,
                                  Binding binding) const;
    std::optional<Binding> operand(const TomlValue& value, std::string_view text, const Binding& other) const;
    std::nullopt_t unknown(const TomlValue& value, std::string message) const;

    const sim::Game& game_;
    bool scripts_compiled_;
};

} // namespace tactus::content
