#include "content/game/media/sound_file.h"

#include "content/endian.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <string_view>

namespace tactus::content {
namespace {

using Bytes = std::vector<std::uint8_t>;
using View = std::span<const std::uint8_t>;

bool has_at(View bytes, std::size_t offset, std::string_view text) {
    return bytes.size() >= offset + text.size() && std::ranges::equal(bytes.subspan(offset, text.size()), text);
}

void append_chunk(Bytes& file, std::string_view name, View contents) {
    file.insert(file.end(), name.begin(), name.end());
    append_little_endian(file, static_cast<std::uint32_t>(contents.size()));
    file.insert(file.end(), contents.begin(), contents.end());
    if (contents.size() % 2 != 0) {
        file.push_back(0);
    }
}

bool is_usual_rate(std::uint32_t hertz) {
    return hertz >= 4000 && hertz <= 192'000;
}

/// The part of a `fmt ` chunk that describes the samples.
Result<View> check_wav_format(View format) {
    constexpr std::uint32_t pcm = 1;
    constexpr std::uint32_t floating = 3;
    constexpr std::uint32_t extensible = 0xFFFE;
    const bool is_extensible = format.size() >= 40 && little_endian(format, 0, 2) == extensible;
    if (format.size() < 16) {
        return Error{"the WAV file does not say what its samples are"};
    }
    const std::uint32_t encoding = little_endian(format, is_extensible ? 24 : 0, 2);
    const std::uint32_t channels = little_endian(format, 2, 2);
    const std::uint32_t rate = little_endian(format, 4, 4);
    const std::uint32_t frame_bytes = little_endian(format, 12, 2);
    const std::uint32_t bits = little_endian(format, 14, 2);
    const bool is_plain =
        (encoding == pcm && bits % 8 == 0 && bits >= 8 && bits <= 32) || (encoding == floating && bits == 32);
    if (!is_plain || frame_bytes != channels * bits / 8) {
        return Error{"the WAV file is compressed; save it as PCM of 8 to 32 bits, or as Ogg Vorbis"};
    }
    if (channels < 1 || channels > 2 || !is_usual_rate(rate)) {
        return Error{
            fmt::format("the WAV file has {} channels at {} Hz; expected 1 or 2 at 4000 to 192000", channels, rate)};
    }
    return format.first(is_extensible ? 40 : 16);
}

Result<Bytes> clean_wav(View bytes) {
    View format;
    for (View rest = bytes.subspan(12); rest.size() >= 8;) {
        // A recorder that streams leaves the last size too large, so the file's end counts as the chunk's.
        const View contents = rest.subspan(8, std::min<std::size_t>(little_endian(rest, 4, 4), rest.size() - 8));
        if (has_at(rest, 0, "fmt ")) {
            format = contents;
        } else if (has_at(rest, 0, "data")) {
            const Result<View> checked = check_wav_format(format);
            if (!checked) {
                return checked.error();
            }
            Bytes wave{'W', 'A', 'V', 'E'};
            append_chunk(wave, "fmt ", *checked);
            append_chunk(wave, "data",
                         contents.first(contents.size() - contents.size() % little_endian(format, 12, 2)));
            Bytes file;
            append_chunk(file, "RIFF", wave);
            return file;
        }
        rest = rest.subspan(std::min(rest.size(), 8 + contents.size() + contents.size() % 2));
    }
    return Error{"the WAV file has no samples"};
}

struct OggPage {
    static constexpr unsigned first_flag = 2;
    static constexpr unsigned last_flag = 4;

    unsigned flags = 0;
    std::uint32_t stream = 0;
    View segment_sizes; ///< Each under 255 ends a packet.
    View body;
};

/// Takes a whole page off the front, if there is one.
std::optional<OggPage> take_ogg_page(View& rest) {
    constexpr std::size_t header_bytes = 27;
    if (rest.size() < header_bytes || !has_at(rest, 0, "OggS") || rest.size() < header_bytes + rest[header_bytes - 1]) {
        return std::nullopt;
    }
    const View sizes = rest.subspan(header_bytes, rest[header_bytes - 1]);
    const View after = rest.subspan(header_bytes + sizes.size());
    const std::size_t body_bytes = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
    if (after.size() < body_bytes) {
        return std::nullopt;
    }
    const OggPage page{rest[5], little_endian(rest, 14), sizes, after.first(body_bytes)};
    rest = after.subspan(body_bytes);
    return page;
}

Result<Bytes> clean_ogg(View bytes) {
    View rest = bytes;
    for (bool is_first = true; const std::optional<OggPage> page = take_ogg_page(rest); is_first = false) {
        if (is_first && !has_at(page->body, 0, "\1vorbis")) {
            return Error{"the Ogg file does not hold Vorbis; save it as Ogg Vorbis, or as WAV"};
        }
        if (is_first && page->body.size() >= 16) {
            const unsigned channels = page->body[11];
            if (const std::uint32_t rate = little_endian(page->body, 12); channels > 8 || !is_usual_rate(rate)) {
                return Error{fmt::format("the Ogg file has {} channels at {} Hz; expected 8 at most, at 4000 to 192000",
                                         channels, rate)};
            }
        }
        if ((page->flags & OggPage::last_flag) != 0 || rest.empty()) {
            return Bytes(bytes.begin(), bytes.end() - std::ssize(rest));
        }
    }
    return Error{"the Ogg file is damaged or cut short"};
}

/// The stated length binds no decoder, and a packet of one byte can give half a long block of samples.
std::uint64_t most_ogg_milliseconds(View file) {
    constexpr std::size_t identification_bytes = 30;
    constexpr std::array<std::uint8_t, 5> page_start{'O', 'g', 'g', 'S', 0};
    View rest = file;
    const std::optional<OggPage> first = take_ogg_page(rest);
    if (!first || first->flags != OggPage::first_flag || first->body.size() != identification_bytes) {
        return UINT64_MAX;
    }
    const std::uint64_t rate = little_endian(first->body, 12);
    const std::uint64_t long_block = std::uint64_t{1} << (first->body[28] >> 4U);
    std::uint64_t packets = 0;
    // A decoder that meets a wrong checksum looks for the next page inside that one.
    for (auto at = file.begin() + 1;
         (at = std::search(at, file.end(), page_start.begin(), page_start.end())) != file.end(); ++at) {
        View from_here(at, file.end());
        if (const std::optional<OggPage> page = take_ogg_page(from_here)) {
            if (page->stream != first->stream || (page->flags & OggPage::first_flag) != 0) {
                return UINT64_MAX; // A second stream may have any rate.
            }
            packets += static_cast<std::uint64_t>(
                std::ranges::count_if(page->segment_sizes, [](std::uint8_t size) { return size < 255; }));
        }
    }
    return packets * long_block / 2 * 1000 / rate;
}

} // namespace

Result<Bytes> clean_sound(View bytes) {
    if (has_at(bytes, 0, "RIFF") && has_at(bytes, 8, "WAVE")) {
        return clean_wav(bytes);
    }
    if (has_at(bytes, 0, "OggS")) {
        return clean_ogg(bytes);
    }
    return Error{"not a WAV or Ogg Vorbis file"};
}

std::uint64_t most_milliseconds(View bytes) {
    constexpr std::size_t format_at = 20;
    if (has_at(bytes, 0, "OggS")) {
        return most_ogg_milliseconds(bytes);
    }
    const std::size_t samples_at = format_at + little_endian(bytes, format_at - 4) + 8;
    const std::uint64_t frames = (bytes.size() - samples_at) / little_endian(bytes, format_at + 12, 2);
    return frames * 1000 / little_endian(bytes, format_at + 4);
}

Result<void> check_fits_decoded(View bytes) {
    constexpr std::uint64_t longest_minutes = 10;
    if (most_milliseconds(bytes) > longest_minutes * 60'000) {
        return Error{fmt::format("it may last over {} minutes, which only music can", longest_minutes)};
    }
    return {};
}

} // namespace tactus::content
