#pragma once

#include "server/room/log.h"

#include <filesystem>
#include <mutex>
#include <set>

namespace tactus::server {

/// Bounds the number of saves that clients make by opening rooms. It deletes none. Any thread may call it.
class RoomSaveLimit {
public:
    RoomSaveLimit(std::uint32_t max_saves, Log log) : max_saves_(max_saves), log_(std::move(log)) {}

    /// Whether a room with this save may open: one that exists always may. It then counts until release(), even before
    /// it is written.
    bool take(const std::filesystem::path& save);
    void release(const std::filesystem::path& save);

private:
    std::uint32_t max_saves_;
    Log log_;
    std::mutex mutex_;
    std::set<std::filesystem::path> open_;
    bool has_warned_ = false;
};

} // namespace tactus::server
