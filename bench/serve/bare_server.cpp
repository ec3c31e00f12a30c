#include "bench/serve/bare_server.h"

#include "bench/serve/cores.h"

#include <netinet/in.h>
#include <unistd.h>

#include <array>
#include <thread>
#include <vector>

namespace tactus::bench {
namespace {

class Socket {
public:
    Socket() {
        constexpr int buffer_bytes = 4 << 20;
        setsockopt(file_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof(buffer_bytes));
        socklen_t size = sizeof(address_);
        auto* address = reinterpret_cast<sockaddr*>(&address_);
        const bool is_bound = bind(file_, address, size) == 0 && getsockname(file_, address, &size) == 0;
        TACTUS_ASSERT(is_bound);
    }
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket() { close(file_); }

    void send(const Socket& to, std::size_t bytes) {
        const ssize_t sent =
            sendto(file_, buffer_.data(), bytes, 0, reinterpret_cast<const sockaddr*>(&to.address_), sizeof(address_));
        TACTUS_ASSERT(sent > 0);
    }

    void read_all() {
        sockaddr sender{};
        socklen_t size = sizeof(sender);
        while (recvfrom(file_, buffer_.data(), buffer_.size(), 0, &sender, &size) > 0) {
        }
    }

private:
    int file_ = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    sockaddr_in address_{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    std::array<char, 1500> buffer_{};
};

} // namespace

double run_bare_server(const BareLoad& load, int ticks) {
    Socket server;
    std::vector<Socket> clients(load.clients);
    const auto start = std::chrono::steady_clock::now();

    net::Time spent{};
    const auto serve = [&] {
        const net::Time before = cpu_time(CLOCK_THREAD_CPUTIME_ID);
        std::size_t sent = 0;
        for (int tick = 1; tick <= ticks; ++tick) {
            std::this_thread::sleep_until(start + tick * load.period);
            server.read_all();
            for (; tick % load.ticks_per_snapshot == 0 && static_cast<double>(sent) < tick * load.sent.per_tick;
                 ++sent) {
                server.send(clients[sent % clients.size()], load.sent.bytes);
            }
        }
        spent = cpu_time(CLOCK_THREAD_CPUTIME_ID) - before;
    };
    std::thread loop;
    {
        const ServersCore pinned;
        loop = std::thread(serve);
    }

    std::size_t sent = 0;
    for (int tick = 1; tick <= ticks; ++tick) {
        std::this_thread::sleep_until(start + tick * load.period - load.period / 2);
        for (Socket& client : clients) {
            client.read_all();
        }
        for (; static_cast<double>(sent) < tick * load.received.per_tick; ++sent) {
            clients[sent % clients.size()].send(server, load.received.bytes);
        }
    }
    loop.join();
    return static_cast<double>(spent.count()) / ticks;
}

} // namespace tactus::bench
