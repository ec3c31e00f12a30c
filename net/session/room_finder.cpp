#include "net/session/room_finder.h"

#include "base/assert.h"
#include "net/protocol/invitation.h"
#include "net/protocol/room_code.h"
#include "net/transport/enet_transport.h"
#include "os/traits.h"

#include <algorithm>

namespace tactus::net {
namespace {

constexpr Time company_is_worth = std::chrono::milliseconds(80); // Of round trip, in a quick match.

bool has_company(const ServerStatus& status, std::uint32_t seats) {
    return std::ranges::any_of(status.rooms, [&](const ServerStatus::Room& room) {
        return room.game == status.game && !room.needs_password && room.players > 0 &&
               std::uint64_t{room.players} + seats <= room.seats;
    });
}

} // namespace

RoomFinder::RoomFinder(Wish wish) : wish_(std::move(wish)), untried_{0} {
    TACTUS_ASSERT(!wish_.servers.empty());
    if (wish_.servers.size() > 1) {
        survey_.emplace(wish_.servers, wish_.impairment);
    }
}

/// If none has answered, the first is tried all the same: its refusal says why, and a busy server drops queries.
void RoomFinder::rank_servers() {
    const std::vector<ServerSurvey::Answer> answers = survey_->answers();
    if (!answers.empty()) {
        untried_.clear();
    }
    bool has_found_company = false;
    for (const ServerSurvey::Answer& answer : answers) {
        const bool comes_first = wish_.opening == Opening::quick_match && !has_found_company &&
                                 answer.round_trip <= answers.front().round_trip + company_is_worth &&
                                 has_company(answer.status, wish_.seats);
        has_found_company = has_found_company || comes_first;
        untried_.insert(comes_first ? untried_.begin() : untried_.end(), answer.server);
    }
}

std::optional<Result<RoomFinder::Way>> RoomFinder::find_way(Time now) {
    if (survey_) {
        survey_->update(now);
        if (!survey_->is_settled(now)) {
            return std::nullopt;
        }
        rank_servers();
    }
    if (!sent_to_) {
        chosen_ = untried_.front();
        untried_.erase(untried_.begin());
    }
    const GameServer& next = sent_to_ ? *sent_to_ : server();
    Result<std::unique_ptr<DatagramPort>> port =
        survey_ ? survey_->take_port(chosen_) : open_port_to(next.address, wish_.impairment);
    survey_.reset();
    if (!port) {
        return Result<Way>(port.error());
    }
    return Result<Way>(Way{dial_over(std::move(port).value()), next});
}

void RoomFinder::add_wish_to(message::Join& join) const {
    join.opening = wish_.opening;
    if (wish_.opening != Opening::none) {
        join.room.assign(server().letter != 0 ? 1 : 0, server().letter);
    }
}

bool RoomFinder::follow(const message::Directions& directions, const Key& key) {
    if (sent_to_) { // Once is enough, and so no two servers can pass a client back and forth.
        return false;
    }
    if (directions.host.empty()) {
        ports_ = directions;
        return false;
    }
    sent_to_ = GameServer{{directions.host, os::is_web ? directions.web_port : directions.port}, key};
    return true;
}

bool RoomFinder::give_up_server(std::string& reason) {
    first_failure_ = first_failure_.empty() ? reason : first_failure_;
    reason = first_failure_;
    sent_to_.reset();
    ports_ = {};
    return !untried_.empty() && !survey_;
}

void RoomFinder::note_room(const std::string& room, const Key& key) {
    if (!is_room_code(room)) {
        return;
    }
    const Address& dialled = server().address;
    const LinkedServer linked{{dialled.host, os::is_web && ports_.port != 0 ? ports_.port : dialled.port},
                              os::is_web ? dialled.port : ports_.web_port,
                              key};
    std::string page = wish_.page;
    if (page.empty() && ports_.has_page) {
        page = "http://" + to_string({dialled.host, linked.web_port}) + "/";
    }
    code_ = room;
    link_ = write_link(page, code_, server().letter == room.front() ? std::nullopt : std::optional(linked));
}

} // namespace tactus::net
