#include "client/source/router_port.h"

#include "base/parse_number.h"
#include "net/transport/lan.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace tactus::client {
namespace {

/// What the routers' threads share with the program, and may outlive it by.
struct RouterThreads {
    std::mutex mutex;
    std::condition_variable changed;
    bool is_port_held = false; ///< One at a time, or the last match's thread could remove the next one's mapping.
};

std::shared_ptr<RouterThreads> router_threads() {
    struct AwaitedAtExit {
        std::shared_ptr<RouterThreads> threads = std::make_shared<RouterThreads>();

        ~AwaitedAtExit() {
            std::unique_lock lock(threads->mutex);
            threads->changed.wait_for(lock, std::chrono::seconds(3), [this] { return !threads->is_port_held; });
        }
    };
    static const AwaitedAtExit awaited;
    return awaited.threads;
}

/// A UPnP internet gateway. Each call blocks, for some seconds at worst.
class Router {
public:
    static constexpr std::chrono::seconds wanted_lease{600};

    explicit Router(const os::SocketAddress& local) : local_(local) {}
    Router(const Router&) = delete;
    Router& operator=(const Router&) = delete;
    ~Router() { FreeUPNPUrls(&urls_); }

    bool find() {
        constexpr int wait_ms = 1000; // For each of four kinds of device, until one answers.
        constexpr int most_devices = 8;
        const std::string from = local_.host.is_any() ? "" : os::to_string(local_.host);
        const std::unique_ptr<UPNPDev, void (*)(UPNPDev*)> devices(
            upnpDiscover(wait_ms, from.c_str(), "", UPNP_LOCAL_PORT_ANY, 0, 2, nullptr), freeUPNPDevlist);
        const UPNPDev* device = devices.get();
        for (int count = 0; device != nullptr && count < most_devices; ++count, device = device->pNext) {
            if (adopt(device->descURL)) {
                inside_ = from.empty() ? inside_ : from;
                return true;
            }
        }
        return false;
    }

    /// Asks for a mapping, or renews the one that it has.
    RouterPort::Outcome map() {
        constexpr int taken_by_another = 718;
        constexpr int most_ports = 8;
        std::array<char, 64> text{};
        if (UPNP_GetExternalIPAddress(urls_.controlURL, service(), text.data()) != UPNPCOMMAND_SUCCESS) {
            return {RouterPort::State::refused};
        }
        const std::optional<os::IpAddress> outside = os::parse_ip_address(text.data());
        if (!outside || !net::is_public(*outside)) {
            return {RouterPort::State::shared_address};
        }
        int answer = taken_by_another;
        const int first = mapped_.value_or(local_.port);
        for (int port = first; answer == taken_by_another && port < std::min(first + most_ports, 65536); ++port) {
            answer = UPNP_AddPortMapping(urls_.controlURL, service(), std::to_string(port).c_str(),
                                         std::to_string(local_.port).c_str(), inside_.c_str(), "Tactus", "UDP", nullptr,
                                         std::to_string(wanted_lease.count()).c_str());
            if (answer == UPNPCOMMAND_SUCCESS) {
                mapped_ = static_cast<std::uint16_t>(port);
                return {RouterPort::State::open, {*outside, *mapped_}};
            }
        }
        return {RouterPort::State::refused};
    }

    /// What is left of the mapping's. A router may grant less than it was asked for.
    std::chrono::seconds lease() const {
        std::array<std::array<char, 80>, 5> parts{};
        UPNP_GetSpecificPortMappingEntry(urls_.controlURL, service(), std::to_string(*mapped_).c_str(), "UDP", nullptr,
                                         parts[0].data(), parts[1].data(), parts[2].data(), parts[3].data(),
                                         parts[4].data());
        const std::chrono::seconds left(parse_number<std::uint32_t>(parts[4].data()).value_or(0));
        return left.count() == 0 ? wanted_lease : std::min(left, wanted_lease);
    }

    void unmap() const {
        if (mapped_) {
            UPNP_DeletePortMapping(urls_.controlURL, service(), std::to_string(*mapped_).c_str(), "UDP", nullptr);
        }
    }

private:
    const char* service() const { return data_.first.servicetype; }

    /// Reads a device's description. Any neighbour can claim to be a router, so none may send us beyond our network.
    bool adopt(const char* description) {
        const std::vector<os::InterfaceAddress> own = os::interface_addresses();
        const auto is_usable = [&] {
            return *service() != '\0' && urls_.controlURL != nullptr && net::is_neighbour_url(urls_.controlURL, own);
        };
        std::array<char, 64> inside{};
        FreeUPNPUrls(&urls_);
        if (!net::is_neighbour_url(description, own) ||
            UPNP_GetIGDFromUrl(description, &urls_, &data_, inside.data(), static_cast<int>(inside.size()) - 1) == 0) {
            return false;
        }
        inside_ = inside.data();
        // Some list both an IP and a PPP connection, of which one is in use.
        if (is_usable() && *data_.second.servicetype != '\0' && UPNPIGD_IsConnected(&urls_, &data_) == 0) {
            std::swap(data_.first, data_.second);
            FreeUPNPUrls(&urls_);
            GetUPNPUrls(&urls_, &data_, description, 0);
        }
        return is_usable();
    }

    os::SocketAddress local_;
    UPNPUrls urls_{};
    IGDdatas data_{};
    std::string inside_; ///< This machine's address, as the router sees it.
    std::optional<std::uint16_t> mapped_;
};

} // namespace

struct RouterPort::Task {
    std::shared_ptr<RouterThreads> threads = router_threads(); ///< Its mutex is for the rest too.
    Outcome outcome;
    bool is_over = false;

    void run(const os::SocketAddress& local) {
        Router router(local);
        const bool is_found = router.find();
        std::unique_lock lock(threads->mutex);
        if (!is_found) {
            outcome = {State::no_router};
            return;
        }
        threads->changed.wait(lock, [this] { return is_over || !threads->is_port_held; });
        if (is_over) {
            return;
        }
        threads->is_port_held = true;
        lock.unlock();
        keep_mapped(router);
        router.unmap();
        lock.lock();
        threads->is_port_held = false;
        threads->changed.notify_all();
    }

    /// Renews after a third of the lease, so that one renewal may fail.
    void keep_mapped(Router& router) {
        std::chrono::milliseconds interval{};
        for (bool may_fail = false;;) {
            const Outcome latest = router.map();
            const bool is_open = latest.state == State::open;
            interval = is_open ? std::chrono::milliseconds(router.lease()) / 3 : interval;
            std::unique_lock lock(threads->mutex);
            const bool is_lost = !is_open && !may_fail;
            if (is_open || is_lost) {
                outcome = latest;
            }
            may_fail = is_open;
            if (is_lost || threads->changed.wait_for(lock, interval, [this] { return is_over; })) {
                return;
            }
        }
    }
};

RouterPort::RouterPort(const os::SocketAddress& local) : task_(std::make_shared<Task>()) {
    std::thread([task = task_, local] { task->run(local); }).detach();
}

RouterPort::~RouterPort() {
    const std::scoped_lock lock(task_->threads->mutex);
    task_->is_over = true;
    task_->threads->changed.notify_all();
}

RouterPort::Outcome RouterPort::outcome() const {
    const std::scoped_lock lock(task_->threads->mutex);
    return task_->outcome;
}

} // namespace tactus::client
