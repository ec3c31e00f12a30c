#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace tactus::render {

class Action;
class Node;

/// Zero names nothing.
enum class TimerId : std::uint64_t {};

/// Runs timers and actions in the order that they were added. A callback may add or stop any of them; what it adds
/// starts with the next update.
class Scheduler {
public:
    TimerId after(float seconds, std::function<void()> callback);
    /// Keeps its rhythm: a long frame brings several calls.
    TimerId every(float seconds, std::function<void()> callback);
    /// The callback gets the frame's seconds.
    TimerId every_frame(std::function<void(float)> callback);
    void cancel(TimerId timer);

    /// The node must outlive the action. Node::run_action is the usual way here.
    void run_action(Node& node, const Action& action, int tag);
    void stop_actions(int tag);
    void stop_all_actions();
    /// Timers too.
    void stop_all();

    std::size_t timer_count() const;
    std::size_t action_count() const;

    /// 0 pauses, and 0.5 is slow motion.
    void set_time_scale(float scale) { time_scale_ = scale; }
    void update(float seconds);

private:
    struct Task {
        TimerId id{};
        bool is_action = false;
        int tag = 0;
        bool stopped = false;
        std::function<void(Task&, float)> step;
    };

    TimerId add_timer(std::function<void(Task&, float)> step);
    void stop_if(const std::function<bool(const Task&)>& matches);

    std::vector<std::shared_ptr<Task>> tasks_;
    std::uint64_t last_id_ = 0;
    float time_scale_ = 1;
};

} // namespace tactus::render
