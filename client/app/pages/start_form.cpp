#include "client/app/pages/start_form.h"

#include "client/source/recent_play.h"
#include "content/save/values.h"

namespace tactus::client {
namespace {

constexpr int most_bots = 16;
constexpr std::uint64_t most_choices = 32; // An option with more is typed.

} // namespace

StartForm::StartForm(Pages& pages, FileLists& files) : pages_(pages), files_(files) {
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
    values.handle("join", [this] { start(Request::Kind::join); }, own_games);
    values.handle(
        "accept_name",
        [this] {
            if (!pages_.is_on_top("name")) {
                return;
            }
            const std::optional<Request::Kind> kind = waiting_for_name_;
            pages_.app.settings.asked_name = true;
            pages_.app.save_settings();
            pages_.close_top();
            if (kind) {
                start(*kind);
            }
        },
        own_games);
    provide_options();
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

std::string StartForm::name_of_option(const sim::Option& option) const {
    const std::string worded = pages_.word("option." + option.value.name);
    return worded.empty() ? spelled(option.value.name) : worded;
}

std::string StartForm::describe_choice(const sim::Option& option) {
    const sim::ValueType type = option.value.type;
    const std::string& text = chosen_for(option);
    if (type.kind == sim::ValueKind::boolean) {
        return pages_.word(text == "true" ? "on" : "off");
    }
    const bool is_member = type.kind == sim::ValueKind::enumeration;
    const std::string worded =
        pages_.own_context().word((is_member ? game_of_options()->enums[type.detail].name : "level") + "." + text);
    return worded.empty() ? spelled(text) : worded;
}

void StartForm::provide_options() {
    ClientValues& values = pages_.values;
    const auto span_of = [this](std::size_t row) {
        const auto [least, most] = sim::range_of(*game_of_options(), option_in(row).value);
        return std::pair(least,
                         std::min(static_cast<std::uint64_t>(sim::wrapping_subtract(most, least)), most_choices));
    };
    values.provide("options", [this] { return game_of_options() != nullptr ? game_of_options()->options.size() : 0; });
    values.provide_column("options.name", [this](std::size_t row) { return name_of_option(option_in(row)); });
    values.provide_column("options.text", [this](std::size_t row) { return describe_choice(option_in(row)); });
    values.provide_column("options.last", [span_of](std::size_t row) { return span_of(row).second; });
    values.provide_column("options.is_typed",
                          [span_of](std::size_t row) { return span_of(row).second == most_choices; });
    values.provide_column("options.index", [this, span_of](std::size_t row) {
        const sim::Option& option = option_in(row);
        const Result<sim::Cell> cell = content::parse_cell(*game_of_options(), option.value.type, chosen_for(option));
        return cell ? sim::wrapping_subtract(*cell, span_of(row).first) : 0;
    });
    values.handle_row("set_option", "options", [this, span_of](std::size_t row, std::int64_t index) {
        if (const auto [least, last] = span_of(row); static_cast<std::uint64_t>(index) <= last) {
            chosen_for(option_in(row)) =
                content::cell_text(*game_of_options(), option_in(row).value.type, least + index);
        }
    });
    values.provide("option_name", [this] { return option_label_; });
    values.bind("option_text", option_text_, [this] {
        options_.erase(typed_option_);
        if (!option_text_.empty() && !typed_option_.empty()) {
            options_[typed_option_] = option_text_;
        }
    });
    values.handle_row("type_option", "options", [this](std::size_t row, std::int64_t /*value*/) {
        typed_option_ = option_in(row).value.name;
        option_label_ = name_of_option(option_in(row));
        option_text_ = chosen_for(option_in(row));
        pages_.open("option");
    });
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
    } else if (kind != Request::Kind::play && !app.settings.asked_name && app.settings.name == UserSettings{}.name) {
        waiting_for_name_ = kind;
        pages_.open("name", [this] { waiting_for_name_.reset(); });
    } else {
        pages_.confirm_leaving([this, kind] { open(kind); });
    }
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
