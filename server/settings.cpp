#include "server/settings.h"

#include "base/number_option.h"
#include "content/text/suggest.h"
#include "content/text/toml.h"
#include "net/protocol/messages.h"

#include <CLI/CLI.hpp>

namespace tactus::server {
namespace {

constexpr const char* footer = R"(Examples:
  tactus-server games/platformer --record out/
  tactus-server games/platformer --bind 0.0.0.0 --password-file secret.txt --bots 2
  tactus-server games/platformer --room red --room blue --metrics-port 9460
  tactus-server games/platformer --feed inputs --net-delay 150 --net-jitter 30 --net-loss 5

Each option is also a key of the settings file (max_players) and a variable of the environment (TACTUS_MAX_PLAYERS).
Type `help` while it runs, or use `tactus admin`.)";

constexpr std::uint64_t most_rooms = 4000;

// A type's name also says how the settings file gives it.
constexpr const char* path_type = "FILE";
constexpr const char* folder_type = "DIR";
constexpr const char* game_type = "";

/// An empty value, as from a shell's variable that is not set, is an error for these.
constexpr std::array guard_options{"--password-file", "--ticket-key"};

CLI::Validator one_of(const std::vector<std::string>& names) {
    return CLI::IsMember(names).description("");
}

std::string check_room_name(const std::string& name) {
    return net::is_room_name(name)
               ? ""
               : "a room's name has " + std::string(net::room_name_rule) + ", unlike '" + name + "'";
}

/// Declares options under one heading of the help.
struct Group {
    CLI::App& app;
    const char* heading;

    template <typename Target>
    CLI::Option* text(const char* name, Target& target, const char* type, const std::string& help) const {
        return app.add_option(name, target, help)->type_name(type)->group(heading)->allow_extra_args(false);
    }

    template <typename Target>
    void count(const char* name, Target& target, std::uint64_t least, std::uint64_t most, const char* help) const {
        text(name, target, "N", help)->transform(between<std::uint64_t>(least, most));
    }

    void amount(const char* name, const std::function<void(const double&)>& store, const char* type, std::uint64_t most,
                const char* help) const {
        app.add_option_function<double>(name, store, help)
            ->transform(between<double>(0, most))
            ->type_name(type)
            ->group(heading);
    }

    void flag(const char* name, bool& target, const char* help) const {
        app.add_flag(name, target, help)->group(heading);
    }
};

template <typename Target>
auto into(Target& target) {
    return [&target](double value) { target = value; };
}

void add_room_options(CLI::App& app, RoomSettings& settings) {
    RoomOptions& room = settings.options;
    const Group group{app, "Each room"};
    group.text("GAME", settings.game, game_type, "A game's folder, or a pack");
    const auto set_feed = [&room](const std::string& name) {
        room.feed = name == "state" ? content::Feed::state : content::Feed::inputs;
    };
    app.add_option_function<std::string>("--feed", set_feed, "What clients are sent; by default, as the game says")
        ->check(one_of({"state", "inputs"}))
        ->type_name("state|inputs")
        ->group(group.heading);
    group.flag("--reveal-private", room.reveal_private, "Allow the inputs feed for a game with private variables");
    group.text("--level", settings.level, "NAME", "The level to start on: its name, or a map file");
    group.text("--option", room.options, "NAME=VALUE", "Set one of the game's options; may be repeated");
    group.text("--save", settings.save, path_type, "Start from this save, and keep it; a room adds its name to it");
    group.count("--seed", settings.seed, 0, UINT64_MAX, "For the match's random numbers; by default, a secret one");
    group.count("--max-players", room.max_players, 1, sim::limits::players, "Seats, bots included (the game's limit)");
    group.count("--max-spectators", room.max_spectators, 0, 1024, "Clients without a player (16)");
    group.count("--bots", room.bots, 0, sim::limits::players, "Players that the server plays itself");
    group.count("--budget", room.bytes_per_second, 1000, 1'000'000,
                "Bytes a second for each client of the state feed (64000)");
    group.text("--password-file", settings.password_file, path_type, "Ask for the password on this file's first line");
}

void add_network_options(CLI::App& app, Settings& settings) {
    const Group group{app, "Network"};
    group.text("--bind", settings.address.host, "ADDR",
               "The address to listen on (127.0.0.1); 0.0.0.0 lets others join");
    group.count("--port", settings.address.port, 0, 65535, "The UDP port (7460); 0 picks a free one");
    group.text("--name", settings.name, "NAME", "What `tactus status` and tickets call this server");
    group.count("--max-per-address", settings.max_per_address, 0, 4095,
                "Clients from one address (16; on loopback, 0, which is no limit)");
    group.text("--key-file", settings.key_file, path_type, "Where to keep the key that clients know this server by");
    group.text("--ticket-key", settings.ticket_key, path_type, "Ask for tickets, and check them with this public key");
    group.text("--ban-file", settings.ban_file, path_type, "Where to keep the bans");

    net::Impairment& bad = settings.impairment;
    group.amount(
        "--net-delay", [&bad](double ms) { bad.delay = net::from_seconds(ms / 1000); }, "MS", 2000,
        "For testing: add this to the round trip");
    group.amount(
        "--net-jitter", [&bad](double ms) { bad.jitter = net::from_seconds(ms / 1000); }, "MS", 2000,
        "For testing: vary the round trip by up to this");
    group.amount(
        "--net-loss", [&bad](double percent) { bad.loss = percent / 100; }, "PERCENT", 100,
        "For testing: lose this share of packets, each way");
}

void add_service_options(CLI::App& app, Settings& settings, std::vector<std::string>& room_names) {
    constexpr std::uint64_t longest = 1'000'000'000;
    const Group rooms{app, "Rooms"};
    rooms.text("--room", room_names, "NAME", "A room that is always there (main); may be repeated")
        ->check(CLI::Validator(check_room_name, ""));
    rooms.count("--max-rooms", settings.max_rooms, 1, most_rooms, "Up to this many, a client opens one by naming it");
    rooms.count("--threads", settings.threads, 1, 256,
                "Threads that run the rooms (one for each core, and at least 2)");

    const Group recording{app, "Recording"};
    recording.text("--record", settings.record_folder, folder_type, "Write replays in this folder");
    recording.amount("--record-minutes", into(settings.record_minutes), "MINUTES", 1'000'000,
                     "Minutes of play in one file (60); 0 is no limit");
    recording.amount("--record-quota", into(settings.record_quota_mib), "MIB", longest,
                     "Delete the folder's oldest recordings to stay within this");
    recording.flag("--resume", settings.resumes, "After a crash, rebuild the rooms from their recordings");

    const Group running{app, "Running"};
    running.amount("--seconds", into(settings.seconds), "S", longest, "Stop after this long");
    running.amount("--drain-seconds", into(settings.drain_seconds), "S", longest,
                   "After a signal to stop, wait this long for players to finish (0)");
    running.text("--admin-socket", settings.admin_socket, path_type, "Where `tactus admin` reaches it");
    running.count("--metrics-port", settings.metrics_port, 0, 65535, "Serve /metrics and /health on this TCP port");
    running.text("--metrics-bind", settings.metrics_host, "ADDR", "The address for metrics (127.0.0.1)");
    running.flag("--agones", settings.uses_agones, "Report to the Agones sidecar");
    running.amount("--agones-idle", into(settings.agones_idle_seconds), "S", longest,
                   "Once allocated, stop after being empty for this long (60)");
    running.text("--log-level", settings.log_level, "LEVEL", "The least that is logged: debug, info, warning or error")
        ->check(one_of({"debug", "info", "warning", "error"}));
    running.text("--log-format", settings.log_format, "text|json", "With json, each line is an object")
        ->check(one_of({"text", "json"}));
    running.flag("--json", settings.prints_json, "Print the result as one line of JSON");
}

std::vector<CLI::Option*> settable_options(CLI::App& app) {
    return app.get_options([](CLI::Option* each) { return each->get_configurable(); });
}

/// `max_players` for `--max-players`.
std::string key_of(const CLI::Option& option) {
    std::string key = CLI::detail::to_lower(option.get_single_name());
    std::ranges::replace(key, '-', '_');
    return key;
}

bool is_list(const CLI::Option& option) {
    return option.get_expected_max() > 1;
}

/// Does nothing to an option that has been given already.
Result<void> give(CLI::Option& option, std::vector<std::string> texts) {
    try {
        if (!texts.empty() && option.count() == 0) {
            option.add_result(std::move(texts))->run_callback();
        }
    } catch (const CLI::Error& error) {
        const std::string_view words = error.what();
        const std::string flag = option.get_name() + ": ";
        return Error{content::printable(words.substr(words.starts_with(flag) ? flag.size() : 0))};
    }
    return {};
}

Result<void> read_environment(CLI::App& app) {
    for (CLI::Option* option : app.get_options([&](CLI::Option* each) {
             return each->get_group() != "Options" || each->get_single_name() == "config";
         })) {
        std::string variable = "TACTUS_" + key_of(*option);
        std::ranges::transform(variable, variable.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
        const char* value = std::getenv(variable.c_str());
        if (value == nullptr || (*value == '\0' && std::ranges::count(guard_options, option->get_name()) == 0)) {
            continue;
        }
        std::vector<std::string> texts =
            is_list(*option) ? CLI::detail::split(value, ',') : std::vector<std::string>{value};
        if (const Result<void> given = give(*option, std::move(texts)); !given) {
            return Error{variable + ": " + given.error().message};
        }
    }
    return {};
}

/// A setting as it would be typed after its flag.
std::optional<std::string> text_of(const content::TomlValue& value, const CLI::Option& option,
                                   const std::filesystem::path& folder) {
    const std::string type = option.get_type_name();
    if (option.get_expected_max() == 0) {
        const std::optional<bool> flag = value.boolean();
        return flag ? std::optional<std::string>(*flag ? "true" : "false") : std::nullopt;
    }
    if (type == "N") {
        const std::optional<std::int64_t> number = value.integer(0);
        return number ? std::optional(std::to_string(*number)) : std::nullopt;
    }
    if (type == "S" || type == "MS" || type == "MINUTES" || type == "MIB" || type == "PERCENT") {
        const std::optional<sim::Fixed> number = value.fixed();
        return number ? std::optional(sim::to_string(*number)) : std::nullopt;
    }
    const std::optional<std::string> text = value.string();
    std::error_code ignored;
    const bool is_map = text && key_of(option) == "level" && is_regular_file(folder / *text, ignored);
    const bool is_path = type == path_type || type == folder_type || type == game_type || is_map;
    return text && !text->empty() && is_path ? (folder / *text).string() : text;
}

void read_table(CLI::App& app, const content::TomlValue& table, const std::filesystem::path& folder) {
    for (CLI::Option* option : settable_options(app)) {
        const content::TomlValue value = table[key_of(*option)];
        std::vector<std::string> texts;
        for (const content::TomlValue& item : is_list(*option) ? value.one_or_more() : std::vector{value}) {
            if (std::optional<std::string> text = text_of(item, *option, folder)) {
                texts.push_back(std::move(*text));
            }
        }
        if (const Result<void> given = give(*option, std::move(texts)); !given) {
            value.error(value.name() + ": " + given.error().message);
        }
    }
}

RoomSettings& room_called(Settings& settings, const std::string& name) {
    const auto found = std::ranges::find_if(settings.rooms, [&](const auto& room) { return room.first == name; });
    return found != settings.rooms.end() ? found->second : settings.rooms.emplace_back(name, settings.any_room).second;
}

/// Each room starts from the server's settings, and its own table goes over them.
Result<void> read_file_and_rooms(CLI::App& app, const std::filesystem::path& path,
                                 const std::vector<std::string>& room_names, Settings& settings) {
    content::Diagnostics diagnostics;
    const std::optional<content::TomlFile> file =
        path.empty() ? std::nullopt : content::TomlFile::read(path, diagnostics);
    if (file) {
        read_table(app, file->root(), path.parent_path());
    }
    for (const std::string& name : room_names) {
        room_called(settings, name);
    }
    if (file) {
        for (const auto& [name, table] : file->root()["rooms"].entries()) {
            if (const std::string problem = check_room_name(name); !problem.empty()) {
                table.error(content::printable(problem));
            }
            CLI::App room;
            add_room_options(room, room_called(settings, name));
            read_table(room, table, path.parent_path());
        }
        file->report_unknown_keys();
    }
    if (diagnostics.has_errors()) {
        std::string problems = diagnostics.text();
        problems.pop_back();
        return Error{problems};
    }
    return {};
}

Result<void> complete(Settings& settings) {
    if (settings.rooms.empty()) {
        room_called(settings, default_room);
    }
    const auto named = static_cast<std::uint32_t>(settings.rooms.size());
    if (settings.max_rooms != 0 && settings.max_rooms < named) {
        return Error{"--max-rooms is " + std::to_string(settings.max_rooms) + ", but " + std::to_string(named) +
                     " rooms are named"};
    }
    settings.max_rooms = std::max(settings.max_rooms, named);
    if ((settings.max_rooms > named && settings.any_room.game.empty()) ||
        std::ranges::any_of(settings.rooms, [](const auto& room) { return room.second.game.empty(); })) {
        return Error{"tactus-server: GAME is required\nSee `tactus-server --help`."};
    }
    if (settings.record_folder.empty() && (settings.resumes || settings.record_quota_mib > 0)) {
        return Error{std::string(settings.resumes ? "--resume" : "--record-quota") +
                     " needs --record, the folder of the recordings"};
    }
    return {};
}

std::string describe(const CLI::App& app, const CLI::ParseError& error) {
    std::string problem = error.what();
    if (const std::vector<std::string> extras = app.remaining(); !extras.empty()) {
        content::Suggester suggester(extras.front());
        for (const CLI::Option* option : app.get_options()) {
            suggester.consider(option->get_name());
        }
        problem = "unexpected '" + extras.front() + "'" + suggester.hint();
    }
    return "tactus-server: " + content::printable(problem) + "\nSee `tactus-server --help`.";
}

} // namespace

Result<bool> read_settings(int argc, char** argv, Settings& settings) {
    std::string config;
    std::vector<std::string> room_names;
    CLI::App app("Hosts Tactus games over UDP.", "tactus-server");
    app.footer(footer);
    app.set_version_flag("--version", "tactus-server " TACTUS_VERSION);
    app.add_option("--config", config, "Read settings from a TOML file")->type_name(path_type)->configurable(false);
    add_room_options(app, settings.any_room);
    add_network_options(app, settings);
    add_service_options(app, settings, room_names);
    for (const char* guard : guard_options) {
        app.get_option(guard)->check(
            [](const std::string& file) { return file.empty() ? "an empty name would let anyone in" : ""; });
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return false;
    } catch (const CLI::ParseError& error) {
        settings.prints_json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
        return Error{describe(app, error)};
    }
    Result<void> outcome = read_environment(app);
    outcome = outcome ? read_file_and_rooms(app, config, room_names, settings) : outcome;
    outcome = outcome ? complete(settings) : outcome;
    return outcome ? Result<bool>(true) : outcome.error();
}

} // namespace tactus::server
