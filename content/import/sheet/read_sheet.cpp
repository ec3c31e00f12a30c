#include "content/import/sheet/read_sheet.h"

#include "content/import/sheet/formats.h"
#include "content/text/paths.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {

Image sheet::find_image(const std::filesystem::path& folder, std::string_view reference, const Location& where,
                        Diagnostics& diagnostics, const std::filesystem::path& game_root) {
    Image image{.where = where};
    if (std::optional<std::filesystem::path> path = resolve_path(folder, reference, where, diagnostics, game_root)) {
        image.path = std::move(*path);
        if (const Result<void> measured = measure(image); !measured) {
            diagnostics.error(where, measured.error().message);
        }
    }
    return image;
}

void sheet::move_to_origin(Frame& frame, sim::Vec2 origin) {
    const auto move = [&](auto& items) {
        for (auto& item : items) {
            item.position = item.position - origin;
        }
    };
    move(frame.parts);
    move(frame.boxes);
    move(frame.points);
}

bool sheet::add_action(Sheet& sheet, Action action, std::int64_t& steps, Diagnostics& diagnostics) {
    steps += std::ssize(action.frames) * std::max(action.repeat, action.ping_pong ? 2 : 1);
    if (steps > max_steps || sheet.actions.size() >= max_actions) {
        diagnostics.error(action.where, fmt::format("the sheet has too much animation; the limits are {} actions, "
                                                    "and {} frames in them all with repeats written out",
                                                    max_actions, max_steps));
        return false;
    }
    sheet.actions.push_back(std::move(action));
    return true;
}

std::optional<sheet::Sheet> read_sheet(const std::filesystem::path& path, Diagnostics& diagnostics,
                                       const std::filesystem::path& root) {
    Diagnostics own;
    sheet::Sheet result;
    if (extension_of(path) == ".toml") {
        if (const std::optional<TomlFile> file = TomlFile::read(path, own)) {
            result = sheet::read_grid(*file, own, root);
        }
    } else if (const std::unique_ptr<tree::Tree> file = tree::read(path, own);
               file && expect_content(file->root(), {tree::Content::aseprite_sheet})) {
        result = sheet::read_aseprite(file->root(), own, root);
    }
    diagnostics.append(own);
    return own.has_errors() ? std::nullopt : std::optional(std::move(result));
}

} // namespace tactus::content
