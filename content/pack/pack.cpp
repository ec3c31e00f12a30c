#include "content/pack/pack.h"

#include "content/pack/container.h"
#include "content/pack/interface.h"
#include "content/pack/logic.h"
#include "content/pack/media.h"
#include "content/pack/private_values.h"
#include "content/text/diagnostics.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>
#include <zstd.h>

#include <algorithm>
#include <list>

namespace tactus::content {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes compress(const Bytes& bytes) {
    // A server packs its game as it starts, so this must stay within a second or so.
    const int level = bytes.size() < std::size_t{16} << 20U ? 9 : 1;
    Bytes compressed(ZSTD_compressBound(bytes.size()));
    const std::size_t size = ZSTD_compress(compressed.data(), compressed.size(), bytes.data(), bytes.size(), level);
    TACTUS_ASSERT(ZSTD_isError(size) == 0);
    compressed.resize(size);
    return compressed;
}

Result<Bytes> unpack(const PackIndex& index, std::string_view name) {
    const PackSection* section = index.find(name);
    if (section == nullptr) {
        return Error{fmt::format("the pack has no {} section", name)};
    }
    const Error damaged{fmt::format("the pack's {} section is damaged", name)};
    const std::span<const std::uint8_t> stored = section->stored;
    Bytes bytes;
    if (section->compression == Compression::none) {
        bytes.assign(stored.begin(), stored.end());
    } else {
        if (ZSTD_getFrameContentSize(stored.data(), stored.size()) != section->bytes) {
            return damaged;
        }
        bytes.resize(section->bytes);
        if (ZSTD_decompress(bytes.data(), bytes.size(), stored.data(), stored.size()) != bytes.size()) {
            return damaged;
        }
    }
    if (bytes.size() != section->bytes || digest_of(bytes) != section->digest) {
        return damaged;
    }
    return bytes;
}

Result<PackIndex> read_index(std::span<const std::uint8_t> bytes) {
    Result<PackIndex> index = split_pack(bytes);
    if (index &&
        !std::ranges::equal(digest_of(bytes.first(bytes.size() - sizeof(Digest))), bytes.last(sizeof(Digest)))) {
        return Error{"the pack is damaged: its checksum does not match"};
    }
    return index;
}

Result<void> decode_logic_into(std::span<const std::uint8_t> bytes, LoadedGame& game) {
    Result<sim::Game> logic = decode_logic(bytes);
    if (!logic) {
        return logic.error();
    }
    game.logic = std::move(logic).value();
    return {};
}

/// In the order that they are read, since each is checked against the logic.
struct SectionFormat {
    std::string_view name;
    bool is_media;
    Bytes (*encode)(const LoadedGame& game);
    Result<void> (*decode)(std::span<const std::uint8_t> bytes, LoadedGame& game);
    bool is_identity = false; ///< Which a game may lack.
};
constexpr std::array<SectionFormat, 5> section_formats{{
    {"logic", false, [](const LoadedGame& game) { return encode_logic(game.logic); }, decode_logic_into},
    {"settings", false, encode_settings, decode_settings},
    {"art", true, encode_art, decode_art},
    {"sound", true, encode_sounds, decode_sounds},
    {"identity", true, encode_identity, decode_identity, true},
}};

} // namespace

Digest digest_of(std::span<const std::uint8_t> bytes) {
    TACTUS_ASSERT(sodium_init() >= 0);
    Digest digest{};
    crypto_generichash_blake2b(digest.data(), digest.size(), bytes.data(), bytes.size(), nullptr, 0);
    return digest;
}

std::string to_hex(const Digest& digest) {
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

Digest logic_digest(const sim::Game& logic) {
    sim::Game unplaced = logic;
    unplaced.program.files.clear();
    for (sim::Function& function : unplaced.program.functions) {
        function.lines.clear();
        for (sim::InlinedCall& inlined : function.inlined) {
            inlined.call = {};
        }
    }
    return digest_of(encode_logic(unplaced));
}

Digest public_logic_digest(const sim::Game& logic) {
    return has_private_values(logic) ? logic_digest(without_private_values(logic)) : logic_digest(logic);
}

Result<Bytes> encode_pack(const LoadedGame& game, const PackOptions& options) {
    if (!options.with_private_values && has_private_values(game.logic)) {
        LoadedGame for_clients = game;
        for_clients.logic = without_private_values(std::move(for_clients.logic));
        return encode_pack(for_clients, options);
    }
    PackIndex index{.features = needed_features(game.logic)};
    if (options.with_art && game.art && game.sounds && has_screen_code(*game.art)) {
        index.features.emplace_back(screen_code_feature);
    }
    std::list<Bytes> storage;
    std::size_t unpacked_bytes = 0;
    for (const SectionFormat& format : section_formats) {
        if ((format.is_media && !(options.with_art && game.art && game.sounds)) ||
            (format.is_identity && !game.identity)) {
            continue;
        }
        Bytes& bytes = storage.emplace_back(format.encode(game));
        unpacked_bytes += bytes.size();
        if (unpacked_bytes > max_unpacked_bytes) {
            return Error{fmt::format("the game is too large to pack: with its {} it passes {} MiB uncompressed",
                                     format.name, max_unpacked_bytes >> 20U)};
        }
        PackSection section{.name = std::string(format.name),
                            .bytes = static_cast<std::uint32_t>(bytes.size()),
                            .digest = digest_of(bytes)};
        if (options.compressed) {
            section.compression = Compression::zstd;
            bytes = compress(bytes);
        }
        section.stored = bytes;
        section.stored_bytes = static_cast<std::uint32_t>(bytes.size());
        index.sections.push_back(std::move(section));
    }

    Bytes pack = join_pack(index);
    const Digest checksum = digest_of(pack);
    pack.insert(pack.end(), checksum.begin(), checksum.end());
    if (pack.size() > max_pack_bytes) {
        return Error{fmt::format("the game's pack would take {} MiB; the limit is {} MiB", (pack.size() >> 20U) + 1,
                                 max_pack_bytes >> 20U)};
    }
    return pack;
}

Result<LoadedGame> decode_pack(std::span<const std::uint8_t> bytes) {
    const Result<PackIndex> index = read_index(bytes);
    if (!index) {
        return index.error();
    }
    if (const Result<void> known = check_features(index->features); !known) {
        return known.error();
    }
    const bool has_media = index->find("art") != nullptr || index->find("sound") != nullptr;
    LoadedGame game;
    for (const SectionFormat& format : section_formats) {
        if ((format.is_media && !has_media) || (format.is_identity && index->find(format.name) == nullptr)) {
            continue;
        }
        const Result<Bytes> section = unpack(*index, format.name);
        if (!section) {
            return section.error();
        }
        if (const Result<void> decoded = format.decode(*section, game); !decoded) {
            return Error{printable(decoded.error().message)};
        }
    }
    return game;
}

Result<PackSummary> summarize_pack(std::span<const std::uint8_t> bytes) {
    const Result<PackIndex> index = read_index(bytes);
    if (!index) {
        return index.error();
    }
    PackSummary summary{.features = index->features};
    for (const PackSection& section : index->sections) {
        summary.sections.push_back({section.name, section.stored_bytes, section.bytes, section.digest});
    }
    return summary;
}

} // namespace tactus::content
