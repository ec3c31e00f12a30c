#pragma once

#include "base/result.h"
#include "os/handle.h"
#include "os/streams.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace tactus::os {

/// A socket on this machine that only its owner can open. Each connection brings one line, and takes one answer.
class LocalListener {
public:
    /// Takes the place of a socket that nobody listens on any more, but of no other file.
    static Result<std::unique_ptr<LocalListener>> open(const std::filesystem::path& path);

    LocalListener(const LocalListener&) = delete;
    LocalListener& operator=(const LocalListener&) = delete;
    ~LocalListener(); ///< Removes the socket.

    /// Waits this long at most for a caller, and answers it.
    void serve_one(std::chrono::microseconds wait, const std::function<std::string(const std::string&)>& answer) const;

private:
    LocalListener(Handle socket, std::filesystem::path path) : socket_(std::move(socket)), path_(std::move(path)) {}

    Handle socket_;
    std::filesystem::path path_;
};

/// Sends a line to a LocalListener, and returns its answer.
Result<std::string> ask_local(const std::filesystem::path& path, const std::string& line);

} // namespace tactus::os
