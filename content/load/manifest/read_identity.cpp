#include "content/load/manifest/read_identity.h"

#include "content/import/image/image.h"
#include "content/load/manifest/read_online.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

std::string read_short_line(const TomlValue& value) {
    const std::optional<std::string> line = value.string();
    if (line && (line->size() > Identity::max_line_bytes || printable(*line) != *line)) {
        value.error(fmt::format("'{}' must be one line of at most {} bytes", value.name(), Identity::max_line_bytes));
    }
    return line.value_or("");
}

Result<std::vector<std::uint8_t>> load_icon(Image image) {
    if (const Result<void> measured = measure(image); !measured) {
        return measured.error();
    }
    if (std::max(image.width, image.height) > Identity::max_icon_side) {
        return Error{fmt::format("the icon is {}x{}; expected at most {} pixels a side", image.width, image.height,
                                 Identity::max_icon_side)};
    }
    return load_as_png(image);
}

std::vector<std::uint8_t> read_icon(const TomlValue& value, const GameFolder& folder) {
    const std::optional<std::string> name = value.string();
    const std::optional<std::filesystem::path> file = name ? folder.find(*name, value.where()) : std::nullopt;
    if (!file) {
        return {};
    }
    Result<std::vector<std::uint8_t>> png = load_icon({.path = *file, .where = value.where()});
    if (!png) {
        value.error(png.error().message);
        return {};
    }
    return std::move(png).value();
}

} // namespace

std::shared_ptr<const Identity> read_identity(const TomlValue& root, const GameFolder& folder) {
    if (!root["id"] && !root["version"] && !root["author"] && !root["icon"] && !root["inspector"] && !root["online"]) {
        return nullptr;
    }
    return std::make_shared<const Identity>(Identity{.id = read_short_line(root["id"]),
                                                     .version = read_short_line(root["version"]),
                                                     .author = read_short_line(root["author"]),
                                                     .icon = read_icon(root["icon"], folder),
                                                     .allows_inspector = root["inspector"].boolean().value_or(false),
                                                     .online = read_online(root["online"])});
}

} // namespace tactus::content
