// Writes a replay to standard output in the plain form that portable/verify_flat.cpp reads. It steps nothing itself, so
// every hash in the output is the recorded one.
#include "content/pack/logic.h"
#include "record/reader.h"
#include "sim/bytes.h"
#include "sim/canonical/canonical.h"

#include <cstdio>

namespace {

using namespace tactus;

void write_block(sim::ByteWriter& out, std::span<const std::uint8_t> bytes) {
    out.varint(bytes.size());
    out.bytes(bytes);
}

void write_step(sim::ByteWriter& out, const record::RecordedStep& step) {
    out.varint(step.inputs.size());
    for (const sim::Input& input : step.inputs) {
        out.u8(static_cast<std::uint8_t>(input.kind));
        out.varint(input.player);
        out.varint(input.controls.buttons);
        for (const std::int8_t axis : input.controls.axes) {
            out.signed_varint(axis);
        }
        out.signed_varint(input.controls.aim_x);
        out.signed_varint(input.controls.aim_y);
        out.varint(input.value);
        out.varint(input.cells.size());
        for (const sim::Cell cell : input.cells) {
            out.signed_varint(cell);
        }
    }
    out.u32(step.hash);
}

Result<void> flatten(const char* path, sim::ByteWriter out) {
    Result<record::Reader> reader = record::Reader::open(path);
    const Result<content::LoadedGame> game = reader ? reader->read_game() : reader.error();
    if (!game) {
        return game.error();
    }
    const record::Contents& contents = reader->contents();
    if (contents.damage) {
        return *contents.damage;
    }
    write_block(out, content::encode_logic(game->logic));
    out.varint(game->first_level);
    out.varint(contents.last_tick - contents.first_tick);
    for (std::uint64_t tick = contents.first_tick;; ++tick) {
        const bool has_keyframe = std::ranges::binary_search(contents.keyframes, tick);
        out.u8(has_keyframe ? 1 : 0);
        if (has_keyframe) {
            const Result<record::Keyframe> keyframe = reader->read_keyframe(tick, game->logic);
            if (!keyframe) {
                return keyframe.error();
            }
            write_block(out, to_canonical(keyframe->world, game->logic));
            out.u64(keyframe->hash);
        }
        if (tick == contents.last_tick) {
            return {};
        }
        const Result<record::RecordedStep> step = reader->read_step(tick);
        if (!step) {
            return step.error();
        }
        write_step(out, *step);
    }
}

} // namespace

int main(int argc, char** argv) {
    std::vector<std::uint8_t> bytes;
    const Result<void> result =
        argc == 2 ? flatten(argv[1], sim::ByteWriter(bytes)) : Error{"usage: flatten-replay FILE"};
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().message.c_str());
        return 2;
    }
    return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() && std::fflush(stdout) == 0 ? 0 : 2;
}
