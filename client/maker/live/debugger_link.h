#pragma once

#include "client/maker/live/time_control.h"
#include "os/local_socket.h"
#include "record/window_link.h"

namespace tactus::client {

/// Lets `tactus dap` attach to an offline match: it hands over the inputs, and shows the tick that is being debugged.
class DebuggerLink final : private record::WindowMatch {
public:
    /// `time` must outlive it. If it cannot listen, as when another window has that game, the log says so.
    DebuggerLink(const std::filesystem::path& game_folder, TimeControl& time);

    /// Call it every frame. It answers a request that is waiting.
    void serve();

private:
    const content::LoadedGame& game() override { return *time_.history().game(); }
    std::uint64_t era() override { return time_.era(); }
    const sim::State& first_world() override;
    std::uint64_t last_tick() override { return time_.last_tick(); }
    std::span<const sim::Input> inputs(std::uint64_t tick) override { return time_.history().inputs_from(tick); }
    void show(std::uint64_t tick) override { time_.show(tick); }
    void resume() override;

    TimeControl& time_;
    std::unique_ptr<os::LocalListener> listener_;
    std::optional<sim::World> first_world_;
    std::uint64_t first_world_era_ = 0;
};

} // namespace tactus::client
