#pragma once

#include "net/transport/datagram_port.h"

#include <functional>

struct ssl_st;

namespace tactus::server {

/// One end of a DTLS 1.2 connection, through OpenSSL. Every server has the same certificate, so it proves nothing:
/// docs/security.md says why.
class Dtls {
public:
    enum class Role : std::uint8_t { server, browser };
    using Sink = std::function<void(net::ByteSpan)>;

    /// Its datagrams go to `send`. A browser's begins at its first resend_if_due().
    Dtls(Role role, Sink send);
    Dtls(const Dtls&) = delete;
    Dtls& operator=(const Dtls&) = delete;
    ~Dtls();

    /// A server's first step, which keeps no state: it answers a hello with a cookie. True once one comes back with its
    /// cookie, which shows that the sender has that address. Go on with read(), and no datagram.
    bool listen(net::ByteSpan datagram, const net::Route& route, net::Time now);

    /// Gives `take` what the datagram holds.
    void read(net::ByteSpan datagram, const Sink& take);
    void write(net::ByteSpan bytes);

    /// During the handshake. OpenSSL times that on the machine's clock.
    void resend_if_due();

    bool is_open() const;
    bool has_ended() const { return has_ended_; }

    /// What OpenSSL calls.
    struct Callbacks;

private:
    void note_outcome(int outcome);

    ssl_st* ssl_;
    Sink send_;
    net::ByteSpan incoming_;
    std::size_t cookie_ = 0;
    bool has_ended_ = false;
};

} // namespace tactus::server
