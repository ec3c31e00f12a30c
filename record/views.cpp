#include "record/views.h"

#include "content/pack/pack.h"
#include "record/file/chunk.h"
#include "record/writer.h"
#include "sim/canonical/canonical.h"

#include <algorithm>
#include <optional>

namespace tactus::record {
namespace {

constexpr std::size_t max_view_events = 4096;

void reset_private_cells(std::span<const sim::Variable> variables, std::span<const sim::Cell> first_values,
                         std::span<sim::Cell> cells) {
    for (const sim::Variable& variable : variables) {
        if (variable.is_private) {
            std::ranges::copy(first_values.subspan(variable.cell, variable.cells()),
                              cells.subspan(variable.cell).begin());
        }
    }
}

sim::State without_secrets(sim::State world, const sim::Game& game) {
    world.seed = 0;
    world.memories.clear();
    world.past_boxes.clear();
    reset_private_cells(game.world_variables, game.world_cells, world.world_cells);
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        reset_private_cells(game.player_variables, game.player_cells,
                            std::span(world.player_cells).subspan(seat * game.player_cells.size()));
    }
    for (const sim::Object& object : world.objects) {
        if (object.exists()) {
            const sim::ObjectType& type = game.types[object.type];
            reset_private_cells(type.variables, type.initial_cells, std::span(world.cells).subspan(object.cells));
        }
    }
    return world;
}

} // namespace

Bytes encode_view(const sim::State& world, const sim::Game& game, std::uint16_t seat,
                  std::span<const sim::ViewEvent> events) {
    Bytes bytes;
    sim::ByteWriter out(bytes);
    out.varint(seat);
    out.varint(events.size());
    for (const sim::ViewEvent& event : events) {
        out.varint(static_cast<std::uint64_t>(event.kind));
        out.varint(event.name);
        out.varint(event.level);
        out.varint((event.facing < 0 ? 1U : 0U) | (event.is_everywhere ? 2U : 0U));
        for (const sim::Fixed number : {event.strength, event.position.x, event.position.y}) {
            out.signed_varint(number.raw);
        }
        out.u64(event.id);
        out.u64(event.source);
    }
    out.bytes(sim::to_canonical(without_secrets(world, game), game));
    return bytes;
}

Result<View> decode_view(std::span<const std::uint8_t> bytes, const sim::Game& game, std::uint64_t tick) {
    sim::ByteReader in(bytes);
    const auto seat = static_cast<std::uint16_t>(in.varint(game.max_players - 1U));
    std::vector<sim::ViewEvent> events(static_cast<std::size_t>(in.varint(max_view_events)));
    for (sim::ViewEvent& event : events) {
        event.kind =
            static_cast<sim::ViewEvent::Kind>(in.varint(static_cast<std::uint64_t>(sim::ViewEvent::Kind::mark)));
        event.name = static_cast<std::uint32_t>(in.varint(game.names.size() - 1));
        event.level = static_cast<std::uint16_t>(in.varint(game.levels.size() - 1));
        const std::uint64_t flags = in.varint(3);
        event.facing = static_cast<std::int8_t>((flags & 1U) != 0 ? -1 : 1);
        event.is_everywhere = (flags & 2U) != 0;
        for (sim::Fixed* number : {&event.strength, &event.position.x, &event.position.y}) {
            *number = std::clamp(sim::Fixed{in.signed_varint()}, -sim::limits::coordinate, sim::limits::coordinate);
        }
        event.id = in.u64();
        event.source = in.u64();
    }
    Result<sim::World> world =
        in.ok() ? sim::from_canonical(in.bytes(in.remaining()), game) : Error{"its sounds and effects cannot be read"};
    if (!world) {
        return world.error();
    }
    world->tick = tick;
    world->past_boxes.clear();
    world->report.events = std::move(events);
    return View{std::move(*world), seat};
}

void RecentViews::add_events(std::span<const sim::ViewEvent> events) {
    const std::span<const sim::ViewEvent> kept =
        events.first(std::min(events.size(), max_view_events - events_.size()));
    events_.insert(events_.end(), kept.begin(), kept.end());
}

void RecentViews::add(const sim::State& world, const sim::Game& game, std::uint16_t seat) {
    // A clock that was set back a little soon catches up. After a longer jump, what came before does not join on.
    const std::uint64_t distance = std::max(world.tick, last_tick_) - std::min(world.tick, last_tick_);
    if (world.tick == 0) {
        return;
    }
    if (empty() || distance > std::uint64_t{game.tick_rate} * seconds_) {
        *this = RecentViews(seconds_);
        last_tick_ = world.tick - 1;
    }
    Bytes view;
    for (; last_tick_ < world.tick; ++last_tick_) {
        if (last_tick_ + 1 == world.tick) {
            view = encode_view(world, game, seat, events_);
            events_.clear();
        } else if (view.empty()) {
            view = encode_view(world, game, seat, {});
        }
        sim::ByteWriter out(waiting_);
        out.varint(view.size());
        out.bytes(view);
        if (++count_ % game.tick_rate == 0) {
            chunks_.push_back(encode_chunk(tag::views, 0, waiting_, true));
            waiting_.clear();
        }
        if (chunks_.size() > seconds_) {
            chunks_.pop_front();
            count_ -= game.tick_rate;
        }
    }
}

Result<void> RecentViews::save(const std::filesystem::path& path, const content::LoadedGame& game,
                               std::span<const std::string> names) const {
    // The player's own copy of the game may have what its server keeps back.
    const Result<Bytes> pack = content::encode_pack(game, {.with_private_values = false});
    Result<Writer> writer = pack ? Writer::create(path, game, 0, {.is_live = false, .pack = *pack}) : pack.error();
    if (!writer) {
        return writer.error();
    }
    std::uint64_t tick = last_tick_ + 1 - count_;
    Result<void> written;
    for (std::size_t index = 0; written && index <= chunks_.size(); ++index) {
        Bytes views = waiting_;
        if (index < chunks_.size()) {
            const std::span<const std::uint8_t> chunk = chunks_[index];
            views = decode_chunk_body(decode_chunk_header(chunk.first<ChunkHeader::bytes>()).value(),
                                      chunk.subspan(ChunkHeader::bytes), max_chunk_bytes)
                        .value();
        }
        for (sim::ByteReader in(views); written && in.remaining() > 0; ++tick) {
            written = writer->append_view(in.bytes(in.varint()), game.logic, tick);
            for (std::size_t seat = 0; written && tick == last_tick_ + 1 - count_ && seat < names.size(); ++seat) {
                written =
                    names[seat].empty() ? written : writer->name_player(static_cast<std::uint16_t>(seat), names[seat]);
            }
        }
    }
    return written ? writer->finish_views(game.logic) : written;
}

} // namespace tactus::record
