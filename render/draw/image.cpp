#include "render/draw/image.h"

#include <spng.h>
#include <stb_image.h>

#include <cstring>
#include <limits>
#include <memory>
#include <string>

namespace tactus::render {
namespace {

using Png = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

bool starts_with(std::span<const std::uint8_t> bytes, std::string_view magic) {
    return bytes.size() >= magic.size() && std::memcmp(bytes.data(), magic.data(), magic.size()) == 0;
}

bool is_png(std::span<const std::uint8_t> bytes) {
    return starts_with(bytes, "\x89PNG");
}

Result<Image> blank_image(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1 || width > max_image_side || height > max_image_side ||
        width * height > max_image_pixels) {
        return Error{"the image is " + std::to_string(width) + "x" + std::to_string(height) + "; expected 1 to " +
                     std::to_string(max_image_side) + " pixels a side, and at most " +
                     std::to_string(max_image_pixels) + " in all"};
    }
    return Image({static_cast<int>(width), static_cast<int>(height)});
}

Error damaged(const char* reason) {
    return {std::string("the image is damaged or cut short: ") + reason};
}

} // namespace

Image::Image(IVec2 size, Color fill) : size_(size) {
    TACTUS_ASSERT(size.x >= 0 && size.y >= 0);
    pixels_.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), fill);
}

void Image::apply_color_key(Color key) {
    for (Color& pixel : pixels_) {
        if (pixel.r == key.r && pixel.g == key.g && pixel.b == key.b) {
            pixel = transparent;
        }
    }
}

void Image::paste(const Image& other, IVec2 origin) {
    const IRect area = IRect{origin.x, origin.y, other.size_.x, other.size_.y}.intersection({0, 0, size_.x, size_.y});
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            at(x, y) = other.at(x - origin.x, y - origin.y);
        }
    }
}

Result<Image> decode_png(std::span<const std::uint8_t> bytes, std::optional<Color> color_key) {
    if (!is_png(bytes)) {
        return Error{"the image is not a PNG file"};
    }
    constexpr std::size_t max_metadata_bytes = 16 << 20;
    const Png png(spng_ctx_new(0), spng_ctx_free);
    spng_set_chunk_limits(png.get(), max_metadata_bytes, max_metadata_bytes);
    spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
    spng_ihdr header{};
    if (const int status = spng_get_ihdr(png.get(), &header)) {
        return damaged(spng_strerror(status));
    }
    Result<Image> image = blank_image(header.width, header.height);
    if (!image) {
        return image;
    }
    const std::span<Color> pixels = image->pixels();
    if (const int status =
            spng_decode_image(png.get(), pixels.data(), pixels.size_bytes(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS)) {
        return damaged(spng_strerror(status));
    }
    if (color_key) {
        image->apply_color_key(*color_key);
    }
    return image;
}

Result<Image> decode_image(std::span<const std::uint8_t> bytes, std::optional<Color> color_key) {
    if (is_png(bytes)) {
        return decode_png(bytes, color_key);
    }
    if (!starts_with(bytes, "\xFF\xD8") && !starts_with(bytes, "BM") && !starts_with(bytes, "GIF8")) {
        return Error{"the image is not a PNG, JPEG, BMP or GIF file"};
    }
    const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
    IVec2 size;
    int channels = 0;
    if (stbi_info_from_memory(bytes.data(), length, &size.x, &size.y, &channels) == 0) {
        return damaged("its header cannot be read");
    }
    // A BMP that is stored top row first has a negative height.
    Result<Image> image = blank_image(size.x, std::abs(std::int64_t{size.y}));
    if (!image) {
        return image;
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(bytes.data(), length, &size.x, &size.y, &channels, 4), stbi_image_free);
    if (!pixels || size != image->size()) {
        return damaged("its pixels cannot be read");
    }
    std::memcpy(static_cast<void*>(image->pixels().data()), pixels.get(), image->pixels().size_bytes());
    if (color_key) {
        image->apply_color_key(*color_key);
    }
    return image;
}

Result<std::vector<std::uint8_t>> encode_png(const Image& image) {
    if (image.pixels().empty()) {
        return Error{"a PNG cannot be empty; expected at least one pixel"};
    }
    std::vector<std::uint8_t> bytes;
    const auto append = [](spng_ctx*, void* user, void* data, std::size_t length) {
        auto& out = *static_cast<std::vector<std::uint8_t>*>(user);
        const auto* first = static_cast<const std::uint8_t*>(data);
        out.insert(out.end(), first, first + length);
        return 0;
    };
    const Png png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_set_png_stream(png.get(), append, &bytes);
    spng_ihdr header{.width = static_cast<std::uint32_t>(image.size().x),
                     .height = static_cast<std::uint32_t>(image.size().y),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_ihdr(png.get(), &header);
    if (const int status = spng_encode_image(png.get(), image.pixels().data(), image.pixels().size_bytes(),
                                             SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE)) {
        return Error{std::string("cannot make a PNG: ") + spng_strerror(status)};
    }
    return bytes;
}

} // namespace tactus::render
