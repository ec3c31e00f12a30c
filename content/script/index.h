#pragma once

#include "content/script/reporter.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace tactus::sim {
struct Builtin;
}

namespace tactus::content::script {

/// What each name in a game's scripts means, for an editor. A compilation that fills one in reads half-written code as
/// well as it can, so its errors are not for people, and its program is not for running.
struct Index {
    enum class Sort : std::uint8_t {
        type,
        state,
        handler, ///< Or a state's block.
        function,
        message,
        variable,
        option,
        constant,
        enumeration,
        member,
        structure,
        field, ///< Of a struct, or an enum's column.
        layer,
        parameter,
        local,
    };

    struct Declaration {
        Sort sort = Sort::local;
        std::string name;
        std::string heading;            ///< "var health: int"
        Position first;                 ///< Its own place, or that of the oldest declaration that it overrides.
        std::optional<Position> parent; ///< The declaration that it is written in.
        bool is_in_saves = false;       ///< Players' saves hold values under its name.
    };

    /// A name where it is used. With no declaration, it is the engine's, or a button or the like.
    struct Mention {
        std::string name;
        std::optional<Position> declaration;
        const sim::Builtin* builtin = nullptr;
        bool is_field = false;
        std::string heading; ///< Where the declaration's does not say it all.
    };

    /// One way to call a name.
    struct Form {
        std::vector<std::string> parameters; ///< "step: fixed"
        std::string result;
        const sim::Builtin* builtin = nullptr;
    };

    std::vector<ScriptFile> files;
    std::set<std::uint32_t> borrowed_files;       ///< Those of packages, and the standard library.
    std::map<std::uint32_t, Location> in_screens; ///< The files that are parts of TOML strings, and where those start.
    std::map<Position, Declaration> declarations;
    std::map<Position, Mention> mentions;
    std::map<Position, std::vector<Form>> calls; ///< By the place of what is called.
    std::map<std::string, Position> layers;      ///< The first declaration of each.
    std::map<std::string, Position> at_cursor;   ///< Declarations that the cursor's word could have named.
};

} // namespace tactus::content::script
