#pragma once

#include "client/source/request.h"
#include "client/source/router_port.h"
#include "client/source/source.h"
#include "server/room/rate_limit.h"
#include "server/room/room.h"

namespace tactus::client {

/// How others find and reach a room in this process. A page cannot host, so the web player has none of its code.
class Hosting {
public:
    /// What a friend types. Each but the first may be empty.
    struct Addresses {
        std::string nearby;
        std::string internet;
        std::string ipv6;
    };

    /// The transport must not outlive this.
    Result<std::unique_ptr<net::Transport>> listen(const Request& request);
    /// Call it before the room is first updated. Status queries are answered from within its updates.
    void describe(const server::Room& room) { room_ = &room; }

    const Addresses& addresses() const { return addresses_; }
    /// The address that it listens on, which may be 0.0.0.0.
    const net::Address& bound() const { return bound_; }

    /// Whether the router could help, and is not already doing so.
    bool can_ask_router() const { return needs_router_ && !router_; }
    void ask_router();
    /// How that has gone. It is empty until the router is asked.
    const Source::Message& router_notice() const { return router_notice_; }
    /// Call it every frame. Gives what the player should be told, when that changes.
    std::optional<Source::Message> update();
    void release_router() {
        router_.reset();
        needs_router_ = false;
    }

private:
    net::Bytes answer_status(net::ByteSpan query);

    std::string name_;
    bool needs_password_ = false;
    const server::Room* room_ = nullptr;
    server::RateLimit status_replies_{20, 40};

    net::Address bound_;
    Addresses addresses_;
    bool needs_router_ = false;
    bool is_router_wanted_ = false;      ///< It is asked by the first update, once the match is sure to open.
    std::shared_ptr<RouterPort> router_; ///< Shared, so that the web player needs no destructor for it.
    Source::Message router_notice_;
};

} // namespace tactus::client
