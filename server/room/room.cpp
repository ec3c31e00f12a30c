#include "server/room/room.h"

#include "content/save/inputs.h"
#include "server/room/guests.h"
#include "server/room/reload.h"
#include "server/room/tick_timer.h"

namespace tactus::server {
namespace {

/// A room that is further behind than this drops the ticks that it owes, rather than rush through them.
constexpr net::Time longest_catch_up = std::chrono::milliseconds(500);

std::optional<std::string> first_private_variable(const sim::Game& game) {
    std::vector<const std::vector<sim::Variable>*> lists{&game.world_variables, &game.player_variables};
    for (const sim::ObjectType& type : game.types) {
        lists.push_back(&type.variables);
    }
    for (const std::vector<sim::Variable>* list : lists) {
        if (const auto found = std::ranges::find_if(*list, &sim::Variable::is_private); found != list->end()) {
            return found->name;
        }
    }
    return std::nullopt;
}

/// Fills in the defaults that depend on the game.
Result<void> settle(RoomOptions& options, const content::LoadedGame& game) {
    options.feed = options.feed.value_or(game.settings.feed);
    options.max_players = options.max_players == 0 ? game.logic.max_players : options.max_players;
    if (!options.log) {
        options.log = [](LogLevel /*level*/, const std::string& /*text*/) {};
    }
    if (options.max_players > game.logic.max_players) {
        return Error{"cannot seat " + std::to_string(options.max_players) + " players: the game is for " +
                     std::to_string(game.logic.max_players) + " at most"};
    }
    if (options.bots > options.max_players) {
        return Error{"cannot seat " + std::to_string(options.bots) + " bots: the room is for " +
                     std::to_string(options.max_players) + " players at most"};
    }
    const std::optional<std::string> secret = first_private_variable(game.logic);
    if (secret && options.feed == content::Feed::inputs && !options.reveal_private) {
        return Error{"the inputs feed gives every client the whole world, and the game has a private variable, '" +
                     net::printable(*secret, net::max_chat_bytes) + "'; use the state feed, or --reveal-private"};
    }
    return {};
}

} // namespace

class Room::Implementation {
public:
    Implementation(std::shared_ptr<const content::LoadedGame> loaded, RoomOptions settled)
        : game(std::move(loaded)), options(std::move(settled)), connections(options, game->logic.tick_rate),
          match(*game, options), feed(*game, options, *options.feed),
          host_feed(options.feeds_host_inputs && options.feed != content::Feed::inputs
                        ? std::make_unique<Feed>(*game, options, content::Feed::inputs)
                        : nullptr),
          guests(*game, options, connections, match, feed, host_feed.get()), timer(game->logic.tick_rate) {}

    void update(net::Time now, std::uint32_t max_ticks) {
        last_update = now;
        while (const std::optional<Connections::Event> event = connections.receive(now)) {
            guests.read(*event, now);
        }
        if (!is_closed) {
            guests.expire(now);
            run_ticks(now, max_ticks);
            guests.send(now);
        }
        connections.flush(now);
    }

    std::shared_ptr<const content::LoadedGame> game;
    RoomOptions options;
    Connections connections;
    Match match;
    Feed feed;
    std::unique_ptr<Feed> host_feed; ///< Null if the host has the same as all.
    Guests guests;
    TickTimer timer;
    net::Time last_update{};
    bool is_running = false;
    bool is_closed = false;
    std::uint64_t late_ticks = 0;

private:
    void run_ticks(net::Time now, std::uint32_t max_ticks) {
        const bool was_running =
            std::exchange(is_running, (!match.is_idle() && !guests.is_awaited()) || guests.has_audience());
        if (!is_running) {
            if (was_running) {
                match.flush_recording();
            }
            return;
        }
        if (!was_running) {
            timer.restart(now);
        } else if (const net::Time behind = now - timer.next_due(); behind > longest_catch_up) {
            options.log(LogLevel::warning, "fell " + std::to_string(behind / std::chrono::milliseconds(1)) +
                                               " ms behind; the match goes on from here");
            ++late_ticks;
            timer.restart(now);
            guests.restart_clocks();
        }
        for (; timer.next_due() <= now && max_ticks-- > 0; timer.count_tick()) {
            late_ticks += now - timer.next_due() >= timer.period() ? 1U : 0U;
            tick(now);
            max_ticks = match.world().report.was_heavy ? 0 : max_ticks;
        }
    }

    /// The server's tick. Match::step() calls sim::step(), and then records and saves.
    void tick(net::Time now) {
        guests.apply_inputs(now);
        match.balance_bots(guests.has_audience());
        match.step((host_feed ? *host_feed : feed).input_log(), now);
        feed.note_step(match.world());
        guests.note_carried_values();
    }
};

Result<std::unique_ptr<Room>> Room::open(std::shared_ptr<const content::LoadedGame> game, RoomOptions options) {
    if (const Result<void> settled = settle(options, *game); !settled) {
        return settled.error();
    }
    auto self = std::make_unique<Implementation>(std::move(game), std::move(options));
    if (const Result<void> started = self->match.start(); !started) {
        return started.error();
    }
    if (const std::shared_ptr<const Recovery> recovery = std::exchange(self->options.recovery, nullptr)) {
        self->guests.recover(recovery->guests);
        self->guests.set_door(recovery->door);
    }
    return std::unique_ptr<Room>(new Room(std::move(self)));
}

Result<void> Room::check(const content::LoadedGame& game, RoomOptions options) {
    const Result<std::vector<sim::Input>> parsed = content::parse_options(game.logic, options.options);
    return parsed ? settle(options, game) : parsed.error();
}

Room::Room(std::unique_ptr<Implementation> self) : self_(std::move(self)) {}

Room::~Room() {
    static_cast<void>(close()); // A failure has been logged.
}

void Room::listen(std::unique_ptr<net::Transport> transport) {
    self_->connections.listen(std::move(transport));
}

void Room::admit(const JoinRequest& request, net::Time now) {
    self_->guests.read_join(self_->connections.admit(0, request), request.join, request.refusal_if_new, now);
}

void Room::update(net::Time now, std::uint32_t max_ticks) {
    self_->update(now, max_ticks);
}

bool Room::is_asleep() const {
    return !self_->is_running && self_->match.is_idle() && !has_guests();
}

net::Time Room::next_tick_time() const {
    return self_->is_running ? self_->timer.next_due() : self_->last_update + self_->timer.period();
}

void Room::change_level(std::uint16_t level) {
    self_->match.change_level(level);
}

Result<void> Room::set_option(std::string_view setting) {
    return self_->match.set_option(setting);
}

Result<void> Room::load(const std::filesystem::path& save) {
    self_->guests.return_carried_values();
    Result<void> loaded = self_->match.load(save);
    if (loaded) {
        self_->guests.keep_carried_values();
    }
    return loaded;
}

void Room::restart() {
    self_->match.restart();
}

Result<void> Room::set_bots(std::uint32_t count) {
    return self_->guests.set_bots(count);
}

void Room::set_locked(bool is_locked) {
    self_->guests.set_locked(is_locked);
}

std::optional<std::uint32_t> Room::wanted_bots() const {
    return self_->match.wanted_bots();
}

const Door& Room::door() const {
    return self_->guests.door();
}

bool Room::set_owner(const std::function<bool(const Credentials&)>& matches) {
    return self_->guests.set_owner(matches);
}

Result<void> Room::reload(const Reload& next) {
    Implementation& old = *self_;
    if (old.is_closed) {
        return Error{"the room has closed"};
    }
    Recovery present{
        .world = old.match.world(), .guests = old.guests.list(), .door = old.guests.door(), .bots = wanted_bots()};
    present.names.resize(old.game->logic.max_players);
    for (std::size_t seat = 0; seat < old.match.seat_count(); ++seat) {
        present.names[seat] = old.match.name_of(static_cast<std::uint16_t>(seat));
    }
    Recovery carried = present;
    RoomOptions options = old.options;
    options.save = next.save.value_or(options.save);
    if (next.world != nullptr) {
        carried.world = *next.world;
        options.is_edited = true;
    }
    if (options.is_edited) {
        options.save.clear();
    }
    if (next.game != old.game) {
        options.pack = options.public_pack = nullptr;
        options.has_changed_game = true;
        options.max_players = options.max_players == old.game->logic.max_players ? 0 : options.max_players;
        Result<void> fits = settle(options, *next.game);
        if (fits = fits ? carry_match_over(carried, *old.game, *next.game, options) : fits; !fits) {
            return fits;
        }
    }

    const auto go_on = [&](const std::shared_ptr<const content::LoadedGame>& game, RoomOptions chosen,
                           Recovery recovery) -> Result<void> {
        // The options are in a world that has taken a step, and the game may have dropped one.
        const std::vector<std::string> settings = chosen.options;
        chosen.options.resize(recovery.world.tick > 0 ? 0 : settings.size());
        chosen.recording.clear();
        chosen.recovery = std::make_shared<const Recovery>(std::move(recovery));
        Result<std::unique_ptr<Room>> room = open(game, std::move(chosen));
        if (!room) {
            return room.error();
        }
        Implementation& fresh = *(*room)->self_;
        fresh.options.options = settings;
        fresh.last_update = old.last_update;
        fresh.guests.expect_quiet_returns();
        fresh.connections.take_over(old.connections);
        old.is_closed = true; // It has nobody left to tell.
        std::swap(self_, (*room)->self_);
        return {};
    };
    static_cast<void>(old.match.finish()); // It holds the save's lock. A failure has been logged.
    Result<void> outcome = go_on(next.game, std::move(options), std::move(carried));
    if (!outcome && !go_on(old.game, old.options, std::move(present))) {
        static_cast<void>(close("The game could not be reloaded."));
    } else if (const Result<void> begun = next.recording.empty() ? Result<void>() : record_to(next.recording); !begun) {
        self_->options.log(LogLevel::error, "the recording has stopped: " + begun.error().message);
    }
    return outcome;
}

void Room::edit(sim::Input input) {
    self_->match.edit(std::move(input));
    self_->options.save.clear();
    self_->options.is_edited = true;
}

void Room::say(const std::string& text) {
    self_->guests.broadcast(net::message::Chat{"Server", text});
}

std::size_t Room::kick(const std::function<bool(const Credentials&)>& matches, const std::string& reason) {
    return self_->guests.kick(matches, reason);
}

Result<void> Room::record_to(const std::filesystem::path& path) {
    return self_->match.record_to(path);
}

std::uint64_t Room::recording_bytes() const {
    return self_->match.recording_bytes();
}

void Room::stop_recording() {
    self_->match.stop_recording();
}

std::string Room::recording_failure() const {
    return self_->match.recording_failure();
}

std::optional<content::SaveHealth> Room::save_health() const {
    return self_->match.save_health();
}

Result<void> Room::write_save() {
    return self_->is_closed ? Result<void>() : self_->match.write_save();
}

Result<void> Room::close(const std::string& reason) {
    if (!std::exchange(self_->is_closed, true)) {
        self_->is_running = false;
        self_->guests.return_carried_values();
        self_->connections.shut({reason, false});
    }
    return self_->match.finish();
}

void Room::abandon(const std::string& reason) {
    self_->is_closed = true;
    self_->match.abandon();
    self_->connections.shut({reason});
}

bool Room::has_guests() const {
    return !self_->guests.empty();
}

std::vector<GuestInfo> Room::guests() const {
    return self_->guests.list();
}

std::vector<GuestInfo> Room::loading_guests() const {
    return self_->guests.list_loading();
}

std::uint64_t Room::guest_changes() const {
    return self_->guests.changes();
}

const std::shared_ptr<const content::LoadedGame>& Room::game() const {
    return self_->game;
}

const sim::World& Room::world() const {
    return self_->match.world();
}

content::Feed Room::feed() const {
    return *self_->options.feed;
}

RoomFigures Room::figures() const {
    RoomFigures figures = self_->guests.figures();
    figures.players = self_->match.players();
    figures.players_peak = self_->match.players_peak();
    figures.updates_withheld = self_->feed.updates_withheld();
    figures.late_ticks = self_->late_ticks;
    figures.packets_rejected += self_->connections.packets_rejected();
    figures.script_faults = self_->match.script_faults();
    figures.refusals = self_->connections.refusals();
    figures.traffic = self_->connections.traffic();
    return figures;
}

RoomFigures& RoomFigures::operator+=(const RoomFigures& other) {
    players += other.players;
    players_peak = std::max(players_peak, other.players_peak);
    for (const auto count :
         {&RoomFigures::late_ticks, &RoomFigures::inputs, &RoomFigures::inputs_late, &RoomFigures::input_lead_total,
          &RoomFigures::updates_withheld, &RoomFigures::packets_rejected, &RoomFigures::desyncs,
          &RoomFigures::script_faults, &RoomFigures::refusals}) {
        this->*count += other.*count;
    }
    traffic += other.traffic;
    return *this;
}

} // namespace tactus::server
