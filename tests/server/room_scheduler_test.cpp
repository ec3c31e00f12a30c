#include "base/assert.h"
#include "server/host/room_scheduler.h"
#include "tests/server/table.h"

#include <gtest/gtest.h>

#include <atomic>

namespace tactus::test {
namespace {

/// Rooms with a bot each, on real threads and the real clock.
class RoomSchedulerTest : public testing::Test {
protected:
    using Step = std::function<void(std::uint64_t tick)>;

    void add(const std::string& name, std::uint32_t bots, const Step& on_step) {
        server::RoomSpec& spec = specs_.emplace_back(server::RoomSpec{.game = game_, .options = {.bots = bots}});
        spec.options.on_step = [on_step](const sim::World& world, auto /*inputs*/) { on_step(world.tick); };
        ASSERT_TRUE(scheduler.add(name, spec).open());
    }

    /// Adds a room that does nothing amiss, starts, and returns whether it gets to run for a while.
    bool runs_a_sound_room(std::uint32_t threads) {
        add("sound", 1, [this](std::uint64_t tick) { sound_tick = tick; });
        scheduler.start(threads);
        return comes_about([this] { return sound_tick >= 30; });
    }

    static bool comes_about(const std::function<bool()>& condition) {
        for (const net::Time end = net::steady_now() + 60s; !condition() && net::steady_now() < end;) {
            std::this_thread::sleep_for(5ms);
        }
        return condition();
    }

private:
    GamePointer game_ = arena("bare");
    std::list<server::RoomSpec> specs_;
    net::MemoryNetwork network_;
    server::SharedTransport port_{network_.listen()};
    server::RoomContext context_{.port = &port_, .log_for = [](const std::string& /*room*/) {
                                     return [](server::LogLevel /*level*/, const std::string& /*text*/) {};
                                 }};

protected:
    std::atomic<std::uint64_t> sound_tick = 0;
    std::atomic<bool> is_released = false;
    server::RoomScheduler scheduler{context_, 8};
};

TEST_F(RoomSchedulerTest, RoomsThatOverrunLeaveAThreadToTheOthers) {
    // Both overrun until they are known for it, and then hold whatever thread they get.
    std::atomic<int> overrunning = 0;
    for (const char* name : {"slow", "slower"}) {
        add(name, 1, [&, this](std::uint64_t tick) {
            if (tick == 1) {
                std::this_thread::sleep_for(400ms);
                ++overrunning;
            } else {
                comes_about([this] { return is_released.load(); });
            }
        });
    }
    EXPECT_TRUE(runs_a_sound_room(2));
    EXPECT_EQ(overrunning, 2);
    is_released = true;
    scheduler.stop();
}

TEST_F(RoomSchedulerTest, AFaultClosesOnlyItsOwnRoom) {
    add("faulty", 1, [](std::uint64_t /*tick*/) { throw std::bad_alloc(); });
    EXPECT_TRUE(runs_a_sound_room(1));
    scheduler.stop();
    EXPECT_EQ(scheduler.status().totals.players, 1U);
    EXPECT_FALSE(scheduler.close_all(""));
}

TEST_F(RoomSchedulerTest, AFailedAssertionClosesOnlyItsOwnRoom) {
    add("mistaken", 1, [](std::uint64_t tick) { TACTUS_ASSERT(tick < 5); });
    EXPECT_TRUE(runs_a_sound_room(1));
    scheduler.stop();
    EXPECT_EQ(scheduler.status().totals.players, 1U);
    EXPECT_FALSE(scheduler.close_all(""));
}

TEST_F(RoomSchedulerTest, AnEmptyRoomTakesNoTurns) {
    add("empty", 0, [](std::uint64_t /*tick*/) {});
    EXPECT_TRUE(runs_a_sound_room(1));
    const server::RoomStatus before = *scheduler.status().rooms[0];
    EXPECT_TRUE(comes_about([this] { return sound_tick >= 60; }));
    EXPECT_EQ(scheduler.status().rooms[0]->busy, before.busy);
    EXPECT_EQ(scheduler.status().rooms[0]->tick, 0U);
}

TEST(SharedTransport, KeepsABoundedQueueForARoomThatIsHeldUp) {
    net::MemoryNetwork network;
    server::SharedTransport port(network.listen());
    const std::unique_ptr<net::Transport> client = network.dial();
    const net::PeerId peer = client->connect();
    for (const net::Channel channel : {net::Channel::unreliable, net::Channel::reliable}) {
        for (int count = 0; count < 1000; ++count) {
            client->send(peer, channel, net::Bytes(1000));
        }
    }
    port.pump();

    std::size_t bytes = 0;
    auto last = net::Transport::Event::Kind::connected;
    while (const std::optional<net::Transport::Event> event = port.newcomers().receive({})) {
        bytes += event->bytes.size();
        last = event->kind;
    }
    EXPECT_LE(bytes, 129U << 10U);
    EXPECT_EQ(last, net::Transport::Event::Kind::disconnected);
    EXPECT_FALSE(port.has_peers());
}

} // namespace
} // namespace tactus::test
