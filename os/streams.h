#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The standard streams, for a program that must never be held up by them.

namespace tactus::os {

/// Of a command, typed or sent to a local socket.
inline constexpr std::size_t max_line_bytes = 4096;

/// Puts the null device in the place of each closed one. Otherwise a file could get its number, and the log with it.
void open_standard_streams();

enum class Stream { output, error };

/// The stream that leads to this file, as standard output does to /dev/stdout even when a shell has redirected it.
std::optional<Stream> stream_to(const std::filesystem::path& path);

/// Writes as much as the reader makes room for within `wait`, and returns how many bytes that was. What a closed or
/// failing stream is given counts as written. Windows cannot limit the wait, so give this a thread of its own.
std::size_t write_some(Stream stream, std::string_view text, std::chrono::microseconds wait);

/// What comes on standard input in this time, which may be no text. Nothing once it has ended.
std::optional<std::string> read_input(std::chrono::microseconds wait);

/// Standard input, read without ever blocking or stopping a process that is in the background.
class InputLines {
public:
    InputLines();

    /// The next whole line, if one comes in this time.
    std::optional<std::string> read(std::chrono::microseconds wait);
    bool has_ended() const { return has_ended_ && waiting_.empty(); }

private:
    std::string waiting_;
    bool has_ended_ = false;
};

} // namespace tactus::os
