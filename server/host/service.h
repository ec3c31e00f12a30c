#pragma once

#include "net/protocol/status.h"
#include "server/host/front_door.h"
#include "server/host/plans.h"
#include "server/logger.h"

#include <atomic>

namespace tactus::server {

/// A whole server: one port, and the rooms behind it. One thread opens, runs and closes it; any may call the rest.
class Service {
public:
    struct Status : Hall::Status {
        std::uint32_t people = 0; ///< Players who are not bots, with those who may yet resume.
        std::uint32_t seats = 0;  ///< In all the rooms that there can be.
        net::Time uptime{};
        bool is_draining = false;
        bool is_healthy = true; ///< It reads its port, and rooms that are due get a thread.
    };

    /// Where the first room ended.
    struct Ending {
        std::uint64_t ticks = 0;
        std::uint64_t hash = 0;
        bool is_clean = true; ///< No save or recording was cut short, and no room failed.
    };

    /// `logger` must outlive it.
    Service(Settings settings, const Logger& logger);

    /// Loads the games, and takes the port.
    Result<void> listen();

    /// Resumes the rooms or opens them afresh. Nothing on disk is touched before this.
    Result<void> open_rooms();

    /// Until its time is up, a signal comes, or it has drained.
    void run();
    Ending close();

    /// Takes nobody new, and stops once the players have gone, or after `patience`.
    void drain(std::optional<net::Time> patience);

    Status status() const;
    const Settings& settings() const { return settings_; } ///< With the address that it got.
    const Log& log() const { return log_; }
    Hall& hall() { return hall_; }
    Bans& bans() { return bans_; }

private:
    Result<void> make_plans();
    Result<net::UdpListener> take_port();
    Result<void> open_front_door();
    Result<void> open_archive();
    net::Bytes answer_status(net::ByteSpan query);
    void attend(net::Time now);

    Settings settings_;
    const Logger& logger_;
    Log log_;
    Plans plans_;
    std::vector<const RoomPlan*> named_plans_; ///< As Settings::rooms.
    const RoomPlan* on_demand_ = nullptr;
    Bans bans_;
    std::optional<net::Key> ticket_key_;
    std::optional<Archive> archive_;
    std::optional<Journal> journal_;
    std::function<void(net::Time)> wait_for_datagram_;
    RateLimit status_replies_{50, 200}; ///< Guarded by the switchboard.
    std::optional<Switchboard> switchboard_;
    Facilities facilities_;
    Hall hall_;
    HostedRoom* first_room_ = nullptr;
    std::optional<FrontDoor> front_door_;

    net::Time started_at_ = net::steady_now();
    std::atomic<net::Time> attended_at_ = started_at_;
    std::atomic<net::Time> stop_at_ = net::Time::max();
    std::atomic<bool> is_draining_ = false;
    std::atomic<std::uint64_t> refusals_ = 0;
    std::atomic<std::uint64_t> packets_rejected_ = 0;
};

} // namespace tactus::server
