#pragma once

#include "content/game/script_file.h"
#include "content/text/diagnostics.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace tactus::content {

namespace script {
struct Index;
struct Symbols;
} // namespace script

/// A `saved var` of an object, in the type that first has it.
struct SavedDeclaration {
    std::uint16_t type = 0;
    std::string name;
    Location where;
    std::string source_line;
};

/// A declaration that no script uses, or a change that none reads.
struct UnusedName {
    enum class Kind : std::uint8_t { local, variable, function, state, lost_change };

    Kind kind = Kind::local;
    std::string name;
    Location where;
    std::string source_line;
};

/// The scripts of a game, and the compiler's view of the rest of its folder. A callback that gives nothing has
/// reported why. One that is left empty finds nothing.
struct ScriptSources {
    /// In the order that their declarations are numbered, so it must not depend on the file system.
    std::vector<ScriptFile> files;

    /// Reads an enum's table, or an imported file that is not among `files`. `name` is a path in the game folder, with
    /// no `..` left in it.
    std::function<std::optional<SourceText>(const std::string& name, const Location& where)> read_import;

    /// The index in Game::animations of the sheet at a path in the game folder. It may add to the game's animations
    /// and names. It is called once for each path.
    std::function<std::optional<std::uint16_t>(const std::string& path, const Location& where)> load_sheet;

    std::vector<std::string> packages; ///< Those that can be imported.
    std::function<std::vector<ScriptFile>(const std::string& package)> read_package;
    /// What else can name a part of a package, and so keep it in the game: game.toml, screens, and maps' classes.
    std::vector<std::string> other_texts;

    std::vector<std::string> sounds;
    std::vector<std::string> effects;
    std::vector<std::string> palettes;

    /// Whether routines get their Routine::scopes, for a debugger. The code is the same.
    bool notes_statements = false;

    /// Told of each place that makes a Text, in order, so that keys and arguments can be checked against the wording.
    /// It is not called if the scripts have errors, and what it reports does not fail the compilation.
    std::function<void(const sim::TextDef& text, const Location& where, std::string_view source_line)> use_text;

    /// If it is not null, and the scripts have no errors, this gets their transitions.
    std::vector<Transition>* transitions = nullptr;
    /// Likewise, their objects' saved variables.
    std::vector<SavedDeclaration>* saved_declarations = nullptr;
    /// Likewise, what `files` declare and no script uses.
    std::vector<UnusedName>* unused_names = nullptr;

    /// If it is not null, this is filled in for an editor, errors or not.
    script::Index* index = nullptr;

    /// Called last, errors or not, to compile screens' values against all that the scripts declare.
    std::function<void(script::Symbols& symbols, bool scripts_compiled)> compile_screens;
};

} // namespace tactus::content
