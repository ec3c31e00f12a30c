#pragma once

#include "base/result.h"
#include "net/time.h"

#include <filesystem>
#include <functional>
#include <memory>

// Lines of text from this machine: on a Unix socket that only its owner can open, or on standard input.

namespace tactus::net {

inline constexpr std::size_t max_line_bytes = 4096;

/// Where this user's server on a UDP port has its admin socket. Empty for a user with no home.
std::filesystem::path default_admin_socket(std::uint16_t port);

/// Each connection to it brings one line, and takes one answer.
class LocalListener {
public:
    /// Takes the place of a socket that nobody listens on any more, but of no other file.
    static Result<std::unique_ptr<LocalListener>> open(const std::filesystem::path& path);

    LocalListener(const LocalListener&) = delete;
    LocalListener& operator=(const LocalListener&) = delete;
    ~LocalListener(); ///< Removes the socket.

    /// Waits this long at most for a caller, and answers it.
    void serve_one(Time wait, const std::function<std::string(const std::string&)>& answer) const;

private:
    LocalListener(int descriptor, std::filesystem::path path) : descriptor_(descriptor), path_(std::move(path)) {}

    int descriptor_;
    std::filesystem::path path_;
};

/// Sends a line to a LocalListener, and returns its answer.
Result<std::string> ask_local(const std::filesystem::path& path, const std::string& line);

/// Standard input, read without ever blocking or stopping a process that is in the background.
class InputLines {
public:
    InputLines();

    /// The next whole line, if one comes in this time.
    std::optional<std::string> read(Time wait);
    bool has_ended() const { return has_ended_ && waiting_.empty(); }

private:
    std::string waiting_;
    bool has_ended_ = false;
};

} // namespace tactus::net
