#include "bench/serve/blind_client.h"

namespace tactus::bench {

BlindClient::BlindClient(std::unique_ptr<net::Transport> transport, net::SessionOptions options,
                         const sim::State& world, std::uint64_t seed)
    : connection_(std::move(transport), std::move(options)), game_(connection_.options().game->logic), world_(world),
      bot_(game_, 0, seed), clock_(game_.tick_rate) {}

void BlindClient::read(const net::Connection::Incoming& incoming, net::Time now) {
    if (const auto* packet = std::get_if<net::Packet>(&incoming)) {
        net::BitReader in(packet->bytes);
        const net::PacketHeader header = net::read_header(in, inputs_.confirmed_tick);
        inputs_.confirmed_tick = header.tick;
        inputs_.receipts.add(packet->sequence);
        if (header.timing) {
            clock_.note_timing(*header.timing, header.tick, now);
        }
    } else if (const auto* clock = std::get_if<net::message::Clock>(&std::get<net::Message>(incoming))) {
        clock_.start(clock->tick, now, connection_.round_trip(), 1);
        inputs_ = {.epoch = clock->epoch, .confirmed_tick = clock->tick, .players = 1, .end_tick = clock_.due_tick()};
    }
}

void BlindClient::update(net::Time now) {
    constexpr std::size_t repeated_ticks = 12;
    while (const std::optional<net::Connection::Incoming> incoming = connection_.receive(now)) {
        read(*incoming, now);
    }
    if (is_playing()) {
        clock_.advance(now);
        const bool is_due = inputs_.end_tick < clock_.due_tick();
        for (; inputs_.end_tick < clock_.due_tick(); ++inputs_.end_tick) {
            if (inputs_.ticks.size() == repeated_ticks) {
                inputs_.ticks.erase(inputs_.ticks.begin());
            }
            inputs_.ticks.push_back({bot_.think(world_, game_)});
            clock_.note_sent(inputs_.end_tick, now);
        }
        if (is_due) {
            connection_.send_packet(net::encode_input_packet(inputs_));
        }
    }
    connection_.flush(now);
}

} // namespace tactus::bench
