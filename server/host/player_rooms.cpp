#include "server/host/player_rooms.h"

#include "net/protocol/room_code.h"
#include "net/transport/prefix.h"

#include <algorithm>

namespace tactus::server {
namespace {

using namespace std::chrono_literals;

constexpr net::Time guess_interval = 6s;
constexpr int guess_burst = 10;
constexpr net::Time allocation_interval = 3s;
constexpr int allocation_burst = 20;
constexpr std::size_t max_waiting_for_fleet = 64;

constexpr const char* too_many_guesses = "Too many wrong codes have come from your address. Wait a minute.";
constexpr const char* no_such_code = "No room has that code. Check it, or ask whether the room is still open.";

std::uint32_t seats_wanted(const JoinRequest& request) {
    return static_cast<std::uint32_t>(std::clamp<std::size_t>(request.join.names.size(), 1, sim::limits::players));
}

std::uint32_t people_in(const RoomStatus& room) {
    std::size_t people = 0;
    for (const std::vector<GuestInfo>* guests : {&room.guests, &room.loading_guests}) {
        for (const GuestInfo& guest : *guests) {
            people += guest.players.size();
        }
    }
    return static_cast<std::uint32_t>(people);
}

} // namespace

bool is_listed(const RoomStatus& room) {
    // The name of any other room that friends have opened is their secret.
    return (!room.spec->is_on_demand || room.spec->is_public) && !room.door.is_locked;
}

std::uint32_t free_seats(const RoomStatus& room) {
    return room.seats - std::min(people_in(room) + room.spec->options.bots, room.seats);
}

PlayerRooms::PlayerRooms(Options options, const RoomScheduler& scheduler, Handshakes& handshakes)
    : options_(std::move(options)), scheduler_(scheduler), handshakes_(handshakes),
      guesses_(guess_interval, guess_burst), allocations_(allocation_interval, allocation_burst) {}

/// The fullest, so that matches fill up.
std::optional<PlayerRooms::Choice> PlayerRooms::find_public_room(const JoinRequest& request) const {
    const RoomScheduler::Status all = scheduler_.status();
    std::optional<Choice> best;
    std::uint32_t most_people = 0;
    for (std::size_t index = 0; index < all.rooms.size(); ++index) {
        const RoomStatus& room = *all.rooms[index];
        const std::uint32_t coming = all.coming_players[index];
        const std::uint32_t people = people_in(room) + coming;
        // In place of an empty room, a player gets one of their own, with a code for their friends.
        const bool is_wanted = people > most_people || (!best && options_.public_room == nullptr);
        if (is_wanted && is_listed(room) && free_seats(room) >= coming + seats_wanted(request) &&
            room.spec->game->logic.name == options_.game && !request.password_refusal(room.spec->password) &&
            !room.door.has_banned(request.credentials)) {
            best = Choice{room.name, room.spec};
            most_people = people;
        }
    }
    return best;
}

Result<PlayerRooms::Choice> PlayerRooms::open(const JoinRequest& request, Choice choice, bool is_vouched_for) {
    std::erase_if(openers_, [this](const auto& entry) { return scheduler_.spec_of(entry.first) == nullptr; });
    const auto is_own = [&](const auto& entry) { return net::share_a_prefix(entry.second, request.credentials.host); };
    if (!is_vouched_for && options_.max_per_address != 0 &&
        std::ranges::count_if(openers_, is_own) >= std::int64_t{options_.max_per_address}) {
        return Error{"Your address has as many rooms open as the server allows."};
    }
    return choice;
}

Result<PlayerRooms::Choice> PlayerRooms::choose(const JoinRequest& request, const std::string& room,
                                                bool is_vouched_for) {
    if (const net::Opening opening = request.join.opening; opening != net::Opening::none) {
        const bool is_quick = opening == net::Opening::quick_match;
        if (std::optional<Choice> found = is_quick ? find_public_room(request) : std::nullopt) {
            return std::move(*found);
        }
        Choice choice{.spec = opening == net::Opening::private_room ? options_.private_room : options_.public_room};
        if (choice.spec == nullptr) {
            return Error{is_quick ? "The server has no public room with seats to spare."
                                  : "This server does not let players open rooms. Its owner can add --max-rooms."};
        }
        while (choice.room.empty() || scheduler_.spec_of(choice.room) != nullptr) {
            choice.room = net::make_room_code(request.join.room.empty() ? '\0' : request.join.room.front());
        }
        return open(request, std::move(choice), is_vouched_for);
    }

    const RoomSpec* spec = scheduler_.spec_of(room);
    if (net::is_room_code(room) && !is_vouched_for && (spec == nullptr || spec->is_on_demand)) {
        // Past the limit even a right code is refused, or the answer would tell right from wrong.
        if (!guesses_.take(request.credentials.host, now_)) {
            return Error{too_many_guesses};
        }
        if (spec == nullptr) {
            return Error{no_such_code};
        }
        guesses_.give_back(request.credentials.host);
    }
    if (spec != nullptr) {
        return Choice{room, spec};
    }
    if (options_.by_name == nullptr) {
        return Error{"The server has no room called '" + room + "'."};
    }
    return open(request, {room, net::is_room_code(room) ? options_.private_room : options_.by_name}, is_vouched_for);
}

void PlayerRooms::note_entry(JoinRequest& request, const Choice& choice, bool is_vouched_for) {
    if (!is_vouched_for && scheduler_.spec_of(choice.room) == nullptr) {
        openers_[choice.room] = request.credentials.host;
    }
    if (net::is_room_code(choice.room)) {
        request.link.send(options_.ports);
    }
}

bool PlayerRooms::is_for_fleet(const JoinRequest& request, const std::string& room) const {
    return options_.fleet != nullptr && !request.is_resuming() &&
           (request.join.opening != net::Opening::none || net::is_room_code(room));
}

Result<void> PlayerRooms::ask_fleet(const JoinRequest& request, const std::string& room) {
    const net::Opening opening = request.join.opening;
    if (waiting_.size() >= max_waiting_for_fleet) {
        return Error{"The servers are busy. Try again in a moment."};
    }
    if (options_.max_per_address != 0 && !allocations_.take(request.credentials.host, now_)) {
        return Error{"Your address has asked for rooms too often. Wait a minute."};
    }
    if (opening == net::Opening::none && !guesses_.take(request.credentials.host, now_)) {
        return Error{too_many_guesses};
    }
    waiting_.emplace(request.link.peer(), request);
    options_.fleet->ask({request.link.peer(), opening, room, seats_wanted(request)});
    return {};
}

void PlayerRooms::update(net::Time now) {
    now_ = now;
    if (options_.fleet == nullptr) {
        return;
    }
    for (const Fleet::Answer& answer : options_.fleet->take_answers()) {
        auto entry = waiting_.extract(answer.peer);
        JoinRequest& request = entry.mapped();
        const std::string& host = request.credentials.host;
        const bool was_guess = request.join.opening == net::Opening::none;
        if (was_guess && (answer.directions || answer.has_failed)) {
            guesses_.give_back(host);
        }
        if (answer.directions) {
            request.link.send(*answer.directions);
            request.link.close();
        } else if (answer.has_failed) {
            handshakes_.refuse(request.link, host, "The servers cannot be reached now. Try again in a moment.");
        } else {
            handshakes_.refuse(request.link, host,
                               was_guess ? no_such_code : "All the servers are full. Try again in a moment.");
        }
    }
}

} // namespace tactus::server
