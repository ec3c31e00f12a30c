#include "record/file/chunk.h"

#include <xxhash.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>

#include <algorithm>

namespace tactus::record {
namespace {

enum class Coding : std::uint8_t { plain, zstd };

/// Keyframes are compressed inside the server's tick, so speed comes first.
constexpr int compression_level = 3;
constexpr std::size_t checked_header_bytes = ChunkHeader::bytes - sizeof(std::uint32_t);

std::uint64_t checksum_of(std::span<const std::uint8_t> bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

Bytes encode_body(std::span<const std::uint8_t> contents, bool compress) {
    Bytes body(1 + contents.size());
    if (compress) {
        const std::size_t size =
            ZSTD_compress(body.data() + 1, contents.size(), contents.data(), contents.size(), compression_level);
        if (ZSTD_isError(size) == 0) {
            body[0] = static_cast<std::uint8_t>(Coding::zstd);
            body.resize(1 + size);
            return body;
        }
    }
    body[0] = static_cast<std::uint8_t>(Coding::plain);
    std::copy(contents.begin(), contents.end(), body.begin() + 1);
    return body;
}

} // namespace

Bytes encode_chunk(Tag tag, std::uint64_t tick, std::span<const std::uint8_t> contents, bool compress) {
    const Bytes body = encode_body(contents, compress);
    Bytes chunk;
    chunk.reserve(ChunkHeader::bytes + body.size());
    sim::ByteWriter writer(chunk);
    for (const char letter : tag) {
        writer.u8(static_cast<std::uint8_t>(letter));
    }
    writer.u32(static_cast<std::uint32_t>(body.size()));
    writer.u64(tick);
    writer.u64(checksum_of(body));
    writer.u32(static_cast<std::uint32_t>(checksum_of(chunk)));
    writer.bytes(body);
    return chunk;
}

std::optional<ChunkHeader> decode_chunk_header(std::span<const std::uint8_t, ChunkHeader::bytes> bytes) {
    sim::ByteReader reader(bytes);
    ChunkHeader header;
    for (char& letter : header.tag) {
        letter = static_cast<char>(reader.u8());
    }
    header.size = reader.u32();
    header.tick = reader.u64();
    header.checksum = reader.u64();
    if (reader.u32() != static_cast<std::uint32_t>(checksum_of(bytes.first(checked_header_bytes)))) {
        return std::nullopt;
    }
    return header;
}

Result<Bytes> decode_chunk_body(const ChunkHeader& header, std::span<const std::uint8_t> body, std::size_t max_bytes) {
    if (body.empty() || checksum_of(body) != header.checksum) {
        return Error{"fails its checksum"};
    }
    const auto coding = static_cast<Coding>(body[0]);
    const std::span<const std::uint8_t> stored = body.subspan(1);
    if (coding != Coding::plain && coding != Coding::zstd) {
        return Error{"is compressed in an unknown way"};
    }
    // zstd's answers for "unknown" and "malformed" are both above any limit.
    const std::uint64_t size =
        coding == Coding::plain ? stored.size() : ZSTD_getFrameContentSize(stored.data(), stored.size());
    if (size > max_bytes) {
        return Error{"unpacks to more than " + std::to_string(max_bytes) + " bytes"};
    }
    if (coding == Coding::plain) {
        return Bytes(stored.begin(), stored.end());
    }
    Bytes contents(static_cast<std::size_t>(size));
    const std::size_t filled = ZSTD_decompress(contents.data(), contents.size(), stored.data(), stored.size());
    if (ZSTD_getErrorCode(filled) == ZSTD_error_memory_allocation) {
        throw std::bad_alloc();
    }
    if (filled != contents.size()) {
        return Error{"cannot be decompressed"};
    }
    return contents;
}

void write_text(sim::ByteWriter& writer, std::string_view text) {
    writer.varint(text.size());
    for (const char byte : text) {
        writer.u8(static_cast<std::uint8_t>(byte));
    }
}

std::string read_text(sim::ByteReader& reader) {
    const std::span<const std::uint8_t> bytes = reader.bytes(reader.varint());
    return {bytes.begin(), bytes.end()};
}

} // namespace tactus::record
