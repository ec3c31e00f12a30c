#pragma once

#include "net/transport/transport.h"

#include <functional>

struct socket;

namespace tactus::server {

/// One end of an SCTP association, through usrsctp, with one data channel that is unordered and never resends. That
/// library's state is the process's, so one thread at a time may use all of them together.
class Sctp {
public:
    using Sink = std::function<void(net::ByteSpan)>;

    /// Both ends connect, as browsers do. Its packets go to `send`, which must not destroy it.
    explicit Sctp(Sink send);
    Sctp(const Sctp&) = delete;
    Sctp& operator=(const Sctp&) = delete;
    ~Sctp();

    /// Gives `take` each message that the packet completes.
    void read(net::ByteSpan packet, const Sink& take);

    /// It goes at once, or is lost.
    void write(net::ByteSpan message);

    bool has_ended() const { return has_ended_; }

    /// For all associations.
    static void run_timers(net::Time now);

private:
    static int output(void* address, void* packet, std::size_t size, std::uint8_t service, std::uint8_t fragmenting);

    bool connect();

    Sink send_;
    void* address_; ///< What usrsctp knows it by: a number, which is never used again.
    struct socket* socket_ = nullptr;
    bool has_ended_ = false;
};

} // namespace tactus::server
