#include "server/host/archive.h"

#include "server/settings.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <regex>

namespace tactus::server {
namespace {

namespace fs = std::filesystem;

// With a recording open in every room, those take a quarter of the quota. As much again is left for the keyframes that
// end them, and the finished ones have the rest.
constexpr std::uint64_t parts_per_room = 4;
constexpr std::uint64_t least_play_bytes = 8 << 10U;

bool is_named_by_a_server(const fs::path& file) {
    static const std::regex form(R"(match-\d{8}-\d{6}-\d+[-\w]*\.trp)");
    return std::regex_match(file.filename().string(), form);
}

} // namespace

std::uint64_t Archive::part_bytes() const {
    return options_.quota_bytes / (parts_per_room * options_.max_rooms);
}

std::uint64_t Archive::least_quota(std::uint64_t pack_bytes) const {
    return (pack_bytes + least_play_bytes) * parts_per_room * options_.max_rooms;
}

bool Archive::is_full(std::uint64_t bytes, double seconds) const {
    return seconds >= 1 && ((options_.part_minutes > 0 && seconds >= options_.part_minutes * 60) ||
                            (options_.quota_bytes > 0 && bytes >= part_bytes()));
}

fs::path Archive::reserve(const std::string& room, const fs::path& outgoing) {
    const std::scoped_lock lock(mutex_);
    const std::string stem = fmt::format("match-{:%Y%m%d-%H%M%S}-{}{}", fmt::gmtime(std::time(nullptr)), options_.port,
                                         room == default_room ? "" : "-" + room);
    fs::path name = stem + ".trp";
    std::error_code ignored;
    for (int copy = 2; kept_.contains(name) || exists(options_.folder / name, ignored); ++copy) {
        name = fmt::format("{}_{}.trp", stem, copy);
    }
    kept_.insert(name);
    if (options_.quota_bytes > 0) {
        make_space(outgoing.filename());
    }
    return options_.folder / name;
}

void Archive::make_space(const fs::path& outgoing) {
    std::vector<std::tuple<fs::file_time_type, fs::path, std::uint64_t>> finished;
    std::uint64_t total = 0;
    std::error_code failure;
    for (fs::directory_iterator entry(options_.folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        std::error_code unread;
        const std::uint64_t bytes = entry->file_size(unread);
        if (!unread && is_named_by_a_server(entry->path()) && !kept_.contains(entry->path().filename())) {
            finished.emplace_back(entry->last_write_time(unread), entry->path(), bytes);
            total += bytes;
        }
    }
    std::ranges::sort(finished);
    // A large world's keyframes can take a file past its share, and the next will be much like it.
    std::uint64_t largest_open = 0;
    for (const fs::path& name : kept_) {
        const std::uint64_t bytes = file_size(options_.folder / name, failure);
        largest_open = std::max(largest_open, failure ? 0 : bytes);
        total += name == outgoing && !failure ? bytes : 0;
    }
    total += 2 * std::max(part_bytes(), largest_open) * (kept_.size() - kept_.count(outgoing));
    for (const auto& [time, file, bytes] : finished) {
        if (total <= options_.quota_bytes) {
            break;
        }
        if (fs::remove(file, failure); failure) {
            options_.log(LogLevel::warning, "cannot delete " + file.string() + ": " + failure.message());
        } else {
            options_.log(LogLevel::info, "deleted " + file.string() + ", to stay within the quota");
            total -= bytes;
        }
    }
}

void Archive::keep(const fs::path& recording) {
    const std::scoped_lock lock(mutex_);
    kept_.insert(recording.filename());
}

void Archive::release(const fs::path& recording) {
    const std::scoped_lock lock(mutex_);
    kept_.erase(recording.filename());
}

} // namespace tactus::server
