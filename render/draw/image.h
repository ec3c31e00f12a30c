#pragma once

#include "base/result.h"
#include "render/color.h"
#include "render/geometry.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tactus::render {

/// Larger files are refused before their pixels are allocated.
inline constexpr int max_image_side = 16384;
inline constexpr std::int64_t max_image_pixels = std::int64_t{1} << 26;

/// Pixels in memory, top row first, with straight alpha.
class Image {
public:
    Image() = default;
    explicit Image(IVec2 size, Color fill = transparent);

    IVec2 size() const { return size_; }
    Color& at(int x, int y) { return pixels_[index(x, y)]; }
    Color at(int x, int y) const { return pixels_[index(x, y)]; }
    std::span<Color> pixels() { return pixels_; }
    std::span<const Color> pixels() const { return pixels_; }

    /// Makes every pixel with the key's red, green and blue transparent.
    void apply_color_key(Color key);
    /// Replaces pixels, without blending. What falls outside is left out.
    void paste(const Image& other, IVec2 origin);

    friend bool operator==(const Image&, const Image&) = default;

private:
    std::size_t index(int x, int y) const {
        TACTUS_ASSERT(x >= 0 && x < size_.x && y >= 0 && y < size_.y);
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) + static_cast<std::size_t>(x);
    }

    IVec2 size_;
    std::vector<Color> pixels_;
};

/// Any kind of PNG. The one to use for bytes from the network.
Result<Image> decode_png(std::span<const std::uint8_t> bytes, std::optional<Color> color_key = {});

/// PNG, JPEG, BMP or GIF (its first frame). For the user's own files.
Result<Image> decode_image(std::span<const std::uint8_t> bytes, std::optional<Color> color_key = {});

Result<std::vector<std::uint8_t>> encode_png(const Image& image);

} // namespace tactus::render
