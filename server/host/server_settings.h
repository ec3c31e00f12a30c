#pragma once

#include "net/transport/impaired.h"
#include "net/transport/prefix.h"
#include "net/transport/udp.h"
#include "server/room/room.h"

namespace tactus::server {

inline constexpr const char* default_room = "main";

/// What rooms may differ in.
struct RoomSettings {
    std::string game;
    std::string level;
    std::optional<std::uint64_t> seed;
    std::string password_file;
    std::string save;       ///< The file of the room called "main". Any other room adds its name to it.
    bool keeps_save = true; ///< Without `save`, in the state folder.
    RoomOptions options;    ///< The rest of it is filled in when the room opens.
};

struct ServerSettings {
    RoomSettings any_room;                                   ///< For those that clients open.
    std::vector<std::pair<std::string, RoomSettings>> rooms; ///< One at least.
    std::uint32_t max_rooms = 0;                             ///< No fewer than `rooms`.
    std::uint32_t threads = 0;                               ///< 0 is one for each core.
    std::optional<std::uint32_t> max_rooms_per_address;      ///< That its clients have opened.
    std::optional<std::uint32_t> max_room_saves;             ///< Of rooms that clients open.
    double room_save_budget_mib = 1;                         ///< For each of those.

    std::string name;
    net::Address address;
    std::optional<std::uint32_t> max_per_address;
    std::string key_file;
    std::string ticket_key;
    std::string ban_file;
    net::Impairment impairment;

    std::optional<std::uint16_t> web_port;
    bool hides_page = false;
    std::vector<net::Prefix> trusted_proxies;

    /// Whether only clients on this machine can reach it.
    bool is_local() const { return net::is_loopback(address) && trusted_proxies.empty(); }

    std::string record_folder;
    double record_minutes = 60;
    double record_quota_mib = 0; ///< 0 is no limit.
    std::optional<double> record_reserve_mib;
    bool resumes = false;

    bool watches = false;
    std::optional<double> seconds;
    double drain_seconds = 0;
    std::string admin_socket;
    std::string metrics_host = "127.0.0.1";
    std::optional<std::uint16_t> metrics_port;
    bool uses_agones = false;
    double agones_idle_seconds = 60;
    std::string front_for; ///< An Agones Fleet, as NAMESPACE/NAME.
    std::uint16_t kubernetes_port = 8001;

    std::string log_level = "info";
    std::string log_format = "text";
    bool prints_json = false;
};

} // namespace tactus::server
