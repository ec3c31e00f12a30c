#include "server/host/room_scheduler.h"

namespace tactus::server {
namespace {

using namespace std::chrono_literals;

constexpr net::Time longest_rest = 20ms; // However slow its ticks, a room with clients reads them this often.
constexpr net::Time status_interval = 200ms;
constexpr net::Time slow_overrun = 250ms;
constexpr net::Time max_overrun = 1s;

} // namespace

RoomScheduler::Slot* RoomScheduler::find(const std::string& name) const {
    const auto found = std::ranges::find_if(slots_, [&](const auto& slot) { return slot->status->name == name; });
    return found == slots_.end() ? nullptr : found->get();
}

RoomScheduler::Slot& RoomScheduler::add_slot(const std::string& name, const RoomSpec& spec) {
    Slot& slot = *slots_.emplace_back(std::make_unique<Slot>());
    slot.room = std::make_unique<HostedRoom>(name, spec, context_);
    slot.status = std::make_shared<const RoomStatus>(slot.room->status());
    return slot;
}

HostedRoom& RoomScheduler::add(const std::string& name, const RoomSpec& spec) {
    const std::scoped_lock lock(mutex_);
    return *add_slot(name, spec).room;
}

void RoomScheduler::start(std::uint32_t threads) {
    for (const std::unique_ptr<Slot>& slot : slots_) {
        publish(*slot, std::make_shared<const RoomStatus>(slot->room->status()));
        if (slot->room->next_due() != net::Time::max() || slot->room->spec().is_on_demand) {
            slot->due = net::steady_now();
        }
    }
    slow_turns_allowed_ = std::max(threads, 2U) - 1;
    while (threads_.size() < threads) {
        threads_.emplace_back([this] { work(); });
    }
}

void RoomScheduler::stop() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : std::exchange(threads_, {})) {
        thread.join();
    }
}

Result<void> RoomScheduler::close_all(const std::string& reason) {
    for (const std::unique_ptr<Slot>& slot : slots_) {
        for (const Task& task : std::exchange(slot->tasks, {})) {
            task(*slot->room); // Clients on their way in are told too.
        }
        slot->room->close(reason);
        auto status = std::make_shared<const RoomStatus>(slot->room->status());
        const std::scoped_lock lock(mutex_);
        publish(*slot, std::move(status));
        outcome_ = outcome_ ? slot->room->outcome() : outcome_;
    }
    return outcome_;
}

const RoomSpec* RoomScheduler::spec_of(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    const Slot* slot = find(name);
    return slot == nullptr ? nullptr : slot->status->spec;
}

bool RoomScheduler::post(const std::string& name, Task task, const RoomSpec* spec, std::uint32_t players) {
    const std::scoped_lock lock(mutex_);
    Slot* slot = find(name);
    if (slot == nullptr && (spec == nullptr || slots_.size() >= max_rooms_)) {
        return false;
    }
    slot = slot != nullptr ? slot : &add_slot(name, *spec);
    slot->tasks.push_back(std::move(task));
    slot->coming_players += players;
    slot->due = std::min(slot->due, net::steady_now());
    changed_.notify_one();
    return true;
}

RoomScheduler::Slot* RoomScheduler::most_urgent() const {
    Slot* best = nullptr;
    for (const std::unique_ptr<Slot>& slot : slots_) {
        if (slot->due < (best == nullptr ? net::Time::max() : best->due) && !slot->is_busy &&
            (slow_turns_allowed_ > 0 || slot->overrun < slow_overrun)) {
            best = slot.get();
        }
    }
    return best;
}

void RoomScheduler::work() {
    std::unique_lock lock(mutex_);
    while (!is_stopping_) {
        Slot* slot = most_urgent();
        if (slot != nullptr && slot->due <= net::steady_now()) {
            take_turn(*slot, lock);
        } else if (slot != nullptr && slot->due < watched_until_) {
            const net::Time until = watched_until_ = slot->due;
            changed_.wait_until(lock, std::chrono::steady_clock::time_point(until));
            watched_until_ = watched_until_ == until ? net::Time::max() : watched_until_;
        } else {
            changed_.wait(lock);
        }
    }
}

void RoomScheduler::take_turn(Slot& slot, std::unique_lock<std::mutex>& lock) {
    const bool is_slow = slot.overrun >= slow_overrun;
    const std::vector<Task> tasks = std::exchange(slot.tasks, {});
    const std::uint32_t arrivals = slot.coming_players;
    slot.is_busy = true;
    slot.due = net::Time::max();
    slow_turns_allowed_ -= is_slow ? 1 : 0;
    const Slot* waiting = most_urgent();
    const net::Time next_turn = waiting == nullptr ? net::Time::max() : waiting->due;
    if (next_turn < watched_until_) {
        changed_.notify_one();
    }
    lock.unlock();

    HostedRoom& room = *slot.room;
    const net::Time start = net::steady_now();
    const auto guarded = [&room](const Task& task) {
        try {
            task(room);
        } catch (const std::bad_alloc&) {
            room.abandon("out of memory");
        } catch (const std::exception& fault) {
            room.abandon(fault.what());
        }
    };
    bool has_ticked = false;
    context_.port->pump();
    std::ranges::for_each(tasks, guarded);
    guarded([&](HostedRoom& each) { has_ticked = each.update(net::steady_now(), is_slow ? 1 : UINT32_MAX); });
    context_.port->flush(next_turn);
    const net::Time end = net::steady_now();
    room.count_busy(end - start);

    const net::Time next = room.next_due();
    std::shared_ptr<const RoomStatus> status;
    if (const std::uint64_t version = room.version(); std::exchange(slot.status_version, version) != version ||
                                                      arrivals > 0 || end >= slot.status_due ||
                                                      next == net::Time::max()) {
        status = std::make_shared<const RoomStatus>(room.status());
        slot.status_due = end + status_interval;
    }

    lock.lock();
    const net::Time period = net::Time(1s) / room.spec().game->logic.tick_rate;
    slot.overrun = std::clamp(slot.overrun + (end - start) - period, net::Time{}, max_overrun);
    slot.due = std::min(slot.due, next == net::Time::max() ? next : std::clamp(next, end, end + longest_rest));
    slot.is_busy = false;
    slot.coming_players -= arrivals;
    slow_turns_allowed_ += is_slow ? 1 : 0;
    if (has_ticked) {
        durations_.add(end - start);
    }
    if (status) {
        publish(slot, std::move(status));
    }
    if (room.spec().is_on_demand && room.room() == nullptr && slot.tasks.empty()) {
        closed_figures_ += slot.status->figures;
        closed_storage_ += slot.status->storage;
        outcome_ = outcome_ ? room.outcome() : outcome_;
        slots_.erase(std::ranges::find(slots_, &slot, &std::unique_ptr<Slot>::get));
    }
}

void RoomScheduler::publish(Slot& slot, std::shared_ptr<const RoomStatus> status) {
    players_ += status->figures.players - slot.status->figures.players;
    players_peak_ = std::max({players_peak_, players_, status->figures.players_peak});
    slot.status = std::move(status);
}

RoomScheduler::Status RoomScheduler::status() const {
    const std::scoped_lock lock(mutex_);
    Status status{.totals = closed_figures_, .storage = closed_storage_};
    for (const std::unique_ptr<Slot>& slot : slots_) {
        status.rooms.push_back(slot->status);
        status.coming_players.push_back(slot->coming_players);
        status.totals += slot->status->figures;
        status.storage += slot->status->storage;
    }
    status.totals.players_peak = players_peak_;
    if (const Slot* next = most_urgent()) {
        status.longest_wait = std::max(net::steady_now() - next->due, net::Time{});
    }
    return status;
}

DurationHistogram RoomScheduler::durations() const {
    const std::scoped_lock lock(mutex_);
    return durations_;
}

} // namespace tactus::server
