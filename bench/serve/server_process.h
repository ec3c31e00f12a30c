#pragma once

#include "net/transport/udp.h"

#include <sys/types.h>

#include <filesystem>
#include <map>

namespace tactus::bench {

/// tactus-server on loopback, with a core to itself.
class ServerProcess {
public:
    /// Waits until it listens.
    explicit ServerProcess(std::vector<std::string> arguments);
    ServerProcess(const ServerProcess&) = delete;
    ServerProcess& operator=(const ServerProcess&) = delete;
    ~ServerProcess();

    net::Address address() const { return {.port = port_}; }
    /// If it was given --web.
    std::uint16_t web_port() const { return wait_for_port("web on http://127.0.0.1:"); }

    /// Of all its threads.
    net::Time cpu_time() const;
    double peak_mebibytes() const;

    /// Its /metrics page, by name.
    std::map<std::string, double> metrics() const;

private:
    std::uint16_t wait_for_port(const std::string& announcement) const;

    std::filesystem::path folder_; ///< Temporary, for its log and its state.
    pid_t id_ = 0;
    std::uint16_t port_ = 0;
    std::uint16_t metrics_port_ = 0;
};

} // namespace tactus::bench
