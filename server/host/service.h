#pragma once

#include "net/protocol/status.h"
#include "net/transport/udp_port.h"
#include "server/host/admission.h"
#include "server/host/logger.h"
#include "server/host/room_specs.h"
#include "server/host/watched_game.h"
#include "server/web/gateway.h"

#include <atomic>

namespace tactus::server {

/// A whole server: one port, and the rooms behind it. One thread opens, runs and closes it; any may call the rest.
class Service {
public:
    struct Status : RoomScheduler::Status {
        std::uint32_t people = 0; ///< Players who are not bots, with those who are loading or may yet resume.
        std::uint32_t seats = 0;  ///< In all the rooms that there can be.
        net::Time uptime{};
        bool is_draining = false;
        bool is_healthy = true; ///< It reads its port, and rooms that are due get a thread.
    };

    /// Where the first room ended.
    struct Ending {
        std::uint64_t ticks = 0;
        std::uint64_t hash = 0;
        std::string failure; ///< Empty unless a save or a recording was cut short, or a room failed.
    };

    /// `logger` must outlive it, and so must `fleet`, which makes it a front.
    Service(ServerSettings settings, const Logger& logger, Fleet* fleet = nullptr);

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
    const ServerSettings& settings() const { return settings_; } ///< With the address that it got.
    const net::Key& key() const { return key_; }                 ///< The public one, once the rooms are open.
    const Log& log() const { return log_; }
    RoomScheduler& scheduler() { return scheduler_; }
    Bans& bans() { return bans_; }

private:
    Result<void> load_specs();
    Result<void> check_open_files() const;
    std::size_t max_links() const;
    Result<net::UdpServer> take_port() const;
    Result<void> open_gateway(const net::ListenOptions& limits);
    Result<void> open_transport();
    Result<void> open_saves();
    Result<void> resume_or_open_rooms();
    const RoomSpec& spec_of_room(std::size_t index) const; ///< Below `max_rooms`.
    Result<void> open_admission();
    Result<void> open_recordings();
    net::Bytes answer_status(net::ByteSpan query);
    void poll_port(net::Time now);

    ServerSettings settings_;
    const Logger& logger_;
    Log log_;
    DefaultSaves default_saves_;
    std::optional<RoomSaveLimit> room_saves_;
    WatchedGames watched_games_{settings_, logger_};
    RoomSpecs specs_;
    std::vector<const RoomSpec*> named_specs_; ///< As ServerSettings::rooms.
    const RoomSpec* on_demand_ = nullptr;
    const RoomSpec* private_room_ = nullptr; ///< Like the last, for rooms with codes.
    const RoomSpec* public_room_ = nullptr;
    Fleet* fleet_;
    Bans bans_;
    std::optional<net::Key> ticket_key_;
    std::optional<RecordingFolder> recordings_;
    std::optional<ResumeJournal> journal_;
    std::function<void(net::Time)> wait_for_datagram_;
    RateLimit status_replies_{50, 200}; ///< Guarded by the shared transport.
    std::optional<SharedTransport> port_;
    std::unique_ptr<Gateway> gateway_;
    net::Key key_{};
    RoomContext context_;
    RoomScheduler scheduler_;
    HostedRoom* first_room_ = nullptr;
    std::optional<Admission> admission_;

    net::Time started_at_ = net::steady_now();
    std::atomic<net::Time> polled_at_ = started_at_;
    std::atomic<net::Time> stop_at_ = net::Time::max();
    std::atomic<bool> is_draining_ = false;
    std::atomic<std::uint64_t> refusals_ = 0;
    std::atomic<std::uint64_t> packets_rejected_ = 0;
};

} // namespace tactus::server
