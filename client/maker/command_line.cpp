#include "client/maker/command_line.h"

#include "base/number_option.h"
#include "client/app/core/settings.h"
#include "client/source/online.h"
#include "content/game/bot_choice.h"
#include "content/game/wording/languages.h"
#include "content/load/folder_watcher.h"
#include "content/text/outputs.h"
#include "net/protocol/ticket.h"

#include <CLI/CLI.hpp>

namespace tactus::client {
namespace {

constexpr const char* examples = R"(Examples:
  tactus-client                                  the title menu
  tactus-client games/platformer --players 2     two players on this machine
  tactus-client games/platformer --host 0.0.0.0  play, and let others join
  tactus-client --connect 127.0.0.1:7460
  tactus-client my-game --host-online            a room on the game's servers, with a code
  tactus-client --replay match.trp --tick 600 --screenshot tick600.png
  tactus-client --replay match.trp --tick 600 --to 900 --export clip.mp4
  tactus-client --view games/platformer/levels/meadow.tmx

Escape opens the menu, Tab the scores, F3 the debug overlay, and F11 full screen. F9 saves the last 30 seconds.
Exit status: 0 success; 1 the session was refused or lost; 2 bad usage or an unreadable file.)";

/// The flags that need more work before they are Options.
struct RawFlags {
    std::string game;
    std::optional<std::string> connect;
    std::optional<std::string> host;
    std::optional<std::string> replay;
    std::optional<std::string> view;
    std::optional<std::string> size;
    std::optional<std::string> password_file;
    std::optional<std::string> save;
    std::optional<std::string> ticket_file;
    OnlineFlags online;
    std::string platform;
    std::string screenshot;
    std::string record;
    std::string export_path;
    std::optional<int> follow;
    bool spectate = false;
    bool watch = false;
    bool no_save = false;
    double delay_ms = 0;
    double jitter_ms = 0;
    double loss_percent = 0;
};

/// Leaves out CLI11's lists of what each flag needs and excludes.
class PlainHelp : public CLI::Formatter {
public:
    std::string make_option_opts(const CLI::Option* option) const override {
        const std::string type = option->get_type_name();
        return option->get_type_size() == 0 || option->get_expected_max() == 0 ? ""
                                                                               : " " + type.substr(0, type.find(":{"));
    }
};

void declare(CLI::App& app, Options& options, Request& request, RawFlags& flags) {
    const char* group = "What to open";
    const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
        return app.add_option(name, value, help)->type_name(type)->group(group);
    };
    CLI::Option* game = add("GAME", flags.game, "", "A game's folder or pack; with --connect, a copy of the server's");
    CLI::Option* connect = add("--connect", flags.connect, "HOST:PORT", "Join a server");
    CLI::Option* replay = add("--replay", flags.replay, "FILE", "Watch a recording")->excludes(game, connect);
    add("--view", flags.view, "MAP", "Browse a Tiled or LDtk file")->excludes(game, connect, replay);
    add("--level", options.level, "NAME", "The level of GAME or MAP to start on; for GAME, also a map file")
        ->excludes(connect, replay);

    group = "Rooms on the game's servers, or on that of --connect";
    const std::array rooms{
        app.add_flag("--host-online", flags.online.hosts, "Open a room, and print its code and link")->group(group),
        app.add_flag("--quick-match", flags.online.matches_quickly, "Join a public room, or open one")->group(group),
        add("--join", flags.online.invitation, "CODE|LINK", "Join a friend's room")};
    app.add_flag("--public", flags.online.is_public, "List that room for all to join")->needs(rooms[0])->group(group);
    add("--server-key", flags.online.server_key, "HEX", "Join no server with another key")->needs(connect);
    for (CLI::Option* room : rooms) {
        room->excludes(replay, "--view", "--level");
    }

    group = "Replays";
    add("--tick", request.tick, "N", "Open the replay at this tick")->needs(replay)->transform(between(0));
    add("--follow", flags.follow, "SEAT", "Whom to watch, from 1; also for --spectate")
        ->transform(between(1, sim::limits::players));
    CLI::Option* export_path = add("--export", flags.export_path, "PATH",
                                   "Save every tick: PNGs in a folder, or with ffmpeg, .mp4, .webm or .gif")
                                   ->needs(replay);
    add("--to", options.last_export_tick, "N", "The last tick to export")->needs(export_path)->transform(between(0));

    group = "A match on this machine";
    const auto set_bots = [&request](const std::string& list) {
        request.bot_choices = content::parse_bot_choices(list).value();
        request.bots = static_cast<std::uint32_t>(request.bot_choices.size());
    };
    for (CLI::Option* option : {
             add("--host", flags.host, "ADDR[:PORT]", "Let others join: 127.0.0.1 from here, 0.0.0.0 from anywhere"),
             app.add_flag("--ask-router", request.asks_router, "Have the router open that port to the internet")
                 ->group(group),
             app.add_option_function<std::string>("--bots", set_bots, "Add computer players: 3, or Rusher,easy:2")
                 ->check(content::problem_with_bot_choices)
                 ->type_name("LIST")
                 ->group(group),
             add("--seed", request.seed, "N", "The seed of the game's random numbers; by default, a new one")
                 ->transform(between(0)),
             add("--record", flags.record, "FILE", "Record the match"),
             app.add_flag("--watch", flags.watch, "Reload the game whenever one of its files is saved")->group(group),
             add("--option", request.options, "NAME=VALUE", "Set one of the game's options; repeat for more")
                 ->allow_extra_args(false),
         }) {
        option->needs(game)->excludes(connect, rooms[0], rooms[1], rooms[2]);
    }
    add("--save", flags.save, "FILE", "Keep the game's save here, not in your data folder; online, what you carry")
        ->excludes(replay, "--view");
    app.add_flag("--no-save", flags.no_save, "Start afresh, and save nothing")
        ->excludes("--save", replay, "--view")
        ->group(group);

    group = "Players and network";
    add("--name", options.name, "NAME", "What other players see");
    CLI::Option* players = add("--players", request.local_players, "N", "Players on this machine")
                               ->transform(between(1, UserSettings::max_local_players));
    app.add_flag("--spectate", flags.spectate, "Watch without playing")->excludes(players)->group(group);
    add("--password-file", flags.password_file, "FILE", "The server's password is this file's first line");
    add("--room", request.room, "NAME", "The room to join, on a server that has several")->needs(connect);
    add("--ticket-file", flags.ticket_file, "FILE", "Has a ticket from the server's matchmaker");
    add("--input-delay", request.input_delay, "TICKS", "On the inputs feed, in place of the game's choice")
        ->transform(between(0, content::Settings::max_input_delay));
    add("--net-delay", flags.delay_ms, "MS", "Add to the round trip")->transform(between<double>(0, 10'000));
    add("--net-jitter", flags.jitter_ms, "MS", "Vary the round trip")->transform(between<double>(0, 10'000));
    add("--net-loss", flags.loss_percent, "PERCENT", "Lose packets")->transform(between<double>(0, 100));

    group = "Window";
    add("--platform", flags.platform, "NAME", "sdl (the default), glfw, or offscreen, which needs no display")
        ->check(CLI::IsMember({"sdl", "glfw", "offscreen"}));
    add("--language", options.language, "CODE", "Of the game's text, such as en or zh, if it has that one")
        ->check([](const std::string& code) {
            return content::ui::is_language_code(code) ? "" : "expected a code such as en or pt-BR, not '" + code + "'";
        });
    add("--size", flags.size, "WxH", "Of the window");
    app.add_flag("--fullscreen", options.fullscreen, "Fill the screen")->group(group);
    app.add_flag("--mute", options.mute, "Play no sound")->group(group);
    app.add_flag("--overlay", options.overlay, "Start with the debug overlay open")->group(group);
    add("--max-fps", options.max_fps, "N", "Draw at most this many frames a second")->transform(between(10, 1000));
    add("--seconds", options.seconds, "S", "Exit after this much play")
        ->transform(between<double>(0, 1'000'000'000))
        ->excludes(export_path);
    add("--screenshot", flags.screenshot, "FILE.png",
        "Save the last frame and exit; with --view and no --size, the whole map");
}

Result<Request> complete(Request request, const RawFlags& flags) {
    request.path = flags.replay.value_or(flags.game);
    request.recording = flags.record;
    if (flags.save || flags.no_save) {
        request.save = flags.save.value_or("");
    }
    if (flags.watch) {
        request.watcher =
            std::make_shared<content::FolderWatcher>(request.path, std::vector{request.save.value_or("")});
    }
    if (flags.follow) {
        request.followed_seat = static_cast<std::uint16_t>(*flags.follow - 1);
    }
    request.local_players = flags.spectate ? 0 : request.local_players;
    request.impairment = {.delay = net::from_seconds(flags.delay_ms / 1000),
                          .jitter = net::from_seconds(flags.jitter_ms / 1000),
                          .loss = flags.loss_percent / 100};
    if (flags.replay) {
        request.kind = Request::Kind::replay;
    } else if (flags.connect || flags.host) {
        request.kind = flags.connect ? Request::Kind::join : Request::Kind::host;
        const auto address = net::parse_address(flags.connect ? *flags.connect : *flags.host);
        if (!address) {
            return Error{(flags.connect ? "--connect: " : "--host: ") + address.error().message};
        }
        request.address = *address;
    }
    if (const Result<void> applied = flags.online.apply_to(request); !applied) {
        return applied.error();
    }
    if (flags.password_file) {
        const auto password = net::read_password_file(*flags.password_file);
        if (!password) {
            return password.error();
        }
        request.password = *password;
    }
    if (flags.ticket_file) {
        const auto tickets = net::read_ticket_file(*flags.ticket_file);
        if (!tickets) {
            return tickets.error();
        }
        request.ticket = tickets->front();
    }
    return request;
}

/// Refuses a flag that would do nothing.
Result<void> check_flags_apply(const CLI::App& app, bool asks_for_room) {
    struct Rule {
        const char* flag;
        std::vector<const char*> needs_one_of;
    };
    const std::vector<Rule> rules{
        {"--level", {"GAME", "--view"}},
        {"--follow", {"--replay", "--spectate"}},
        {"--save", {"GAME", "--connect"}},
        {"--no-save", {"GAME", "--connect"}},
        {"--players", {"GAME", "--connect"}},
        {"--spectate", {"GAME", "--connect"}},
        {"--password-file", {"--host", "--connect"}},
        {"--ticket-file", {"--connect"}},
        {"--ask-router", {"--host"}},
        {"--input-delay", {"GAME", "--connect"}},
        {"--net-delay", {"GAME", "--connect"}},
        {"--net-jitter", {"GAME", "--connect"}},
        {"--net-loss", {"GAME", "--connect"}},
    };
    const auto is_given = [&](std::string_view flag) {
        return app.count(std::string(flag)) > 0 || (flag == "--connect" && asks_for_room);
    };
    for (const auto& [flag, needed] : rules) {
        if (app.count(flag) > 0 && std::ranges::none_of(needed, is_given)) {
            return Error{std::string(flag) + " requires " + needed[0] +
                         (needed.size() > 1 ? std::string(" or ") + needed[1] : "")};
        }
    }
    return {};
}

/// The folder of the game that a map belongs to, or nothing.
std::filesystem::path game_holding(const std::filesystem::path& map) {
    std::error_code error;
    for (auto folder = canonical(map, error); folder.has_relative_path(); folder = folder.parent_path()) {
        if (exists(folder / "game.toml", error)) {
            return folder;
        }
    }
    return {};
}

Result<void> check_written_files(const RawFlags& flags, const Options& options) {
    using Kind = content::Output::Kind;
    return content::check_outputs({{"--screenshot", flags.screenshot, Kind::image},
                                   {"--record", flags.record, Kind::replay},
                                   {"--export", flags.export_path, Kind::video},
                                   {"--save", flags.save.value_or(""), Kind::kept}},
                                  {flags.game, flags.replay.value_or(""), options.map, game_holding(options.map),
                                   options.level, flags.password_file.value_or(""), flags.ticket_file.value_or("")});
}

} // namespace

Result<Options> parse_options(std::vector<std::string> arguments, const std::string& version) {
    Options options;
    Request request;
    RawFlags flags;
    CLI::App app("Plays Tactus games, alone or online, and shows replays and maps.", "tactus-client");
    app.set_version_flag("--version", "tactus-client " + version);
    app.footer(examples);
    app.formatter(std::make_shared<PlainHelp>());
    declare(app, options, request, flags);
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        return Options{.answer = app.help()};
    } catch (const CLI::CallForVersion&) {
        return Options{.answer = app.version() + '\n'};
    } catch (const CLI::ParseError& error) {
        return Error{std::string(error.what()) + "\nRun with --help for more information."};
    }
    for (const char* name : {"GAME", "--replay", "--view", "--screenshot", "--record", "--export", "--save"}) {
        if (app.count(name) > 0 && app[name]->results().front().empty()) {
            return Error{std::string(name) + ": expected a path, not nothing"};
        }
    }

    options.map = flags.view.value_or("");
    options.screenshot = flags.screenshot;
    options.export_path = flags.export_path;
    for (const Result<void>& checked :
         {check_flags_apply(app, flags.online.asks_for_room()), check_written_files(flags, options)}) {
        if (!checked) {
            return checked.error();
        }
    }
    if (!flags.platform.empty()) {
        const std::map<std::string, PlatformKind> kinds{
            {"sdl", PlatformKind::sdl}, {"glfw", PlatformKind::glfw}, {"offscreen", PlatformKind::offscreen}};
        options.platform = kinds.at(flags.platform);
    }
    if (flags.size) {
        const auto size = parse_size(*flags.size);
        if (!size) {
            return Error{"--size: " + size.error().message};
        }
        options.size = *size;
    }
    if (!flags.game.empty() || flags.connect || flags.replay || flags.online.asks_for_room()) {
        request.level = options.level;
        auto whole = complete(request, flags);
        if (!whole) {
            return whole.error();
        }
        options.request = std::move(*whole);
    }
    return options;
}

} // namespace tactus::client
