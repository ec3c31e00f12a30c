#pragma once

#include "server/host/service.h"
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
    void report_players(const Service::Status& status);
    HttpReply ask(const std::string& method, const std::string& path, const std::string& body = "{}");
    bool post(const std::string& path) { return ask("POST", path).status == 200; }

    Service& service_;
    std::uint16_t port_;
    std::string state_;                      ///< The GameServer's, as last read.
    std::map<std::string, int> last_status_; ///< By path, so that a failure is logged once.
    std::string last_counter_;
    bool has_said_ready_ = false;
    bool has_asked_allocation_ = false;
    net::Time occupied_at_{}; ///< When it last had players, or was not yet allocated.
    net::Time next_health_{};
    std::jthread thread_;
};

} // namespace tactus::server
