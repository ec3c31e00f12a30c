#pragma once

#include "base/result.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace tactus::os {

using NativeSocket = std::intptr_t;

inline constexpr const char* port_in_use = "the port is already in use";

/// Owns a network socket.
class Socket {
public:
    Socket() = default;
    explicit Socket(NativeSocket native) : native_(native) {}
    Socket(Socket&& other) noexcept : native_(std::exchange(other.native_, none)) {}
    Socket& operator=(Socket&& other) noexcept {
        std::swap(native_, other.native_);
        return *this;
    }
    ~Socket();

    explicit operator bool() const { return native_ != none; }
    NativeSocket native() const { return native_; }

private:
    static constexpr NativeSocket none = -1;

    NativeSocket native_ = none;
};

/// Sockets to wait on together. Its copies are the same set, and any thread may use it.
class SocketSet {
public:
    static Result<SocketSet> create();

    bool add(NativeSocket socket, std::uint64_t tag = 0) const;
    /// Call before closing it.
    void remove(NativeSocket socket) const;

    /// The tags of those that have something to read, as soon as any has. A signal may end the wait early.
    std::vector<std::uint64_t> readable(std::chrono::milliseconds wait) const;

private:
    struct Members;

    explicit SocketSet(std::shared_ptr<Members> members) : members_(std::move(members)) {}

    std::shared_ptr<Members> members_;
};

} // namespace tactus::os
