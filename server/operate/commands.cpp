#include "server/operate/commands.h"

#include "base/parse_number.h"
#include "content/text/diagnostics.h"
#include "content/text/suggest.h"
#include "content/text/unicode.h"
#include "net/transport/prefix.h"
#include "os/streams.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <future>
#include <iomanip>
#include <sstream>

namespace tactus::server {
namespace {

using namespace std::chrono_literals;
using Json = nlohmann::ordered_json;
using Words = std::vector<std::string>;
using Rooms = std::vector<std::shared_ptr<const RoomStatus>>;

constexpr net::Time room_patience = 5s;

struct Request {
    Service& service;
    Words words; ///< After the command's name, and its room.
    Rooms rooms; ///< The one that was named, or else all.
};

struct Reply {
    std::string text;
    Json json = Json::object();
};

/// Double quotes keep a word's spaces.
Words split(const std::string& line) {
    std::istringstream in(line);
    Words words;
    for (std::string word; in >> std::ws && !in.eof(); words.push_back(word)) {
        in >> std::quoted(word);
    }
    return words;
}

std::string joined(std::span<const std::string> words, const std::string& separator = " ") {
    std::string text;
    for (const std::string& word : words) {
        text += (text.empty() ? "" : separator) + word;
    }
    return text;
}

std::string sentence_from(const Words& words, std::size_t first) {
    return net::printable(joined(std::span(words).subspan(first)), net::max_chat_bytes);
}

/// "90s", "15m", "2h" or "7d".
std::optional<std::chrono::seconds> read_duration(std::string_view text) {
    const std::optional<std::uint32_t> count = parse_number<std::uint32_t>(text.substr(0, text.size() - 1));
    const std::size_t unit = count ? std::string_view("smhd").find(text.back()) : std::string_view::npos;
    if (!count || unit == std::string_view::npos || *count > 1'000'000) {
        return std::nullopt;
    }
    return *count * std::array<std::chrono::seconds, 4>{1s, 1min, 1h, 24h}[unit];
}

std::string table(const std::vector<Words>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Words& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], content::display_width(content::printable(row[column])));
        }
    }
    std::string text;
    for (const Words& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = content::printable(row[column]);
            text += cell + std::string(widths[column] - content::display_width(cell) + 2, ' ');
        }
        text.replace(text.find_last_not_of(' ') + 1, std::string::npos, "\n");
    }
    return text;
}

Words names_of(const GuestInfo& guest) {
    Words names;
    std::ranges::transform(guest.players, std::back_inserter(names), &GuestInfo::Player::name);
    return names;
}

/// Runs `task` on the room's own turn, and waits for it.
Result<void> in_room(Service& service, const std::string& name, const std::function<Result<void>(HostedRoom&)>& task) {
    const auto outcome = std::make_shared<std::promise<Result<void>>>();
    std::future<Result<void>> future = outcome->get_future();
    if (!service.scheduler().post(name, [outcome, task](HostedRoom& hosted) { outcome->set_value(task(hosted)); })) {
        return Error{"the room " + name + " has closed"};
    }
    if (future.wait_for(room_patience) != std::future_status::ready) {
        return Error{"the room " + name + " is held up, and will do it when it can"};
    }
    return future.get();
}

Result<Reply> in_the_room(const Request& request, const std::function<Result<void>(Room&)>& task) {
    if (request.rooms.size() != 1) {
        return Error{"there are several rooms; say which, with --room NAME after the command"};
    }
    const Result<void> done = in_room(request.service, request.rooms[0]->name, [task](HostedRoom& hosted) {
        const Result<void> opened = hosted.room() == nullptr ? hosted.open() : Result<void>();
        return opened ? task(*hosted.room()) : opened;
    });
    return done ? Result<Reply>(Reply{"done\n"}) : done.error();
}

Result<Reply> status(const Request& request) {
    const Service::Status now = request.service.status();
    const DurationHistogram durations = request.service.scheduler().durations();
    const std::string address = net::to_string(request.service.settings().address);
    const char* state = now.is_draining ? "draining" : (now.is_healthy ? "running" : "stalled");
    Reply reply{
        fmt::format(
            "{} on {} for {} s\nrooms: {}\nplayers: {} ({} at most)\ntick: median {} us, 99th percentile {} us; "
            "{} late\n",
            state, address, now.uptime / 1s, now.rooms.size(), now.totals.players, now.totals.players_peak,
            durations.percentile_us(50), durations.percentile_us(99), now.totals.late_ticks),
        {{"state", state},
         {"address", address},
         {"uptime_seconds", now.uptime / 1s},
         {"rooms", now.rooms.size()},
         {"players", now.totals.players},
         {"tick_us_p50", durations.percentile_us(50)},
         {"tick_us_p99", durations.percentile_us(99)},
         {"late_ticks", now.totals.late_ticks},
         {"save_failures", now.storage.save_failures},
         {"save_refusals", now.storage.save_refusals},
         {"recording_failures", now.storage.recording_failures}}};
    reply.text += fmt::format("failures so far: {} of saves, {} of recordings\n", now.storage.save_failures,
                              now.storage.recording_failures);
    if (now.storage.save_refusals > 0) {
        reply.text += fmt::format("turned away by a limit on saves: {}\n", now.storage.save_refusals);
    }
    const auto list_failing = [&](const char* key, const char* what, std::string RoomStatus::* failure) {
        Json& list = reply.json[key] = Json::array();
        for (const std::shared_ptr<const RoomStatus>& room : now.rooms) {
            if (const std::string& error = (*room).*failure; !error.empty()) {
                reply.text += fmt::format("the {} of {} is FAILING: {}\n", what, room->name, content::printable(error));
                list.push_back({{"room", room->name}, {"error", error}});
            }
        }
    };
    list_failing("failing_saves", "save", &RoomStatus::save_failure);
    list_failing("failing_recordings", "recording", &RoomStatus::recording_failure);
    return reply;
}

Result<Reply> rooms(const Request& request) {
    std::vector<Words> rows{{"ROOM", "GAME", "LEVEL", "PLAYERS", "TICK", "LATE", "FAULTS"}};
    Json list = Json::array();
    for (const std::shared_ptr<const RoomStatus>& room : request.rooms) {
        const RoomFigures& figures = room->figures;
        const std::string& game = room->spec->game->logic.name;
        rows.push_back({room->name, game, room->level, fmt::format("{}/{}", figures.players, room->seats),
                        std::to_string(room->tick), std::to_string(figures.late_ticks),
                        std::to_string(figures.script_faults)});
        list.push_back({{"name", room->name},
                        {"game", game},
                        {"level", room->level},
                        {"players", figures.players},
                        {"seats", room->seats},
                        {"tick", room->tick},
                        {"late_ticks", figures.late_ticks},
                        {"script_faults", figures.script_faults}});
    }
    return Reply{table(rows), {{"rooms", list}}};
}

Result<Reply> players(const Request& request) {
    std::vector<Words> rows{{"ID", "ROOM", "ADDRESS", "PING", "NAME"}};
    Json list = Json::array();
    for (const std::shared_ptr<const RoomStatus>& room : request.rooms) {
        for (const GuestInfo& guest : room->guests) {
            const std::string id = player_id(guest.credentials.owner);
            rows.push_back({id, room->name, guest.credentials.host,
                            guest.is_connected ? fmt::format("{} ms", guest.round_trip / 1ms) : "away",
                            (guest.players.empty() ? "(a spectator)" : joined(names_of(guest), ", ")) +
                                (guest.is_owner ? " (owner)" : "")});
            Json seats = Json::array();
            std::ranges::transform(guest.players, std::back_inserter(seats), &GuestInfo::Player::seat);
            list.push_back({{"id", id},
                            {"room", room->name},
                            {"address", guest.credentials.host},
                            {"names", names_of(guest)},
                            {"seats", seats},
                            {"connected", guest.is_connected},
                            {"owner", guest.is_owner},
                            {"round_trip_ms", guest.round_trip / 1ms}});
        }
    }
    return Reply{table(rows), {{"players", list}}};
}

/// An id or an address means just that, whatever a player has chosen to be called. A name gives its one owner's.
Result<Credentials> identify(const Request& request) {
    const std::string& who = request.words[0];
    if (is_address_or_prefix(who)) {
        return Credentials{.host = who};
    }
    std::map<std::string, Credentials> found;
    content::Suggester suggester(who);
    for (const std::shared_ptr<const RoomStatus>& room : request.rooms) {
        for (const GuestInfo& guest : room->guests) {
            const Words names = names_of(guest);
            const std::string id = player_id(guest.credentials.owner);
            if (is_player_id(who) ? id == who : std::ranges::count(names, who) != 0) {
                found[id] = guest.credentials;
            }
            std::ranges::for_each(names, [&](const std::string& name) { suggester.consider(name); });
        }
    }
    if (found.size() > 1) {
        return Error{"several players are called '" + who + "'; give the id that `players` shows"};
    }
    if (found.empty() && !is_player_id(who)) {
        return Error{"nobody here is called '" + who + "' (a name with spaces goes in double quotes)" +
                     suggester.hint()};
    }
    return found.empty() ? Credentials{.owner = std::stoull(who, nullptr, 16)} : found.begin()->second;
}

/// Returns how many clients went.
std::size_t send_away(Service& service, const Rooms& from, const Ban& whom, const std::string& sentence) {
    const auto count = std::make_shared<std::atomic<std::size_t>>();
    for (const std::shared_ptr<const RoomStatus>& room : from) {
        static_cast<void>(in_room(service, room->name, [=](HostedRoom& hosted) { // One that is held up does it later.
            if (Room* open = hosted.room()) {
                *count += open->kick([&](const Credentials& client) { return whom.covers(client); }, sentence);
            }
            return Result<void>();
        }));
    }
    return *count;
}

Result<Reply> kick(const Request& request) {
    const Result<Credentials> who = identify(request);
    if (!who) {
        return who.error();
    }
    const std::string reason = sentence_from(request.words, 1);
    const std::size_t count =
        send_away(request.service, request.rooms, {who->owner == 0 ? who->host : player_id(who->owner)},
                  "You were kicked from the server" + (reason.empty() ? "." : ": " + reason));
    if (count == 0) {
        return Error{"'" + request.words[0] + "' is not here"};
    }
    return Reply{fmt::format("kicked: {}\n", count), {{"kicked", count}}};
}

Result<Reply> ban(const Request& request) {
    const Result<Credentials> who = identify(request);
    if (!who) {
        return who.error();
    }
    const auto length = request.words.size() > 1 ? read_duration(request.words[1]) : std::nullopt;
    if (!length && request.words.size() > 1 && std::isdigit(static_cast<unsigned char>(request.words[1][0])) != 0) {
        return Error{"expected a time such as 90s, 15m, 2h or 7d, but found '" + request.words[1] + "'"};
    }
    Words banned;
    if (who->owner != 0) {
        banned.push_back(player_id(who->owner));
    }
    // Without tickets, anyone can make a new id.
    if (!who->host.empty() && (who->owner == 0 || request.service.settings().ticket_key.empty())) {
        banned.push_back(net::prefix_text(who->host));
    }
    if (banned.empty()) {
        return Error{"'" + request.words[0] + "' is no player's id"};
    }
    const bool has_time = length || (request.words.size() > 1 && request.words[1] == "forever");
    Ban entry{.until = length ? std::time(nullptr) + length->count() : 0,
              .reason = sentence_from(request.words, has_time ? 2 : 1)};
    std::size_t count = 0;
    for (const std::string& whom : banned) {
        entry.whom = whom;
        if (const Result<void> added = request.service.bans().add(entry); !added) {
            return added.error();
        }
        count += send_away(request.service, request.service.status().rooms, entry, entry.sentence());
    }
    const char* caveat =
        request.service.bans().has_file() ? "" : ", or until the server stops: it has no --ban-file and no home folder";
    return Reply{fmt::format("banned {} {}{}{}\nkicked: {}\n", joined(banned, " and "), length ? "until " : "",
                             entry.end_text(), caveat, count),
                 {{"banned", banned}, {"kicked", count}}};
}

Result<Reply> unban(const Request& request) {
    Words problems;
    for (const std::string& whom : request.words) {
        if (const Result<void> removed = request.service.bans().remove(whom); !removed) {
            problems.push_back(removed.error().message);
        }
    }
    if (!problems.empty()) {
        return Error{joined(problems, ". ") + (problems.size() < request.words.size() ? ". The rest are let in" : "")};
    }
    return Reply{"done\n"};
}

Result<Reply> bans(const Request& request) {
    std::vector<Words> rows{{"BANNED", "UNTIL", "REASON"}};
    Json list = Json::array();
    for (const Ban& each : request.service.bans().all()) {
        rows.push_back({each.whom, each.end_text(), each.reason});
        list.push_back({{"banned", each.whom}, {"until", each.end_text()}, {"reason", each.reason}});
    }
    return Reply{table(rows), {{"bans", list}}};
}

Result<Reply> say(const Request& request) {
    for (const std::shared_ptr<const RoomStatus>& room : request.rooms) {
        request.service.scheduler().post(room->name, [text = sentence_from(request.words, 0)](HostedRoom& hosted) {
            if (hosted.room() != nullptr) {
                hosted.room()->say(text);
            }
        });
    }
    return Reply{"done\n"};
}

Result<Reply> level(const Request& request) {
    const auto change = [name = joined(request.words)](Room& room) -> Result<void> {
        Words names;
        std::ranges::transform(room.game()->logic.levels, std::back_inserter(names), &sim::Level::name);
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) {
            return Error{"the game has no level '" + name + "'; it has " + joined(names, ", ")};
        }
        room.change_level(static_cast<std::uint16_t>(found - names.begin()));
        return {};
    };
    return in_the_room(request, change);
}

Result<Reply> option(const Request& request) {
    return in_the_room(request, [setting = joined(request.words)](Room& room) { return room.set_option(setting); });
}

Result<Reply> load(const Request& request) {
    return in_the_room(request, [file = joined(request.words)](Room& room) { return room.load(file); });
}

Result<Reply> restart(const Request& request) {
    return in_the_room(request, [](Room& room) {
        room.restart();
        return Result<void>();
    });
}

Result<Reply> bots(const Request& request) {
    const std::optional<std::uint32_t> count = parse_number<std::uint32_t>(request.words[0]);
    if (!count) {
        return Error{"expected a number of bots, but found '" + request.words[0] + "'"};
    }
    return in_the_room(request, [wanted = *count](Room& room) { return room.set_bots(wanted); });
}

template <bool IsLocked>
Result<Reply> lock(const Request& request) {
    return in_the_room(request, [](Room& room) {
        room.set_locked(IsLocked);
        return Result<void>();
    });
}

Result<Reply> owner(const Request& request) {
    const Result<Credentials> who = identify(request);
    if (!who) {
        return who.error();
    }
    const Ban whom{who->owner == 0 ? who->host : player_id(who->owner)};
    return in_the_room(request, [whom, word = request.words[0]](Room& room) {
        const bool is_here = room.set_owner([&whom](const Credentials& client) { return whom.covers(client); });
        return is_here ? Result<void>() : Error{"'" + word + "' is not here"};
    });
}

Result<Reply> drain(const Request& request) {
    const auto patience = request.words.empty() ? std::nullopt : read_duration(request.words[0]);
    if (!request.words.empty() && !patience) {
        return Error{"expected a time such as 90s, 15m or 2h, but found '" + request.words[0] + "'"};
    }
    request.service.drain(patience);
    return Reply{fmt::format("draining; players left: {}\n", request.service.status().people)};
}

Result<Reply> stop(const Request& request) {
    request.service.drain(0s);
    return Reply{"stopping\n"};
}

Result<Reply> help(const Request& request);

struct Command {
    std::string_view name;
    std::string_view arguments;
    std::string_view summary;
    Result<Reply> (*run)(const Request&);
    std::size_t least_words = 0;
    std::size_t most_words = 0;
    bool takes_room = false;
};

constexpr std::size_t any = SIZE_MAX;
constexpr std::array commands{
    Command{"status", "", "How the server is doing", status},
    Command{"rooms", "", "List the rooms", rooms, 0, 0, true},
    Command{"players", "", "List the clients", players, 0, 0, true},
    Command{"say", "TEXT", "Write in the chat", say, 1, any, true},
    Command{"kick", "WHO [REASON]", "Send away a name, an id or an address", kick, 1, any, true},
    Command{"ban", "WHO [TIME] [REASON]", "The same, and keep them out for ever, or for 15m, 2h, 7d", ban, 1, any,
            true},
    Command{"unban", "WHO...", "Let ids or addresses in again", unban, 1, any},
    Command{"bans", "", "List the bans", bans},
    Command{"level", "NAME", "Change a room's level", level, 1, any, true},
    Command{"option", "NAME=VALUE", "Set one of the game's options in a room", option, 1, any, true},
    Command{"load", "FILE", "Start a room's match afresh from a save", load, 1, any, true},
    Command{"restart", "", "Start a room's match again, with saved variables as they are", restart, 0, 0, true},
    Command{"bots", "N", "Set how many bots a room has", bots, 1, 1, true},
    Command{"lock", "", "Let nobody new into a room", lock<true>, 0, 0, true},
    Command{"unlock", "", "Let them in again", lock<false>, 0, 0, true},
    Command{"owner", "WHO", "Give a room to one of its clients", owner, 1, 1, true},
    Command{"drain", "[TIME]", "Take nobody new, and stop once the players have gone", drain, 0, 1},
    Command{"stop", "", "Stop now", stop},
    Command{"help", "", "List the commands", help, 0, any},
};

std::string usage_of(const Command& command) {
    return fmt::format("{}{}{}{}", command.name, command.takes_room ? " [--room NAME]" : "",
                       command.arguments.empty() ? "" : " ", command.arguments);
}

Result<Reply> help(const Request& /*request*/) {
    std::vector<Words> rows;
    rows.reserve(commands.size());
    for (const Command& command : commands) {
        rows.push_back({usage_of(command), std::string(command.summary)});
    }
    return Reply{table(rows)};
}

Result<Reply> dispatch(Service& service, const std::string& line) {
    Request request{service, split(line), service.status().rooms};
    Words& words = request.words;
    if (words.empty() || line.size() > os::max_line_bytes) {
        return Error{words.empty() ? "expected a command; `help` lists them" : "that line is too long"};
    }
    const std::span<const Command> all(commands); // An array's iterator is a pointer in only some libraries.
    const auto command = std::ranges::find(all, words[0], &Command::name);
    if (command == all.end()) {
        content::Suggester suggester(words[0]);
        std::ranges::for_each(commands, [&](const Command& each) { suggester.consider(each.name); });
        return Error{"there is no command '" + words[0] + "' (`help` lists them)" + suggester.hint()};
    }
    words.erase(words.begin());
    if (const auto flag = std::ranges::find(words, "--room"); flag != words.end()) {
        if (!command->takes_room || flag + 1 == words.end()) {
            return Error{"expected: " + usage_of(*command)};
        }
        std::erase_if(request.rooms, [&](const auto& room) { return room->name != flag[1]; });
        if (request.rooms.empty()) {
            return Error{"there is no room '" + flag[1] + "'; `rooms` lists them"};
        }
        words.erase(flag, flag + 2);
    }
    if (words.size() < command->least_words || words.size() > command->most_words) {
        return Error{"expected: " + usage_of(*command)};
    }
    const bool only_looks =
        command->run == status || command->run == rooms || command->run == players || command->run == bans;
    service.log()(only_looks ? LogLevel::debug : LogLevel::info, "admin: " + line);
    return command->run(request);
}

} // namespace

AdminAnswer run_admin_command(Service& service, const std::string& line) {
    const Result<Reply> reply = dispatch(service, line);
    const std::string text = reply ? reply->text : content::printable(reply.error().message) + '\n';
    Json json{{"ok", static_cast<bool>(reply)}};
    json.update(reply ? reply->json : Json{{"error", text.substr(0, text.size() - 1)}});
    json["text"] = text;
    return {text, json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

} // namespace tactus::server
