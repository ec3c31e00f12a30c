#include "content/game/media/sound_file.h"

#include "content/endian.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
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
    if (channels < 1 || channels > 2 || rate < 4000 || rate > 192'000) {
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

Result<Bytes> clean_ogg(View bytes) {
    constexpr std::size_t header_bytes = 27;
    constexpr unsigned last_page_flag = 4;
    for (View rest = bytes; rest.size() >= header_bytes && has_at(rest, 0, "OggS");) {
        const std::size_t segments = rest[header_bytes - 1];
        if (rest.size() < header_bytes + segments) {
            break;
        }
        if (rest.size() == bytes.size() && !has_at(rest, header_bytes + segments, "\1vorbis")) {
            return Error{"the Ogg file does not hold Vorbis; save it as Ogg Vorbis, or as WAV"};
        }
        const View sizes = rest.subspan(header_bytes, segments);
        const std::size_t page_bytes = std::accumulate(sizes.begin(), sizes.end(), header_bytes + segments);
        if (rest.size() < page_bytes) {
            break;
        }
        const bool is_last = (rest[5] & last_page_flag) != 0;
        rest = rest.subspan(page_bytes);
        if (is_last || rest.empty()) {
            return Bytes(bytes.begin(), bytes.end() - std::ssize(rest));
        }
    }
    return Error{"the Ogg file is damaged or cut short"};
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

} // namespace tactus::content
