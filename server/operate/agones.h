#pragma once

#include "server/host/service.h"
#include "server/operate/allocations.h"
#include "server/operate/http.h"

namespace tactus::server {

/// Keeps the Agones sidecar informed, on a thread of its own, and drains the server when Agones is done with it.
class Agones {
public:
    /// From AGONES_SDK_HTTP_PORT.
    static Result<std::uint16_t> sidecar_port();

    /// `service` must outlive it.
    Agones(Service& service, std::uint16_t port);
    Agones(const Agones&) = delete;
    Agones& operator=(const Agones&) = delete;
    ~Agones(); ///< Asks to be shut down.

private:
    void report(net::Time now);
    struct Counter {
        std::uint32_t count = 0;
        std::uint32_t capacity = 0;
    };

    /// Nothing if it is not to be had now.
    std::optional<Counter> read_counter(net::Time now);
    void write_counter(const Counter& counter, net::Time now);
    void note_counter_failure(const HttpReply& reply, net::Time now);
    void write_lists(const HttpReply& game_server, const Service::Status& status, net::Time now);
    HttpReply ask(const std::string& method, const std::string& path, const std::string& body = "{}");
    bool post(const std::string& path) { return ask("POST", path).status == 200; }

    Service& service_;
    std::uint16_t port_;
    std::string state_;                                ///< The GameServer's, as last read.
    std::map<std::string, int> last_status_;           ///< By path, so that a failure is logged once.
    std::map<std::string, std::string> written_lists_; ///< By name, in JSON.
    net::Time next_list_try_{};
    Allocations allocations_;
    net::Time next_counter_try_{};
    bool has_said_ready_ = false;
    bool has_asked_allocation_ = false;
    net::Time next_health_{};
    std::jthread thread_;
};

} // namespace tactus::server
