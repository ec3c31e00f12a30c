#include "content/pack/container.h"

#include "base/endian.h"
#include "base/printable.h"
#include "content/game/identity.h"
#include "content/pack/common_codec.h"
#include "pack_index_generated.h"

#include <fmt/format.h>

namespace tactus::content {
namespace codec {

auto members(As<fb::Section>, auto& it) {
    return std::tie(it.name, it.compression, it.stored_bytes, it.bytes, it.digest);
}

auto members(As<fb::Index>, auto& it) {
    return std::tie(it.features, it.sections);
}

auto members(As<fb::Renaming>, auto& it) {
    return std::tie(it.from, it.to);
}

auto members(As<fb::CarriedRange>, auto& it) {
    return std::tie(it.name, it.low, it.high);
}

auto members(As<fb::Settings>, auto& game) {
    auto& it = game.settings;
    return std::tie(it.feed, it.snapshot_rate, it.share_pack, it.view_width, it.view_height, game.first_level,
                    it.bots_replace_leavers, it.fill_with_bots, it.auto_save, it.renamed, it.input_delay, it.max_lag_ms,
                    it.carried, it.carries_world, it.carried_ranges);
}

auto members(As<fb::OnlineServer>, auto& it) {
    return std::tie(it.address, it.web_port, it.key, it.socket, it.letter);
}

auto members(As<fb::Identity>, auto& it) {
    return std::tie(it.id, it.version, it.author, it.icon, it.allows_inspector, it.licenses, it.glyphs, it.online.page,
                    it.online.servers);
}

} // namespace codec

namespace {

constexpr std::array<std::uint8_t, 8> signature{'T', 'A', 'C', 'T', 'U', 'S', 'P', 'K'};
constexpr std::uint32_t format_version = 1;
constexpr std::size_t header_bytes = 16;
constexpr std::size_t max_index_bytes = 65536;

Error cut_short() {
    return Error{"the pack is cut short"};
}

} // namespace

bool looks_like_pack(std::span<const std::uint8_t> bytes) {
    return bytes.size() >= signature.size() && std::ranges::equal(bytes.first(signature.size()), signature);
}

const PackSection* PackIndex::find(std::string_view name) const {
    const auto found = std::ranges::find(sections, name, &PackSection::name);
    return found == sections.end() ? nullptr : &*found;
}

std::vector<std::uint8_t> join_pack(const PackIndex& index) {
    const std::vector<std::uint8_t> listing = codec::encode<fb::Index>(index);
    std::vector<std::uint8_t> bytes(signature.begin(), signature.end());
    append_little_endian(bytes, format_version);
    append_little_endian(bytes, static_cast<std::uint32_t>(listing.size()));
    bytes.insert(bytes.end(), listing.begin(), listing.end());
    for (const PackSection& section : index.sections) {
        bytes.insert(bytes.end(), section.stored.begin(), section.stored.end());
    }
    return bytes;
}

Result<PackIndex> split_pack(std::span<const std::uint8_t> bytes) {
    if (!looks_like_pack(bytes)) {
        return Error{"not a Tactus pack"};
    }
    if (bytes.size() > max_pack_bytes) {
        return Error{fmt::format("the pack is larger than the limit of {} MiB", max_pack_bytes >> 20U)};
    }
    if (bytes.size() < header_bytes + sizeof(Digest)) {
        return cut_short();
    }
    if (const std::uint32_t version = little_endian(bytes, 8); version != format_version) {
        return Error{"the pack has format " + std::to_string(version) + ", but this Tactus reads format " +
                     std::to_string(format_version) + "; update Tactus"};
    }

    const std::size_t index_bytes = little_endian(bytes, 12);
    std::span<const std::uint8_t> rest = bytes.subspan(header_bytes, bytes.size() - header_bytes - sizeof(Digest));
    if (index_bytes > max_index_bytes) {
        return Error{"the pack is damaged: its index is too large"};
    }
    if (index_bytes > rest.size()) {
        return cut_short();
    }
    PackIndex index;
    if (const Result<void> read = codec::decode<fb::Index>(rest.first(index_bytes), index); !read) {
        return Error{"the pack's index is damaged: " + read.error().message};
    }
    rest = rest.subspan(index_bytes);

    std::uint64_t unpacked_bytes = 0;
    for (PackSection& section : index.sections) {
        if (section.stored_bytes > rest.size()) {
            return cut_short();
        }
        if (index.find(section.name) != &section) {
            return Error{"the pack is damaged: two sections have one name"};
        }
        section.stored = rest.first(section.stored_bytes);
        rest = rest.subspan(section.stored_bytes);
        unpacked_bytes += section.bytes;
    }
    if (unpacked_bytes > max_unpacked_bytes) {
        return Error{"the pack would unpack to more than the limit of " + std::to_string(max_unpacked_bytes >> 20U) +
                     " MiB"};
    }
    if (!rest.empty()) {
        return Error{"the pack is damaged: it goes on after its last section"};
    }
    return index;
}

std::vector<std::uint8_t> encode_settings(const LoadedGame& game) {
    return codec::encode<fb::Settings>(game);
}

Result<void> decode_settings(std::span<const std::uint8_t> bytes, LoadedGame& game) {
    if (const Result<void> read = codec::decode<fb::Settings>(bytes, game); !read) {
        return Error{"the pack's settings are invalid: " + read.error().message};
    }
    const Settings& settings = game.settings;
    if (settings.snapshot_rate < 1 || settings.snapshot_rate > game.logic.tick_rate ||
        std::min(settings.view_width, settings.view_height) < 1 ||
        std::max(settings.view_width, settings.view_height) > Settings::max_view_side ||
        game.first_level >= game.logic.levels.size() || settings.fill_with_bots > game.logic.max_players) {
        return Error{"the pack's settings are invalid: its snapshot rate, view size, first level or number of bots is "
                     "out of range"};
    }
    return {};
}

std::vector<std::uint8_t> encode_identity(const LoadedGame& game) {
    return codec::encode<fb::Identity>(*game.identity);
}

Result<void> decode_identity(std::span<const std::uint8_t> bytes, LoadedGame& game) {
    Identity identity;
    if (const Result<void> read = codec::decode<fb::Identity>(bytes, identity); !read) {
        return Error{"the pack's identity is invalid: " + read.error().message};
    }
    for (const std::string* line : {&identity.id, &identity.version, &identity.author}) {
        if (line->size() > Identity::max_line_bytes || printable(*line) != *line) {
            return Error{"the pack's identity is invalid: its id, version or author is not one short line"};
        }
    }
    const auto is_line = [](const std::string& line) {
        return line.size() <= Online::max_text_bytes && printable(line) == line;
    };
    const auto is_sound = [&](const Online::Server& server) {
        return is_line(server.address) && is_line(server.key) && is_line(server.socket) && server.letter.size() == 1 &&
               code_symbols.find(server.letter) != std::string_view::npos;
    };
    if (const Online& online = identity.online; !is_line(online.page) || online.servers.size() > code_symbols.size() ||
                                                !std::ranges::all_of(online.servers, is_sound)) {
        return Error{"the pack's identity is invalid: its page or its servers are malformed"};
    }
    game.identity = std::make_shared<const Identity>(std::move(identity));
    return {};
}

} // namespace tactus::content
