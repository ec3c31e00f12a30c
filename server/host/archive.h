#pragma once

#include "server/room/log.h"

#include <filesystem>
#include <mutex>
#include <set>

namespace tactus::server {

/// The folder of recordings. It names them, and deletes the oldest to stay within its quota. Any thread may call it.
class Archive {
public:
    struct Options {
        std::filesystem::path folder;
        std::uint16_t port = 0;
        double part_minutes = 0;       ///< 0 is no limit.
        std::uint64_t quota_bytes = 0; ///< Likewise.
        std::uint32_t max_rooms = 1;
        Log log;
    };

    explicit Archive(Options options) : options_(std::move(options)) {}

    /// Makes space for a new recording, and gives its path. It is kept until release(). `outgoing` is the
    /// kept one that it takes over from, if any.
    std::filesystem::path reserve(const std::string& room, const std::filesystem::path& outgoing);

    void keep(const std::filesystem::path& recording);
    void release(const std::filesystem::path& recording);

    /// Whether a recording of this length should make way for the next.
    bool is_full(std::uint64_t bytes, double seconds) const;

    /// The least quota for a game whose pack, which each recording holds, has this size.
    std::uint64_t least_quota(std::uint64_t pack_bytes) const;

    const Options& options() const { return options_; }

private:
    std::uint64_t part_bytes() const;
    void make_space(const std::filesystem::path& outgoing);

    Options options_;
    std::mutex mutex_;
    std::set<std::filesystem::path> kept_; ///< File names.
};

} // namespace tactus::server
