#include "net/session/server_survey.h"

#include "net/protocol/messages.h"
#include "net/transport/page_port.h"
#include "net/transport/udp_port.h"
#include "os/traits.h"

#include <algorithm>

namespace tactus::net {
namespace {

using namespace std::chrono_literals;

constexpr Time query_retry_interval = 400ms;
constexpr Time query_refresh_interval = 2s;
constexpr Time first_answer_limit = os::is_web ? 8s : 3s; // A page may have to fall back on a WebSocket.
constexpr Time later_answer_limit = 500ms;                // Long enough for one query to be lost.
constexpr std::size_t max_unanswered_queries = 8;
constexpr int max_replies_per_update = 16;

} // namespace

Result<std::unique_ptr<DatagramPort>> open_port_to(const Address& server, const Impairment& impairment) {
    if constexpr (os::is_web) {
        return impair(page_port(server), impairment);
    }
    Result<std::unique_ptr<DatagramPort>> port = udp_client_port(server);
    if (!port) {
        return port.error();
    }
    return impair(std::move(port).value(), impairment);
}

ServerSurvey::ServerSurvey(std::vector<GameServer> servers, const Impairment& impairment)
    : servers_(std::move(servers)), impairment_(impairment), asked_(servers_.size()) {}

void ServerSurvey::update(Time now) {
    const bool is_first = !settles_at_;
    settles_at_ = settles_at_.value_or(now + first_answer_limit);
    for (std::size_t server = 0; server < asked_.size(); ++server) {
        Asked& asked = asked_[server];
        if (is_first) {
            if (Result<std::unique_ptr<DatagramPort>> port = open_port_to(servers_[server].address, impairment_)) {
                asked.port = std::move(port).value();
            }
        }
        if (!asked.port) {
            continue;
        }
        for (int count = 0; count < max_replies_per_update; ++count) {
            const std::optional<DatagramPort::Datagram> reply = asked.port->receive(now);
            if (!reply) {
                break;
            }
            read(server, reply->bytes, now);
        }
        if (asked.port->is_ready() && now >= asked.next_query) {
            if (asked.queries.size() == max_unanswered_queries) {
                asked.queries.erase(asked.queries.begin());
                asked.answer.reset();
            }
            asked.queries.push_back({make_status_query(), now});
            asked.port->send({}, asked.queries.back().bytes, now);
            const bool seems_down = asked.queries.size() == max_unanswered_queries;
            asked.next_query = now + (seems_down ? query_refresh_interval : query_retry_interval);
        }
        asked.port->flush(now);
    }
}

void ServerSurvey::read(std::size_t server, ByteSpan reply, Time now) {
    Asked& asked = asked_[server];
    for (const Query& query : asked.queries) {
        if (std::optional<ServerStatus> status = decode_status(reply, query.bytes)) {
            if (status->protocol == protocol_version && !status->is_draining) {
                settles_at_ = std::min(*settles_at_, now + later_answer_limit);
            }
            const Time best = std::min(now - query.sent_at, asked.answer ? asked.answer->round_trip : Time::max());
            asked.answer = Answer{server, std::move(*status), best};
            asked.next_query = now + query_refresh_interval;
            asked.queries.clear();
            return;
        }
    }
}

bool ServerSurvey::is_settled(Time now) const {
    const auto is_done = [](const Asked& each) { return each.answer || !each.port || !each.port->failure().empty(); };
    return settles_at_ && (now >= *settles_at_ || std::ranges::all_of(asked_, is_done));
}

std::vector<ServerSurvey::Answer> ServerSurvey::answers() const {
    std::vector<Answer> usable;
    for (const Asked& asked : asked_) {
        if (asked.answer && asked.answer->status.protocol == protocol_version && !asked.answer->status.is_draining) {
            usable.insert(std::ranges::upper_bound(usable, asked.answer->round_trip, {}, &Answer::round_trip),
                          *asked.answer);
        }
    }
    return usable;
}

std::vector<FoundRoom> ServerSurvey::rooms() const {
    std::vector<FoundRoom> found;
    for (const Answer& answer : answers()) {
        for (const ServerStatus::Room& room : answer.status.rooms) {
            if (room.game == answer.status.game) {
                found.push_back({servers_[answer.server], room, answer.round_trip});
            }
        }
    }
    return found;
}

Result<std::unique_ptr<DatagramPort>> ServerSurvey::take_port(std::size_t server) {
    if (asked_[server].port) {
        return std::move(asked_[server].port);
    }
    return open_port_to(servers_[server].address, impairment_);
}

} // namespace tactus::net
