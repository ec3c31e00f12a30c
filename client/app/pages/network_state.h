#pragma once

#include "client/app/pages/pages.h"

namespace tactus::net {
class LanSearch;
}

namespace tactus::client {

/// The values and actions of play without a server: the games on the local network, and a host's addresses.
class NetworkState {
public:
    explicit NetworkState(Pages& pages);

    /// Call it every frame. It is the only place from which the client broadcasts.
    void update();

private:
    struct LanGame {
        std::string name;
        std::string game;
        std::string level;
        std::string address;
        std::string room;
        std::uint32_t players = 0;
        std::uint32_t seats = 0;
        bool needs_password = false;
    };

    void provide_lan();
    void provide_addresses();
    void list_lan_games();
    void ask_router();

    Pages& pages_;
    bool may_search_ = false; ///< The player has asked for the list.
    bool is_listing_ = false; ///< A screen has read it since the last update.
    std::shared_ptr<net::LanSearch> search_;
    std::vector<LanGame> lan_games_;
};

} // namespace tactus::client
