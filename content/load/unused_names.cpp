#include "content/load/unused_names.h"

#include "content/load/folder.h"
#include "sim/game/value_place.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tactus::content {
namespace {

std::set<std::string> words_beside_scripts(const std::filesystem::path& root) {
    Diagnostics ignored; // Whoever needs a file says what is wrong with it.
    const GameFolder folder(root, ignored);
    std::vector<std::filesystem::path> files = {root / "game.toml"};
    for (const std::string_view subfolder : {"screens", "text", "tests"}) {
        const std::vector<std::filesystem::path> found = folder.list(subfolder, {".toml", ".scenario"});
        files.insert(files.end(), found.begin(), found.end());
    }
    const auto is_in_word = [](char byte) {
        return static_cast<signed char>(byte) < 0 || byte == '_' || (byte >= '0' && byte <= '9') ||
               (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
    };
    std::set<std::string> words;
    for (const std::filesystem::path& file : files) {
        if (const std::optional<SourceText> source = read_text(file, ignored)) {
            const std::string& text = source->text();
            for (auto at = text.begin(); at != text.end();) {
                const auto start = std::find_if(at, text.end(), is_in_word);
                at = std::find_if_not(start, text.end(), is_in_word);
                words.emplace(start, at);
            }
        }
    }
    return words;
}

std::set<std::string> variables_that_maps_set(const sim::Game& game) {
    std::set<std::string> names;
    const auto add = [&](std::span<const sim::Placement::Setting> settings, std::span<const sim::Variable> variables) {
        for (const sim::Placement::Setting& setting : settings) {
            names.insert(sim::variable_at(variables, setting.cell).name);
        }
    };
    for (const sim::Level& level : game.levels) {
        add(level.settings, game.level_variables);
        for (const sim::Placement& placement : level.placements) {
            add(placement.settings, game.types[placement.type].variables);
        }
    }
    return names;
}

} // namespace

void warn_of_unused_names(std::span<const UnusedName> names, const sim::Game& game, const std::filesystem::path& folder,
                          Diagnostics& diagnostics) {
    if (names.empty()) {
        return;
    }
    const std::set<std::string> words = words_beside_scripts(folder);
    const std::set<std::string> set_by_maps = variables_that_maps_set(game);
    for (const UnusedName& unused : names) {
        const auto warn = [&](std::string_view noun, std::string_view problem) {
            diagnostics.warning(unused.where, fmt::format("the {} '{}' is {}", noun, unused.name, problem),
                                unused.source_line);
        };
        if (unused.kind == UnusedName::Kind::state) {
            warn("state", "never reached; no 'goto' that can run leads to it");
        } else if (unused.kind == UnusedName::Kind::lost_change) {
            warn("variable", "a copy, and nothing reads it after this change; return it, or assign it to the original");
        } else if (unused.kind == UnusedName::Kind::function) {
            if (!words.contains(unused.name)) {
                warn("fn", "never called; remove it, or start its name with '_'");
            }
        } else if (unused.kind == UnusedName::Kind::local ||
                   (!words.contains(unused.name) && !set_by_maps.contains(unused.name))) {
            warn("variable", "never used; remove it, or start its name with '_'");
        }
    }
}

} // namespace tactus::content
