#pragma once

#include "base/result.h"
#include "os/handle.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tactus::os {

/// The first thing that each main() does. On Windows it makes the arguments and the console UTF-8, the standard streams
/// binary and the timers fine, and gives a program with no console that of its parent. Other systems need nothing.
void start_program(int& argc, char**& argv);

/// The running program's own file. Empty if the system does not say.
std::filesystem::path program_path();

std::optional<std::string> environment_variable(const std::string& name);
std::map<std::string, std::string> environment();

/// To within a millisecond, where std::this_thread's may be 16 late, or on Windows not wait at all.
void sleep_for(std::chrono::nanoseconds time);

/// Raises the limit on open files as far as this process may, and returns it.
std::uint64_t raise_open_file_limit();

/// Hands freed memory back to the system. Otherwise the process stays as large as it was at its busiest.
void give_back_free_memory();

/// Another program, which reads what this one writes to it.
class ChildProcess {
public:
    /// Its standard output. Its standard error is always ours.
    enum class Output : std::uint8_t { ours, hidden };

    /// The first word is looked for on the PATH. Errors give the reason alone.
    static Result<std::unique_ptr<ChildProcess>> start(std::vector<std::string> words, Output output = Output::ours);

    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() { finish(); }

    /// False if it no longer reads.
    bool write(std::span<const std::byte> bytes) const;
    /// Ends its input and waits for it. Whether it ended well.
    bool finish();

private:
    ChildProcess(Handle input, std::intptr_t id) : input_(std::move(input)), id_(id) {}

    Handle input_;
    std::intptr_t id_;
};

} // namespace tactus::os
