#include "server/operate/read_settings.h"

#include "base/number_option.h"
#include "content/game/bot_choice.h"
#include "content/text/outputs.h"
#include "content/text/suggest.h"
#include "content/text/toml.h"
#include "net/protocol/messages.h"
#include "os/process.h"
#include "server/operate/environment.h"

#include <CLI/CLI.hpp>

namespace tactus::server {
namespace {

constexpr const char* footer = R"(Examples:
  tactus-server games/platformer --record out/
  tactus-server games/platformer --bind 0.0.0.0 --password-file secret.txt --bots 2
  tactus-server games/platformer --web 8080
  tactus-server games/platformer --room red --room blue --metrics-port 9460
  tactus-server games/platformer --feed inputs --net-delay 150 --net-jitter 30 --net-loss 5

Each option is also a key of the settings file (max_players) and a variable of the environment (TACTUS_MAX_PLAYERS).
Type `help` while it runs, or use `tactus admin`.)";

constexpr std::uint64_t most_rooms = 4000;

/// An empty value, as from a shell's variable that is not set, is an error for these.
constexpr std::array guard_options{"--password-file", "--ticket-key", "--config"};

/// How the settings file gives an option's value.
enum class ValueKind : std::uint8_t {
    flag,
    integer,
    number,
    text,
    path,         ///< Relative to the file.
    path_or_text, ///< A path if there is such a file.
    integer_or_text,
};

/// Options, with the kind of each that the settings file may give.
struct OptionTable {
    CLI::App app;
    std::vector<std::pair<CLI::Option*, ValueKind>> kinds;
};

CLI::Validator one_of(const std::vector<std::string>& names) {
    return CLI::IsMember(names).description("");
}

/// Declares options under one heading of the help. A `label` stands for the value there.
struct OptionGroup {
    OptionTable& table;
    const char* heading;

    CLI::Option* add(CLI::Option* option, ValueKind kind) const {
        table.kinds.emplace_back(option, kind);
        return option->group(heading);
    }

    template <typename Target>
    CLI::Option* value(ValueKind kind, const char* name, Target& target, const char* label, const char* help) const {
        return add(table.app.add_option(name, target, help), kind)->type_name(label)->allow_extra_args(false);
    }

    template <typename Target>
    CLI::Option* text(const char* name, Target& target, const char* label, const char* help) const {
        return value(ValueKind::text, name, target, label, help);
    }

    void path(const char* name, std::string& target, const char* label, const char* help) const {
        value(ValueKind::path, name, target, label, help);
    }

    template <typename Target>
    void count(const char* name, Target& target, std::uint64_t least, std::uint64_t most, const char* help) const {
        value(ValueKind::integer, name, target, "N", help)->transform(between<std::uint64_t>(least, most));
    }

    void amount(const char* name, const std::function<void(const double&)>& store, const char* label,
                std::uint64_t most, const char* help) const {
        add(table.app.add_option_function<double>(name, store, help), ValueKind::number)
            ->transform(between<double>(0, most))
            ->type_name(label);
    }

    void flag(const char* name, bool& target, const char* help) const {
        add(table.app.add_flag(name, target, help), ValueKind::flag);
    }
};

template <typename Target>
auto into(Target& target) {
    return [&target](double value) { target = value; };
}

/// They are two ways to give one setting, so the first source to give either wins.
void add_save_options(const OptionGroup& group, RoomSettings& settings) {
    const auto is_given = std::make_shared<bool>(false);
    const auto keep = [is_given, &settings](const std::string& file) {
        if (!std::exchange(*is_given, true)) {
            settings.save = file;
            settings.keeps_save = true;
        }
    };
    const auto discard = [is_given, &settings](std::int64_t truth) {
        if (!*is_given) {
            *is_given = truth > 0;
            settings.keeps_save = truth <= 0;
        }
    };
    CLI::App& app = group.table.app;
    CLI::Option* save = app.add_option_function<std::string>(
        "--save", keep, "The save to keep; a room adds its name to it (one in the state folder)");
    group.add(save, ValueKind::path)->type_name("FILE");
    group.add(app.add_flag_function("--no-save", discard, "Throw saved variables away"), ValueKind::flag)
        ->excludes(save);
}

void add_room_options(OptionTable& table, RoomSettings& settings) {
    RoomOptions& room = settings.options;
    const OptionGroup group{table, "Each room"};
    group.path("GAME", settings.game, "", "A game's folder, or a pack");
    const auto set_feed = [&room](const std::string& name) {
        room.feed = name == "state" ? content::Feed::state : content::Feed::inputs;
    };
    CLI::Option* feed = table.app.add_option_function<std::string>(
        "--feed", set_feed, "What clients are sent; by default, as the game says");
    group.add(feed, ValueKind::text)->check(one_of({"state", "inputs"}))->type_name("state|inputs");
    group.flag("--reveal-private", room.reveal_private, "Allow the inputs feed for a game with private variables");
    group.value(ValueKind::path_or_text, "--level", settings.level, "NAME",
                "The level to start on: its name, or a map file");
    group.text("--option", room.options, "NAME=VALUE", "Set one of the game's options; may be repeated");
    add_save_options(group, settings);
    group.count("--seed", settings.seed, 0, UINT64_MAX, "For the match's random numbers; by default, a secret one");
    group.count("--max-players", room.max_players, 1, sim::limits::players, "Seats, bots included (the game's limit)");
    group.count("--max-spectators", room.max_spectators, 0, 1024, "Clients without a player (16)");
    const auto set_bots = [&room](const std::string& list) {
        room.bot_choices = content::parse_bot_choices(list).value();
        room.bots = static_cast<std::uint32_t>(room.bot_choices.size());
    };
    CLI::Option* bots = table.app.add_option_function<std::string>(
        "--bots", set_bots, "Players that the server plays itself: 3, or by name or difficulty, Rusher,easy:2");
    group.add(bots, ValueKind::integer_or_text)->check(content::problem_with_bot_choices)->type_name("LIST");
    group.count("--budget", room.bytes_per_second, 1000, 1'000'000,
                "Bytes a second for each client of the state feed (64000)");
    group.path("--password-file", settings.password_file, "FILE", "Ask for the password on this file's first line");
}

void add_network_options(OptionTable& table, ServerSettings& settings) {
    const OptionGroup group{table, "Network"};
    group.text("--bind", settings.address.host, "ADDR",
               "The address to listen on (127.0.0.1); 0.0.0.0 lets others join, and :: over IPv6 too");
    group.count("--port", settings.address.port, 0, 65535, "The UDP port (7460); 0 picks a free one");
    group.text("--name", settings.name, "NAME", "What `tactus status` and tickets call this server");
    group.count("--max-per-address", settings.max_per_address, 0, 4095,
                "Clients from one address or IPv6 /64 (16; on loopback, 0, which is no limit)");
    group.path("--key-file", settings.key_file, "FILE", "Where to keep the key that clients know this server by");
    group.path("--ticket-key", settings.ticket_key, "FILE", "Ask for tickets, and check them with this public key");
    group.path("--ban-file", settings.ban_file, "FILE", "Where to keep the bans");

    group.count("--web", settings.web_port, 0, 65535,
                "Take browsers, and serve the game's page, on this TCP and UDP port");
    group.flag("--no-page", settings.hides_page, "With --web, serve no page: players have it from another host");
    const auto trust = [&settings](const std::vector<std::string>& texts) {
        settings.trusted_proxies.clear();
        for (const std::string& text : texts) { // One IPv6 address is not its whole /64 here.
            const bool is_one_v6 = text.find(':') != std::string::npos && text.find('/') == std::string::npos;
            const std::optional<net::Prefix> prefix = net::parse_prefix(text);
            settings.trusted_proxies.push_back(is_one_v6 && !prefix->first.is_v4() ? *net::parse_prefix(text + "/128")
                                                                                   : *prefix);
        }
    };
    group
        .add(table.app.add_option_function<std::vector<std::string>>(
                 "--trusted-proxy", trust,
                 "Take browsers' addresses from this proxy's X-Forwarded-For; may be repeated"),
             ValueKind::text)
        ->type_name("ADDR")
        ->allow_extra_args(false)
        ->check([](const std::string& text) {
            return net::parse_prefix(text) ? "" : "expected an IP address, or a prefix such as 10.0.0.0/8";
        });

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

void add_service_options(OptionTable& table, ServerSettings& settings, std::vector<std::string>& room_names) {
    constexpr std::uint64_t longest = 1'000'000'000;
    const OptionGroup rooms{table, "Rooms"};
    const auto name_problem = [](const std::string& name) {
        const Result<void> checked = net::check_room_name(name);
        return checked ? "" : checked.error().message;
    };
    rooms.text("--room", room_names, "NAME", "A room that is always there (main); may be repeated")
        ->check(name_problem);
    rooms.count("--max-rooms", settings.max_rooms, 1, most_rooms, "Up to this many, players may open their own");
    rooms.count("--max-rooms-per-address", settings.max_rooms_per_address, 0, most_rooms,
                "Of those, from one address (4; 0, which is no limit, if --max-per-address is)");
    rooms.count("--max-room-saves", settings.max_room_saves, 0, 100'000,
                "Saves of rooms that clients open; past it, no new name opens one (1000)");
    rooms.amount("--room-save-budget", into(settings.room_save_budget_mib), "MIB", 256,
                 "The size at which such a save takes no new players (1)");
    rooms.count("--threads", settings.threads, 1, 256,
                "Threads that run the rooms (one for each core, and at least 2)");

    const OptionGroup recording{table, "Recording"};
    recording.path("--record", settings.record_folder, "DIR", "Write replays in this folder");
    recording.amount("--record-minutes", into(settings.record_minutes), "MINUTES", 1'000'000,
                     "Minutes of play in one file (60); 0 is no limit");
    recording.amount("--record-quota", into(settings.record_quota_mib), "MIB", longest,
                     "Delete the folder's oldest recordings to stay within this");
    recording.amount("--record-reserve", into(settings.record_reserve_mib), "MIB", longest,
                     "Disk space that recordings leave free (1024, or a quarter of a small disk)");
    recording.flag("--resume", settings.resumes, "After a crash, rebuild the rooms from their recordings");

    const OptionGroup running{table, "Running"};
    running.flag("--watch", settings.watches, "Reload a game whenever one of its files is saved");
    running.amount("--seconds", into(settings.seconds), "S", longest, "Stop after this long");
    running.amount("--drain-seconds", into(settings.drain_seconds), "S", longest,
                   "After a signal to stop, wait this long for players to finish (0)");
    running.path("--admin-socket", settings.admin_socket, "FILE", "Where `tactus admin` reaches it");
    running.count("--metrics-port", settings.metrics_port, 0, 65535, "Serve /metrics and /health on this TCP port");
    running.text("--metrics-bind", settings.metrics_host, "ADDR", "The address for metrics (127.0.0.1)");
    running.flag("--agones", settings.uses_agones, "Report to the Agones sidecar");
    running.amount("--agones-idle", into(settings.agones_idle_seconds), "S", longest,
                   "Once allocated, stop after being empty for this long (60)");
    running.text("--front-for", settings.front_for, "NAMESPACE/FLEET", "Send players on to this Agones Fleet's rooms")
        ->check([](const std::string& text) {
            const bool is_sound =
                std::ranges::count(text, '/') == 1 && !text.starts_with('/') && !text.ends_with('/') &&
                text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-./") == std::string::npos;
            return is_sound ? "" : "expected a namespace and a Fleet's name, such as default/tactus";
        });
    running.count("--kubernetes-port", settings.kubernetes_port, 1, 65535, "Of the front's `kubectl proxy` (8001)");
    running.text("--log-level", settings.log_level, "LEVEL", "The least that is logged: debug, info, warning or error")
        ->check(one_of({"debug", "info", "warning", "error"}));
    running.text("--log-format", settings.log_format, "text|json", "With json, each line is an object")
        ->check(one_of({"text", "json"}));
    running.flag("--json", settings.prints_json, "Print the result as one line of JSON");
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

/// `TACTUS_MAX_PLAYERS` for `--max-players`.
std::string variable_of(const CLI::Option& option) {
    std::string name = "TACTUS_" + key_of(option);
    std::ranges::transform(name, name.begin(), [](char c) { return static_cast<char>(std::toupper(c)); });
    return name;
}

Result<void> read_environment(OptionTable& table) {
    std::vector<CLI::Option*> options{table.app.get_option("--config")};
    std::vector<std::string> names{variable_of(*options.front())};
    for (const auto& [option, kind] : table.kinds) {
        options.push_back(option);
        names.push_back(variable_of(*option));
    }
    const Result<Variables> variables = server_variables(os::environment(), names);
    if (!variables) {
        return variables.error();
    }
    for (CLI::Option* option : options) {
        const auto found = variables->find(variable_of(*option));
        if (found == variables->end()) {
            continue;
        }
        const auto& [name, value] = *found;
        if (value.empty() && std::ranges::count(guard_options, option->get_name()) == 0) {
            continue;
        }
        std::vector<std::string> texts = is_list(*option) ? CLI::detail::split(value, ',') : std::vector{value};
        if (const Result<void> given = give(*option, std::move(texts)); !given) {
            return Error{name + ": " + given.error().message};
        }
    }
    return {};
}

/// A setting as it would be typed after its flag.
std::optional<std::string> text_of(const content::TomlValue& value, ValueKind kind,
                                   const std::filesystem::path& folder) {
    if (kind == ValueKind::flag) {
        const std::optional<bool> flag = value.boolean();
        return flag ? std::optional<std::string>(*flag ? "true" : "false") : std::nullopt;
    }
    if (kind == ValueKind::integer || (kind == ValueKind::integer_or_text && !value.is_string())) {
        const std::optional<std::int64_t> number = value.integer(0);
        return number ? std::optional(std::to_string(*number)) : std::nullopt;
    }
    if (kind == ValueKind::number) {
        const std::optional<sim::Fixed> number = value.fixed();
        return number ? std::optional(sim::to_string(*number)) : std::nullopt;
    }
    std::optional<std::string> text = value.string();
    if (!text || text->empty() || kind == ValueKind::text || kind == ValueKind::integer_or_text) {
        return text;
    }
    std::error_code ignored;
    return kind == ValueKind::path || is_regular_file(folder / *text, ignored) ? (folder / *text).string() : text;
}

void read_table(const OptionTable& options, const content::TomlValue& table, const std::filesystem::path& folder) {
    for (const auto& [option, kind] : options.kinds) {
        const content::TomlValue value = table[key_of(*option)];
        std::vector<std::string> texts;
        for (const content::TomlValue& item : is_list(*option) ? value.one_or_more() : std::vector{value}) {
            if (std::optional<std::string> text = text_of(item, kind, folder)) {
                texts.push_back(std::move(*text));
            }
        }
        if (const Result<void> given = give(*option, std::move(texts)); !given) {
            value.error(value.name() + ": " + given.error().message);
        }
    }
}

RoomSettings& room_called(ServerSettings& settings, const std::string& name) {
    const auto found = std::ranges::find_if(settings.rooms, [&](const auto& room) { return room.first == name; });
    return found != settings.rooms.end() ? found->second : settings.rooms.emplace_back(name, settings.any_room).second;
}

/// Each room starts from the server's settings, and its own table goes over them.
Result<void> read_file_and_rooms(const OptionTable& options, const std::filesystem::path& path,
                                 const std::vector<std::string>& room_names, ServerSettings& settings) {
    content::Diagnostics diagnostics;
    const std::optional<content::TomlFile> file =
        path.empty() ? std::nullopt : content::TomlFile::read(path, diagnostics);
    if (file) {
        read_table(options, file->root(), path.parent_path());
    }
    for (const std::string& name : room_names) {
        room_called(settings, name);
    }
    if (file) {
        for (const auto& [name, table] : file->root()["rooms"].entries()) {
            if (const Result<void> checked = net::check_room_name(name); !checked) {
                table.error(checked.error().message);
            }
            OptionTable room;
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

Result<void> complete(ServerSettings& settings) {
    for (std::string* host : {&settings.address.host, &settings.metrics_host}) {
        if (host->starts_with('[') && host->ends_with(']')) {
            *host = host->substr(1, host->size() - 2);
        }
    }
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
    if (!settings.web_port && (settings.hides_page || !settings.trusted_proxies.empty())) {
        return Error{std::string(settings.hides_page ? "--no-page" : "--trusted-proxy") + " needs --web"};
    }
    if (!settings.front_for.empty() && (settings.uses_agones || settings.max_rooms > named)) {
        return Error{"a front opens no rooms itself, so --front-for goes with neither --agones nor --max-rooms"};
    }
    if (settings.room_save_budget_mib <= 0) {
        return Error{"--room-save-budget must be more than 0; for rooms that keep nothing, give --no-save"};
    }
    if (settings.record_folder.empty() && (settings.resumes || settings.record_quota_mib > 0)) {
        return Error{std::string(settings.resumes ? "--resume" : "--record-quota") +
                     " needs --record, the folder of the recordings"};
    }
    return {};
}

/// No file that the server writes may be one that it reads, or writes for another purpose.
Result<void> check_files(const ServerSettings& settings, const std::string& config) {
    std::vector<content::Output> outputs{{"--key-file", settings.key_file},
                                         {"--ban-file", settings.ban_file},
                                         {"--admin-socket", settings.admin_socket}};
    std::vector<std::filesystem::path> inputs{config, settings.ticket_key};
    const auto add = [&](const RoomSettings& room) {
        for (const std::filesystem::path& input :
             {std::filesystem::path(room.game), std::filesystem::path(room.password_file)}) {
            if (std::ranges::count(inputs, input) == 0) {
                inputs.emplace_back(input);
            }
        }
        const auto is_same = [&](const content::Output& each) {
            return each.flag == "--save" && each.path == room.save;
        };
        if (room.keeps_save && std::ranges::none_of(outputs, is_same)) { // Rooms add their names to one setting.
            outputs.push_back({"--save", room.save});
        }
    };
    add(settings.any_room);
    for (const auto& [name, room] : settings.rooms) {
        add(room);
    }
    return content::check_outputs(outputs, inputs);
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

Result<bool> read_settings(int argc, char** argv, ServerSettings& settings) {
    std::string config;
    std::vector<std::string> room_names;
    OptionTable table{.app = CLI::App("Hosts Tactus games over UDP.", "tactus-server")};
    CLI::App& app = table.app;
    app.footer(footer);
    app.set_version_flag("--version", "tactus-server " TACTUS_VERSION);
    app.add_option("--config", config, "Read settings from a TOML file")->type_name("FILE");
    add_room_options(table, settings.any_room);
    add_network_options(table, settings);
    add_service_options(table, settings, room_names);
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
    Result<void> outcome = read_environment(table);
    outcome = outcome ? read_file_and_rooms(table, config, room_names, settings) : outcome;
    outcome = outcome ? complete(settings) : outcome;
    outcome = outcome ? check_files(settings, config) : outcome;
    return outcome ? Result<bool>(true) : outcome.error();
}

} // namespace tactus::server
