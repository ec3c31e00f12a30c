#include "render/scene/scheduler.h"

#include "render/scene/action.h"
#include "render/scene/stopwatch.h"

#include <algorithm>
#include <utility>

namespace tactus::render {

TimerId Scheduler::add_timer(std::function<void(Task&, float)> step) {
    tasks_.push_back(std::make_shared<Task>(Task{.id = TimerId{++last_id_}, .step = std::move(step)}));
    return tasks_.back()->id;
}

TimerId Scheduler::after(float seconds, std::function<void()> callback) {
    return add_timer([watch = Stopwatch(seconds), callback = std::move(callback)](Task& task, float step) mutable {
        if (watch.advance(step)) {
            task.stopped = true;
            callback();
        }
    });
}

TimerId Scheduler::every(float seconds, std::function<void()> callback) {
    constexpr float shortest = 0.001F; // Seconds. It bounds the calls that one frame can bring.
    return add_timer([watch = Stopwatch(std::max(shortest, seconds)),
                      callback = std::move(callback)](Task& task, float step) mutable {
        while (!task.stopped && watch.advance(std::exchange(step, 0))) {
            watch.lap();
            callback();
        }
    });
}

TimerId Scheduler::every_frame(std::function<void(float)> callback) {
    return add_timer([callback = std::move(callback)](Task&, float step) { callback(step); });
}

void Scheduler::run_action(Node& node, const Action& action, int tag) {
    const auto step = [&node, run = action.start()](Task& task, float seconds) {
        if (run({node, task.stopped}, seconds)) {
            task.stopped = true;
        }
    };
    tasks_.push_back(std::make_shared<Task>(Task{.is_action = true, .tag = tag, .step = step}));
}

void Scheduler::stop_if(const std::function<bool(const Task&)>& matches) {
    // What a task captured may call back in here as it is destroyed, so the list is settled first.
    const std::vector<std::shared_ptr<Task>> held = tasks_;
    for (const std::shared_ptr<Task>& task : held) {
        task->stopped = task->stopped || matches(*task);
    }
    std::erase_if(tasks_, [](const std::shared_ptr<Task>& task) { return task->stopped; });
}

void Scheduler::cancel(TimerId timer) {
    stop_if([timer](const Task& task) { return !task.is_action && task.id == timer; });
}

void Scheduler::stop_actions(int tag) {
    stop_if([tag](const Task& task) { return task.is_action && task.tag == tag; });
}

void Scheduler::stop_all_actions() {
    stop_if([](const Task& task) { return task.is_action; });
}

void Scheduler::stop_all() {
    stop_if([](const Task&) { return true; });
}

std::size_t Scheduler::timer_count() const {
    return tasks_.size() - action_count();
}

std::size_t Scheduler::action_count() const {
    return static_cast<std::size_t>(std::ranges::count(tasks_, true, &Task::is_action));
}

void Scheduler::update(float seconds) {
    if (tasks_.empty() || time_scale_ <= 0) {
        return;
    }
    const std::vector<std::shared_ptr<Task>> held = tasks_;
    for (const std::shared_ptr<Task>& task : held) {
        if (!task->stopped) {
            task->step(*task, seconds * time_scale_);
        }
    }
    std::erase_if(tasks_, [](const std::shared_ptr<Task>& task) { return task->stopped; });
}

} // namespace tactus::render
