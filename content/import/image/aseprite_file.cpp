#include "content/import/image/aseprite_file.h"

#include "base/endian.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace tactus::content {
namespace {

using ByteSpan = std::span<const std::uint8_t>;

constexpr std::size_t header_bytes = 128;
constexpr std::int64_t max_cel_pixels = 4 * image::max_pixels; // Of all layers together.

/// Reads little-endian fields. Past the end it gives zeros, and remembers.
struct Fields {
    ByteSpan rest;
    bool ran_out = false;

    ByteSpan take(std::size_t count) {
        ran_out = ran_out || count > rest.size();
        const ByteSpan taken = rest.first(std::min(count, rest.size()));
        rest = rest.subspan(taken.size());
        return taken;
    }
    std::uint32_t number(std::size_t size) {
        const ByteSpan taken = take(size);
        return little_endian(taken, 0, taken.size());
    }
    std::uint8_t byte() { return static_cast<std::uint8_t>(number(1)); }
    std::int32_t word() { return static_cast<std::int32_t>(number(2)); }
    std::int32_t signed_word() { return static_cast<std::int16_t>(number(2)); }
};

struct Layer {
    std::int32_t depth = 0;
    bool visible = true; ///< With its groups.
    bool is_plain = true;
    bool is_background = false;
    int opacity = 255;
};

struct Cel {
    std::int32_t layer = 0;
    std::int32_t z_index = 0;
    Rect place;
    int opacity = 255;
    std::int32_t type = 0;
    ByteSpan data;
};

struct Sprite {
    std::size_t pixel_bytes = 4;
    std::uint32_t flags = 0;
    std::uint8_t clear_index = 0;
    std::array<Color, 256> palette{};
    bool has_new_palette = false;
    std::vector<Layer> layers;
    std::vector<Layer> open_groups;
    std::vector<Cel> cels;
};

void read_layer(Fields& fields, Sprite& sprite) {
    const std::int32_t flags = fields.word();
    const bool is_group = fields.word() == 1;
    Layer layer{.depth = fields.word(), .is_background = (flags & 8) != 0};
    fields.take(4);
    const bool is_normal_mode = fields.word() == 0;
    const int opacity = fields.byte();
    layer.opacity = (sprite.flags & 1U) != 0 ? opacity : 255;
    layer.visible = (flags & 1) != 0 && (flags & 64) == 0; // 64 marks a reference layer.
    const bool groups_blend = (sprite.flags & 2U) != 0;
    layer.is_plain = is_group ? !groups_blend || (is_normal_mode && opacity == 255) : is_normal_mode;

    while (!sprite.open_groups.empty() && sprite.open_groups.back().depth >= layer.depth) {
        sprite.open_groups.pop_back();
    }
    if (!sprite.open_groups.empty()) {
        layer.visible = layer.visible && sprite.open_groups.back().visible;
        layer.is_plain = layer.is_plain && sprite.open_groups.back().is_plain;
    }
    if (is_group) {
        sprite.open_groups.push_back(layer);
    }
    sprite.layers.push_back(layer);
}

void read_cel(Fields& fields, Sprite& sprite) {
    Cel cel{.layer = fields.word()};
    cel.place.x = fields.signed_word();
    cel.place.y = fields.signed_word();
    cel.opacity = fields.byte();
    cel.type = fields.word();
    cel.z_index = fields.signed_word();
    fields.take(5);
    cel.place.width = fields.word();
    cel.place.height = fields.word();
    cel.data = fields.rest;
    sprite.cels.push_back(cel);
}

void read_palette(Fields& fields, Sprite& sprite) {
    fields.take(4);
    const std::uint32_t first = fields.number(4);
    const std::uint32_t last = std::min(fields.number(4), 255U);
    fields.take(8);
    for (std::uint32_t i = first; i <= last; ++i) {
        const bool has_name = (fields.word() & 1) != 0;
        sprite.palette[i] = {fields.byte(), fields.byte(), fields.byte(), fields.byte()};
        fields.take(has_name ? fields.number(2) : 0);
    }
    sprite.has_new_palette = true;
}

void read_old_palette(Fields& fields, Sprite& sprite) {
    std::uint8_t index = 0;
    for (std::int32_t packets = fields.word(); packets > 0 && !fields.ran_out; --packets) {
        index += fields.byte();
        const int count = fields.byte();
        for (int i = 0; i < (count == 0 ? 256 : count); ++i) {
            sprite.palette[index++] = {fields.byte(), fields.byte(), fields.byte()};
        }
    }
}

std::optional<Sprite> read_first_frame(ByteSpan file) {
    Sprite sprite;
    Fields header{file.subspan(12)};
    sprite.pixel_bytes = header.number(2) / 8;
    sprite.flags = header.number(4);
    sprite.clear_index = file[28];

    Fields frames{file.subspan(header_bytes)};
    Fields frame{frames.take(frames.number(4) - 4)};
    frame.take(12);
    while (!frame.rest.empty()) {
        Fields chunk{frame.take(frame.number(4) - 4)};
        const std::int32_t type = chunk.word();
        if (type == 0x2004) {
            read_layer(chunk, sprite);
        } else if (type == 0x2005) {
            read_cel(chunk, sprite);
        } else if (type == 0x2019) {
            read_palette(chunk, sprite);
        } else if (type == 0x0004 && !sprite.has_new_palette) {
            read_old_palette(chunk, sprite);
        }
        frame.ran_out = frame.ran_out || chunk.ran_out;
    }
    const bool has_known_depth = sprite.pixel_bytes == 1 || sprite.pixel_bytes == 2 || sprite.pixel_bytes == 4;
    return frames.ran_out || frame.ran_out || !has_known_depth ? std::nullopt : std::optional(sprite);
}

Color color_at(const std::uint8_t* pixel, const Sprite& sprite, const Layer& layer) {
    if (sprite.pixel_bytes == 4) {
        return {pixel[0], pixel[1], pixel[2], pixel[3]};
    }
    if (sprite.pixel_bytes == 2) {
        return {pixel[0], pixel[0], pixel[0], pixel[1]};
    }
    return pixel[0] == sprite.clear_index && !layer.is_background ? Color{0, 0, 0, 0} : sprite.palette[pixel[0]];
}

int scale(int value, int opacity) {
    return (value * opacity + 127) / 255;
}

void blend(std::uint8_t* under, Color over, int opacity) {
    const int over_alpha = scale(over.a, opacity);
    if (over_alpha == 0) {
        return;
    }
    const int alpha = over_alpha + under[3] - scale(under[3], over_alpha);
    const auto mix = [&](int from, int to) {
        return static_cast<std::uint8_t>(from + (to - from) * over_alpha / alpha);
    };
    under[0] = mix(under[0], over.r);
    under[1] = mix(under[1], over.g);
    under[2] = mix(under[2], over.b);
    under[3] = static_cast<std::uint8_t>(alpha);
}

bool draw_cel(const Cel& cel, const Sprite& sprite, const Layer& layer, Pixels& canvas) {
    const Rect& place = cel.place;
    const std::size_t size = static_cast<std::size_t>(place.width * place.height) * sprite.pixel_bytes;
    std::vector<std::uint8_t> unpacked;
    ByteSpan pixels = cel.data;
    if (cel.type == 2) {
        unpacked.resize(size);
        uLongf length = size;
        const int status = uncompress(unpacked.data(), &length, cel.data.data(), cel.data.size());
        pixels = ByteSpan(unpacked).first(status == Z_OK ? length : 0);
    }
    if (pixels.size() < size) {
        return false;
    }
    for (std::int32_t y = std::max(0, place.y); y < std::min(canvas.height, place.y + place.height); ++y) {
        for (std::int32_t x = std::max(0, place.x); x < std::min(canvas.width, place.x + place.width); ++x) {
            const auto from = static_cast<std::size_t>((y - place.y) * place.width + x - place.x);
            blend(&canvas.rgba[static_cast<std::size_t>(y * canvas.width + x) * 4],
                  color_at(&pixels[from * sprite.pixel_bytes], sprite, layer), scale(cel.opacity, layer.opacity));
        }
    }
    return true;
}

} // namespace

std::optional<Rect> aseprite_canvas(ByteSpan file) {
    Fields header{file};
    header.take(4);
    if (file.size() < header_bytes || header.word() != 0xa5e0) {
        return std::nullopt;
    }
    header.take(2);
    return Rect{0, 0, header.word(), header.word()};
}

Result<void> draw_aseprite_file(ByteSpan file, Pixels& canvas) {
    const Error damaged{"it is damaged"};
    std::optional<Sprite> sprite = read_first_frame(file);
    if (!sprite) {
        return damaged;
    }
    std::ranges::stable_sort(sprite->cels, {},
                             [](const Cel& cel) { return std::tuple(cel.layer + cel.z_index, cel.z_index); });
    std::int64_t pixels_drawn = 0;
    for (const Cel& cel : sprite->cels) {
        if (cel.layer >= std::ssize(sprite->layers)) {
            return damaged;
        }
        const Layer& layer = sprite->layers[static_cast<std::size_t>(cel.layer)];
        if (!layer.visible) {
            continue;
        }
        if (!layer.is_plain || (cel.type != 0 && cel.type != 2)) {
            return Error{"it has a tilemap layer, a blend mode or a translucent group; export it as a PNG"};
        }
        const std::int64_t area = std::int64_t{cel.place.width} * cel.place.height;
        pixels_drawn += area;
        if (area > image::max_pixels || pixels_drawn > max_cel_pixels) {
            return Error{"its layers are too large; export it as a PNG"};
        }
        if (!draw_cel(cel, *sprite, layer, canvas)) {
            return damaged;
        }
    }
    return {};
}

} // namespace tactus::content
