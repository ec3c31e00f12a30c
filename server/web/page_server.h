#pragma once

#include "server/web/page.h"
#include "server/web/web_socket_port.h"

#include <thread>

namespace tactus::server {

/// Answers HTTP on a thread of its own, so that no download holds up a room, and passes WebSockets on.
class PageServer {
public:
    struct Options {
        std::size_t max_connections = 0;          ///< Past that, the one that has waited longest makes way.
        std::size_t max_connections_per_host = 0; ///< But for trusted proxies. 0 is no limit.
        std::vector<net::Prefix> trusted_proxies;
        Log log;
        net::Time request_limit = std::chrono::seconds(10); ///< For a whole request to come.
    };

    /// `sockets` is for it alone.
    PageServer(os::TcpListener listener, os::SocketSet sockets, std::shared_ptr<WebSocketArrivals> arrivals,
               Options options);

    void start(Page page);

private:
    struct Caller {
        os::TcpStream stream;
        net::Time deadline;
        std::string request;
        std::optional<PageReply> reply; ///< What is left of it.
    };

    void run(const std::stop_token& stop);
    void accept(net::Time now);
    void hang_up(std::uint64_t number);
    // These two give false once this has no more to do with the connection.
    bool read(Caller& caller, net::Time now);
    bool write(Caller& caller, net::Time now) const;
    void pass_on(Caller& caller, const HttpRequest& request, std::string reply);

    os::TcpListener listener_;
    os::SocketSet sockets_;
    std::shared_ptr<WebSocketArrivals> arrivals_;
    Options options_;
    Page page_;
    std::map<std::uint64_t, Caller> callers_;
    std::uint64_t last_number_ = 0;
    bool has_warned_of_proxy_ = false;
    std::jthread thread_;
};

} // namespace tactus::server
