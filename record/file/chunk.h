#pragma once

#include "base/result.h"
#include "sim/bytes.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The container of a replay, which docs/replays.md specifies.

namespace tactus::record {

using Bytes = std::vector<std::uint8_t>;

inline constexpr std::array<std::uint8_t, 8> magic{0x89, 'T', 'R', 'P', '\r', '\n', 0x1A, '\n'};
inline constexpr std::uint32_t format_version = 1;

/// Of a chunk's contents, stored or unpacked.
inline constexpr std::size_t max_chunk_bytes = std::size_t{512} << 20U;
inline constexpr std::size_t max_name_bytes = 256;
inline constexpr std::size_t max_log_bytes = std::size_t{1} << 20U;

using Tag = std::array<char, 4>;

/// A reader skips an unknown chunk if its tag starts in lower case, and otherwise refuses the file.
namespace tag {
inline constexpr Tag head{'H', 'E', 'A', 'D'};
inline constexpr Tag pack{'P', 'A', 'C', 'K'};
inline constexpr Tag past{'P', 'A', 'S', 'T'};
inline constexpr Tag keyframe{'K', 'E', 'Y', 'F'};
inline constexpr Tag steps{'S', 'T', 'E', 'P'};
inline constexpr Tag views{'V', 'I', 'E', 'W'};
inline constexpr Tag edit{'E', 'D', 'I', 'T'};
inline constexpr Tag done{'D', 'O', 'N', 'E'};
inline constexpr Tag name{'n', 'a', 'm', 'e'};
inline constexpr Tag log{'l', 'o', 'g', 's'};
} // namespace tag

/// It has a checksum of its own, so that a damaged size is never taken for a file that was cut short.
struct ChunkHeader {
    static constexpr std::size_t bytes = 28;

    Tag tag{};
    std::uint32_t size = 0; ///< Of the body, as stored.
    std::uint64_t tick = 0; ///< That the recording has reached by the end of this chunk.
    std::uint64_t checksum = 0;
};

/// A whole chunk. With `compress`, its contents are compressed if that makes them smaller.
Bytes encode_chunk(Tag tag, std::uint64_t tick, std::span<const std::uint8_t> contents, bool compress);

/// Nothing if it is damaged.
std::optional<ChunkHeader> decode_chunk_header(std::span<const std::uint8_t, ChunkHeader::bytes> bytes);

/// Checks and unpacks a body, refusing one of more than `max_bytes`.
Result<Bytes> decode_chunk_body(const ChunkHeader& header, std::span<const std::uint8_t> body, std::size_t max_bytes);

void write_text(sim::ByteWriter& writer, std::string_view text);
std::string read_text(sim::ByteReader& reader);

} // namespace tactus::record
