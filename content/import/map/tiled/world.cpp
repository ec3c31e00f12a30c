#include "content/import/map/tiled/world.h"

#include "content/import/map/limits.h"
#include "content/import/tree/tree.h"
#include "content/text/decimal.h"
#include "content/text/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

namespace tactus::content::map::tiled {
namespace {

namespace fs = std::filesystem;
using tree::Node;

constexpr std::size_t max_pattern_bytes = 256;

std::int32_t read_pixels(Node node, std::int32_t fallback = 0) {
    return node.integer(-max_coordinate, max_coordinate, fallback);
}

std::optional<std::regex> read_expression(Node node) {
    const std::string text = node.string();
    if (text.size() > max_pattern_bytes) {
        node.error(fmt::format("this pattern is too long; the limit is {} bytes", max_pattern_bytes));
        return std::nullopt;
    }
    try {
        std::regex expression(text);
        if (expression.mark_count() == 2) {
            return expression;
        }
        node.error(fmt::format("the pattern '{}' must have two groups, for x and y, but has {}", text,
                               expression.mark_count()));
    } catch (const std::regex_error&) {
        node.error(fmt::format("'{}' is not a regular expression", text));
    }
    return std::nullopt;
}

/// Tiled leaves backups such as a_0_0.tmx~ about, which a loose pattern would match.
bool is_map_file(const fs::path& file) {
    const std::string extension = extension_of(file);
    return !file.filename().string().starts_with('.') &&
           (extension == ".tmx" || extension == ".tmj" || extension == ".json");
}

std::vector<WorldMap> match_pattern(Node pattern) {
    const Node text = pattern.required("regexp");
    const std::optional<std::regex> expression = text ? read_expression(text) : std::nullopt;
    if (!expression) {
        return {};
    }
    std::vector<WorldMap> maps;
    for (const fs::path& file : entries_of(pattern.folder())) {
        const std::string name = file.filename().string();
        std::smatch match;
        if (!is_map_file(file) || !std::regex_search(name, match, *expression)) {
            continue;
        }
        const auto coordinate = [&](std::size_t group, const char* multiplier, const char* offset) {
            const std::optional<std::int64_t> count = parse_integer(match.str(group));
            if (count && *count >= -max_coordinate && *count <= max_coordinate) {
                const std::int64_t pixels = *count * read_pixels(pattern[multiplier], 1) + read_pixels(pattern[offset]);
                if (std::abs(pixels) <= max_coordinate) {
                    return static_cast<std::int32_t>(pixels);
                }
            }
            text.error(fmt::format("in '{}', this pattern finds '{}', which gives no place in the world", name,
                                   match.str(group)));
            return 0;
        };
        maps.push_back(
            {file, coordinate(1, "multiplierX", "offsetX"), coordinate(2, "multiplierY", "offsetY"), text.where()});
    }
    if (maps.empty()) {
        text.warning("this pattern matches no map in the world's folder");
    }
    return maps;
}

} // namespace

std::vector<WorldMap> read_world(const fs::path& path, Diagnostics& diagnostics, const fs::path& root) {
    const std::unique_ptr<tree::Tree> file = tree::read(path, diagnostics);
    if (!file) {
        return {};
    }
    const Node world = file->root();
    // Worlds are often written by hand, and Tiled does not ask for their type.
    if (!world["maps"] && !world["patterns"] && !expect_content(world, {tree::Content::tiled_world})) {
        return {};
    }
    std::vector<WorldMap> maps;
    std::set<fs::path> seen;
    const auto add = [&](WorldMap map) {
        const bool is_new = seen.insert(map.file.lexically_normal()).second;
        if (is_new) {
            maps.push_back(std::move(map));
        }
        return is_new;
    };
    for (const Node entry : world["maps"].items()) {
        const Node name = entry.required("fileName");
        const std::optional<fs::path> found =
            name ? resolve_path(world.folder(), name.string(), name.where(), diagnostics, root) : std::nullopt;
        if (found && !add({*found, read_pixels(entry["x"]), read_pixels(entry["y"]), name.where()})) {
            name.error(fmt::format("'{}' is in this world twice; a map can have only one place", name.text()));
        }
    }
    for (const Node pattern : world["patterns"].items()) {
        std::ranges::for_each(match_pattern(pattern), add);
    }
    return maps;
}

} // namespace tactus::content::map::tiled
