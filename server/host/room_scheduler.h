#pragma once

#include "server/host/duration_histogram.h"
#include "server/host/hosted_room.h"

#include <condition_variable>
#include <thread>

namespace tactus::server {

/// The rooms of a server, and the threads that run them. No room belongs to a thread: whichever is free takes the room
/// that has been due for longest, so one that overruns holds up only itself. Any thread may call it.
class RoomScheduler {
public:
    using Task = std::function<void(HostedRoom&)>;

    struct Status {
        std::vector<std::shared_ptr<const RoomStatus>> rooms; ///< In the order that they were added.
        RoomFigures totals;                                   ///< With those of rooms that have closed.
        StorageFigures storage;                               ///< Likewise.
        net::Time longest_wait{};                             ///< Of a room that is due, for a thread.
        std::vector<std::uint32_t> coming_players;            ///< For each room, those whom its status has yet to show.
    };

    /// `context` must outlive it.
    RoomScheduler(const RoomContext& context, std::uint32_t max_rooms) : context_(context), max_rooms_(max_rooms) {}
    RoomScheduler(const RoomScheduler&) = delete;
    RoomScheduler& operator=(const RoomScheduler&) = delete;
    ~RoomScheduler() { stop(); }

    /// Until start(), and after stop(), the caller has the room to itself.
    HostedRoom& add(const std::string& name, const RoomSpec& spec);

    void start(std::uint32_t threads);

    /// Waits for the turns that have begun.
    void stop();

    /// Call after stop(). The error is the first failure that any room had.
    Result<void> close_all(const std::string& reason);

    /// Null if there is no such room.
    const RoomSpec* spec_of(const std::string& name) const;

    /// Has the room's next turn, which comes at once, begin with `task`. If there is no such room, it is added from
    /// `spec`. False if that is null, or there is no space. `players` are those whom the task brings.
    bool post(const std::string& name, Task task, const RoomSpec* spec = nullptr, std::uint32_t players = 0);

    Status status() const;

    /// Of each turn that ran a tick, with its receiving and sending.
    DurationHistogram durations() const;

private:
    struct Slot {
        std::unique_ptr<HostedRoom> room;
        std::shared_ptr<const RoomStatus> status;
        std::vector<Task> tasks;
        net::Time due = net::Time::max();
        bool is_busy = false;
        std::uint32_t coming_players = 0;

        // For the thread that has the turn.
        net::Time overrun{}; ///< What its turns have taken beyond their ticks' time, less what they have left.
        net::Time status_due{};
        std::uint64_t status_version = 0;
    };

    Slot* find(const std::string& name) const;
    Slot& add_slot(const std::string& name, const RoomSpec& spec);
    Slot* most_urgent() const;
    void work();
    void take_turn(Slot& slot, std::unique_lock<std::mutex>& lock);
    void publish(Slot& slot, std::shared_ptr<const RoomStatus> status);

    const RoomContext& context_;
    std::uint32_t max_rooms_;

    mutable std::mutex mutex_; ///< It may be taken while the shared transport's is held, so never the other way round.
    std::condition_variable changed_;
    std::vector<std::unique_ptr<Slot>> slots_;
    net::Time watched_until_ = net::Time::max(); ///< One idle thread watches the clock, and the rest sleep.
    std::uint32_t slow_turns_allowed_ = 0;       ///< Rooms that overrun leave one thread to the others.
    bool is_stopping_ = false;
    Result<void> outcome_;
    RoomFigures closed_figures_;
    StorageFigures closed_storage_;
    std::uint32_t players_ = 0;
    std::uint32_t players_peak_ = 0;
    DurationHistogram durations_;
    std::vector<std::thread> threads_;
};

} // namespace tactus::server
