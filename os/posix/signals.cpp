#include "os/signals.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace tactus::os {
namespace {

/// `timeout` signals a process and then its group, and a closing terminal's shell passes on what the kernel also sends.
constexpr std::int64_t same_request_ms = 500;

// A signal may come to any thread.
std::atomic<bool> has_signal_come = false;
std::array<std::atomic<std::int64_t>, NSIG> first_came_at_ms{}; ///< 0 for never.

void set_handler(int signal, void (*handler)(int)) {
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    ::sigaction(signal, &action, nullptr);
}

void on_stop_signal(int signal) {
    timespec now{};
    ::clock_gettime(CLOCK_MONOTONIC, &now);
    const std::int64_t now_ms = std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000 + 1;
    std::int64_t first_ms = 0;
    has_signal_come = true;
    if (!first_came_at_ms[static_cast<std::size_t>(signal)].compare_exchange_strong(first_ms, now_ms) &&
        now_ms - first_ms >= same_request_ms) {
        set_handler(signal, SIG_DFL);
        ::raise(signal);
        ::_exit(128 + signal); // Linux drops a signal that process 1 has no handler for.
    }
}

} // namespace

void catch_stop_signals() {
    set_handler(SIGINT, on_stop_signal);
    set_handler(SIGTERM, on_stop_signal);
    struct sigaction hangup = {};
    ::sigaction(SIGHUP, nullptr, &hangup);
    if (hangup.sa_handler != SIG_IGN) { // Or else it runs under nohup.
        set_handler(SIGHUP, on_stop_signal);
    }
    set_handler(SIGPIPE, SIG_IGN);
    ignore_file_size_signal();
}

void stop_on_closed_pipe() {
    set_handler(SIGPIPE, [](int /*signal*/) { has_signal_come = true; });
}

bool is_stop_requested() {
    return has_signal_come;
}

void ignore_file_size_signal() {
    set_handler(SIGXFSZ, SIG_IGN);
}

} // namespace tactus::os
