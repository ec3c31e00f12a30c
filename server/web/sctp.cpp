#include "server/web/sctp.h"

#include "net/transport/datagram_port.h"

#include <usrsctp.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <unordered_map>

namespace tactus::server {
namespace {

constexpr std::uint16_t sctp_port = 5000;
constexpr std::uint32_t binary_message = 53;   // RFC 8831.
constexpr std::size_t max_packet_bytes = 1360; // With DTLS, UDP and IPv6, under 1,450.

// SCTP's congestion control would hold fresh packets back after each loss, where ENet and --budget already pace what is
// sent. Its window never falls below the path's MTU. So with an MTU above all that may be unacknowledged, each message
// goes at once, in a packet of its own.
constexpr int max_unacknowledged_bytes = 60'000;
constexpr std::uint32_t pretended_mtu = 65'000;

struct SctpStack {
    explicit SctpStack(int (*output)(void*, void*, std::size_t, std::uint8_t, std::uint8_t)) {
        usrsctp_init_nothreads(0, output, nullptr);
        usrsctp_sysctl_set_sctp_sendspace(max_unacknowledged_bytes);
        usrsctp_sysctl_set_sctp_recvspace(128 << 10);
        usrsctp_sysctl_set_sctp_nr_incoming_streams_default(1);
        usrsctp_sysctl_set_sctp_nr_outgoing_streams_default(1);
        usrsctp_sysctl_set_sctp_rto_initial_default(300); // Milliseconds.
        usrsctp_sysctl_set_sctp_rto_min_default(300);
        usrsctp_sysctl_set_sctp_rto_max_default(2000);
        usrsctp_sysctl_set_sctp_init_rto_max_default(2000);
        for (const auto extension : {usrsctp_sysctl_set_sctp_auto_asconf, usrsctp_sysctl_set_sctp_asconf_enable,
                                     usrsctp_sysctl_set_sctp_auth_enable, usrsctp_sysctl_set_sctp_ecn_enable,
                                     usrsctp_sysctl_set_sctp_reconfig_enable}) {
            extension(0);
        }
    }

    std::unordered_map<void*, Sctp*> associations;
    std::uintptr_t last_number = 0;
    std::optional<net::Time> timed_until;
};

SctpStack* sctp_stack = nullptr; // It lasts as long as the process, like the library's own state.

template <typename Value>
bool set_sctp_option(struct socket* socket, int level, int option, const Value& value) {
    return usrsctp_setsockopt(socket, level, option, &value, sizeof(value)) == 0;
}

} // namespace

Sctp::Sctp(Sink send) : send_(std::move(send)) {
    if (sctp_stack == nullptr) {
        sctp_stack = new SctpStack(output);
    }
    address_ = reinterpret_cast<void*>(++sctp_stack->last_number); // NOLINT(performance-no-int-to-ptr)
    sctp_stack->associations[address_] = this;
    usrsctp_register_address(address_);
    has_ended_ = !connect();
}

Sctp::~Sctp() {
    if (socket_ != nullptr) {
        usrsctp_close(socket_);
    }
    usrsctp_deregister_address(address_);
    sctp_stack->associations.erase(address_);
}

bool Sctp::connect() {
    socket_ = usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, nullptr, nullptr, 0, nullptr);
    sctp_paddrparams path{};
    path.spp_flags = SPP_PMTUD_DISABLE;
    path.spp_pathmtu = pretended_mtu;
    sockaddr_conn both_ends{};
    both_ends.sconn_family = AF_CONN;
    both_ends.sconn_port = htons(sctp_port);
    both_ends.sconn_addr = address_;
    auto* address = reinterpret_cast<sockaddr*>(&both_ends);
    return socket_ != nullptr && usrsctp_set_non_blocking(socket_, 1) == 0 &&
           set_sctp_option(socket_, SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0}) &&
           set_sctp_option(socket_, IPPROTO_SCTP, SCTP_NODELAY, 1) &&
           set_sctp_option(socket_, IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS, path) &&
           usrsctp_bind(socket_, address, sizeof(both_ends)) == 0 &&
           (usrsctp_connect(socket_, address, sizeof(both_ends)) == 0 || errno == EINPROGRESS);
}

int Sctp::output(void* address, void* packet, std::size_t size, std::uint8_t /*service*/,
                 std::uint8_t /*fragmenting*/) {
    if (const auto found = sctp_stack->associations.find(address);
        found != sctp_stack->associations.end() && size <= max_packet_bytes) {
        found->second->send_({static_cast<const std::uint8_t*>(packet), size});
    }
    return 0;
}

void Sctp::read(net::ByteSpan packet, const Sink& take) {
    if (has_ended_) {
        return;
    }
    usrsctp_conninput(address_, packet.data(), packet.size(), 0);
    std::array<std::uint8_t, net::max_datagram_bytes> message; // NOLINT(*-member-init): only what is filled is read.
    while (!has_ended_) {
        int flags = 0;
        socklen_t no_info = 0;
        unsigned info_kind = 0;
        const ssize_t size = usrsctp_recvv(socket_, message.data(), message.size(), nullptr, nullptr, nullptr, &no_info,
                                           &info_kind, &flags);
        if (size < 0 && errno == EAGAIN) {
            return;
        }
        has_ended_ = size <= 0 || (flags & MSG_EOR) == 0; // No client of ours sends a longer one.
        if (!has_ended_) {
            take(net::ByteSpan(message).first(static_cast<std::size_t>(size)));
        }
    }
}

void Sctp::write(net::ByteSpan message) {
    if (has_ended_) {
        return;
    }
    sctp_sendv_spa how{};
    how.sendv_flags = SCTP_SEND_SNDINFO_VALID | SCTP_SEND_PRINFO_VALID;
    how.sendv_sndinfo.snd_flags = SCTP_UNORDERED;
    how.sendv_sndinfo.snd_ppid = htonl(binary_message);
    how.sendv_prinfo.pr_policy = SCTP_PR_SCTP_RTX;
    usrsctp_sendv(socket_, message.data(), message.size(), nullptr, 0, &how, sizeof(how), SCTP_SENDV_SPA, 0);
}

void Sctp::run_timers(net::Time now) {
    using std::chrono::milliseconds;
    if (sctp_stack == nullptr) {
        return;
    }
    const net::Time until = std::min(sctp_stack->timed_until.value_or(now), now);
    const milliseconds elapsed = std::chrono::floor<milliseconds>(now - until);
    sctp_stack->timed_until = until + elapsed;
    usrsctp_handle_timers(static_cast<std::uint32_t>(elapsed.count()));
}

} // namespace tactus::server
