#include "cli/operate.h"

#include "net/protocol/messages.h"
#include "net/protocol/status.h"
#include "net/protocol/ticket.h"
#include "os/folders.h"
#include "os/local_socket.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <iomanip>
#include <sstream>

namespace tactus::cli {
namespace {

using namespace std::chrono_literals;

Outcome describe(const net::ServerStatus& server, net::Time round_trip) {
    std::string text =
        fmt::format("{}{} on Tactus {} (protocol {}), {} ms away\n{} in {}{}{}\n",
                    server.name.empty() ? "" : server.name + ": ", server.game, server.release, server.protocol,
                    round_trip / 1ms, counted(server.players, "player"), counted(server.room_count, "room"),
                    server.needs_ticket ? "; needs a ticket" : "", server.is_draining ? "; draining" : "");
    Json rooms = Json::array();
    for (const net::ServerStatus::Room& room : server.rooms) {
        text += fmt::format("  {}: {} on {}, {} of {} seats{}\n", room.name, room.game, room.level, room.players,
                            room.seats, room.needs_password ? ", with a password" : "");
        rooms.push(Json::object()
                       .add("name", room.name)
                       .add("game", room.game)
                       .add("level", room.level)
                       .add("players", room.players)
                       .add("seats", room.seats)
                       .add("needs_password", room.needs_password));
    }
    if (server.room_count > server.rooms.size()) {
        text += fmt::format("  and {} not listed\n", server.room_count - server.rooms.size());
    }
    return {.text = text,
            .json = Json::object()
                        .add("ok", true)
                        .add("name", server.name)
                        .add("game", server.game)
                        .add("release", server.release)
                        .add("protocol", server.protocol)
                        .add("players", server.players)
                        .add("room_count", server.room_count)
                        .add("needs_ticket", server.needs_ticket)
                        .add("draining", server.is_draining)
                        .add("round_trip_ms", round_trip / 1ms)
                        .add("rooms", rooms)};
}

} // namespace

Result<Outcome> status(const StatusOptions& options) {
    const Result<net::Address> address = net::parse_address(options.server);
    if (!address) {
        return address.error();
    }
    const net::Bytes query = net::make_status_query();
    std::optional<net::ServerStatus> server;
    const Result<std::optional<net::Time>> round_trip = net::ask_udp(*address, query, 3s, [&](net::ByteSpan reply) {
        server = net::decode_status(reply, query);
        return server.has_value();
    });
    if (!round_trip) {
        return round_trip.error();
    }
    if (!server) {
        const std::string silence =
            "No answer from " + net::to_string(*address) + ". Check the address, and that a server is running there.";
        print_note(silence);
        return Outcome{.passed = false, .json = Json::object().add("ok", false).add("error", silence)};
    }
    return describe(*server, **round_trip);
}

Result<Outcome> admin(const AdminOptions& options) {
    std::vector<std::string> words = options.words;
    if (!options.room.empty()) {
        words.insert(words.begin() + 1, {"--room", options.room});
    }
    if (words[0] == "load" && options.words.size() == 2) { // The server has another working folder.
        std::error_code ignored;
        words.back() = std::filesystem::absolute(words.back(), ignored).string();
    }
    std::ostringstream line;
    for (std::string& word : words) {
        std::ranges::replace(word, '\n', ' ');
        line << (&word == words.data() ? "" : " ");
        if (word.empty() || word.find_first_of(" \t\"") != std::string::npos) {
            line << std::quoted(word);
        } else {
            line << word;
        }
    }
    if (line.str().size() > os::max_line_bytes) {
        return Error{"the command is too long; expected " + std::to_string(os::max_line_bytes) + " bytes at most"};
    }
    const Result<std::string> answer = os::ask_local(options.socket.empty() ? os::default_admin_socket(options.port)
                                                                            : std::filesystem::path(options.socket),
                                                     line.str());
    if (!answer) {
        return Error{answer.error().message + "; give the server's --port, or its --socket"};
    }
    const nlohmann::json json = nlohmann::json::parse(*answer, nullptr, false);
    if (!json.contains("ok") || !json.contains("text") || !json["text"].is_string()) {
        return Error{"what answered is not a Tactus server"};
    }
    Outcome outcome{
        .passed = json["ok"] == true, .text = json["text"].get<std::string>(), .json = Json::verbatim(*answer)};
    if (!outcome.passed) {
        std::fputs(std::exchange(outcome.text, "").c_str(), stderr);
    }
    return outcome;
}

Result<Outcome> ticket(const TicketOptions& options) {
    if (!options.make_keys.empty()) {
        const std::string secret_file = options.make_keys + ".key";
        const std::string public_file = options.make_keys + ".pub";
        if (const Result<void> made = net::make_ticket_keys(secret_file, public_file); !made) {
            return made.error();
        }
        return Outcome{.text = secret_file + " signs tickets: keep it secret, with the matchmaker\n" + public_file +
                               " checks them: give it to each server as --ticket-key\n",
                       .json = Json::object().add("secret_key", secret_file).add("public_key", public_file)};
    }
    if (options.key_file.empty() || options.player.empty() || (options.server.empty() && options.room.empty())) {
        return Error{"a ticket needs --key, --player, and --server or --room\nSee `tactus ticket --help`."};
    }
    if (const Result<void> named = net::check_room_name(options.room); !named && !options.room.empty()) {
        return named.error();
    }
    for (const std::string& claim : {options.player, options.server}) {
        if (net::printable(claim, net::max_ticket_claim_bytes) != claim) {
            return Error{"'" + content::printable(claim) + "' cannot go in a ticket; expected printable text of " +
                         std::to_string(net::max_ticket_claim_bytes) + " bytes at most"};
        }
    }
    if (!options.server_key.empty() && !net::parse_key(options.server_key)) {
        return Error{"--server-key: expected the 64 hex digits that the server logs as it starts"};
    }
    const Result<net::Key> key = net::read_ticket_secret_key(options.key_file);
    if (!key) {
        return key.error();
    }
    const net::Key random = net::random_key();
    const net::Ticket made{.id = fmt::format("{:02x}", fmt::join(random.begin(), random.begin() + 16, "")),
                           .player = options.player,
                           .expires = std::time(nullptr) + options.seconds,
                           .server = options.server,
                           .room = options.room,
                           .name = net::printable(options.name, net::max_name_bytes),
                           .seats = options.seats,
                           .server_key = options.server_key};
    const std::string text = net::sign_ticket(made, *key);
    return Outcome{.text = text + '\n', .json = Json::object().add("ticket", text).add("expires", made.expires)};
}

} // namespace tactus::cli
