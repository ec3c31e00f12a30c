#pragma once

#include "net/transport/datagram_port.h"

#include <enet/enet.h>

namespace tactus::net {

/// ENet's state for one route. It has no socket and no clock: it is given each datagram and the time, and sends through
/// a DatagramPort. ENet looks at all of a host's slots in each call, so hosts this small keep the cost to those with
/// work, and they share nothing.
class EnetHost {
public:
    /// A connection, and the half-open one that may take its place.
    static constexpr std::size_t slots = 2;

    /// `port` and `traffic` must outlive it.
    EnetHost(DatagramPort& port, const Route& route, Traffic& traffic, bool is_client);
    EnetHost(const EnetHost&) = delete;
    EnetHost& operator=(const EnetHost&) = delete;
    ~EnetHost();

    /// Gives poll() work: this datagram, unless ENet cannot be trusted with it, and whatever timers are due.
    void wake(ByteSpan datagram = {});
    /// After wake(), call it until it returns false. The datagram must last until then.
    bool poll(ENetEvent& event, Time now);

    /// Drops any connection that it had.
    ENetPeer* connect();
    /// Makes `peer` its only connection.
    void keep_only(ENetPeer* peer);
    void disconnect(ENetPeer* peer, Time now);
    void send(ENetPeer* peer, Channel channel, ByteSpan bytes);
    void flush(Time now);

    const Route& route() const { return route_; }
    std::size_t backlog() const { return backlog_; }
    bool is_in_use() const; ///< A connection that is half open or closing counts.
    bool awaits_acknowledgement() const;

    /// What ENet calls in place of the system.
    struct Call;

private:
    std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    void make_way_for(ByteSpan request);

    DatagramPort& port_;
    Route route_;
    Traffic& traffic_;
    bool is_client_;
    ENetHost* host_;
    ByteSpan incoming_;
    bool is_awake_ = false;
    std::size_t backlog_ = 0;
};

} // namespace tactus::net
