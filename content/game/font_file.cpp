#include "content/game/font_file.h"

#include "base/endian.h"

#include <algorithm>
#include <array>

namespace tactus::content {

bool is_font_file(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t header_bytes = 12;
    constexpr std::size_t record_bytes = 16;
    constexpr std::array<std::uint32_t, 3> signatures{0x00010000, 0x4F54544F, 0x74727565}; // 1.0, "OTTO" and "true"
    if (bytes.size() < header_bytes || std::ranges::count(signatures, big_endian(bytes, 0)) == 0) {
        return false;
    }
    const std::size_t end = header_bytes + record_bytes * big_endian(bytes, 4, 2);
    for (std::size_t at = header_bytes; at < end; at += record_bytes) {
        if (end > bytes.size() ||
            std::uint64_t{big_endian(bytes, at + 8)} + big_endian(bytes, at + 12) > bytes.size()) {
            return false;
        }
    }
    return end > header_bytes;
}

std::size_t cells_of_font(const ui::Font& font, const ImageArt& image) {
    return static_cast<std::size_t>(image.width) / font.cell_width *
           (static_cast<std::size_t>(image.height) / font.cell_height);
}

std::size_t character_count(std::string_view text) {
    const auto starts_one = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
    return static_cast<std::size_t>(std::ranges::count_if(text, starts_one));
}

} // namespace tactus::content
