#pragma once

#include "content/game/wording/wording.h"
#include "content/text/toml.h"
#include "sim/game.h"

namespace tactus::content::ui {

/// Splits a string into words, controls and placeholders, and reports its mistakes at `value`. A placeholder comes as
/// an argument, whose name is all that stands before its format.
Words read_pattern(const TomlValue& value, std::string_view pattern, const sim::Game& game);

/// Why a value of this type cannot have a piece's format, or nothing.
std::optional<std::string> format_problem(const Piece& piece, const sim::Game& game, sim::ValueType type);

} // namespace tactus::content::ui
