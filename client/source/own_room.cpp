#include "client/source/own_room.h"

#include "os/process.h"

#include <algorithm>

namespace tactus::client {

void OwnRoom::start_thread() {
    is_stopping_ = false;
    thread_ = std::thread([this] {
        constexpr net::Time longest_sleep = std::chrono::milliseconds(10); // So that a slow tick delays no handshake.
        while (!is_stopping_) {
            const net::Time next = run(net::steady_now());
            // It always sleeps, or a room that is behind would keep the window from the lock.
            os::sleep_for(std::clamp(next - net::steady_now(), net::Time(200), longest_sleep));
        }
    });
}

void OwnRoom::stop_thread() {
    if (thread_.joinable()) {
        is_stopping_ = true;
        thread_.join();
    }
}

void OwnRoom::update(net::Time now) {
    if (!thread_.joinable()) {
        run(now);
    }
}

net::Time OwnRoom::run(net::Time now) {
    const Locked room = lock();
    try {
        room->update(now);
    } catch (const std::bad_alloc&) {
        room->abandon("The host ran out of memory."); // Half of a tick must not be saved.
        ran_out_of_memory_ = true;
    }
    return room->next_tick_time();
}

} // namespace tactus::client
