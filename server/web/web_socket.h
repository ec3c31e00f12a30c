#pragma once

#include "net/transport/transport.h"

#include <functional>

struct wslay_event_context;

namespace tactus::server {

/// The server's end of a WebSocket's frames, through wslay. Each binary message is a datagram.
class WebSocket {
public:
    using Sink = std::function<void(net::ByteSpan)>;

    /// Past this much output, a message is dropped, as a full router would drop it.
    static constexpr std::size_t max_output_bytes = 64 << 10;

    WebSocket();
    WebSocket(const WebSocket&) = delete;
    WebSocket& operator=(const WebSocket&) = delete;
    ~WebSocket();

    /// Gives `take` each message that these bytes complete.
    void read(net::ByteSpan bytes, const Sink& take);
    void write(net::ByteSpan message);

    /// The browser has closed it, broken the protocol, sent too long a message, or stopped reading its pongs.
    bool has_ended() const;

    /// What is to be sent. The caller erases what has gone.
    net::Bytes output;

    /// What wslay calls.
    struct Callbacks;

private:
    wslay_event_context* frames_ = nullptr;
    net::ByteSpan incoming_;
    const Sink* take_ = nullptr;
    bool has_failed_ = false;
};

} // namespace tactus::server
