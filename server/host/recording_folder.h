#pragma once

#include "base/result.h"
#include "server/room/log.h"

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

namespace tactus::server {

/// The folder of recordings. It names them, deletes the oldest to stay within its quota, and keeps them from filling
/// the disk. Any thread may call it.
class RecordingFolder {
public:
    struct Options {
        std::filesystem::path folder;
        std::uint16_t port = 0;
        double part_minutes = 0;       ///< 0 is no limit.
        std::uint64_t quota_bytes = 0; ///< Likewise.
        std::optional<std::uint64_t>
            reserve_bytes; ///< To leave free on the disk. By default it follows the disk's size.
        std::uint32_t max_rooms = 1;
        Log log;
    };

    explicit RecordingFolder(Options options) : options_(std::move(options)) {}

    /// Makes space for a new recording, and gives its path. It is kept until release(). `outgoing` is the
    /// kept one that it takes over from, if any.
    std::filesystem::path reserve(const std::string& room, const std::filesystem::path& outgoing);

    /// Fails unless the disk has its reserve free, and `coming_bytes` more. With a quota, it deletes the oldest
    /// recordings if that makes it so.
    Result<void> check_disk(std::uint64_t coming_bytes);

    void keep(const std::filesystem::path& recording);
    void release(const std::filesystem::path& recording);

    /// Whether a recording of this length should make way for the next.
    bool is_full(std::uint64_t bytes, double seconds) const;

    /// The least quota for a game whose pack, which each recording holds, has this size.
    std::uint64_t least_quota(std::uint64_t pack_bytes) const;

    const Options& options() const { return options_; }

private:
    struct Finished {
        std::filesystem::file_time_type written;
        std::filesystem::path file;
        std::uint64_t bytes = 0;
    };

    std::uint64_t part_bytes() const;
    std::vector<Finished> finished() const; ///< The oldest first.
    /// Until they come to `bytes`, or there are no more. Returns whether they did.
    bool delete_oldest(const std::vector<Finished>& recordings, std::uint64_t bytes, const char* purpose) const;
    void make_space(const std::filesystem::path& outgoing);

    Options options_;
    std::mutex mutex_;
    std::set<std::filesystem::path> kept_; ///< File names.
};

} // namespace tactus::server
