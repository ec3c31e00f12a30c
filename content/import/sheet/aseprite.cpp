#include "content/import/sheet/formats.h"
#include "content/text/decimal.h"
#include "content/text/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace tactus::content::sheet {
namespace {

namespace fs = std::filesystem;
using sim::Fixed;
using sim::Vec2;
using tree::Node;

constexpr std::int32_t max_pixels = 65'535; // Aseprite's own limit for a canvas.

Vec2 pixels(std::int32_t x, std::int32_t y) {
    return {Fixed::from_int(x), Fixed::from_int(y)};
}

Rect read_rect(Node node) {
    return {node.required("x").integer(-max_pixels, max_pixels, 0),
            node.required("y").integer(-max_pixels, max_pixels, 0), node.required("w").integer(0, max_pixels),
            node.required("h").integer(0, max_pixels)};
}

/// Aseprite writes the path as it was at export. Often only a file beside the JSON is left of it.
Image read_image(Node root, Diagnostics& diagnostics, const fs::path& game_root) {
    const Node reference = root["meta"]["image"];
    const fs::path own_name = fs::path(root.where().path).filename().replace_extension(".png");
    if (reference.text().empty()) {
        return find_image(root.folder(), own_name.string(), root.where(), diagnostics, game_root);
    }
    const std::string written = reference.string();
    const auto resolves = [&](const std::string& path) {
        Diagnostics ignored;
        return resolve_path(root.folder(), path, {}, ignored, game_root).has_value();
    };
    std::string chosen = written;
    if (const std::string base = written.substr(written.find_last_of("/\\") + 1);
        !resolves(written) && resolves(base)) {
        reference.warning(fmt::format("cannot find '{}'; using '{}' beside this file", written, base));
        chosen = base;
    }
    return find_image(root.folder(), chosen, reference.where(), diagnostics, game_root);
}

/// Until `origins` are subtracted, positions count from the top left of the sprite's canvas.
struct Canvas {
    std::vector<Frame> frames;
    std::vector<Vec2> origins;
};

void read_frame(Node node, const Image& image, Canvas& canvas) {
    const Rect source = read_rect(node.required("frame"));
    if (node["rotated"].boolean(false)) {
        node["rotated"].error("this frame is rotated in its image; export the sheet without rotation");
    } else if (image && (source.x < 0 || source.y < 0 || source.x + source.width > image.width ||
                         source.y + source.height > image.height)) {
        node.error(fmt::format("this frame lies outside '{}', which is {}x{}; export the image and the JSON together",
                               image.path.string(), image.width, image.height));
    }
    const Rect kept =
        node["spriteSourceSize"] ? read_rect(node["spriteSourceSize"]) : Rect{0, 0, source.width, source.height};
    const std::int32_t width = node["sourceSize"]["w"].integer(0, max_pixels, source.width);
    const std::int32_t height = node["sourceSize"]["h"].integer(0, max_pixels, source.height);
    canvas.origins.push_back({Fixed::from_int(width) / 2, Fixed::from_int(height)});

    Frame& frame = canvas.frames.emplace_back();
    frame.milliseconds = node["duration"].integer(0, max_milliseconds, frame.milliseconds);
    if (source.width > 0 && source.height > 0) {
        // Inner padding makes the frame larger than what was kept of the canvas, evenly on every side.
        frame.parts.push_back({source, pixels(kept.x - std::max(0, source.width - kept.width) / 2,
                                              kept.y - std::max(0, source.height - kept.height) / 2)});
    }
}

/// What a slice's name says that it is.
struct Meaning {
    enum class Kind { none, box, point, event };

    Kind kind = Kind::none;
    Box::Role role = Box::Role::body;
    std::string name;
};

Meaning meaning_of(const std::string& name) {
    using Kind = Meaning::Kind;
    const std::array<Meaning, 6> prefixes{{{Kind::box, Box::Role::body, "body"},
                                           {Kind::box, Box::Role::hurt, "hurt"},
                                           {Kind::box, Box::Role::attack, "attack"},
                                           {Kind::box, Box::Role::attack, "hit"},
                                           {.kind = Kind::point, .name = "point"},
                                           {.kind = Kind::event, .name = "event"}}};
    const auto same_letter = [](char a, char lower) { return a == lower || a == lower - 'a' + 'A'; };
    for (Meaning meaning : prefixes) {
        const std::size_t length = meaning.name.size();
        if (std::ranges::equal(name.substr(0, length), meaning.name, same_letter)) {
            const std::size_t rest = name.find_first_not_of("_- :.", length);
            const bool has_rest = rest != std::string::npos && (rest > length || meaning.kind == Kind::event);
            meaning.name = has_rest ? name.substr(rest) : name;
            return meaning;
        }
    }
    return {.name = name};
}

/// Puts one key of a slice on a frame. False if it means nothing there.
bool apply_key(const Meaning& meaning, Rect bounds, Node slice, Frame& frame) {
    const Vec2 position = pixels(bounds.x, bounds.y);
    const Vec2 size = pixels(bounds.width, bounds.height);
    const bool is_dot = bounds.width == 1 && bounds.height == 1;
    if (meaning.kind == Meaning::Kind::box) {
        if (meaning.role == Box::Role::body && std::ranges::count(frame.boxes, Box::Role::body, &Box::role) > 0) {
            slice.warning(fmt::format("slice '{}' is a second body; the first is used", slice["name"].text()));
        } else {
            frame.boxes.push_back({meaning.role, meaning.name, position, size});
        }
    } else if (meaning.kind == Meaning::Kind::event) {
        frame.events.push_back(meaning.name);
    } else if (meaning.kind == Meaning::Kind::point || is_dot) {
        frame.points.push_back({meaning.name, position + pixels(bounds.width / 2, bounds.height / 2)});
    } else {
        return false;
    }
    return true;
}

void read_slice(Node slice, const std::string& name, Canvas& canvas) {
    const Meaning meaning = meaning_of(name);
    std::map<std::size_t, Node> keys; // Each holds from its frame until the next key.
    for (const Node key : slice["keys"].items()) {
        keys.insert_or_assign(static_cast<std::size_t>(key.required("frame").integer(0, max_frames)), key);
    }
    bool has_use = meaning.kind != Meaning::Kind::none;
    for (auto entry = keys.begin(); entry != keys.end();) {
        const auto [first, key] = *entry++;
        const std::size_t end =
            std::min(entry == keys.end() ? canvas.frames.size() : entry->first, canvas.frames.size());
        const Rect bounds = read_rect(key.required("bounds"));
        const Node pivot = key["pivot"];
        for (std::size_t i = first; i < end && bounds.width > 0 && bounds.height > 0; ++i) {
            has_use = apply_key(meaning, bounds, slice, canvas.frames[i]) || pivot || has_use;
            if (pivot) {
                canvas.origins[i] = pixels(bounds.x, bounds.y) + Vec2{pivot["x"].fixed(), pivot["y"].fixed()};
            }
        }
    }
    if (!has_use) {
        slice.warning(fmt::format("slice '{}' is not used; to use it, start its name with body, hurt, attack, hit, "
                                  "point or event",
                                  name));
    }
}

void read_slices(Node meta, Canvas& canvas, Sheet& sheet) {
    const std::vector<Node> slices = meta["slices"].items();
    if (slices.size() > max_marks || slices.size() * canvas.frames.size() > max_steps) {
        meta["slices"].error(fmt::format("the sheet has too many slices; the limits are {}, and {} slices times frames",
                                         max_marks, max_steps));
        return;
    }
    for (const Node slice : slices) {
        const std::string& name = sheet.slices.emplace_back(slice.required("name").string());
        if (name.size() > max_name_bytes) {
            slice["name"].expected(fmt::format("at most {} bytes", max_name_bytes));
        } else {
            read_slice(slice, name, canvas);
        }
    }
}

void read_tags(Node meta, Sheet& sheet, Diagnostics& diagnostics) {
    const auto last_frame = static_cast<std::int32_t>(sheet.frames.size()) - 1;
    std::set<std::string> names;
    std::int64_t steps = 0;
    for (const Node tag : meta["frameTags"].items()) {
        Action action{.name = tag.required("name").string(), .where = tag.where()};
        const std::int32_t from = tag.required("from").integer(0, max_frames);
        const std::int32_t to = tag.required("to").integer(from, max_frames);
        if (to > last_frame) {
            tag.error(fmt::format("tag '{}' ends at frame {}, but the sheet's last is {}; export all frames, without "
                                  "\"Ignore Empty\"",
                                  action.name, to, last_frame));
            continue;
        }
        const std::size_t direction = tag["direction"].choice({"forward", "reverse", "pingpong", "pingpong_reverse"});
        for (std::int32_t i = 0; i <= to - from; ++i) {
            action.frames.push_back(static_cast<std::uint32_t>(direction % 2 == 0 ? from + i : to - i));
        }
        action.ping_pong = direction >= 2;
        action.repeat = tag["repeat"].integer(0, max_repeat);
        if (!names.insert(action.name).second) {
            tag.warning(fmt::format("an earlier tag is named '{}' too; scripts can play only that one", action.name));
        }
        if (!add_action(sheet, std::move(action), steps, diagnostics)) {
            return;
        }
    }
}

/// Tags count one sprite's frames. With several sprites or split layers in a sheet, they point at the wrong ones.
void warn_of_mixed_frames(Node root) {
    std::int32_t latest_start = 0;
    for (const Node tag : root["meta"]["frameTags"]) {
        const std::int32_t start = tag["from"].integer(0, max_frames);
        if (start == 0 && latest_start > 0) { // Aseprite lists a sprite's tags by their first frames.
            tag.warning(fmt::format("tag '{}' counts from frame 0 again, as if several sprites shared this sheet; it "
                                    "may show another's frames. Export each sprite to its own sheet",
                                    tag["name"].text()));
            break;
        }
        latest_start = start;
    }
    std::set<std::string_view> layers;
    for (const Node layer : root["meta"]["layers"]) {
        layers.insert(layer["name"].text());
    }
    std::set<std::string_view> split; // Frames are then named `sprite (layer) 0.aseprite`.
    for (const Node frame : root["frames"]) {
        const std::string_view name = frame.key().empty() ? frame["filename"].text() : frame.key();
        const std::size_t open = name.rfind('(') + 1;
        if (const std::string_view layer = name.substr(open, name.rfind(')') - open);
            open > 0 && layers.contains(layer)) {
            split.insert(layer);
        }
    }
    if (split.size() > 1) {
        root["frames"].warning("each layer has frames of its own, so an action shows only the first; export the sheet "
                               "without \"Split Layers\"");
    }
}

/// The order of a hash is the order of its frames, and a tool that sorts keys puts `hero 10` before `hero 2`.
void warn_of_sorted_keys(Node frames) {
    constexpr std::string_view digits = "0123456789";
    std::string_view previous_stem;
    std::int64_t previous_number = 0;
    for (const Node frame : frames) {
        const std::string_view key = frame.key();
        const std::string_view numbered = key.substr(0, key.find_last_of(digits) + 1);
        const std::string_view stem = numbered.substr(0, numbered.find_last_not_of(digits) + 1);
        const std::int64_t number = parse_integer(numbered.substr(stem.size())).value_or(0);
        if (stem == previous_stem && number < previous_number) {
            frame.warning(fmt::format("frame '{}' comes after frame {}, and frames play in the file's order; if a tool "
                                      "has sorted this file, export it again",
                                      key, previous_number));
            return;
        }
        previous_stem = stem;
        previous_number = number;
    }
}

} // namespace

Sheet read_aseprite(Node root, Diagnostics& diagnostics, const fs::path& game_root) {
    Sheet sheet{.image = read_image(root, diagnostics, game_root)};
    Canvas canvas;
    for (const Node frame : root["frames"]) { // An array, or an object whose keys are in the frames' order.
        if (std::ssize(canvas.frames) == max_frames) {
            frame.error(fmt::format("the sheet has too many frames; the limit is {}", max_frames));
            return sheet;
        }
        read_frame(frame, sheet.image, canvas);
    }
    if (canvas.frames.empty()) {
        root["frames"].error("the sheet has no frame");
        return sheet;
    }
    read_slices(root["meta"], canvas, sheet);
    for (std::size_t i = 0; i < canvas.frames.size(); ++i) {
        move_to_origin(canvas.frames[i], canvas.origins[i]);
    }
    sheet.frames = std::move(canvas.frames);
    read_tags(root["meta"], sheet, diagnostics);
    warn_of_mixed_frames(root);
    warn_of_sorted_keys(root["frames"]);
    return sheet;
}

} // namespace tactus::content::sheet
