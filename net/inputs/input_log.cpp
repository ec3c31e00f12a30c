#include "net/inputs/input_log.h"

#include "content/pack/pack.h"
#include "sim/canonical/canonical.h"

#include <zstd.h>

namespace tactus::net {
namespace {

using Kind = sim::Input::Kind;

constexpr std::uint32_t kept_seconds = 60;
constexpr std::uint32_t hashes_per_second = 4;
constexpr std::uint32_t most_items = 8 * InputLog::max_tick_bytes;

bool has_cells(Kind kind) {
    return kind == Kind::command || kind == Kind::option || kind == Kind::load || kind == Kind::recall ||
           kind == Kind::join || kind == Kind::edit;
}

} // namespace

ConfirmedTick read_confirmed_tick(BitReader& in, const sim::State& before) {
    ConfirmedTick tick;
    std::int64_t seat = 0;
    for (std::uint32_t left = in.count(most_items); left > 0 && in.ok(); --left) {
        sim::Input input{.kind = static_cast<Kind>(in.count(sim::Input::kind_count - 1))};
        seat = sim::wrapping_add(seat, in.number());
        if (static_cast<std::uint64_t>(seat) >= before.players.size()) {
            in.fail();
            break;
        }
        input.player = static_cast<std::uint16_t>(seat);
        if (input.kind == Kind::controls) {
            input.controls = read_controls(in, before.players[input.player].controls);
        } else {
            input.value = static_cast<std::uint64_t>(in.number());
        }
        if (has_cells(input.kind)) {
            input.cells = read_cells(in, most_items);
        }
        tick.inputs.push_back(std::move(input));
    }
    if (in.flag()) {
        tick.hash = static_cast<std::uint32_t>(in.bits(32));
    }
    return tick;
}

Bytes encode_snapshot(const sim::State& world, const sim::Game& game) {
    const Bytes canonical = sim::to_canonical(world, game);
    Bytes compressed(ZSTD_compressBound(canonical.size()));
    const std::size_t size = ZSTD_compress(compressed.data(), compressed.size(), canonical.data(), canonical.size(), 1);
    TACTUS_ASSERT(ZSTD_isError(size) == 0);
    compressed.resize(size);
    return compressed;
}

Result<sim::World> decode_snapshot(ByteSpan bytes, const sim::Game& game) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    Bytes canonical(size <= content::max_pack_bytes ? static_cast<std::size_t>(size) : 0);
    if (canonical.empty() || ZSTD_decompress(canonical.data(), canonical.size(), bytes.data(), bytes.size()) != size) {
        return Error{"it does not decompress"};
    }
    return sim::from_canonical(canonical, game);
}

void InputLog::before_step(const sim::State& world, std::span<const sim::Input> inputs) {
    TACTUS_ASSERT(world.tick == end_tick());
    snapshot_.reset();
    if (ticks_.size() == std::size_t{kept_seconds} * game_.tick_rate) {
        ticks_.pop_front();
        ++first_tick_;
    }
    BitWriter& out = ticks_.emplace_back();
    out.count(static_cast<std::uint32_t>(inputs.size()));
    std::int64_t seat = 0;
    for (const sim::Input& input : inputs) {
        out.count(static_cast<std::uint32_t>(input.kind));
        out.number(input.player - std::exchange(seat, input.player));
        if (input.kind == Kind::controls) {
            write_controls(out, input.controls, world.players[input.player].controls);
        } else {
            out.number(static_cast<std::int64_t>(input.value));
        }
        if (has_cells(input.kind)) {
            write_cells(out, input.cells);
        }
    }
    if (out.size() > 8 * max_tick_bytes) {
        // Nobody is sent this tick, or so any before it.
        first_tick_ = end_tick();
        ticks_.clear();
    }
}

bool InputLog::wants_hash(std::uint64_t tick) const {
    return tick % std::max(game_.tick_rate / hashes_per_second, 1U) == 0;
}

void InputLog::after_step(const sim::State& world, std::uint64_t hash) {
    if (!ticks_.empty() && ticks_.back().flag(wants_hash(world.tick))) {
        ticks_.back().bits(hash, 32);
    }
}

std::uint32_t InputLog::write(BitWriter& out, std::uint64_t first, std::size_t max_bytes) const {
    std::uint32_t count = 0;
    for (; first + count < end_tick(); ++count) {
        const BitWriter& tick = ticks_[static_cast<std::size_t>(first + count - first_tick_)];
        if (out.size() + tick.size() > 8 * max_bytes) {
            break;
        }
        out.append(tick);
    }
    return count;
}

std::shared_ptr<const Bytes> InputLog::snapshot(const sim::State& world) {
    if (!snapshot_) {
        snapshot_ = std::make_shared<const Bytes>(encode_snapshot(world, game_));
    }
    return snapshot_;
}

} // namespace tactus::net
