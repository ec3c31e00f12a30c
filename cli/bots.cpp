#include "cli/bots.h"

#include "net/protocol/invitation.h"
#include "net/protocol/keys.h"
#include "net/protocol/ticket.h"
#include "net/session/bots.h"
#include "net/session/room_finder.h"
#include "net/transport/udp_port.h"
#include "os/process.h"
#include "os/signals.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <thread>

namespace tactus::cli {
namespace {

using namespace std::chrono_literals;

constexpr net::Time idle_frame = 5ms;
constexpr net::Time farewell_time = 100ms;

struct BotPlayer {
    std::unique_ptr<net::BotClient> bot;
    bool has_played = false;
    std::uint64_t bytes_before = 0; ///< Received before the measured time began.

    const net::ClientSession& session() const { return bot->session(); }
    bool has_ended() const { return session().phase() == net::Phase::ended; }
};

class BotGroup {
public:
    BotGroup(const BotsOptions& options, net::GameServer server, net::SessionOptions session,
             std::vector<std::string> tickets)
        : options_(options), server_(std::move(server)), session_(std::move(session)), tickets_(std::move(tickets)) {}

    Outcome run() {
        // The first fetches the game, and the rest share it.
        add_bots(1);
        run_until([this](net::Time) { return players_[0].session().game() != nullptr; });
        session_.game = players_[0].session().game();
        if (const net::RoomFinder& finder = *session_.finder; !finder.code().empty()) {
            print_note("room code " + finder.code() + ", link " + finder.link());
            session_.room = finder.code();
        }
        if (session_.game) {
            add_bots(options_.count - 1);
        }
        run_until([this](net::Time) {
            return std::ranges::all_of(players_,
                                       [](const BotPlayer& each) { return each.has_played || each.has_ended(); });
        });

        for (BotPlayer& player : players_) {
            player.bytes_before = player.session().figures().traffic.bytes_received;
        }
        played_ = {};
        const net::Time end = net::steady_now() + net::from_seconds(options_.seconds);
        run_until([end](net::Time now) { return now >= end; });
        Outcome outcome = summarize();
        leave();
        return outcome;
    }

private:
    void add_bots(std::uint32_t count) {
        for (; count > 0; --count) {
            const std::uint64_t seed = options_.seed * 1000 + players_.size();
            const net::Impairment impairment{.delay = net::from_seconds(options_.delay_ms / 1000),
                                             .jitter = net::from_seconds(options_.jitter_ms / 1000),
                                             .loss = options_.loss_percent / 100,
                                             .seed = seed};
            session_.players = {options_.name + " " + std::to_string(players_.size() + 1)};
            session_.ticket = players_.size() < tickets_.size() ? tickets_[players_.size()] : "";
            net::RoomFinder::Wish wish{.servers = {server_}, .impairment = impairment};
            wish.servers[0].key = server_.key ? server_.key : net::server_key_in_ticket(session_.ticket);
            if (options_.matches_quickly || (options_.hosts && players_.empty())) {
                wish.opening = options_.hosts ? net::Opening::private_room : net::Opening::quick_match;
            }
            session_.finder = std::make_shared<net::RoomFinder>(std::move(wish));
            players_.push_back({std::make_unique<net::BotClient>(nullptr, session_, seed)});
        }
    }

    /// It also stops on a signal, or once every session has ended.
    template <typename Condition>
    void run_until(Condition is_done) {
        for (net::Time now = net::steady_now();
             !is_done(now) && !os::is_stop_requested() && !std::ranges::all_of(players_, &BotPlayer::has_ended);) {
            std::int64_t playing = 0;
            for (BotPlayer& player : players_) {
                player.bot->update(net::steady_now());
                player.bot->session().take_events();
                std::ranges::for_each(player.bot->session().take_warnings(), print_note);
                player.has_played = player.has_played || player.session().phase() == net::Phase::playing;
                playing += player.has_ended() ? 0 : 1;
            }
            // Twice a tick, as a quick display would, so that no tick passes without a thought.
            const net::Time frame = session_.game ? net::Time(500ms) / session_.game->logic.tick_rate : idle_frame;
            os::sleep_for(now + std::min<net::Time>(frame, 20ms) - net::steady_now());
            const net::Time before = std::exchange(now, net::steady_now());
            played_ += playing * (now - before);
        }
    }

    void leave() {
        for (BotPlayer& player : players_) {
            player.bot->session().leave();
        }
        const net::Time end = net::steady_now() + farewell_time + net::from_seconds(options_.delay_ms / 1000);
        while (session_.game && net::steady_now() < end) {
            for (BotPlayer& player : players_) {
                player.bot->update(net::steady_now());
            }
            os::sleep_for(idle_frame);
        }
    }

    Outcome summarize() const {
        std::uint64_t connected = 0;
        std::uint64_t disconnected = 0;
        std::uint64_t bytes = 0;
        net::NetworkFigures sum;
        std::map<std::string, std::uint64_t> end_reasons;
        bool has_failed = false;
        for (const BotPlayer& player : players_) {
            const net::NetworkFigures figures = player.session().figures();
            connected += player.has_played ? 1 : 0;
            disconnected += player.has_played && player.has_ended() ? 1U : 0U;
            bytes += figures.traffic.bytes_received - player.bytes_before;
            sum.round_trip += figures.round_trip;
            sum.desyncs += figures.desyncs;
            sum.hash_checks += figures.hash_checks;
            sum.corrections += figures.corrections;
            sum.resumes += figures.resumes;
            has_failed = has_failed || player.session().has_failed();
            if (player.has_ended()) {
                ++end_reasons[player.session().end_reason()];
            }
        }
        for (const auto& [reason, count] : end_reasons) {
            print_note(count == players_.size() ? reason : counted(count, "bot") + ": " + reason);
        }
        const std::int64_t rate =
            played_ > 0s ? std::llround(static_cast<double>(bytes) / net::to_seconds(played_)) : 0;
        const std::int64_t round_trip_ms = sum.round_trip / std::max<std::int64_t>(std::ssize(players_), 1) / 1ms;
        return {.passed = !has_failed && connected == options_.count && sum.desyncs == 0,
                .text = std::to_string(connected) + " of " + counted(options_.count, "bot") + " connected, and " +
                        std::to_string(disconnected) + " disconnected; " + counted(sum.desyncs, "desync") + " in " +
                        counted(sum.hash_checks, "check") + "; " + std::to_string(rate) + " bytes a second to each\n",
                .json = Json::object()
                            .add("connected", connected)
                            .add("disconnected", disconnected)
                            .add("desyncs", sum.desyncs)
                            .add("bytes_down_per_client_second", rate)
                            .add("hash_checks", sum.hash_checks)
                            .add("corrections", sum.corrections)
                            .add("resumes", sum.resumes)
                            .add("round_trip_ms", round_trip_ms)};
    }

    const BotsOptions& options_;
    net::GameServer server_;
    net::SessionOptions session_;
    std::vector<std::string> tickets_;
    std::vector<BotPlayer> players_;
    net::Time played_{}; ///< By all bots together.
};

} // namespace

Result<Outcome> bots(const BotsOptions& options) {
    const Result<net::Address> server = net::parse_address(options.server);
    if (!server) {
        return server.error();
    }
    if (const Result<std::vector<os::SocketAddress>> addresses = net::resolve(*server); !addresses) {
        return addresses.error();
    }
    net::SessionOptions session = net::options_for(*server);
    session.is_drawn = false;
    session.room = options.room;
    net::GameServer target{*server};
    if (!options.code.empty()) {
        const Result<net::Invitation> invitation = net::read_invitation(options.code);
        if (!invitation) {
            return Error{"--join: " + invitation.error().message};
        }
        session.room = invitation->code;
        target.key = invitation->server ? invitation->server->key : std::nullopt;
    }
    Result<std::vector<std::string>> tickets =
        options.ticket_file.empty() ? std::vector<std::string>() : net::read_ticket_file(options.ticket_file);
    if (!tickets) {
        return tickets.error();
    }
    if (!options.password_file.empty()) {
        const Result<std::string> password = net::read_password_file(options.password_file);
        if (!password) {
            return password.error();
        }
        session.password = *password;
    }
    if (!options.game.empty()) {
        Result<content::LoadedGame> game = open_game(options.game);
        if (!game) {
            return game.error();
        }
        session.game = std::make_shared<const content::LoadedGame>(std::move(game).value());
    }
    os::catch_stop_signals();
    return BotGroup(options, std::move(target), std::move(session), std::move(tickets).value()).run();
}

} // namespace tactus::cli
