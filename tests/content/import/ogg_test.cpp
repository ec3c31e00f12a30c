#include "content/game/sound_file.h"

#include <gmock/gmock.h>
#include <ogg/ogg.h>

namespace tactus::content {
namespace {

using ::testing::HasSubstr;

std::string ogg_page_of(char flags, const std::string& sizes, std::string body) {
    std::string header =
        std::string("OggS\0", 5) + flags + std::string(20, '\0') + static_cast<char>(sizes.size()) + sizes;
    ogg_page page{reinterpret_cast<unsigned char*>(header.data()), std::ssize(header),
                  reinterpret_cast<unsigned char*>(body.data()), std::ssize(body)};
    ogg_page_checksum_set(&page);
    return header + body;
}

/// Mono, with long blocks of 2^11 samples. At 8000 Hz, a packet lasts 128 ms.
std::string first_ogg_page(const std::string& rate = "\x40\x1F") {
    return ogg_page_of(2, {30}, std::string("\1vorbis\0\0\0\0\1", 12) + rate + std::string(14, '\0') + "\xB8\1");
}

Result<std::vector<std::uint8_t>> cleaned(const std::string& file) {
    return clean_sound(std::vector<std::uint8_t>(file.begin(), file.end()));
}

TEST(Ogg, AFileEndsWithItsLastPage) {
    const std::string ogg = first_ogg_page() + ogg_page_of(4, {7}, "samples");
    EXPECT_EQ(cleaned(ogg + "stowaway").value(), std::vector<std::uint8_t>(ogg.begin(), ogg.end()));
    EXPECT_THAT(cleaned(ogg.substr(0, ogg.size() - 1)).error().message, HasSubstr("cut short"));
    EXPECT_THAT(cleaned(ogg_page_of(6, {8}, "OpusHead")).error().message, HasSubstr("does not hold Vorbis"));
    EXPECT_THAT(cleaned(first_ogg_page("\1\1")).error().message, HasSubstr("at 257 Hz"));
}

TEST(Ogg, ItsLengthIsBoundedWhateverItClaims) {
    const auto length = [](const std::string& file) { return most_milliseconds(cleaned(file).value()); };
    const std::string first = first_ogg_page();
    const std::string three_packets = ogg_page_of(0, {1, 1, 1}, "abc");
    EXPECT_EQ(length(first + three_packets), 3 * 128U);
    EXPECT_EQ(length(first + three_packets + first), UINT64_MAX);

    std::string nested = first + ogg_page_of(0, {static_cast<char>(three_packets.size())}, three_packets);
    EXPECT_EQ(length(nested), 128U);
    nested[first.size() + 22] ^= 1; // With a wrong checksum, a decoder may play the inner page.
    EXPECT_EQ(cleaned(nested)->size(), nested.size());
    EXPECT_THAT(check_fits_decoded(*cleaned(nested)).error().message, HasSubstr("it is damaged"));
}

} // namespace
} // namespace tactus::content
