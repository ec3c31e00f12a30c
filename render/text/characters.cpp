#include "render/text/characters.h"

#include <hb.h>
#include <linebreak.h>
#include <unicode/ubidi.h>
#ifndef TACTUS_PORT
#include <unicode/ubrk.h>
#endif

#include <algorithm>
#include <memory>
#include <string>

namespace tactus::render {
namespace {

/// No script before it is written from right to left, or without spaces.
constexpr char32_t first_hebrew = 0x590;

hb_unicode_general_category_t category_of(char32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

/// A text as ICU takes it.
struct Utf16 {
    std::u16string units;
    std::vector<std::int32_t> starts; ///< Of each character.

    explicit Utf16(std::u32string_view text) {
        for (const char32_t character : text) {
            starts.push_back(size());
            if (character > 0xFFFF) {
                units += static_cast<char16_t>(0xD7C0 + (character >> 10U));
                units += static_cast<char16_t>(0xDC00 + (character & 0x3FFU));
            } else {
                units += static_cast<char16_t>(character);
            }
        }
    }
    std::int32_t size() const { return static_cast<std::int32_t>(units.size()); }
};

void find_levels(const Utf16& text, std::vector<CharacterPlace>& places) {
    const std::unique_ptr<UBiDi, void (*)(UBiDi*)> bidi(ubidi_open(), ubidi_close);
    UErrorCode error = U_ZERO_ERROR;
    ubidi_setPara(bidi.get(), text.units.data(), text.size(), UBIDI_DEFAULT_LTR, nullptr, &error);
    std::int32_t paragraph_end = 0;
    UBiDiLevel paragraph_level = 0;
    for (std::size_t index = 0; index < places.size() && error <= U_ZERO_ERROR; ++index) {
        if (text.starts[index] >= paragraph_end) {
            ubidi_getParagraph(bidi.get(), text.starts[index], nullptr, &paragraph_end, &paragraph_level, &error);
        }
        places[index].level = ubidi_getLevelAt(bidi.get(), text.starts[index]);
        places[index].paragraph_level = paragraph_level;
    }
}

#ifndef TACTUS_PORT
/// Thai, Lao, Burmese and Khmer, whose words only a dictionary tells apart.
bool is_unspaced(char32_t c) {
    return (c >= 0xE00 && c <= 0xEFF) || (c >= 0x1000 && c <= 0x109F) || (c >= 0x1780 && c <= 0x17FF);
}

/// A player has no dictionaries. `tactus export` puts zero-width spaces in its game's text.
void find_unspaced_words(std::u32string_view text, const Utf16& utf16, std::vector<CharacterPlace>& places) {
    if (std::ranges::none_of(text, is_unspaced)) {
        return;
    }
    UErrorCode error = U_ZERO_ERROR;
    const std::unique_ptr<UBreakIterator, void (*)(UBreakIterator*)> breaks(
        ubrk_open(UBRK_LINE, "", utf16.units.data(), utf16.size(), &error), ubrk_close);
    for (std::size_t index = 1; breaks && index < text.size(); ++index) {
        if (is_unspaced(text[index - 1]) && is_unspaced(text[index])) {
            places[index].may_start_line = ubrk_isBoundary(breaks.get(), utf16.starts[index]) != 0;
        }
    }
}
#endif

} // namespace

bool is_combining_mark(char32_t character) {
    const hb_unicode_general_category_t category = category_of(character);
    return category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
           category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

bool is_invisible(char32_t character) {
    const hb_unicode_general_category_t category = category_of(character);
    const bool selects_variant = character >= 0xFE00 && character <= 0xFE0F;
    return category == HB_UNICODE_GENERAL_CATEGORY_CONTROL || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           selects_variant;
}

char32_t mirrored(char32_t character) {
    return hb_unicode_mirroring(hb_unicode_funcs_get_default(), character);
}

std::vector<CharacterPlace> place_characters(std::u32string_view text) {
    [[maybe_unused]] static const bool is_ready = (init_linebreak(), true);
    std::vector<CharacterPlace> places(text.size());
    if (text.empty()) {
        return places;
    }
    const std::vector<utf32_t> codes(text.begin(), text.end());
    std::string after(text.size(), LINEBREAK_NOBREAK);
    set_linebreaks_utf32(codes.data(), codes.size(), nullptr, after.data());
    for (std::size_t index = 1; index < text.size(); ++index) {
        places[index].may_start_line = after[index - 1] <= LINEBREAK_ALLOWBREAK;
    }
    if (std::ranges::max(text) >= first_hebrew) {
        const Utf16 utf16(text);
        find_levels(utf16, places);
#ifndef TACTUS_PORT
        find_unspaced_words(text, utf16, places);
#endif
    }
    return places;
}

std::vector<std::int32_t> visual_order(std::span<const std::uint8_t> levels) {
    std::vector<std::int32_t> order(levels.size());
    ubidi_reorderVisual(levels.data(), static_cast<std::int32_t>(levels.size()), order.data());
    return order;
}

bool is_within_syllable(char32_t left, char32_t right) {
    constexpr std::u32string_view leading = U"เแโใไເແໂໃໄ";
    constexpr std::u32string_view following = U"ะาำๅๆະາຳໆ";
    return leading.find(left) != std::u32string_view::npos || following.find(right) != std::u32string_view::npos;
}

} // namespace tactus::render
