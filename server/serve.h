#pragma once

#include "net/transport/impaired.h"
#include "net/transport/udp.h"
#include "server/room/room.h"

namespace tactus::server {

struct ServerOptions {
    std::string game;
    std::string level;
    net::Address address;
    RoomOptions room; ///< Its password, key, recording and log are filled in from the rest.
    std::optional<std::uint32_t> max_per_address;
    std::optional<std::uint64_t> seed;
    std::string record_folder;
    std::string password_file;
    std::string key_file;
    std::optional<double> seconds;
    net::Impairment impairment;
    std::string log_level = "info";
    bool prints_json = false;
};

enum ExitStatus : int { success = 0, failure = 1, bad_input = 2 };

/// Hosts one room until its time is up or a signal comes, and prints the result.
ExitStatus serve(ServerOptions options);

} // namespace tactus::server
