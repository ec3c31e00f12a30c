#include "server/web/web_socket.h"

#include "net/transport/datagram_port.h"

#include <wslay/wslay.h>

#include <algorithm>

namespace tactus::server {

struct WebSocket::Callbacks {
    static ssize_t receive(wslay_event_context_ptr frames, std::uint8_t* into, std::size_t room, int /*flags*/,
                           void* owner) {
        net::ByteSpan& incoming = static_cast<WebSocket*>(owner)->incoming_;
        const std::size_t size = std::min(room, incoming.size());
        if (size == 0) {
            wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
            return -1;
        }
        std::ranges::copy(incoming.first(size), into);
        incoming = incoming.subspan(size);
        return static_cast<ssize_t>(size);
    }

    static ssize_t send(wslay_event_context_ptr /*frames*/, const std::uint8_t* bytes, std::size_t size, int /*flags*/,
                        void* owner) {
        net::Bytes& output = static_cast<WebSocket*>(owner)->output;
        output.insert(output.end(), bytes, bytes + size);
        return static_cast<ssize_t>(size);
    }

    /// wslay keeps each fragment of a message, and they can be empty.
    static void begin_frame(wslay_event_context_ptr /*frames*/, const wslay_event_on_frame_recv_start_arg* frame,
                            void* owner) {
        auto& socket = *static_cast<WebSocket*>(owner);
        socket.has_failed_ = socket.has_failed_ || (frame->fin == 0 && frame->payload_length == 0);
    }

    static void take(wslay_event_context_ptr /*frames*/, const wslay_event_on_msg_recv_arg* message, void* owner) {
        if (message->opcode == WSLAY_BINARY_FRAME && message->msg_length > 0) {
            (*static_cast<WebSocket*>(owner)->take_)({message->msg, message->msg_length});
        }
    }
};

WebSocket::WebSocket() {
    wslay_event_callbacks callbacks{};
    callbacks.recv_callback = Callbacks::receive;
    callbacks.send_callback = Callbacks::send;
    callbacks.on_frame_recv_start_callback = Callbacks::begin_frame;
    callbacks.on_msg_recv_callback = Callbacks::take;
    if (wslay_event_context_server_init(&frames_, &callbacks, this) != 0) {
        throw std::bad_alloc();
    }
    wslay_event_config_set_max_recv_msg_length(frames_, net::max_datagram_bytes);
}

WebSocket::~WebSocket() {
    wslay_event_context_free(frames_);
}

void WebSocket::read(net::ByteSpan bytes, const Sink& take) {
    incoming_ = bytes;
    take_ = &take;
    while (!incoming_.empty() && !has_ended()) {
        if (wslay_event_recv(frames_) != 0 || wslay_event_send(frames_) != 0) {
            has_failed_ = true;
        }
    }
    incoming_ = {};
}

void WebSocket::write(net::ByteSpan message) {
    const wslay_event_msg frame{WSLAY_BINARY_FRAME, message.data(), message.size()};
    if (output.size() < max_output_bytes && wslay_event_queue_msg(frames_, &frame) == 0 &&
        wslay_event_send(frames_) != 0) {
        has_failed_ = true;
    }
}

bool WebSocket::has_ended() const {
    return has_failed_ || wslay_event_get_read_enabled(frames_) == 0 || output.size() > 2 * max_output_bytes;
}

} // namespace tactus::server
