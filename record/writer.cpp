#include "record/writer.h"

#include "content/pack/pack.h"
#include "os/output_file.h"
#include "record/file/steps.h"
#include "record/views.h"
#include "sim/canonical/canonical.h"

#include <algorithm>
#include <new>

namespace tactus::record {
namespace {

constexpr std::uint64_t default_keyframe_seconds = 15;

/// With forward slashes, so that it holds in any checkout on any system.
std::string relative_to_replay(const std::filesystem::path& folder, const std::filesystem::path& replay) {
    if (folder.empty()) {
        return {};
    }
    std::error_code ignored;
    return std::filesystem::proximate(absolute(folder, ignored), absolute(replay, ignored).parent_path(), ignored)
        .generic_string();
}

} // namespace

struct Writer::Recording {
    os::OutputFile file;
    bool compressed = true;
    bool starts_edited = false;
    std::uint64_t keyframe_ticks = 0;
    std::uint64_t block_ticks = 0;

    std::uint64_t tick = 0;
    std::optional<std::uint64_t> keyframe_tick; ///< Of the latest. Steps before the first are the past.
    StepBlock waiting;
    Bytes waiting_views;
    Bytes last_view;
    bool is_marked_as_edited = false;
    std::optional<Error> failure;

    // Writes do nothing after a failure, so each public call needs to check only once, at its end.
    Result<void> outcome() const { return failure ? Result<void>(*failure) : Result<void>(); }

    void note(const Result<void>& result) {
        if (!result && !failure) {
            failure = result.error();
        }
    }

    void write(Tag tag, std::span<const std::uint8_t> contents) {
        if (contents.size() > max_chunk_bytes) {
            note(Error{file.path().string() + ": the world is too large to record"});
        }
        if (!failure) {
            note(file.write(encode_chunk(tag, tick, contents, compressed && tag != tag::pack)));
        }
    }

    void write_waiting() {
        if (!waiting_views.empty()) {
            write(tag::views, waiting_views);
            waiting_views.clear();
        }
        if (!waiting.empty()) {
            write(keyframe_tick ? tag::steps : tag::past, waiting.encode(keyframe_tick.has_value()));
            waiting.clear();
        }
    }

    void mark_as_edited() {
        if (!std::exchange(is_marked_as_edited, true)) {
            write_waiting();
            write(tag::edit, {});
        }
    }

    void add_step(std::span<const sim::Input> inputs, std::uint64_t hash) {
        TACTUS_ASSERT(inputs.size() <= StepBlock::max_inputs);
        if (std::ranges::find(inputs, sim::Input::Kind::edit, &sim::Input::kind) != inputs.end()) {
            mark_as_edited();
        }
        if (!waiting.has_room_for(inputs)) {
            write_waiting();
        }
        waiting.add(inputs, static_cast<std::uint32_t>(hash));
        ++tick;
    }

    void write_keyframe(const sim::State& world, const sim::Game& game, std::uint64_t hash) {
        write_waiting();
        tick = world.tick;
        keyframe_tick = tick;
        Bytes contents;
        sim::ByteWriter writer(contents);
        writer.u64(hash);
        writer.bytes(sim::to_canonical(world, game));
        write(tag::keyframe, contents);
    }
};

Writer::Writer(std::unique_ptr<Recording> recording) : recording_(std::move(recording)) {}
Writer::Writer(Writer&& other) noexcept = default;

Writer& Writer::operator=(Writer&& other) noexcept {
    const Writer ended(std::move(*this));
    recording_ = std::move(other.recording_);
    return *this;
}

Writer::~Writer() {
    try {
        if (recording_) {
            recording_->write_waiting();
        }
    } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch)
        // The file then reads as cut short a little earlier.
    }
}

Result<Writer> Writer::create(const std::filesystem::path& path, const content::LoadedGame& game, std::uint64_t seed,
                              const WriterOptions& options) {
    const Result<Bytes> pack =
        options.pack.empty()
            ? content::encode_pack(game, {.with_art = options.with_art, .compressed = options.compressed})
            : Bytes(options.pack.begin(), options.pack.end());
    if (!pack) {
        return Error{path.string() + ": " + pack.error().message};
    }
    Result<os::OutputFile> file =
        options.is_live ? os::OutputFile::create(path) : os::OutputFile::replace(path, {.makes_folders = true});
    if (!file) {
        return file.error();
    }
    auto recording = std::make_unique<Recording>(
        Recording{.file = std::move(*file),
                  .compressed = options.compressed,
                  .starts_edited = options.is_edited,
                  .keyframe_ticks = options.keyframe_ticks != 0 ? options.keyframe_ticks
                                                                : default_keyframe_seconds * game.logic.tick_rate,
                  .block_ticks = game.logic.tick_rate});

    Bytes head;
    sim::ByteWriter writer(head);
    writer.varint(format_version);
    const std::vector<std::string> features = content::needed_features(game.logic);
    writer.varint(features.size());
    for (const std::string& feature : features) {
        write_text(writer, feature);
    }
    writer.u64(seed);
    writer.varint(recording->keyframe_ticks);
    write_text(writer, relative_to_replay(options.game_folder, path));
    if (!options.level_file.empty()) {
        write_text(writer, relative_to_replay(options.level_file, path));
    }

    recording->note(recording->file.write(magic));
    recording->write(tag::head, head);
    recording->write(tag::pack, *pack);
    if (recording->failure) {
        return *recording->failure;
    }
    return Writer(std::move(recording));
}

Result<Writer> Writer::start(const std::filesystem::path& path, const content::LoadedGame& game,
                             const sim::State& world, const WriterOptions& options) {
    Result<Writer> writer = create(path, game, world.seed, options);
    if (writer) {
        if (const Result<void> begun = writer->begin(world, game.logic); !begun) {
            return begun.error();
        }
    }
    return writer;
}

Result<void> Writer::append_past(std::span<const sim::Input> inputs) {
    TACTUS_ASSERT(!recording_->keyframe_tick);
    recording_->add_step(inputs, 0);
    return recording_->outcome();
}

Result<void> Writer::begin(const sim::State& world, const sim::Game& game) {
    TACTUS_ASSERT(!recording_->keyframe_tick && (recording_->tick == 0 || recording_->tick == world.tick));
    recording_->write_keyframe(world, game, sim::hash(world, game));
    if (recording_->starts_edited) {
        recording_->mark_as_edited();
    }
    return recording_->outcome();
}

Result<void> Writer::append(const sim::State& world, const sim::Game& game, std::span<const sim::Input> inputs) {
    return append(world, game, inputs, sim::hash(world, game));
}

Result<void> Writer::append(const sim::State& world, const sim::Game& game, std::span<const sim::Input> inputs,
                            std::uint64_t hash) {
    Recording& recording = *recording_;
    if (recording.failure) {
        return *recording.failure;
    }
    TACTUS_ASSERT(recording.keyframe_tick && world.tick == recording.tick + 1);
    recording.add_step(inputs, hash);
    if (world.tick - *recording.keyframe_tick >= recording.keyframe_ticks) {
        recording.write_keyframe(world, game, hash);
    } else if (recording.waiting.size() >= recording.block_ticks) {
        recording.write_waiting();
    }
    return recording.outcome();
}

Result<void> Writer::append_step(std::span<const sim::Input> inputs, std::uint64_t hash) {
    TACTUS_ASSERT(recording_->keyframe_tick);
    recording_->add_step(inputs, hash);
    if (recording_->waiting.size() >= recording_->block_ticks) {
        recording_->write_waiting();
    }
    return recording_->outcome();
}

Result<void> Writer::append_view(std::span<const std::uint8_t> view, const sim::Game& game, std::uint64_t tick) {
    Recording& recording = *recording_;
    recording.last_view.assign(view.begin(), view.end());
    if (!recording.keyframe_tick) {
        const Result<View> first = decode_view(view, game, tick);
        return first ? begin(first->world, game) : first.error();
    }
    TACTUS_ASSERT(tick == recording.tick + 1);
    sim::ByteWriter writer(recording.waiting_views);
    writer.varint(view.size());
    writer.bytes(view);
    recording.tick = tick;
    if (tick % recording.block_ticks == 0) {
        recording.write_waiting();
    }
    return recording.outcome();
}

Result<void> Writer::finish_views(const sim::Game& game) {
    const Result<View> last = decode_view(recording_->last_view, game, recording_->tick);
    return last ? finish(last->world, game) : last.error();
}

Result<void> Writer::attach_log(std::string_view text) {
    text.remove_prefix(text.size() - std::min(text.size(), max_log_bytes));
    recording_->write_waiting();
    recording_->write(tag::log, Bytes(text.begin(), text.end()));
    return recording_->outcome();
}

Result<void> Writer::name_player(std::uint16_t seat, std::string_view name) {
    Bytes contents;
    sim::ByteWriter writer(contents);
    writer.varint(seat);
    write_text(writer, name.substr(0, max_name_bytes));
    recording_->write_waiting();
    recording_->write(tag::name, contents);
    return recording_->outcome();
}

Result<void> Writer::flush() {
    recording_->write_waiting();
    return recording_->outcome();
}

Result<void> Writer::finish(const sim::State& world, const sim::Game& game) {
    Recording& recording = *recording_;
    if (recording.failure) {
        return *recording.failure;
    }
    TACTUS_ASSERT(recording.keyframe_tick && world.tick == recording.tick);
    if (recording.keyframe_tick != world.tick) {
        recording.write_keyframe(world, game, sim::hash(world, game));
    }
    recording.write(tag::done, {});
    if (!recording.failure) {
        recording.note(recording.file.close());
    }
    Result<void> outcome = recording.outcome();
    recording.note(Error{path().string() + ": the recording has finished"});
    return outcome;
}

const std::filesystem::path& Writer::path() const {
    return recording_->file.path();
}

std::uint64_t Writer::bytes_written() const {
    return recording_->file.size();
}

} // namespace tactus::record
