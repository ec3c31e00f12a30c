#pragma once

#include "net/protocol/ticket.h"
#include "server/room/log.h"

#include <map>

namespace tactus::server {

/// Checks that a ticket is for this server and this moment, and that it is used once.
class TicketChecker {
public:
    /// `file` keeps the used ones across restarts. It may be empty.
    TicketChecker(const net::Key& public_key, std::string server_name, std::filesystem::path file, Log log);

    /// `room` is the one that the client asks for, if any. The error is a sentence for the player.
    Result<net::Ticket> check(std::string_view text, const std::string& room) const;

    /// Checks only that the matchmaker signed it, whenever and for whichever place.
    Result<net::Ticket> read(std::string_view text) const { return net::read_ticket(text, public_key_); }

    void spend(const net::Ticket& ticket);

    /// Lets a spent one be used again.
    void give_back(const net::Ticket& ticket);

private:
    void write(const std::string& lines, bool appends) const;

    net::Key public_key_;
    std::string server_name_;
    std::filesystem::path file_;
    Log log_;
    std::map<std::uint64_t, std::int64_t> spent_; ///< When each expires, by the hash of its id.
    std::size_t tidy_at_ = 0;                     ///< The count at which the expired ones are dropped.
};

} // namespace tactus::server
