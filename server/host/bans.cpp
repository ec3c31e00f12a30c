#include "server/host/bans.h"

#include "content/text/source_text.h"
#include "net/protocol/messages.h"
#include "net/transport/prefix.h"
#include "os/file_lock.h"
#include "os/files.h"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

namespace tactus::server {
namespace {

constexpr const char* heading = "# An address or a player's id; `forever`, or when it ends in UTC; and the reason.\n";

/// In UTC. The gmtime() of Windows stops at the year 3000, and a ban may not.
std::string date_and_time(std::int64_t unix_seconds, char separator) {
    const std::chrono::sys_seconds time{std::chrono::seconds(unix_seconds)};
    const auto day = std::chrono::floor<std::chrono::days>(time);
    const std::chrono::year_month_day date(day);
    const std::chrono::hh_mm_ss clock(time - day);
    return fmt::format("{:04}-{:02}-{:02}{}{:02}:{:02}:{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), separator,
                       clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::optional<std::int64_t> read_end(const std::string& text) {
    if (text.empty() || text == "forever") {
        return 0;
    }
    std::tm time{};
    std::istringstream(text) >> std::get_time(&time, "%Y-%m-%dT%H:%M:%SZ");
    const std::chrono::sys_days day = std::chrono::year(time.tm_year + 1900) / (time.tm_mon + 1) / time.tm_mday;
    const std::chrono::sys_seconds end =
        day + std::chrono::seconds((((time.tm_hour * 60) + time.tm_min) * 60) + time.tm_sec);
    const Ban ban{.until = end.time_since_epoch().count()};
    return ban.end_text() == text ? std::optional(ban.until) : std::nullopt;
}

Result<std::vector<Ban>> read_bans(const std::filesystem::path& file) {
    content::Diagnostics diagnostics;
    std::vector<Ban> bans;
    const std::optional<content::SourceText> text = content::read_text(file, diagnostics);
    std::istringstream lines(text ? text->text() : "");
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        std::istringstream words(line);
        Ban ban;
        std::string end;
        words >> ban.whom >> end >> std::ws;
        std::getline(words, ban.reason);
        const std::optional<std::int64_t> until = read_end(end);
        if (ban.whom.empty() || ban.whom.starts_with('#')) {
            continue;
        }
        if (!is_address_or_prefix(ban.whom) && !is_player_id(ban.whom)) {
            diagnostics.error(
                {file.string(), number, 1},
                "expected an IP address, a prefix such as 2001:db8::/48, or a player's id of 16 hex digits", line);
        } else if (!until) {
            diagnostics.error({file.string(), number, static_cast<int>(line.find(end, ban.whom.size())) + 1},
                              "expected `forever`, or a time such as 2031-05-17T09:30:00Z", line);
        } else {
            bans.push_back({ban.whom, *until, net::printable(ban.reason, net::max_chat_bytes)});
        }
    }
    if (diagnostics.has_errors()) {
        return Error{content::to_string(diagnostics.all().front())};
    }
    return bans;
}

bool has_ended(const Ban& ban) {
    return ban.until != 0 && ban.until <= std::time(nullptr);
}

/// The file's comments, its blank lines and the lines of these bans, as they were written.
Result<std::string> lines_to_keep(const std::filesystem::path& file, const std::vector<Ban>& bans) {
    if (std::error_code ignored; !exists(file, ignored)) {
        return std::string(heading);
    }
    content::Diagnostics diagnostics;
    const std::optional<content::SourceText> text = content::read_text(file, diagnostics);
    if (!text) {
        return Error{content::to_string(diagnostics.all().front())};
    }
    std::string kept;
    std::istringstream lines(text->text());
    for (std::string line; std::getline(lines, line);) {
        std::string whom;
        std::istringstream(line) >> whom;
        if (whom.empty() || whom.starts_with('#') || std::ranges::count(bans, whom, &Ban::whom) != 0) {
            kept += line + '\n';
        }
    }
    return kept;
}

/// Keeps other servers from changing the bans. It is on a file of its own, since each change replaces theirs.
Result<std::optional<os::FileLock>> lock_for_change(const std::filesystem::path& ban_file) {
    constexpr std::chrono::seconds patience(2);
    if (ban_file.empty()) {
        return std::optional<os::FileLock>();
    }
    std::error_code failure;
    const std::filesystem::path real = weakly_canonical(ban_file, failure);
    const std::string path = (failure ? ban_file : real).string() + ".lock";
    Result<std::optional<os::FileLock>> lock = os::FileLock::take(path, {.wait = patience, .keeps_file = true});
    if (!lock) {
        return Error{"cannot lock " + path + ": " + lock.error().message};
    }
    if (!*lock) {
        return Error{"another program has locked " + path + "; try again"};
    }
    return lock;
}

} // namespace

std::string player_id(std::uint64_t owner) {
    return fmt::format("{:016x}", owner);
}

bool is_player_id(std::string_view text) {
    return text.size() == 16 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_address_or_prefix(std::string_view text) {
    return net::parse_prefix(text).has_value();
}

bool Ban::covers(const Credentials& client) const {
    const std::optional<net::Prefix> prefix = net::parse_prefix(whom);
    const std::optional<os::IpAddress> address = os::parse_ip_address(client.host);
    return prefix && address ? prefix->contains(*address) : whom == client.host || whom == player_id(client.owner);
}

std::string Ban::end_text() const {
    return until == 0 ? "forever" : date_and_time(until, 'T') + 'Z';
}

std::string Ban::sentence() const {
    std::string to_the_minute = date_and_time(until + 59, ' ');
    to_the_minute.erase(to_the_minute.rfind(':'));
    return "You are banned from this server" + (until == 0 ? "" : " until " + to_the_minute + " UTC") +
           (reason.empty() ? "." : ": " + reason);
}

Result<void> Bans::refresh() {
    std::error_code missing;
    const std::pair version{os::write_time(file_), file_size(file_, missing)};
    if (!file_.empty() && version != version_) {
        const bool is_first = !std::exchange(version_, version);
        Result<std::vector<Ban>> read =
            missing == std::errc::no_such_file_or_directory ? std::vector<Ban>() : read_bans(file_);
        outcome_ = read ? Result<void>() : read.error();
        if (read) {
            bans_ = std::move(read).value();
        } else if (const std::string& problem = read.error().message; !is_first) {
            log_(LogLevel::error, "the bans stay as they were: " + problem.substr(0, problem.find('\n')));
        }
    }
    std::erase_if(bans_, has_ended);
    return outcome_;
}

Result<void> Bans::replace(const std::string& whom, const std::optional<Ban>& ban) {
    // Before the mutex, so that clients are let in while it waits.
    const Result<std::optional<os::FileLock>> change = lock_for_change(file_);
    if (!change) {
        return change.error();
    }
    const std::scoped_lock lock(mutex_);
    static_cast<void>(refresh()); // For the log.
    version_.reset();             // Two changes can have one time and size.
    if (const Result<void> fresh = refresh(); !fresh) {
        return Error{fresh.error().message.substr(0, fresh.error().message.find('\n'))};
    }
    std::vector<Ban> bans = bans_;
    if (std::erase_if(bans, [&](const Ban& other) { return net::prefix_text(other.whom) == net::prefix_text(whom); }) ==
            0 &&
        !ban) {
        return Error{"'" + whom + "' is not banned; `bans` lists those who are"};
    }
    Result<std::string> text = lines_to_keep(file_, bans);
    if (!text) {
        return text.error();
    }
    if (ban) {
        bans.push_back(*ban);
        *text += whom + ' ' + ban->end_text() + (ban->reason.empty() ? "" : ' ' + ban->reason) + '\n';
    }
    Result<void> written = file_.empty() ? Result<void>() : os::write_file(file_, *text);
    if (written) {
        bans_ = std::move(bans);
    }
    return written;
}

Result<void> Bans::load() {
    const std::scoped_lock lock(mutex_);
    return refresh();
}

std::optional<Ban> Bans::find(const Credentials& client) {
    const std::scoped_lock lock(mutex_);
    static_cast<void>(refresh()); // It has been logged.
    const auto found = std::ranges::find_if(bans_, [&](const Ban& ban) { return ban.covers(client); });
    return found == bans_.end() ? std::nullopt : std::optional(*found);
}

std::vector<Ban> Bans::all() {
    const std::scoped_lock lock(mutex_);
    static_cast<void>(refresh());
    return bans_;
}

Result<void> Bans::add(const Ban& ban) {
    return replace(ban.whom, ban);
}

Result<void> Bans::remove(const std::string& whom) {
    return replace(whom, std::nullopt);
}

} // namespace tactus::server
