#include "net/transport/udp.h"

#include "base/parse_number.h"
#include "net/protocol/status.h"
#include "net/transport/enet_guard.h"

#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <unordered_map>

namespace tactus::net {
namespace {

constexpr std::size_t channel_count = 2;
constexpr int socket_buffer_bytes = 4 << 20;
constexpr enet_uint32 datagrams_per_pass = 256; // What one enet_host_service() reads at most.
constexpr int max_idle_passes = 64;

// Reliable messages that wait behind a missing one. ENet limits only their bytes, and they can be empty.
constexpr std::size_t max_early_from_client = 512;
constexpr std::size_t max_early_from_server = 4096;

std::size_t early_messages(ENetPeer& peer) {
    std::size_t count = 0;
    for (ENetChannel& channel : std::span(peer.channels, peer.channelCount)) {
        count += enet_list_size(&channel.incomingReliableCommands);
    }
    return count;
}

class UdpTransport;
thread_local UdpTransport* polling = nullptr; // ENet's callback has no place for it.

class UdpTransport final : public Transport {
public:
    UdpTransport(ENetHost* host, std::optional<ENetAddress> server, ListenOptions options = {})
        : host_(host), server_(server), options_(std::move(options)), slots_(host->peerCount) {
        host->peerCount = 1; // See make_way_for_a_connection().
        host->duplicatePeers = options_.max_per_host == 0 ? host->duplicatePeers : options_.max_per_host;
        host->intercept = [](ENetHost* /*host*/, ENetEvent* /*event*/) { return polling->intercept() ? 1 : 0; };
        host->mtu = max_unreliable_bytes + fragment_headers;
        host->maximumPacketSize = max_reliable_bytes;
        host->maximumWaitingData = (server ? 32 : 4) * max_reliable_bytes;
        enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, socket_buffer_bytes);
        enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, socket_buffer_bytes);
    }

    ~UdpTransport() override {
        enet_host_flush(host_);
        host_->peerCount = slots_.size();
        enet_host_destroy(host_);
    }

    PeerId connect() override {
        TACTUS_ASSERT(server_.has_value());
        // A client has one connection at a time, so whatever is still closing can go.
        forget(host_->peers);
        enet_peer_reset(host_->peers);
        ENetPeer* peer = enet_host_connect(host_, &*server_, channel_count, 0);
        TACTUS_ASSERT(peer != nullptr);
        return adopt(peer);
    }

    void disconnect(PeerId id) override {
        if (ENetPeer* peer = find(id)) {
            forget(peer);
            enet_peer_disconnect_later(peer, 0);
        }
    }

    std::optional<Event> receive(Time /*now*/) override {
        ENetEvent event{};
        while (poll(event)) {
            if (std::optional<Event> translated = translate(event)) {
                return translated;
            }
        }
        take_stock();
        return std::nullopt;
    }

    void send(PeerId id, Channel channel, ByteSpan bytes) override {
        const bool is_reliable = channel == Channel::reliable;
        TACTUS_ASSERT(bytes.size() <= (is_reliable ? max_reliable_bytes : max_unreliable_bytes));
        ENetPeer* peer = find(id);
        if (peer == nullptr) {
            return;
        }
        ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(),
                                                is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
        TACTUS_ASSERT(packet != nullptr);
        if (is_reliable) {
            std::size_t& backlog = slots_[peer->incomingPeerID].backlog;
            backlog += bytes.size();
            packet->userData = &backlog;
            packet->freeCallback = [](ENetPacket* done) {
                *static_cast<std::size_t*>(done->userData) -= done->dataLength;
            };
        }
        if (enet_peer_send(peer, static_cast<enet_uint8>(channel), packet) != 0) {
            enet_packet_destroy(packet);
        }
    }

    void flush(Time /*now*/) override {
        enet_host_flush(host_);
        take_stock();
    }

    std::size_t backlog(PeerId id) const override {
        const ENetPeer* peer = find(id);
        return peer == nullptr ? 0 : slots_[peer->incomingPeerID].backlog;
    }

    std::string host_of(PeerId id) const override {
        const ENetPeer* peer = find(id);
        return peer == nullptr ? "" : numeric(peer->address).host;
    }

    Traffic traffic() const override { return traffic_; }

    static Address numeric(const ENetAddress& address) {
        std::array<char, 64> text{};
        enet_address_get_host_ip(&address, text.data(), text.size());
        return {text.data(), address.port};
    }

private:
    struct Slot {
        PeerId id = 0;
        std::size_t backlog = 0;
    };

    /// Sees each datagram before ENet does, and says whether to keep it from ENet.
    bool intercept() {
        const ByteSpan datagram(host_->receivedData, host_->receivedDataLength);
        if (is_status_query(datagram)) {
            Bytes reply = options_.answer_status ? options_.answer_status(datagram) : Bytes();
            if (!reply.empty()) {
                const ENetBuffer buffer{reply.data(), reply.size()};
                enet_socket_send(host_->socket, &host_->receivedAddress, &buffer, 1);
            }
            return true;
        }
        const std::optional<std::size_t> slot = slot_if_sound(datagram);
        if (!slot) {
            return true;
        }
        if (*slot == ENET_PROTOCOL_MAXIMUM_PEER_ID && datagram.size() >= sizeof(ENetProtocolConnect)) {
            make_way_for_a_connection();
        }
        // Such a peer is heard no more, and so times out.
        return *slot < host_->peerCount &&
               early_messages(host_->peers[*slot]) >= (server_ ? max_early_from_server : max_early_from_client);
    }

    /// ENet looks at every one of its slots whenever it reads or sends, so it is shown only as many as are in use.
    void make_way_for_a_connection() {
        const std::span peers(host_->peers, host_->peerCount);
        if (std::ranges::find(peers, ENET_PEER_STATE_DISCONNECTED, &ENetPeer::state) != peers.end()) {
            return;
        }
        if (peers.size() < slots_.size()) {
            ++host_->peerCount;
            return;
        }
        // One datagram from a forged address takes a slot for half a minute, so those could keep real clients out.
        for (std::size_t tried = 0; tried < peers.size(); ++tried) {
            if (ENetPeer& peer = peers[next_to_evict_++ % peers.size()];
                peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
                enet_peer_reset(&peer);
                return;
            }
        }
    }

    void take_stock() {
        traffic_ += {std::exchange(host_->totalReceivedData, 0), std::exchange(host_->totalSentData, 0),
                     std::exchange(host_->totalReceivedPackets, 0), std::exchange(host_->totalSentPackets, 0)};
        while (host_->peerCount > 1 && host_->peers[host_->peerCount - 1].state == ENET_PEER_STATE_DISCONNECTED) {
            --host_->peerCount;
        }
    }

    bool poll(ENetEvent& event) {
        polling = this;
        if (enet_host_check_events(host_, &event) > 0) {
            return true;
        }
        if (std::exchange(has_read_all_, false)) {
            return false;
        }
        // An oversized datagram ends a pass with -1, and junk can fill one. Real datagrams may wait behind either.
        for (int pass = 0; pass < max_idle_passes; ++pass) {
            const enet_uint32 before = host_->totalReceivedPackets;
            const int outcome = enet_host_service(host_, &event, 0);
            const std::size_t count = host_->totalReceivedPackets - before;
            // ENet stops reading early for a connection or a disconnection, but not for a message.
            has_read_all_ =
                outcome > 0 && event.type == ENET_EVENT_TYPE_RECEIVE && count > 0 && count < datagrams_per_pass;
            if (outcome > 0 || (outcome == 0 && count < datagrams_per_pass)) {
                return outcome > 0;
            }
        }
        return false;
    }

    std::optional<Event> translate(const ENetEvent& event) {
        const PeerId id = slots_[event.peer->incomingPeerID].id;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // Or ENet drops our packets whenever the round trip swings. Any sooner, and its handshake would fail.
            event.peer->packetThrottleDeceleration = 0;
            return Event{.kind = Event::Kind::connected, .peer = server_ ? id : adopt(event.peer)};
        }
        Event translated{.kind = Event::Kind::disconnected, .peer = id};
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            translated.kind = Event::Kind::message;
            translated.channel = event.channelID == 0 ? Channel::reliable : Channel::unreliable;
            translated.bytes.assign(event.packet->data, event.packet->data + event.packet->dataLength);
            enet_packet_destroy(event.packet);
        } else {
            forget(event.peer);
        }
        return id == 0 ? std::nullopt : std::optional(std::move(translated));
    }

    PeerId adopt(ENetPeer* peer) {
        forget(peer);
        peer->roundTripTime = 200; // Milliseconds until the first resend; ENet's own guess is 500.
        enet_peer_ping_interval(peer, 2000);
        enet_peer_timeout(peer, 0, 15'000, 20'000); // Sessions give up sooner, on their own clock.
        slots_[peer->incomingPeerID].id = ++last_id_;
        peers_[last_id_] = peer;
        return last_id_;
    }

    void forget(const ENetPeer* peer) { peers_.erase(std::exchange(slots_[peer->incomingPeerID].id, 0)); }

    ENetPeer* find(PeerId id) const {
        const auto found = peers_.find(id);
        return found == peers_.end() ? nullptr : found->second;
    }

    ENetHost* host_;
    std::optional<ENetAddress> server_;
    ListenOptions options_;
    std::size_t next_to_evict_ = 0;
    bool has_read_all_ = false; ///< The socket was empty after the events that ENet now holds.
    std::vector<Slot> slots_;   ///< Never resized: packets point into it.
    std::unordered_map<PeerId, ENetPeer*> peers_;
    PeerId last_id_ = 0;
    Traffic traffic_;
};

Result<ENetAddress> resolve(const Address& address) {
    static const bool has_started = enet_initialize() == 0;
    if (!has_started) {
        return Error{"the system's networking did not start"};
    }
    ENetAddress resolved{.host = 0, .port = address.port};
    if (enet_address_set_host_ip(&resolved, address.host.c_str()) != 0 &&
        enet_address_set_host(&resolved, address.host.c_str()) != 0) {
        return Error{"cannot find the host '" + address.host + "'; expected an IPv4 address, or a name that has one"};
    }
    return resolved;
}

void wait_for_datagram(ENetSocket socket, Time longest) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(socket, &condition, static_cast<enet_uint32>(longest / std::chrono::milliseconds(1)));
}

/// A client of a server on this machine is not open to the network.
Result<ENetHost*> make_client_host(const Address& server) {
    const ENetAddress local{.host = ENET_HOST_TO_NET_32(0x7F000001), .port = 0};
    ENetHost* host = enet_host_create(is_loopback(server) ? &local : nullptr, 1, channel_count, 0, 0);
    if (host == nullptr) {
        const int code = errno;
        return Error{"cannot open a UDP socket: " + std::generic_category().message(code)};
    }
    return host;
}

std::string why_not_bound(int code) {
    if (code == EADDRINUSE) {
        return "the port is already in use";
    }
    return code == EADDRNOTAVAIL ? "this machine has no such address" : std::generic_category().message(code);
}

} // namespace

Result<Address> parse_address(std::string_view text) {
    const std::size_t colon = text.find(':');
    Address address{.host = std::string(text.substr(0, colon))};
    bool is_valid = !address.host.empty();
    if (colon != std::string_view::npos) {
        address.port = parse_number<std::uint16_t>(text.substr(colon + 1)).value_or(0);
        is_valid = is_valid && address.port != 0;
    }
    if (!is_valid) {
        return Error{"'" + std::string(text) +
                     "' is not an address; expected HOST:PORT, with an IPv4 address or a name and a port from 1 to "
                     "65535"};
    }
    return address;
}

std::string to_string(const Address& address) {
    return address.host + ":" + std::to_string(address.port);
}

bool is_loopback(const Address& address) {
    ENetAddress numeric{};
    return address.host == "localhost" || (enet_address_set_host_ip(&numeric, address.host.c_str()) == 0 &&
                                           ENET_NET_TO_HOST_32(numeric.host) >> 24U == 127);
}

Result<UdpListener> listen_udp(const Address& address, ListenOptions options) {
    const Result<ENetAddress> resolved = resolve(address);
    if (!resolved) {
        return resolved.error();
    }
    const std::size_t peers = std::min<std::size_t>(options.max_peers, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    ENetHost* host = enet_host_create(&*resolved, peers, channel_count, 0, 0);
    if (host == nullptr) {
        const int code = errno;
        return Error{"cannot listen on " + to_string(address) + ": " + why_not_bound(code)};
    }
    return UdpListener{std::make_unique<UdpTransport>(host, std::nullopt, std::move(options)),
                       UdpTransport::numeric(host->address),
                       [socket = host->socket](Time longest) { wait_for_datagram(socket, longest); }};
}

Result<std::unique_ptr<Transport>> dial_udp(const Address& server) {
    const Result<ENetAddress> resolved = resolve(server);
    if (!resolved) {
        return resolved.error();
    }
    const Result<ENetHost*> host = make_client_host(server);
    if (!host) {
        return host.error();
    }
    return std::unique_ptr<Transport>(std::make_unique<UdpTransport>(*host, *resolved));
}

Result<std::optional<Time>> ask_udp(const Address& server, ByteSpan query, Time patience,
                                    const std::function<bool(ByteSpan)>& is_answer) {
    constexpr Time resend_interval = std::chrono::milliseconds(500);
    const Result<ENetAddress> resolved = resolve(server);
    const Result<ENetHost*> made = resolved ? make_client_host(server) : resolved.error();
    if (!made) {
        return made.error();
    }
    const std::unique_ptr<ENetHost, void (*)(ENetHost*)> host(*made, enet_host_destroy);
    Bytes sent(query.begin(), query.end());
    Bytes received(ENET_PROTOCOL_MAXIMUM_MTU);
    const ENetBuffer out{sent.data(), sent.size()};
    ENetBuffer in{received.data(), received.size()};
    for (const Time end = steady_now() + patience; steady_now() < end;) {
        const Time sent_at = steady_now();
        enet_socket_send(host->socket, &*resolved, &out, 1);
        for (Time now = sent_at; now < sent_at + resend_interval; now = steady_now()) {
            wait_for_datagram(host->socket, sent_at + resend_interval - now);
            ENetAddress sender{};
            const int size = enet_socket_receive(host->socket, &sender, &in, 1);
            if (size > 0 && is_answer(ByteSpan(received).first(static_cast<std::size_t>(size)))) {
                return std::optional(steady_now() - sent_at);
            }
        }
    }
    return std::optional<Time>();
}

} // namespace tactus::net
