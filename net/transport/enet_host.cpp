#include "net/transport/enet_host.h"

#include "base/assert.h"
#include "net/transport/enet_guard.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace tactus::net {
namespace {

static_assert(max_datagram_bytes == max_unreliable_bytes + fragment_headers);

constexpr std::size_t channel_count = 2;
constexpr ENetSocket no_real_socket = 0x7FFFFFF0;
constexpr enet_uint32 first_resend_ms = 200; // Before a round trip is known. ENet's own guess is 500.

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

} // namespace

/// For as long as it lasts, this thread's calls into ENet are for `owner`. ENet's own calls have no place for that.
struct EnetHost::Call {
    Call(EnetHost& host, Time time) : owner(host), now(time) { current = this; }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() { current = nullptr; }

    static const Call& get() {
        TACTUS_ASSERT(current != nullptr);
        return *current;
    }

    /// To ENet, zero means "never".
    enet_uint32 milliseconds() const { return static_cast<enet_uint32>(1000 + now / std::chrono::milliseconds(1)); }

    int send(std::span<const ENetBuffer> parts) const {
        std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU>
            joined; // NOLINT(*-member-init): only what is filled is read.
        std::size_t size = 0;
        for (const ENetBuffer& part : parts) {
            TACTUS_ASSERT(size + part.dataLength <= joined.size());
            std::memcpy(joined.data() + size, part.data, part.dataLength);
            size += part.dataLength;
        }
        owner.port_.send(owner.route_, ByteSpan(joined).first(size), now);
        owner.traffic_ += {.bytes_sent = size, .datagrams_sent = 1};
        return static_cast<int>(size);
    }

    int receive(const ENetBuffer& buffer) const {
        const ByteSpan datagram = std::exchange(owner.incoming_, {});
        if (datagram.size() > buffer.dataLength) {
            return 0;
        }
        std::ranges::copy(datagram, static_cast<std::uint8_t*>(buffer.data));
        return static_cast<int>(datagram.size());
    }

    static inline thread_local const Call* current = nullptr;
    EnetHost& owner;
    Time now;
};

EnetHost::EnetHost(DatagramPort& port, const Route& route, Traffic& traffic, bool is_client)
    : port_(port), route_(route), traffic_(traffic), is_client_(is_client),
      host_(enet_host_create(nullptr, is_client ? 1 : slots, channel_count, 0, 0)) {
    if (host_ == nullptr) {
        throw std::bad_alloc();
    }
    if (host_->socket != no_real_socket) {
        assertion_failed("libenet to be linked without -Bsymbolic; build with -DTACTUS_ENET_SOURCE=FOLDER", __FILE__,
                         __LINE__);
    }
    host_->mtu = max_datagram_bytes;
    host_->maximumPacketSize = max_reliable_bytes;
    host_->maximumWaitingData = (is_client ? 32 : 4) * max_reliable_bytes;
}

EnetHost::~EnetHost() {
    enet_host_destroy(host_);
}

void EnetHost::wake(ByteSpan datagram) {
    is_awake_ = true;
    incoming_ = {};
    if (is_connection_request(datagram)) {
        if (!is_client_) {
            make_way_for(datagram);
            for (ENetPeer& peer : peers()) {
                peer.roundTripTime = peer.state == ENET_PEER_STATE_DISCONNECTED ? first_resend_ms : peer.roundTripTime;
            }
            incoming_ = datagram;
        }
        return;
    }
    // A peer with too many early messages is heard no more, and so times out.
    if (const std::optional<std::size_t> slot = slot_if_sound(datagram);
        slot && *slot < peers().size() &&
        early_messages(peers()[*slot]) < (is_client_ ? max_early_from_server : max_early_from_client)) {
        incoming_ = datagram;
    }
}

/// A request that is not a repeat takes the place of a half-open connection, and never of a proven one.
void EnetHost::make_way_for(ByteSpan request) {
    const std::uint32_t id = connection_id(request);
    if (std::ranges::any_of(peers(), [id](const ENetPeer& peer) {
            return peer.state == ENET_PEER_STATE_DISCONNECTED || peer.connectID == id;
        })) {
        return;
    }
    const std::span<ENetPeer> all = peers();
    if (const auto half_open = std::ranges::find(all, ENET_PEER_STATE_ACKNOWLEDGING_CONNECT, &ENetPeer::state);
        half_open != all.end()) {
        enet_peer_reset(&*half_open);
    }
}

bool EnetHost::poll(ENetEvent& event, Time now) {
    const Call call(*this, now);
    if (enet_host_check_events(host_, &event) > 0) {
        return true;
    }
    if (!is_awake_) {
        return false;
    }
    const bool has_event = enet_host_service(host_, &event, 0) > 0;
    is_awake_ = has_event && event.type != ENET_EVENT_TYPE_RECEIVE; // For the others, ENet stops its pass early.
    return has_event;
}

ENetPeer* EnetHost::connect() {
    const ENetAddress anywhere{};
    enet_peer_reset(host_->peers);
    ENetPeer* peer = enet_host_connect(host_, &anywhere, channel_count, 0);
    if (peer == nullptr) {
        throw std::bad_alloc();
    }
    keep_only(peer);
    return peer;
}

void EnetHost::keep_only(ENetPeer* peer) {
    for (ENetPeer& other : peers()) {
        if (&other != peer) {
            enet_peer_reset(&other);
        }
    }
    peer->roundTripTime = first_resend_ms;
    enet_peer_ping_interval(peer, 2000);
    enet_peer_timeout(peer, 0, 15'000, 20'000); // Sessions give up sooner, on their own clock.
}

void EnetHost::disconnect(ENetPeer* peer, Time now) {
    const Call call(*this, now);
    enet_peer_disconnect_later(peer, 0);
}

void EnetHost::send(ENetPeer* peer, Channel channel, ByteSpan bytes) {
    const bool is_reliable = channel == Channel::reliable;
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(),
                                            is_reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    TACTUS_ASSERT(packet != nullptr);
    if (is_reliable) {
        backlog_ += bytes.size();
        packet->userData = &backlog_;
        packet->freeCallback = [](ENetPacket* done) { *static_cast<std::size_t*>(done->userData) -= done->dataLength; };
    }
    if (enet_peer_send(peer, static_cast<enet_uint8>(channel), packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void EnetHost::flush(Time now) {
    const Call call(*this, now);
    enet_host_flush(host_);
}

bool EnetHost::is_in_use() const {
    return std::ranges::any_of(peers(),
                               [](const ENetPeer& peer) { return peer.state != ENET_PEER_STATE_DISCONNECTED; });
}

bool EnetHost::awaits_acknowledgement() const {
    return std::ranges::any_of(peers(), [](ENetPeer& peer) { return !enet_list_empty(&peer.sentReliableCommands); });
}

} // namespace tactus::net

// ENet's whole use of the system. These take the place of the library's own, in unix.c and win32.c.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int enet_initialize() {
    return 0;
}

ENetSocket enet_socket_create(ENetSocketType /*type*/) {
    return tactus::net::no_real_socket;
}

void enet_socket_destroy(ENetSocket /*socket*/) {}

int enet_socket_bind(ENetSocket /*socket*/, const ENetAddress* /*address*/) {
    return -1;
}

int enet_socket_get_address(ENetSocket /*socket*/, ENetAddress* /*address*/) {
    return -1;
}

int enet_socket_set_option(ENetSocket /*socket*/, ENetSocketOption /*option*/, int /*value*/) {
    return 0;
}

int enet_socket_wait(ENetSocket /*socket*/, enet_uint32* /*condition*/, enet_uint32 /*timeout*/) {
    return -1;
}

int enet_socket_send(ENetSocket /*socket*/, const ENetAddress* /*address*/, const ENetBuffer* buffers, size_t count) {
    return tactus::net::EnetHost::Call::get().send({buffers, count});
}

int enet_socket_receive(ENetSocket /*socket*/, ENetAddress* address, ENetBuffer* buffers, size_t /*count*/) {
    *address = {};
    return tactus::net::EnetHost::Call::get().receive(*buffers);
}

enet_uint32 enet_time_get() {
    return tactus::net::EnetHost::Call::get().milliseconds();
}

extern "C" enet_uint32 enet_host_random_seed() {
    return static_cast<enet_uint32>(tactus::net::steady_now().count());
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
