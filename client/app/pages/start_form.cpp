#include "client/app/pages/start_form.h"

#include "client/source/online.h"
#include "client/source/recent_play.h"
#include "content/save/values.h"
#include "net/protocol/room_code.h"

namespace tactus::client {
namespace {

constexpr int most_bots = 16;

} // namespace

StartForm::StartForm(Pages& pages, FileLists& files, OptionLists& lists) : pages_(pages), files_(files) {
    constexpr ClientValues::Trust own_games = ClientValues::Trust::own_games;
    ClientValues& values = pages.values;
    const std::vector<std::string>& recent = pages.app.settings.recent_servers;
    if (!recent.empty()) {
        address_ = recent.front();
    } else if (!pages.app.platform().is_page()) { // A page needs a server's --web port, which has no default.
        address_ = net::to_string(net::Address{});
    }
    values.bind("address", address_);
    values.bind("port", port_);
    values.bind("room", room_);
    values.bind("password", password_);
    values.bind("players", players_, 1, UserSettings::max_local_players);
    values.bind("bots", bots_, 0, most_bots);
    values.bind("open_to_network", is_open_to_network_);
    values.bind("record", records_);
    values.bind("watch", watches_);
    values.provide("servers", [&recent] { return recent.size(); });
    values.provide_column("servers.address", [&recent](std::size_t row) { return recent[row]; });
    values.handle_row("pick_server", "servers",
                      [this, &recent](std::size_t row, std::int64_t /*value*/) { address_ = recent[row]; });

    values.provide("game_title", [this] {
        return game_path().empty() ? (pages_.app.own_game() ? pages_.app.name() : "")
                                   : files_.game_at(game_path()).title;
    });
    values.provide("game_picture", [this] { return game_path().empty() ? 0 : files_.game_at(game_path()).picture; });
    values.handle("choose_game", [this] { choose_game([] {}); }, own_games);
    values.handle("play", [this] { start(Request::Kind::play); }, own_games);
    values.handle("host", [this] { start(Request::Kind::host); }, own_games);
    values.handle(
        "join",
        [this] {
            if (net::read_room_code(address_) || address_.find("code=") != std::string::npos) {
                join_by_invitation(address_);
            } else {
                start(Request::Kind::join);
            }
        },
        own_games);
    values.handle(
        "accept_name",
        [this] {
            if (!pages_.is_on_top("name")) {
                return;
            }
            const std::function<void()> then = waiting_for_name_;
            pages_.app.settings.asked_name = true;
            pages_.app.save_settings();
            pages_.close_top();
            if (then) {
                then();
            }
        },
        own_games);
    provide_options(lists);
}

const std::filesystem::path& StartForm::game_path() {
    if (!game_) {
        const bool is_playing_one = pages_.match != nullptr && !pages_.request->path.empty();
        has_other_game_ = !is_playing_one && !pages_.app.own_game();
        game_ = has_other_game_ ? files_.likeliest_game() : is_playing_one ? pages_.request->path : "";
    }
    return *game_;
}

void StartForm::choose_game(const std::function<void()>& then) {
    files_.choose_game([this, then](const std::filesystem::path& path) {
        game_ = path;
        has_other_game_ = true;
        loaded_game_ = nullptr;
        options_.clear();
        then();
    });
}

const sim::Game* StartForm::game_of_options() const {
    const GamePtr& game = has_other_game_ ? loaded_game_ : pages_.game();
    return game ? &game->logic : nullptr;
}

std::string& StartForm::chosen_for(const sim::Option& option) {
    const sim::Game& game = *game_of_options();
    const std::string usual = content::cell_text(game, option.value.type, game.world_cells[option.cell]);
    return options_.try_emplace(option.value.name, usual).first->second;
}

void StartForm::provide_options(OptionLists& lists) {
    ClientValues& values = pages_.values;
    lists.offer("option", {.game = [this] { return game_of_options(); },
                           .get = [this](const sim::Option& option) { return chosen_for(option); },
                           .set =
                               [this](const std::string& name, const std::string& text) {
                                   options_.erase(name);
                                   if (!text.empty()) {
                                       options_[name] = text;
                                   }
                               }});
    values.handle(
        "edit_options",
        [this] {
            const Result<GamePtr> game = pages_.app.options().loader.load({.path = game_path()});
            if (!game) {
                pages_.tell("cannot_read_game", game.error().message);
                return;
            }
            loaded_game_ = *game;
            pages_.open("options");
        },
        ClientValues::Trust::own_games);
}

void StartForm::start(Request::Kind kind) {
    const App& app = pages_.app;
    if (kind != Request::Kind::join && !app.own_game() && game_path().empty()) {
        choose_game([this, kind] { start(kind); });
    } else if (kind == Request::Kind::play) {
        pages_.confirm_leaving([this, kind] { open(kind); });
    } else {
        once_named([this, kind] { open(kind); });
    }
}

/// A host is also asked before it leaves.
void StartForm::once_named(const std::function<void()>& then) {
    if (const UserSettings& settings = pages_.app.settings;
        settings.asked_name || settings.name != UserSettings{}.name) {
        pages_.confirm_leaving(then);
        return;
    }
    waiting_for_name_ = [this, then] { pages_.confirm_leaving(then); };
    pages_.open("name", [this] { waiting_for_name_ = nullptr; });
}

void StartForm::join_by_invitation(const std::string& text) {
    Request request{.kind = Request::Kind::join};
    request.uses_game_servers = true;
    if (const Result<void> accepted = accept_invitation(text, request); accepted) {
        join(request);
    } else {
        pages_.tell("cannot_join", accepted.error().message);
    }
}

void StartForm::join(const Request& wanted) {
    if (wanted.uses_game_servers && !pages_.app.own_game() && game_path().empty()) {
        choose_game([this, wanted] { join(wanted); });
        return;
    }
    once_named([this, wanted] {
        Request request = wanted;
        request.path = request.uses_game_servers ? game_path() : request.path;
        request.name = pages_.app.settings.name;
        // It may have been typed for another server than a link's, which asks if it needs one.
        request.password = request.uses_game_servers ? password_ : "";
        request.local_players = watches_ ? 0 : static_cast<std::size_t>(players_);
        pages_.start(request);
    });
}

void StartForm::open(Request::Kind kind) {
    App& app = pages_.app;
    Request request{.kind = kind, .name = app.settings.name, .local_players = static_cast<std::size_t>(players_)};
    if (request.is_online()) {
        const std::string host = is_open_to_network_ ? "[::]:" : "127.0.0.1:";
        const auto address = net::parse_address(kind == Request::Kind::host ? host + port_ : address_);
        if (!address) {
            pages_.tell("bad_address", address.error().message);
            return;
        }
        request.address = *address;
        request.password = password_;
    }
    if (kind == Request::Kind::join) {
        request.room = room_;
        request.local_players = watches_ ? 0 : request.local_players;
        pages_.start(request);
        return;
    }
    request.path = game_path();
    request.bots = static_cast<std::uint32_t>(bots_);
    if (!has_other_game_ && pages_.match != nullptr) {
        request.save = pages_.request->save;
    }
    for (const auto& [name, value] : options_) {
        request.options.push_back(std::string(name).append("=").append(value));
    }
    if (records_) {
        const std::string label = request.path.empty() ? "match" : request.path.stem().string();
        request.recording = new_replay_path(app.folders().data / "replays", label);
    }
    pages_.start(request);
}

} // namespace tactus::client
