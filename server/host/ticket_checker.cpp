#include "server/host/ticket_checker.h"

#include "net/protocol/identity.h"
#include "os/files.h"

#include <ctime>
#include <fstream>

namespace tactus::server {
namespace {

constexpr std::int64_t clock_slack_seconds = 60; // A matchmaker's clock may be ahead of ours.
constexpr std::int64_t given_back = 0;           // In the file, in place of when it expires.

std::uint64_t hash_of(const net::Ticket& ticket) {
    return net::owner_named(ticket.player + '\n' + ticket.id);
}

std::string line_of(std::uint64_t hash, std::int64_t expires) {
    return std::to_string(hash) + ' ' + std::to_string(expires) + '\n';
}

} // namespace

TicketChecker::TicketChecker(const net::Key& public_key, std::string server_name, std::filesystem::path file, Log log)
    : public_key_(public_key), server_name_(std::move(server_name)), file_(std::move(file)), log_(std::move(log)) {
    std::ifstream lines(file_);
    std::uint64_t hash = 0;
    for (std::int64_t expires = 0; lines >> hash >> expires;) {
        if (expires == given_back) {
            spent_.erase(hash);
        } else {
            spent_[hash] = expires;
        }
    }
}

Result<net::Ticket> TicketChecker::check(std::string_view text, const std::string& room) const {
    if (text.empty()) {
        return Error{"The server needs a ticket from its matchmaker."};
    }
    Result<net::Ticket> ticket = read(text);
    if (!ticket) {
        return ticket;
    }
    const std::int64_t now = std::time(nullptr);
    if (ticket->not_before > now + clock_slack_seconds) {
        return Error{"The ticket is not valid yet."};
    }
    const std::int64_t seconds_left = ticket->expires - now;
    if (seconds_left <= 0) {
        return Error{"The ticket has expired."};
    }
    if (seconds_left > net::max_ticket_seconds + clock_slack_seconds) {
        return Error{"The ticket lasts for more than an hour, or the server's clock is wrong."};
    }
    if (!ticket->server.empty() && ticket->server != server_name_) {
        return Error{"The ticket is for another server."};
    }
    if (!ticket->room.empty() && !room.empty() && ticket->room != room) {
        return Error{"The ticket is for another room."};
    }
    if (spent_.contains(hash_of(*ticket))) {
        return Error{"The ticket has been used already."};
    }
    return ticket;
}

void TicketChecker::spend(const net::Ticket& ticket) {
    spent_[hash_of(ticket)] = ticket.expires;
    if (spent_.size() < tidy_at_) {
        write(line_of(hash_of(ticket), ticket.expires), true);
        return;
    }
    std::erase_if(spent_, [now = std::time(nullptr)](const auto& entry) { return entry.second < now; });
    tidy_at_ = 2 * spent_.size() + 256;
    std::string lines;
    for (const auto& [hash, expires] : spent_) {
        lines += line_of(hash, expires);
    }
    write(lines, false);
}

void TicketChecker::give_back(const net::Ticket& ticket) {
    spent_.erase(hash_of(ticket));
    write(line_of(hash_of(ticket), given_back), true);
    tidy_at_ -= std::min<std::size_t>(tidy_at_, 2); // The file has grown by two lines.
}

void TicketChecker::write(const std::string& lines, bool appends) const {
    if (file_.empty()) {
        return;
    }
    const os::WriteOptions options{.makes_folders = true, .is_private = true, .waits_for_disk = false};
    if (!(appends ? os::append_file(file_, lines, options) : os::write_file(file_, lines, options))) {
        log_(LogLevel::warning, "cannot write " + file_.string() + ", so a restart would forget the used tickets");
    }
}

} // namespace tactus::server
