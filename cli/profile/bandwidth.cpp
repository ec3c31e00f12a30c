#include "cli/profile/bandwidth.h"

#include "base/printable.h"
#include "net/state/state_sender.h"
#include "server/room/room.h"
#include "sim/canonical/records.h"
#include "sim/game/value_place.h"

#include <algorithm>
#include <deque>
#include <map>

namespace tactus::cli {
namespace {

class CountingTransport final : public net::Transport {
public:
    std::uint64_t bytes_sent = 0;

    net::PeerId connect() override { return 0; }
    void disconnect(net::PeerId /*peer*/) override {}
    std::optional<Event> receive(net::Time /*now*/) override { return std::nullopt; }
    void send(net::PeerId /*peer*/, net::Channel /*channel*/, net::ByteSpan bytes) override {
        bytes_sent += bytes.size();
    }
    void flush(net::Time /*now*/) override {}
    std::size_t backlog(net::PeerId /*peer*/) const override { return 0; }
    std::string host_of(net::PeerId /*peer*/) const override { return {}; }
    net::Traffic traffic() const override { return {}; }
};

/// Whose row it is: a kind, and for an object its type.
using RowOwner = std::pair<net::RowKind, std::uint16_t>;

std::string name_of_owner(const sim::Game& game, RowOwner owner) {
    switch (owner.first) {
    case net::RowKind::object:
        return printable(game.types[owner.second].name);
    case net::RowKind::globals:
        return "(world)";
    case net::RowKind::player:
        return "(players)";
    case net::RowKind::strikes:
        return "(hits)";
    case net::RowKind::event:
        return "(sounds and effects)";
    case net::RowKind::level:
    case net::RowKind::tile:
    case net::RowKind::generated:
        break;
    }
    return "(levels and tiles)";
}

std::string name_of_variable(std::span<const sim::Variable> variables, std::size_t cell) {
    const std::string& name = sim::variable_at(variables, static_cast<std::uint32_t>(cell)).name;
    return name.starts_with('$') ? "(run blocks)" : printable(name);
}

/// Empty for a row that holds no variables.
std::string name_of_cell(const sim::Game& game, RowOwner owner, std::size_t cell) {
    if (owner.first == net::RowKind::globals) {
        return "world." + name_of_variable(game.world_variables, cell);
    }
    if (owner.first == net::RowKind::player) {
        if (cell >= sim::player_cell::variables) {
            return "player." + name_of_variable(game.player_variables, cell - sim::player_cell::variables);
        }
        return cell >= sim::player_cell::controls ? "player.(controls)" : "player.(seat)";
    }
    if (owner.first != net::RowKind::object) {
        return {};
    }
    return name_of_owner(game, owner) + '.' +
           (cell < sim::field_count ? std::string(sim::fields()[cell].name)
                                    : name_of_variable(game.types[owner.second].variables, cell - sim::field_count));
}

std::vector<Bandwidth::Row> largest_first(const std::map<std::string, std::uint64_t>& bits) {
    std::vector<Bandwidth::Row> rows;
    for (const auto& [name, count] : bits) {
        if (!name.empty() && count > 0) {
            rows.push_back({name, static_cast<double>(count) / 8});
        }
    }
    std::ranges::stable_sort(rows, std::greater{}, &Bandwidth::Row::bytes);
    return rows;
}

} // namespace

struct BandwidthMeter::Feed {
    struct Receipt {
        std::uint64_t tick = 0; ///< At which it is back.
        std::uint64_t sequence = 0;
    };

    explicit Feed(const content::LoadedGame& played)
        : game(played), budget_bytes(server::RoomOptions().bytes_per_second / played.settings.snapshot_rate),
          source(played, budget_bytes), deltas(source.layout()), sender(deltas), link(transport, 0) {
        link.secure({});
    }

    void send(const sim::World& world) {
        for (; !receipts.empty() && receipts.front().tick <= world.tick; receipts.pop_front()) {
            sender.acknowledge({.newest = receipts.front().sequence, .mask = ~std::uint64_t{0}});
        }
        if (viewer.seats.empty() || !world.players[viewer.seats.front()].is_present) {
            const auto first = std::ranges::find_if(world.players, [](const sim::Player& p) { return p.is_present; });
            viewer.seats.assign(first == world.players.end() ? 0 : 1,
                                static_cast<std::uint16_t>(first - world.players.begin()));
        }
        source.take(world);
        deltas.begin_round(world.tick);
        source.gather(viewer, rows);
        updates_withheld += sender.send(link, {.tick = world.tick}, rows, budget_bytes);
        receipts.push_back({world.tick + game.logic.tick_rate * round_trip_ms / 1000, link.packets_sent()});
        sender.visit_sent(world.tick, [&](net::RowId id, const net::Row& row, const net::Row* acknowledged,
                                          const net::DeltaCache::Delta& delta) {
            const RowOwner owner{id.kind, net::type_in(row.shape)};
            const std::uint32_t age = delta.mode - net::RowHeading::fresh;
            const net::Baseline base = age == 0 ? net::Baseline{source.layout().initial(id, row.shape).value()}
                                                : net::Baseline{acknowledged->cells, age};
            const std::vector<std::uint32_t> bits = net::bits_by_cell(game.logic, id, row, base, world.tick);
            Tally& tally = tallies[owner];
            const std::size_t first_cell = id.page * net::cells_per_page;
            tally.bits += delta.bits;
            tally.bits_by_cell.resize(std::max(tally.bits_by_cell.size(), first_cell + bits.size()));
            for (std::size_t cell = 0; cell < bits.size(); ++cell) {
                tally.bits_by_cell[first_cell + cell] += bits[cell];
            }
        });
    }

    struct Tally {
        std::uint64_t bits = 0;
        std::vector<std::uint64_t> bits_by_cell;
    };

    const content::LoadedGame& game;
    std::size_t budget_bytes;
    net::RowSource source;
    net::DeltaCache deltas;
    net::StateSender sender;
    CountingTransport transport;
    net::Link link;
    net::Viewer viewer;
    std::vector<net::WantedRow> rows;
    std::deque<Receipt> receipts;
    std::uint64_t updates_withheld = 0;
    std::map<RowOwner, Tally> tallies;
};

BandwidthMeter::BandwidthMeter(const content::LoadedGame& game) : feed_(std::make_unique<Feed>(game)) {}

BandwidthMeter::~BandwidthMeter() = default;

void BandwidthMeter::note_step(const sim::World& world) {
    const content::LoadedGame& game = feed_->game;
    const auto round_of = [&](std::uint64_t tick) { return tick * game.settings.snapshot_rate / game.logic.tick_rate; };
    feed_->source.note_events(world);
    if (round_of(world.tick) != round_of(world.tick - 1)) {
        feed_->send(world);
    }
}

Bandwidth BandwidthMeter::bandwidth() const {
    const sim::Game& game = feed_->game.logic;
    std::map<std::string, std::uint64_t> types;
    std::map<std::string, std::uint64_t> variables;
    std::uint64_t other_bits = 8 * feed_->transport.bytes_sent;
    for (const auto& [owner, tally] : feed_->tallies) {
        types[name_of_owner(game, owner)] += tally.bits;
        other_bits -= tally.bits;
        for (std::size_t cell = 0; cell < tally.bits_by_cell.size(); ++cell) {
            if (tally.bits_by_cell[cell] > 0) {
                variables[name_of_cell(game, owner, cell)] += tally.bits_by_cell[cell];
            }
        }
    }
    types["(headers)"] = other_bits;
    return {static_cast<double>(feed_->transport.bytes_sent), feed_->updates_withheld, largest_first(types),
            largest_first(variables)};
}

} // namespace tactus::cli
