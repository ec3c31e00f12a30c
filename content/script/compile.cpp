#include "content/script/compile.h"

#include "content/script/check/passes.h"
#include "content/script/emit/generate.h"
#include "content/script/standard_library.h"
#include "content/script/syntax/packages.h"
#include "content/script/syntax/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace tactus::content {
namespace {

using namespace script;

/// Adds the file that an import names, unless it has been tried before. False if that fails.
bool import_file(const syntax::Word& path, const ScriptSources& sources, Reporter& reporter,
                 std::set<std::string>& tried) {
    std::string relative = path.text;
    std::ranges::replace(relative, '\\', '/');
    const std::filesystem::path importer = reporter.files()[path.at.file].name;
    const std::string name = (importer.parent_path() / relative).lexically_normal().generic_string();
    if (name.starts_with('/') || name.starts_with("../") || name.find(':') != std::string::npos) {
        reporter.error(path.at, fmt::format("'{}' is outside the game's folder", path.text));
        return false;
    }
    if (!tried.insert(name).second) {
        return true;
    }
    if (!sources.read_import || path.text == "std") {
        reporter.error(path.at,
                       path.text == "std" ? "write 'import std', without quotes" : fmt::format("no script '{}'", name));
        return false;
    }
    std::optional<SourceText> text = sources.read_import(name, reporter.locate(path.at));
    if (!text) {
        reporter.fail();
        return false;
    }
    // A name in the wrong letter case can lead to a file that is here already.
    if (std::ranges::none_of(reporter.files(),
                             [&](const ScriptFile& file) { return file.text.path() == text->path(); })) {
        reporter.add({name, std::move(*text)});
    }
    return true;
}

/// The game's files, the files and packages that they import, and last, the standard library.
std::deque<syntax::File> parse_all(const ScriptSources& sources, Reporter& reporter, Packages& packages) {
    std::set<std::string> tried;
    for (const ScriptFile& file : sources.files) {
        if (tried.insert(file.name).second) {
            reporter.add(file);
        }
    }
    std::deque<syntax::File> files;
    for (std::uint32_t index = 0; index < reporter.files().size(); ++index) {
        syntax::File& file = files.emplace_back(parse_file(index, reporter));
        for (const syntax::Word& path : file.imports) {
            file.is_incomplete = !import_file(path, sources, reporter, tried) || file.is_incomplete;
        }
    }
    packages.load(reporter);
    while (files.size() < reporter.files().size()) { // A package's scripts are all here, so its imports add none.
        files.push_back(parse_file(static_cast<std::uint32_t>(files.size()), reporter));
    }
    files.push_back(parse_file(reporter.add({"std.tac", {"std.tac", std::string(standard_library())}}), reporter));
    return files;
}

std::vector<SavedDeclaration> list_saved_declarations(const Symbols& symbols) {
    std::vector<SavedDeclaration> declarations;
    std::set<const Variable*> seen; // A child lists a variable again to give it another initial value.
    for (std::uint16_t type = 0; type < symbols.type_count(); ++type) {
        for (const Slot& slot : symbols.objects[type].variables) {
            if (slot.variable->is_saved && seen.insert(slot.variable).second) {
                const Position at = slot.binding->name.at;
                const Location where = symbols.reporter.locate(at);
                declarations.push_back({type, slot.variable->name, where,
                                        std::string(symbols.reporter.files()[at.file].text.line(where.line))});
            }
        }
    }
    return declarations;
}

} // namespace

bool compile_scripts(const ScriptSources& sources, sim::Game& game, Diagnostics& diagnostics) {
    Reporter reporter;
    Packages packages(sources);
    reporter.packages = &packages;
    reporter.index = sources.index;
    const std::deque<syntax::File> files = parse_all(sources, reporter, packages);
    for (const ScriptFile& file : reporter.files()) {
        game.program.files.push_back(file.name);
    }

    // Where a declaration was lost, every use of it would be one more error.
    const Reporter::Silence silence(reporter, std::ranges::any_of(files, &syntax::File::is_incomplete));
    Symbols symbols{sources, game, reporter, static_cast<std::uint32_t>(files.size() - 1)};
    declare_names(symbols, files);
    declare_states(symbols);
    resolve_declarations(symbols);
    declare_reactions(symbols);
    declare_commands(symbols);
    check_types(symbols);
    redirect_calls(symbols);
    check_effects(symbols);
    lay_out_variables(symbols);
    declare_options(symbols);
    if (!reporter.has_failed()) {
        generate(symbols.routines, game.program, reporter);
    }
    reporter.report(diagnostics);
    if (sources.use_text && (!reporter.has_failed() || sources.index != nullptr)) {
        for (const auto& [at, text] : symbols.text_uses) {
            const Location where = reporter.locate(at);
            sources.use_text(game.texts[text], where, reporter.files()[at.file].text.line(where.line));
        }
    }
    if (sources.transitions != nullptr && !reporter.has_failed()) {
        *sources.transitions = list_transitions(symbols);
    }
    if (sources.saved_declarations != nullptr && !reporter.has_failed()) {
        *sources.saved_declarations = list_saved_declarations(symbols);
    }
    if (sources.unused_names != nullptr && !reporter.has_failed()) {
        *sources.unused_names = list_unused(symbols, files);
    }
    const bool has_compiled = !reporter.has_failed();
    if (sources.compile_screens) {
        sources.compile_screens(symbols, has_compiled);
    }
    if (sources.index != nullptr) {
        index_declarations(symbols, files);
    }
    return has_compiled;
}

} // namespace tactus::content
