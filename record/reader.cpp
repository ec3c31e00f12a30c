#include "record/reader.h"

#include "content/pack/pack.h"
#include "content/text/diagnostics.h"
#include "record/file/steps.h"
#include "sim/canonical/canonical.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace tactus::record {
namespace {

/// Of a HEAD or name chunk.
constexpr std::size_t max_small_chunk_bytes = 65536;

struct Chunk : ChunkHeader {
    std::uint64_t offset = 0;

    std::uint64_t end() const { return offset + bytes + size; }
    std::string name() const { return content::printable({tag.data(), tag.size()}); }
    bool has_steps() const { return tag == tag::steps || tag == tag::past; }
};

} // namespace

struct Reader::File {
    std::filesystem::path path;
    std::ifstream stream;
    Contents contents;

    Chunk pack;
    std::optional<Chunk> log;
    std::vector<Chunk> keyframes;
    std::uint64_t whole_bytes = 0; ///< Where the last whole chunk ends.
    bool is_done = false;

    StepBlock block; ///< The last one read.
    Chunk block_chunk;

    std::vector<Chunk> view_chunks;
    Bytes view_bytes; ///< Of the last of those that was read.
    std::vector<std::span<const std::uint8_t>> views;
    std::uint64_t last_view_tick = 0;
    bool has_steps = false;

    Error error(std::string_view reason) const { return {fmt::format("{}: {}", path.string(), reason)}; }

    Error damaged(const Chunk& chunk, std::string_view reason) const {
        return error(fmt::format("damaged: the {} chunk at bytes {} to {} (tick {}) {}", chunk.name(), chunk.offset,
                                 chunk.end() - 1, chunk.tick, reason));
    }

    bool read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) {
        stream.clear();
        stream.seekg(static_cast<std::streamoff>(offset));
        return stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size())).good();
    }

    Result<Chunk> chunk_at(std::uint64_t offset, std::uint64_t after_tick) {
        std::array<std::uint8_t, ChunkHeader::bytes> bytes{};
        const std::optional<ChunkHeader> header = read_at(offset, bytes) ? decode_chunk_header(bytes) : std::nullopt;
        if (!header) {
            return error(fmt::format("damaged: the chunk header at bytes {} to {} (after tick {}) fails its checksum",
                                     offset, offset + bytes.size() - 1, after_tick));
        }
        return Chunk{*header, offset};
    }

    Result<Bytes> contents_of(const Chunk& chunk, std::size_t max_bytes = max_chunk_bytes) {
        if (chunk.size > max_bytes + 1) {
            return damaged(chunk, fmt::format("is larger than {} bytes", max_bytes));
        }
        Bytes body(chunk.size);
        if (!read_at(chunk.offset + ChunkHeader::bytes, body)) {
            return damaged(chunk, "cannot be read");
        }
        Result<Bytes> unpacked = decode_chunk_body(chunk, body, max_bytes);
        if (!unpacked) {
            return damaged(chunk, unpacked.error().message);
        }
        return unpacked;
    }

    Result<void> read_head(const Chunk& chunk);
    Result<void> read_name(const Chunk& chunk);
    bool is_in_place(const Chunk& chunk) const;
    Result<void> index(const Chunk& chunk);
    Result<void> scan();
    Result<void> load_block(std::uint64_t tick);
};

Result<void> Reader::File::read_head(const Chunk& chunk) {
    const Result<Bytes> bytes = contents_of(chunk, max_small_chunk_bytes);
    if (!bytes) {
        return bytes.error();
    }
    sim::ByteReader reader(*bytes);
    contents.version = static_cast<std::uint32_t>(reader.varint(0xFFFFFFFF));
    if (contents.version != format_version) {
        return error(fmt::format("this replay is in format {}, and this Tactus reads format {}; use a newer Tactus",
                                 contents.version, format_version));
    }
    for (std::uint64_t left = reader.varint(reader.remaining()); left > 0; --left) {
        contents.features.push_back(read_text(reader));
    }
    contents.seed = reader.u64();
    contents.keyframe_ticks = reader.varint();
    const auto read_path = [&] {
        // It was stored relative to where the file really is, which a link may hide.
        const std::string stored = read_text(reader);
        // Windows logs in to the host of a network path as soon as it is looked at, and a replay may be a stranger's.
        if (stored.empty() || stored[0] == '/' || stored[0] == '\\') {
            return std::filesystem::path();
        }
        std::error_code ignored;
        return proximate(weakly_canonical(path, ignored).parent_path() / stored, ignored);
    };
    contents.game_folder = read_path();
    if (reader.remaining() > 0) {
        contents.level_file = read_path();
    }
    if (!reader.ok()) {
        return damaged(chunk, "is malformed");
    }
    if (const Result<void> known = content::check_features(contents.features); !known) {
        return error(known.error().message);
    }
    return {};
}

Result<void> Reader::File::read_name(const Chunk& chunk) {
    const Result<Bytes> bytes = contents_of(chunk, max_small_chunk_bytes);
    if (!bytes) {
        return bytes.error();
    }
    sim::ByteReader reader(*bytes);
    Contents::Name name{chunk.tick, static_cast<std::uint16_t>(reader.varint(0xFFFF)), read_text(reader)};
    if (!reader.ok() || name.name.size() > max_name_bytes) {
        return damaged(chunk, "is malformed");
    }
    contents.names.push_back(std::move(name));
    return {};
}

bool Reader::File::is_in_place(const Chunk& chunk) const {
    const std::uint64_t tick = contents.last_tick;
    if (contents.version == 0 || chunk.tag == tag::head) {
        return contents.version == 0 && chunk.tag == tag::head;
    }
    if (pack.offset == 0 || chunk.tag == tag::pack) {
        return pack.offset == 0 && chunk.tag == tag::pack;
    }
    if (chunk.tag == tag::views) {
        return !keyframes.empty() && !has_steps && chunk.tick > tick && chunk.tick - tick <= StepBlock::max_steps;
    }
    if (chunk.has_steps()) {
        return !contents.has_views && (chunk.tag == tag::past) == keyframes.empty() && chunk.tick > tick &&
               chunk.tick - tick <= StepBlock::max_steps;
    }
    if (chunk.tag == tag::keyframe) {
        return keyframes.empty() ? tick == 0 || chunk.tick == tick : chunk.tick == tick && keyframes.back().tick < tick;
    }
    return chunk.tick == tick && (chunk.tag != tag::done || (!keyframes.empty() && keyframes.back().tick == tick));
}

Result<void> Reader::File::index(const Chunk& chunk) {
    constexpr std::array known{tag::head,  tag::pack,  tag::past, tag::keyframe,
                               tag::steps, tag::views, tag::edit, tag::done};
    if (std::ranges::find(known, chunk.tag) == known.end() && (chunk.tag[0] < 'a' || chunk.tag[0] > 'z')) {
        return error(fmt::format("this Tactus cannot read the '{}' chunk at byte {}; use a newer Tactus", chunk.name(),
                                 chunk.offset));
    }
    if (!is_in_place(chunk)) {
        return damaged(chunk, fmt::format("does not follow from tick {}", contents.last_tick));
    }
    if (chunk.tag == tag::head) {
        return read_head(chunk);
    }
    if (chunk.tag == tag::name) {
        return read_name(chunk);
    }
    if (chunk.tag == tag::edit) {
        contents.edited_at = contents.edited_at.value_or(chunk.tick);
        return {};
    }
    if (chunk.tag == tag::log) {
        log = chunk;
        return {};
    }
    if (chunk.tag == tag::pack) {
        pack = chunk;
        contents.pack_bytes = chunk.size;
        return {};
    }
    if (chunk.tag == tag::keyframe) {
        if (keyframes.empty()) {
            contents.first_tick = chunk.tick;
            contents.has_past = chunk.tick == contents.last_tick;
        }
        keyframes.push_back(chunk);
        contents.keyframes.push_back(chunk.tick);
    }
    if (chunk.tag == tag::views) {
        view_chunks.push_back(chunk);
        contents.has_views = true;
        contents.has_past = false;
    }
    has_steps = has_steps || chunk.has_steps();
    is_done = chunk.tag == tag::done;
    contents.last_tick = chunk.tick;
    return {};
}

Result<void> Reader::File::scan() {
    whole_bytes = magic.size();
    while (!is_done && whole_bytes + ChunkHeader::bytes <= contents.file_bytes) {
        const Result<Chunk> chunk = chunk_at(whole_bytes, contents.last_tick);
        if (!chunk) {
            return chunk.error();
        }
        if (chunk->end() > contents.file_bytes) {
            break;
        }
        if (Result<void> indexed = index(*chunk); !indexed) {
            return indexed;
        }
        whole_bytes = chunk->end();
    }
    if (is_done && whole_bytes != contents.file_bytes) {
        return error(fmt::format("damaged: the replay ends at byte {} (tick {}), but the file goes on", whole_bytes,
                                 contents.last_tick));
    }
    contents.is_truncated = !is_done;
    return {};
}

Result<void> Reader::File::load_block(std::uint64_t tick) {
    const auto later = std::ranges::upper_bound(keyframes, tick, {}, &Chunk::tick);
    Chunk before = later == keyframes.begin() ? Chunk{{.size = pack.size}, pack.offset} : *(later - 1);
    if (block_chunk.offset > before.offset && block_chunk.tick <= tick) {
        before = block_chunk;
    }
    while (true) {
        const Result<Chunk> chunk = chunk_at(before.end(), before.tick);
        if (!chunk) {
            return chunk.error();
        }
        if (chunk->has_steps() && chunk->tick > tick) {
            const Result<Bytes> bytes = contents_of(*chunk, StepBlock::max_bytes);
            if (!bytes) {
                return bytes.error();
            }
            std::optional<StepBlock> decoded = StepBlock::decode(*bytes, chunk->tag == tag::steps);
            if (!decoded || decoded->size() != chunk->tick - before.tick || before.tick > tick) {
                return damaged(*chunk, "is malformed");
            }
            block = std::move(*decoded);
            block_chunk = *chunk;
            return {};
        }
        before = *chunk;
    }
}

bool looks_like_replay(std::span<const std::uint8_t> bytes) {
    return bytes.size() >= magic.size() && std::ranges::equal(bytes.first(magic.size()), magic);
}

Reader::Reader(std::unique_ptr<File> file) : file_(std::move(file)) {}
Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

Result<Reader> Reader::open(const std::filesystem::path& path) {
    auto file = std::make_unique<File>();
    file->path = path;
    std::error_code failure;
    file->contents.file_bytes = std::filesystem::file_size(path, failure);
    if (!failure) {
        file->stream.open(path, std::ios::binary);
        failure.assign(file->stream.is_open() ? 0 : errno, std::generic_category());
    }
    if (failure) {
        return file->error("cannot read: " + failure.message());
    }
    std::array<std::uint8_t, magic.size()> start{};
    if (!file->read_at(0, start) || !looks_like_replay(start)) {
        return file->error("not a replay; expected a .trp file as --record writes");
    }
    if (const Result<void> scanned = file->scan(); !scanned) {
        file->contents.damage = scanned.error();
    }
    if (file->keyframes.empty()) {
        return file->contents.damage.value_or(
            file->error(fmt::format("cut short at byte {}, before its first tick", file->contents.file_bytes)));
    }
    return Reader(std::move(file));
}

const std::filesystem::path& Reader::path() const {
    return file_->path;
}

const Contents& Reader::contents() const {
    return file_->contents;
}

Result<content::LoadedGame> Reader::read_game() {
    const Result<Bytes> bytes = file_->contents_of(file_->pack, content::max_pack_bytes);
    if (!bytes) {
        return bytes.error();
    }
    Result<content::LoadedGame> game = content::decode_pack(*bytes);
    if (!game) {
        return file_->error("the game in it cannot be read: " + game.error().message);
    }
    return game;
}

Result<std::string> Reader::read_log() {
    const Result<Bytes> bytes = file_->log ? file_->contents_of(*file_->log, max_log_bytes) : Bytes();
    if (!bytes) {
        return bytes.error();
    }
    return std::string(bytes->begin(), bytes->end());
}

Result<RecordedStep> Reader::read_step(std::uint64_t tick) {
    File& file = *file_;
    if (tick >= contents().last_tick || contents().has_views ||
        (tick < contents().first_tick && !contents().has_past)) {
        return contents().damage.value_or(file.error(fmt::format("it has no step from tick {}", tick)));
    }
    if (tick >= file.block_chunk.tick || file.block_chunk.tick - tick > file.block.size()) {
        if (const Result<void> loaded = file.load_block(tick); !loaded) {
            return loaded.error();
        }
    }
    const std::size_t index = file.block.size() - static_cast<std::size_t>(file.block_chunk.tick - tick);
    return RecordedStep{file.block.inputs(index), file.block.hash(index)};
}

Result<std::span<const std::uint8_t>> Reader::read_view(std::uint64_t tick) {
    File& file = *file_;
    const auto chunk = std::ranges::lower_bound(file.view_chunks, tick, {}, &Chunk::tick);
    if (chunk == file.view_chunks.end() || tick <= contents().first_tick) {
        return contents().damage.value_or(file.error(fmt::format("it has no view of tick {}", tick)));
    }
    if (file.last_view_tick != chunk->tick) {
        Result<Bytes> bytes = file.contents_of(*chunk);
        if (!bytes) {
            return bytes.error();
        }
        file.last_view_tick = 0;
        file.view_bytes = std::move(*bytes);
        file.views.clear();
        const std::uint64_t before = chunk == file.view_chunks.begin() ? contents().first_tick : (chunk - 1)->tick;
        sim::ByteReader reader(file.view_bytes);
        while (file.views.size() < chunk->tick - before) {
            file.views.push_back(reader.bytes(reader.varint()));
        }
        if (!reader.ok() || reader.remaining() > 0) {
            return file.damaged(*chunk, "is malformed");
        }
        file.last_view_tick = chunk->tick;
    }
    return file.views[file.views.size() - 1 - static_cast<std::size_t>(chunk->tick - tick)];
}

Result<Keyframe> Reader::read_keyframe(std::uint64_t tick, const sim::Game& game) {
    const auto chunk = std::ranges::lower_bound(file_->keyframes, tick, {}, &Chunk::tick);
    TACTUS_ASSERT(chunk != file_->keyframes.end() && chunk->tick == tick);
    const Result<Bytes> bytes = file_->contents_of(*chunk);
    if (!bytes) {
        return bytes.error();
    }
    sim::ByteReader reader(*bytes);
    const std::uint64_t hash = reader.u64();
    Result<sim::World> world = sim::from_canonical(reader.bytes(reader.remaining()), game);
    if (!world) {
        return file_->damaged(*chunk, "is malformed: " + world.error().message);
    }
    if (world->tick != tick || sim::hash(*world, game) != hash) {
        return file_->damaged(*chunk, "holds a world that is not the one that it names");
    }
    return Keyframe{std::move(*world), hash};
}

Result<void> Reader::check() {
    for (Chunk last; last.end() < file_->whole_bytes;) {
        const Result<Chunk> chunk = file_->chunk_at(last.offset == 0 ? magic.size() : last.end(), last.tick);
        if (!chunk) {
            return chunk.error();
        }
        if (const Result<Bytes> bytes = file_->contents_of(*chunk); !bytes) {
            return bytes.error();
        }
        last = *chunk;
    }
    if (contents().damage) {
        return *contents().damage;
    }
    return {};
}

} // namespace tactus::record
