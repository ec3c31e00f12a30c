#include "net/stop_signal.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace tactus::net {
namespace {

std::atomic<bool> has_signal_come = false; // A signal may come to any thread.

void on_stop_signal(int signal) {
    has_signal_come = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

void catch_stop_signals() {
    std::signal(SIGINT, on_stop_signal);
    std::signal(SIGTERM, on_stop_signal);
    if (std::signal(SIGHUP, on_stop_signal) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN); // It runs under nohup.
    }
    // A closed pipe or a file at its size limit is an error to report, not a reason to drop a match.
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
        std::signal(signal, SIG_IGN);
    }
}

bool is_stop_requested() {
    return has_signal_come;
}

} // namespace tactus::net
