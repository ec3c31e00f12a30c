#pragma once

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>
#include <system_error>

namespace tactus {

inline constexpr const char* out_of_memory_message =
    "out of memory: this needs more than the system allows the process; free some, or raise its limit";

/// How running out of memory is reported. A program may change it once it knows better.
struct OutOfMemoryReport {
    static inline std::atomic<bool> has_json = false;
    static inline std::atomic<int> status = 2;
};

/// Whether the exception that is being handled tells of an allocation that failed, or of a thread that got no stack.
inline bool is_handling_out_of_memory() {
    try {
        if (const std::exception_ptr thrown = std::current_exception()) {
            std::rethrow_exception(thrown);
        }
    } catch (const std::bad_alloc&) {
        return true;
    } catch (const std::system_error& error) {
        return error.code() == std::errc::resource_unavailable_try_again;
    } catch (...) {
        return false;
    }
    return false;
}

/// Gives what a program's `run` does; or if memory runs out, says so, with JSON under --json, and gives status 2.
template <typename Run>
int run_or_report_out_of_memory(int argc, char** argv, Run run) {
    OutOfMemoryReport::has_json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    static constexpr auto report = [] { // It allocates nothing.
        std::fprintf(stderr, "%s\n", out_of_memory_message);
        if (OutOfMemoryReport::has_json) {
            std::printf("{\"ok\":false,\"error\":\"%s\"}\n", out_of_memory_message);
        }
        std::fflush(stdout);
    };
    // For a destructor or another thread, from which nothing can be caught here.
    static const std::terminate_handler usual = std::set_terminate([] {
        if (is_handling_out_of_memory()) {
            report();
            std::_Exit(OutOfMemoryReport::status);
        }
        usual();
    });
    try {
        return run();
    } catch (const std::exception&) {
        if (!is_handling_out_of_memory()) {
            throw;
        }
        report();
        return OutOfMemoryReport::status;
    }
}

} // namespace tactus
