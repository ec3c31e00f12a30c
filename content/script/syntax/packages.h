#pragma once

#include "content/script/syntax/lexer.h"

#include <map>
#include <set>

namespace tactus::content::script {

/// The packages that scripts import. What one declares is called `package.name`, which is one word to the parser, and
/// what the game never comes to is taken out before the parser sees it.
class Packages {
public:
    /// Which words before a dot are taken for packages. A file that is parsed alone cannot tell, so it takes any.
    enum class Prefixes : std::uint8_t { declared, any };

    explicit Packages(const ScriptSources& sources, Prefixes prefixes = Prefixes::declared)
        : sources_(sources), prefixes_(prefixes) {}

    /// Adds the files of those that the reporter's files import, and of those that they do.
    void load(Reporter& reporter);

    /// The package that a file is of, or nothing for the game's own.
    std::string_view package_of(std::uint32_t file) const;

    /// Gives the tokens of a file, or of a part of one, their full names.
    void rewrite(std::vector<Token>& tokens) const;

private:
    struct Declaration {
        std::string name; ///< With its package's; empty for one that always stays.
        Position begin;
        std::uint32_t end = 0;
        std::set<std::string> mentions; ///< Full names.
    };

    void check_uses(const std::vector<Token>& uses, Reporter& reporter) const;
    void import_all(const std::vector<Token>& tokens, Reporter& reporter);
    void list_declarations(const std::vector<Token>& tokens, const std::string& package, Reporter& reporter);
    void add_mentions(std::string_view text, std::string_view package, std::set<std::string>& names) const;
    void drop_unused(const std::set<std::string>& wanted);

    const ScriptSources& sources_;
    Prefixes prefixes_;
    std::map<std::uint32_t, std::string> files_; ///< The package of each.
    std::set<std::string> imported_;
    std::vector<Declaration> declarations_;
    std::map<Position, std::uint32_t> dropped_;    ///< Where each range ends.
    std::map<Position, std::string> replacements_; ///< Of single tokens.
};

/// Nothing in the game's own files.
std::string_view package_of(const Reporter& reporter, Position at);

/// A name that is written in a file, as the game's lists have it: in a package's file, its own names are left short.
std::string full_name(const Reporter& reporter, std::string_view name, Position at);

} // namespace tactus::content::script
