#pragma once

#include "net/transport/status_datagram.h"

// A question that anyone may ask a server in one datagram, with no connection. The query is padded, and the reply is
// never larger, so a forged sender's address gains nothing.

namespace tactus::net {

struct ServerStatus {
    struct Room {
        std::string name;
        std::string game;
        std::string level;
        std::uint32_t players = 0;
        std::uint32_t seats = 0;
        bool needs_password = false;
    };

    std::string name;
    std::string release;
    std::uint32_t protocol = 0;
    std::string game;
    std::uint32_t players = 0;
    std::uint32_t room_count = 0; ///< Those that are not listed too.
    bool needs_ticket = false;
    bool is_draining = false;
    std::vector<Room> rooms;
    /// The same in every reply of one process, so that one with several addresses is listed once. Encoding fills it in.
    std::uint64_t process = 0;
};

/// As a reply would give it.
std::string listed_text(std::string_view text);

/// Each has a random number that its reply must repeat.
Bytes make_status_query();

/// With as many of the rooms as fit. Empty if the query is too short for any reply.
Bytes encode_status(const ServerStatus& status, ByteSpan query);

/// Takes any bytes. All text in what it returns is printable.
std::optional<ServerStatus> decode_status(ByteSpan reply, ByteSpan query);

} // namespace tactus::net
