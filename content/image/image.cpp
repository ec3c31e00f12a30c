#include "content/image/image.h"

#include "content/endian.h"
#include "content/image/aseprite_file.h"
#include "content/text/files.h"

#include <fmt/core.h>
#include <spng.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <memory>
#include <string_view>

namespace tactus::content {
namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t max_image_file_bytes = 256 * mebibyte;
constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// An image file whose header is sound and within the limits.
struct ImageFile {
    enum class Format { png, aseprite, other };

    Bytes bytes;
    Format format = Format::other;
    std::int32_t width = 0;
    std::int32_t height = 0;
};

std::string_view as_text(const Bytes& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Error failure(const Image& image, std::string_view reason) {
    return {fmt::format("{} {}", image.path.empty() ? "the embedded image" : "'" + image.path.string() + "'", reason)};
}

Result<ImageFile> open_image(const Image& image) {
    Result<Bytes> bytes = image.path.empty() ? image.embedded : read_file(image.path, max_image_file_bytes);
    if (!bytes) {
        return bytes.error();
    }
    ImageFile file{std::move(*bytes)};
    const std::string_view text = as_text(file.bytes);
    std::int64_t width = 0;
    std::int64_t height = 0;
    if (text.starts_with(png_signature) && text.size() >= 24) {
        file.format = ImageFile::Format::png;
        width = big_endian(file.bytes, 16);
        height = big_endian(file.bytes, 20);
    } else if (const std::optional<Rect> canvas = aseprite_canvas(file.bytes)) {
        file.format = ImageFile::Format::aseprite;
        width = canvas->width;
        height = canvas->height;
    } else if (text.starts_with("\xff\xd8\xff") || text.starts_with("GIF8") || text.starts_with("BM")) {
        stbi_info_from_memory(file.bytes.data(), static_cast<int>(text.size()), &file.width, &file.height, nullptr);
        width = file.width;
        height = std::abs(std::int64_t{file.height}); // A BMP that is stored from the top has a negative height.
    }
    if (width <= 0 || height <= 0) {
        return failure(image, text.starts_with("version https://git-lfs")
                                  ? "is a Git LFS pointer, not an image; run 'git lfs pull'"
                                  : "is not a PNG, JPEG, GIF, BMP or Aseprite image");
    }
    if (width > max_image_side || height > max_image_side || width * height > max_image_pixels) {
        return failure(image, fmt::format("is {}x{} pixels; the limit is {} on a side and {} in all", width, height,
                                          max_image_side, max_image_pixels));
    }
    file.width = static_cast<std::int32_t>(width);
    file.height = static_cast<std::int32_t>(height);
    return file;
}

Result<void> decode_png(const Bytes& bytes, Pixels& pixels) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> context(spng_ctx_new(0), spng_ctx_free);
    spng_set_chunk_limits(context.get(), 64 * mebibyte, 64 * mebibyte);
    spng_set_png_buffer(context.get(), bytes.data(), bytes.size());
    const int code =
        spng_decode_image(context.get(), pixels.rgba.data(), pixels.rgba.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    return code == 0 ? Result<void>() : Error{spng_strerror(code)};
}

Result<void> decode_other(const Bytes& bytes, Pixels& pixels) {
    int width = 0;
    int height = 0;
    int channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, &channels, 4),
        stbi_image_free);
    if (!decoded || width != pixels.width || height != pixels.height) {
        return Error{"it is damaged"};
    }
    std::copy_n(decoded.get(), pixels.rgba.size(), pixels.rgba.begin());
    return {};
}

Result<Pixels> decode(const Image& image, const ImageFile& file) {
    if (file.width != image.width || file.height != image.height) {
        return failure(image, "changed while it was being read");
    }
    Pixels pixels{file.width, file.height, Bytes(static_cast<std::size_t>(file.width * file.height) * 4)};
    const Result<void> decoded = file.format == ImageFile::Format::png     ? decode_png(file.bytes, pixels)
                                 : file.format == ImageFile::Format::other ? decode_other(file.bytes, pixels)
                                                                           : draw_aseprite_file(file.bytes, pixels);
    if (!decoded) {
        return failure(image, "cannot be decoded: " + decoded.error().message);
    }
    for (std::size_t i = 0; image.color_key && i < pixels.rgba.size(); i += 4) {
        std::uint8_t* pixel = &pixels.rgba[i];
        if (Color{pixel[0], pixel[1], pixel[2], pixel[3]} == *image.color_key) {
            std::fill_n(pixel, 4, 0);
        }
    }
    return pixels;
}

/// Copying the chunks, and not compressing again, keeps a pack's bytes apart from the version of zlib.
Bytes picture_chunks(const Bytes& png) {
    constexpr std::size_t framing = 12; // Length, type and checksum.
    Bytes kept(png_signature.begin(), png_signature.end());
    for (std::size_t offset = kept.size(); png.size() - offset >= framing;) {
        const std::size_t length = big_endian(png, offset);
        const std::string_view type = as_text(png).substr(offset + 4, 4);
        if (type == "IEND" || length > png.size() - offset - framing) {
            break;
        }
        if (type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT") {
            kept.insert(kept.end(), png.data() + offset, png.data() + offset + framing + length);
        }
        offset += framing + length;
    }
    kept.insert(kept.end(), {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82});
    return kept;
}

} // namespace

Result<void> measure(Image& image) {
    const Result<ImageFile> file = open_image(image);
    if (!file) {
        return file.error();
    }
    image.width = file->width;
    image.height = file->height;
    return {};
}

Result<Pixels> load_pixels(const Image& image) {
    const Result<ImageFile> file = open_image(image);
    return file ? decode(image, *file) : file.error();
}

Result<Bytes> load_as_png(const Image& image) {
    const Result<ImageFile> file = open_image(image);
    const Result<Pixels> pixels = file ? decode(image, *file) : file.error();
    if (!pixels) {
        return pixels.error();
    }
    if (file->format == ImageFile::Format::png && !image.color_key) {
        return picture_chunks(file->bytes);
    }
    const auto append = [](void* png, void* data, int size) {
        const auto* start = static_cast<const std::uint8_t*>(data);
        static_cast<Bytes*>(png)->insert(static_cast<Bytes*>(png)->end(), start, start + size);
    };
    Bytes png;
    if (stbi_write_png_to_func(append, &png, pixels->width, pixels->height, 4, pixels->rgba.data(), 0) == 0) {
        return failure(image, "is too large to convert");
    }
    return png;
}

} // namespace tactus::content
