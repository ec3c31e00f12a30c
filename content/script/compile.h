#pragma once

#include "content/script/sources.h"

#include <string>

namespace tactus::content {

/// Compiles scripts into a game that already has its buttons, tile kinds, names and levels' names. It fills in the
/// types, program, enums, messages, commands, options, texts and variables, and adds to the layers and names.
///
/// After an error it returns false and the game cannot be prepared, but the types and variables that were understood
/// are there, so that maps can still be checked against them.
bool compile_scripts(const ScriptSources& sources, sim::Game& game, Diagnostics& diagnostics);

/// The reference page of builtins and fields, in Markdown, made from the engine's tables.
std::string builtin_reference();

} // namespace tactus::content
