#pragma once

#include "server/room/room.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace tactus::client {

/// A room in this process. One that has guests needs a thread of its own, since a window that is hidden, dragged or
/// stalled gets no frames.
class OwnRoom {
public:
    /// The room, which nothing else touches while this lasts.
    struct Locked {
        std::unique_lock<std::mutex> lock;
        server::Room* room;

        server::Room* operator->() const { return room; }
    };

    explicit OwnRoom(std::unique_ptr<server::Room> room) : room_(std::move(room)) {}
    OwnRoom(const OwnRoom&) = delete;
    OwnRoom& operator=(const OwnRoom&) = delete;
    ~OwnRoom() { stop_thread(); }

    Locked lock() const { return {std::unique_lock(mutex_), room_.get()}; }
    Locked operator->() const { return lock(); }

    /// Between these two, the room keeps net::steady_now()'s time by itself.
    void start_thread();
    void stop_thread();

    /// Does nothing while the thread runs.
    void update(net::Time now);

    /// The room has then been abandoned.
    bool ran_out_of_memory() const { return ran_out_of_memory_; }

private:
    /// Returns when the next tick is due.
    net::Time run(net::Time now);

    std::unique_ptr<server::Room> room_;
    mutable std::mutex mutex_;
    std::thread thread_;
    std::atomic<bool> is_stopping_ = false;
    std::atomic<bool> ran_out_of_memory_ = false;
};

} // namespace tactus::client
