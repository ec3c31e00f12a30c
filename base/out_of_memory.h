#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>

namespace tactus {

inline constexpr const char* out_of_memory_message =
    "out of memory: this needs more than the system allows the process; free some, or raise its limit";

/// Gives what a program's `run` does; or if memory runs out, says so, with JSON under --json, and gives status 2.
template <typename Run>
int run_or_report_out_of_memory(int argc, char** argv, Run run) {
    constexpr int status = 2;
    static const bool wants_json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    static constexpr auto report = [] { // It allocates nothing.
        std::fprintf(stderr, "%s\n", out_of_memory_message);
        if (wants_json) {
            std::printf("{\"ok\":false,\"error\":\"%s\"}\n", out_of_memory_message);
        }
        std::fflush(stdout);
    };
    // For a destructor or another thread, from which nothing can be caught here.
    static const std::terminate_handler usual = std::set_terminate([] {
        try {
            if (const std::exception_ptr thrown = std::current_exception()) {
                std::rethrow_exception(thrown);
            }
        } catch (const std::bad_alloc&) {
            report();
            std::_Exit(status);
        } catch (...) {
            usual();
        }
        std::abort();
    });
    try {
        return run();
    } catch (const std::bad_alloc&) {
        report();
        return status;
    }
}

} // namespace tactus
