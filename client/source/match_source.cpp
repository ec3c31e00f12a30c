#include "client/source/match_source.h"

#include "base/out_of_memory.h"
#include "base/printable.h"
#include "client/source/disk_reserve.h"
#include "client/source/log.h"
#include "client/source/online.h"
#include "client/source/save_slots.h"
#include "content/save/save_keeper.h"
#include "content/save/save_upgrade.h"
#include "net/protocol/identity.h"
#include "net/protocol/teams.h"
#include "net/session/room_finder.h"
#include "net/transport/memory.h"
#include "net/transport/memory_datagrams.h"
#include "os/folders.h"
#include "os/traits.h"

#include <fmt/format.h>

#include <cstdio>
#include <cstring>
#include <functional>

namespace tactus::client {

namespace {

std::filesystem::path data_path(const std::filesystem::path& name) {
    const std::filesystem::path folder = os::data_folder();
    return folder.empty() ? folder : folder / name;
}

std::uint64_t fresh_seed() {
    std::uint64_t seed = 0;
    std::memcpy(&seed, net::random_key().data(), sizeof(seed));
    return seed;
}

} // namespace

std::filesystem::path default_save_path(const content::LoadedGame& game) {
    return save_slot_path(game, chosen_save_slot(game));
}

MatchSource::MatchSource(const Request& request, GameLoader loader)
    : loader_(std::move(loader)), name_(request.name), local_players_(request.local_players),
      is_online_(request.is_online()) {}

Result<std::unique_ptr<MatchSource>> MatchSource::open(const Request& request, const GameLoader& loader) {
    const Result<GamePtr> loaded = loader.load(request);
    if (!loaded) {
        return loaded.error();
    }
    const std::shared_ptr<const content::LoadedGame>& game = *loaded;
    std::unique_ptr<MatchSource> source(new MatchSource(request, loader));
    const Result<void> opened =
        request.kind == Request::Kind::join ? source->dial(request, game) : source->open_room(request, game);
    if (!opened) {
        return opened.error();
    }
    return source;
}

Result<std::unique_ptr<MatchSource>> MatchSource::open_or_forgo_save(Request& request, const GameLoader& loader) {
    Result<std::unique_ptr<MatchSource>> source = open(request, loader);
    if (source || request.kind == Request::Kind::join || (request.save && request.save->empty())) {
        return source;
    }
    Request unsaved = request;
    unsaved.save.emplace();
    Result<std::unique_ptr<MatchSource>> other = open(unsaved, loader);
    if (other) {
        request = unsaved;
        request.save_problem = source.error().message;
    }
    return other;
}

Result<void> MatchSource::reload(const server::Reload& next) {
    const OwnRoom::Locked locked = room_->lock();
    if (Result<void> reloaded = locked->reload(next); !reloaded) {
        return reloaded;
    }
    recording_ = next.recording;
    recent_->is_edited = recent_->is_edited || next.world != nullptr;
    if (next.world != nullptr && next.game == recent_->game()) {
        recent_->rewind(next.world->tick);
    } else if (recent_->has_begun()) {
        recent_->restart(next.game, locked->world());
    }
    session_->rejoin(next.game);
    constexpr int most_exchanges = 20; // So that no frame finds the players without their seats.
    now_ = is_online_ ? net::steady_now() : now_;
    for (int exchange = 0; exchange < most_exchanges && !session_->view().current; ++exchange) {
        session_->update(now_);
        locked->update(now_, 0);
    }
    return {};
}

void MatchSource::edit(const sim::Input& input) {
    (*room_)->edit(input);
    recent_->is_edited = true;
}

void MatchSource::announce(const std::string& text) {
    messages_.push_back({text});
    log_line(text);
}

Result<void> MatchSource::dial(const Request& request, const std::shared_ptr<const content::LoadedGame>& game) {
    const Result<std::shared_ptr<net::RoomFinder>> found = finder_for(request, game, loader_);
    if (!found) {
        return found.error();
    }
    net::SessionOptions options = net::options_for(request.address);
    options.finder = finder_ = *found;
    options.players = player_names();
    options.spectator_name = name_;
    options.password = request.password;
    options.room = request.room;
    options.ticket = request.ticket;
    options.input_delay = request.input_delay;
    options.game = game;
    options.on_confirmed = std::bind_front(&MatchSource::note_confirmed, this);
    carried_.lend_to(options, request.save);
    if (const std::filesystem::path key_file = data_path("player.key"); !key_file.empty()) {
        if (const auto key = net::load_or_make_key_pair(key_file, "player's key")) {
            options.player_secret = key->secret_key;
        } else {
            messages_.push_back({key.error().message + ". The server will not know you another time.", true});
        }
    }
    session_ = std::make_unique<net::ClientSession>(nullptr, options);
    return {};
}

Result<void> MatchSource::open_room(const Request& request, const std::shared_ptr<const content::LoadedGame>& game) {
    server::RoomOptions options{.seed = request.seed.value_or(fresh_seed()),
                                .bots = request.bots,
                                .password = request.password,
                                .recording = request.recording};
    options.options = request.options;
    options.bot_choices = request.bot_choices;
    options.save = request.save.value_or(default_save_path(*game));
    if (!request.save && options.save.empty() && game->logic.has_saved_variables) {
        return Error{"there is no folder for saved games, since neither XDG_DATA_HOME nor HOME is set; give --save "
                     "FILE or --no-save"};
    }
    recording_ = request.recording;
    if (const Result<void> fits = recording_.empty() ? Result<void>() : check_disk_reserve(recording_); !fits) {
        return fits.error();
    }
    const net::Key own_secret = net::random_key();
    options.host_player = net::player_key(own_secret);
    options.log = [this](server::LogLevel level, const std::string& text) { room_log_.emplace_back(level, text); };
    net::SessionOptions session{
        .players = player_names(), .password = request.password, .player_secret = own_secret, .game = game};
    // The game's input delay is for a network, and there is none to a room in this process.
    session.input_delay = net::is_perfect(request.impairment) ? request.input_delay.value_or(0) : request.input_delay;
    std::unique_ptr<net::Transport> listener;
    if (request.kind == Request::Kind::host) {
        Result<std::unique_ptr<net::Transport>> udp = Error{"a page cannot host"};
        if constexpr (!os::is_web) {
            hosting_ = std::make_unique<Hosting>();
            udp = hosting_->listen(request);
        }
        if (!udp) {
            return udp.error();
        }
        listener = std::move(udp).value();
        if (const std::filesystem::path key_file = net::default_key_file(); !key_file.empty()) {
            const auto key = net::load_or_make_key_pair(key_file);
            if (!key) {
                return key.error();
            }
            options.key = *key;
        }
        // A maker who asks for a bad network wants to feel what a guest does.
        options.feeds_host_inputs = net::is_perfect(request.impairment);
        session.on_confirmed = std::bind_front(&MatchSource::note_confirmed, this);
        session.hides_private = true;
    } else {
        // Nobody is kept from anything on one machine, and on this feed nothing is drawn late.
        options.feed = content::Feed::inputs;
        options.reveal_private = true;
        options.on_step = [this](const sim::World& world, std::span<const sim::Input> inputs) {
            recent_->append(world, inputs);
        };
    }
    auto room = server::Room::open(game, options);
    if (!room) {
        return room.error();
    }
    if (options.on_step) {
        recent_->restart(game, (*room)->world());
    }
    if (!request.seed) {
        log_line(fmt::format("To play this match's random numbers again, add --seed {}", options.seed));
    }
    std::unique_ptr<net::Transport> own_link;
    if (net::is_perfect(request.impairment)) {
        net::MemoryNetwork network;
        (*room)->listen(network.listen());
        own_link = network.dial();
    } else {
        net::MemoryDatagrams network;
        (*room)->listen(network.listen());
        own_link = network.dial(request.impairment);
    }
    if (listener) {
        (*room)->listen(std::move(listener));
        hosting_->describe(**room);
        const std::string& address = hosting_->addresses().nearby;
        log_line("Hosting on " + address);
        messages_.push_back({.text = "Hosting on " + address, .key = "hosting", .argument = address});
    }
    session.spectator_name = name_;
    session_ = std::make_unique<net::ClientSession>(std::move(own_link), session);
    room_.emplace(std::move(*room));
    if (hosting_) {
        room_->start_thread();
    }
    return {};
}

std::vector<std::string> MatchSource::player_names() const {
    std::vector<std::string> names;
    names.reserve(local_players_);
    for (std::size_t player = 0; player < local_players_; ++player) {
        names.push_back(player == 0 ? name_ : name_ + " " + std::to_string(player + 1));
    }
    return names;
}

void MatchSource::set_local_players(std::size_t count) {
    local_players_ = count;
    session_->set_players(player_names());
}

void MatchSource::set_name(std::string name) {
    name_ = std::move(name);
    session_->set_players(player_names());
}

void MatchSource::follow_seats() {
    const std::span<const std::uint16_t> seats = session_->seats();
    if (session_->take_seat_refusal()) {
        set_local_players(seats.size());
        messages_.push_back({.text = "The room has no seat for another player.", .key = "room_full"});
    }
    if (const sim::State* world = session_->confirmed(); world != nullptr && !seats.empty()) {
        has_team_ = has_team_ || net::team_of(*world, session_->game()->logic, seats.front());
    }
}

std::filesystem::path MatchSource::save_clip(const std::filesystem::path& data_folder) {
    std::filesystem::path path = new_replay_path(data_folder / "replays", "clip");
    const Result<void> fits = check_disk_reserve(path);
    const auto save = [&] {
        return recent_->has_begun() ? recent_->save(path, {.is_clip = true})
                                    : recent_->views.save(path, *game(), recent_->names());
    };
    if (const Result<void> saved = fits ? save() : fits; !saved) {
        messages_.push_back({saved.error().message, true, "clip_failed", saved.error().message});
        return {};
    }
    messages_.push_back({"Saved " + path.filename().string(), false, "saved", path.filename().string()});
    log_line("Saved " + path.string());
    return path;
}

void MatchSource::advance(float seconds) {
    if (is_online_) {
        now_ = net::steady_now();
    } else if (!is_paused_) {
        now_ += net::from_seconds(static_cast<double>(seconds));
    }
    if (room_ && reason_given_up_.empty()) {
        update_room();
    }
    session_->update(now_);
    if (const GamePtr game = session_->game(); game && reason_given_up_.empty() && !loader_.may_play(*game)) {
        give_up("That server runs another game: " + printable(game->logic.name) + ".");
    }
    if (finder_ && !finder_->code().empty() && !std::exchange(has_printed_code_, true)) { // It is no part of a report.
        std::fprintf(stderr, "room code %s, link %s\n", finder_->code().c_str(), finder_->link().c_str());
    }
    if (const GamePtr before = std::exchange(last_game_, session_->game()); before && before != last_game_) {
        recent_->views = record::RecentViews(RecentPlay::clip_seconds);
        if (!room_) {
            log_line("The server has reloaded its game");
        }
    }
    recent_->name_players(session_->players());
    if (const sim::State* confirmed = session_->confirmed(); confirmed != nullptr && !recent_->has_begun()) {
        recent_->unrecorded_tick = confirmed->tick;
        if (const sim::State* shown = session_->view().current) {
            recent_->views.add(*shown, game()->logic,
                               session_->seats().empty() ? session_->followed() : session_->seats().front());
        }
    }
    carried_.update(now_);
    if (const Result<void> closed = session_->phase() == net::Phase::ended ? carried_.close() : Result<void>();
        !closed) {
        messages_.push_back({closed.error().message, true, "not_saved", closed.error().message});
    }
    announce_players();
    announce_owner();
    follow_seats();
}

void MatchSource::update_room() {
    if (!recording_.empty() && now_ >= next_disk_check_) {
        next_disk_check_ = now_ + net::from_seconds(1);
        if (const Result<void> fits = check_disk_reserve(recording_); !fits) {
            (*room_)->stop_recording();
            recording_.clear();
            messages_.push_back({"The recording has stopped: " + fits.error().message, true, "recording_stopped",
                                 fits.error().message});
        }
    }
    if constexpr (!os::is_web) {
        if (std::optional<Message> notice = hosting_ ? hosting_->update() : std::nullopt) {
            messages_.push_back(std::move(*notice));
        }
    }
    room_->update(now_);
    take_room_log();
    if (room_->ran_out_of_memory()) {
        give_up(out_of_memory_message);
    }
}

void MatchSource::take_room_log() {
    std::vector<std::pair<server::LogLevel, std::string>> lines;
    {
        const OwnRoom::Locked room = room_->lock();
        lines.swap(room_log_);
    }
    for (const auto& [level, text] : lines) {
        if (level == server::LogLevel::info && text.starts_with("chat from ")) {
            std::fprintf(stderr, "%s\n", text.c_str()); // It is no part of a report.
        } else if (level == server::LogLevel::info) {
            log_line(text);
        } else if (level > server::LogLevel::info) {
            messages_.push_back({text, true});
        }
    }
}

void MatchSource::note_confirmed(const sim::State& world, const std::vector<sim::Input>* inputs) {
    if (inputs != nullptr) {
        recent_->append(world, *inputs);
    } else {
        recent_->restart(session_->game(), world);
    }
}

std::string MatchSource::save_failure() const {
    const std::optional<content::SaveHealth> health = room_ ? (*room_)->save_health() : std::nullopt;
    return health ? health->error : carried_.failure();
}

void MatchSource::write_save() {
    static_cast<void>(room_ && (*room_)->write_save());
    carried_.write();
}

void MatchSource::announce_owner() {
    const net::RoomState& state = session_->room_state();
    if (const std::string before = std::exchange(known_owner_, state.owner);
        !room_ && !before.empty() && !state.owner.empty() && before != state.owner) {
        messages_.push_back({.text = state.owner + " now owns the room",
                             .key = state.is_own ? "you_own" : "new_owner",
                             .argument = state.owner});
    }
}

void MatchSource::announce_players() {
    if (!is_online_ || session_->phase() != net::Phase::playing) {
        return;
    }
    std::vector<std::string> names;
    for (const net::PlayerInfo& player : session_->players()) {
        names.push_back(player.is_bot ? "" : player.name);
    }
    for (std::size_t seat = 0; known_names_ && seat < std::min(names.size(), known_names_->size()); ++seat) {
        const std::string& before = (*known_names_)[seat];
        const std::string& now = names[seat];
        if (before == now || std::ranges::count(session_->seats(), seat) > 0) {
            continue;
        }
        if (now.empty()) {
            messages_.push_back({.text = before + " left", .key = "left", .argument = before});
        } else if (before.empty()) {
            messages_.push_back({.text = now + " joined", .key = "joined", .argument = now});
        } else {
            messages_.push_back({.text = before, .key = "renamed", .argument = now});
        }
    }
    known_names_ = std::move(names);
}

Result<void> MatchSource::close() {
    session_->leave();
    if (!room_ || std::exchange(is_closed_, true)) {
        return carried_.close();
    }
    if (hosting_) {
        hosting_->release_router();
    }
    room_->stop_thread();
    Result<void> closed = (*room_)->close("The host has left.");
    room_->update(is_online_ ? net::steady_now() : now_);
    take_room_log();
    return closed;
}

void MatchSource::give_up(const std::string& reason) {
    reason_given_up_ = reason;
    session_->leave();
}

Source::Status MatchSource::status() const {
    if (!reason_given_up_.empty()) {
        return {.phase = net::Phase::ended, .end_reason = reason_given_up_, .has_failed = true};
    }
    Status status{session_->phase(), session_->progress(), session_->end_reason(), session_->has_failed()};
    if (shown_instead && status.phase != net::Phase::ended) {
        status.phase = net::Phase::playing;
    }
    if (!room_) {
        const net::NetworkFigures figures = session_->figures();
        status.trouble = figures.trouble;
        status.tries = figures.tries;
        status.remedy = session_->remedy();
    }
    return status;
}

std::optional<WorldView> MatchSource::view() const {
    if (shown_instead) {
        WorldView shown = *shown_instead;
        shown.players = session_->players();
        return shown;
    }
    const net::View worlds = session_->view();
    if (worlds.current == nullptr) {
        return std::nullopt;
    }
    return WorldView{&session_->game()->logic, worlds.previous, worlds.current, worlds.blend, session_->players()};
}

net::ViewEvents MatchSource::take_events() {
    net::ViewEvents events = session_->take_events();
    if (!recent_->has_begun()) {
        recent_->views.add_events(events.started);
    }
    return events;
}

std::vector<Source::Message> MatchSource::take_messages() {
    std::ranges::move(carried_.take_messages(), std::back_inserter(messages_));
    for (const net::ChatLine& line : session_->take_chat()) {
        messages_.push_back({.text = line.text, .from = line.name, .is_team = line.is_team});
    }
    for (std::string& warning : session_->take_warnings()) {
        messages_.push_back({std::move(warning), true});
    }
    return std::exchange(messages_, {});
}

} // namespace tactus::client
