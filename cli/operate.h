#pragma once

#include "cli/common/command.h"
#include "net/transport/udp.h"

// The commands for people who run servers.

namespace tactus::cli {

struct StatusOptions {
    std::string server; ///< HOST:PORT.
};

/// It fails if nothing answers.
Result<Outcome> status(const StatusOptions& options);

struct AdminOptions {
    std::vector<std::string> words;
    std::string room;
    std::string socket; ///< By default, that of this user's server on `port`.
    std::uint16_t port = net::default_port;
};

/// It fails if the server turns the command down.
Result<Outcome> admin(const AdminOptions& options);

struct TicketOptions {
    std::string make_keys; ///< Instead of a ticket, write this with ".key" and ".pub" added.
    std::string key_file;
    std::string player;
    std::string server;
    std::string server_key;
    std::string room;
    std::string name;
    std::uint32_t seats = 1;
    std::int64_t seconds = 60;
};

Result<Outcome> ticket(const TicketOptions& options);

} // namespace tactus::cli
