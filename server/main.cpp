#include "content/text/toml.h"
#include "server/serve.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace tactus::server {
namespace {

constexpr const char* examples = R"(Examples:
  tactus-server games/platformer --record out/
  tactus-server games/platformer --bind 0.0.0.0 --password-file secret.txt --bots 2
  tactus-server games/platformer --feed inputs --net-delay 150 --net-jitter 30 --net-loss 5)";

constexpr const char* path_type = "FILE";
constexpr const char* folder_type = "DIR";

/// For transform(). Left to itself, CLI11 would read "010" as octal, wrap "-1", and take "nan" to be in any range.
template <typename Number = std::uint64_t>
CLI::Validator between(std::uint64_t least, std::uint64_t most) {
    const auto check = [=](std::string& text) {
        Number value = 0;
        const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (failure != std::errc() || end != text.data() + text.size() ||
            !(value >= static_cast<Number>(least) && value <= static_cast<Number>(most))) {
            return "expected a number from " + std::to_string(least) + " to " + std::to_string(most) + ", but found '" +
                   content::printable(text) + "'";
        }
        text = std::to_string(value);
        return std::string();
    };
    return {check, ""};
}

CLI::Validator one_of(const std::vector<std::string>& names) {
    return CLI::IsMember(names).description("");
}

void add_match_options(CLI::App& app, ServerOptions& options) {
    RoomOptions& room = options.room;
    const auto set_feed = [&room](const std::string& name) {
        room.feed = name == "state" ? content::Feed::state : content::Feed::inputs;
    };
    app.add_option_function<std::string>("--feed", set_feed, "What clients are sent; by default, as the game says")
        ->check(one_of({"state", "inputs"}))
        ->type_name("state|inputs");
    app.add_flag("--reveal-private", room.reveal_private, "Allow the inputs feed for a game with private variables");
    app.add_option("--level", options.level, "The level to start on: its name, or a map file")->type_name("NAME");
    app.add_option("--seed", options.seed, "For the match's random numbers; by default, a secret one")
        ->transform(between(0, std::numeric_limits<std::uint64_t>::max()))
        ->type_name("N");
    app.add_option("--max-players", room.max_players, "Seats, bots included; by default, the game's limit")
        ->transform(between(1, sim::limits::players))
        ->type_name("N");
    app.add_option("--max-spectators", room.max_spectators, "Clients without a player (16)")
        ->transform(between(0, 1024))
        ->type_name("N");
    app.add_option("--bots", room.bots, "Players that the server plays itself")
        ->transform(between(0, sim::limits::players))
        ->type_name("N");
    app.add_option("--record", options.record_folder, "Write a replay in this folder")->type_name(folder_type);
    app.add_option("--seconds", options.seconds, "Stop after this long")
        ->transform(between<double>(0, 1'000'000'000))
        ->type_name("S");
}

void add_network_options(CLI::App& app, ServerOptions& options) {
    app.add_option("--bind", options.address.host, "The address to listen on (127.0.0.1); 0.0.0.0 lets others join")
        ->type_name("ADDR");
    app.add_option("--port", options.address.port,
                   "The UDP port (" + std::to_string(net::default_port) + "); 0 picks a free one")
        ->transform(between(0, 65535))
        ->type_name("N");
    app.add_option("--max-per-address", options.max_per_address,
                   "Clients from one address (16; on loopback, 0, which is no limit)")
        ->transform(between(0, 4095))
        ->type_name("N");
    app.add_option("--password-file", options.password_file, "Ask for the password on this file's first line")
        ->type_name(path_type);
    app.add_option("--key-file", options.key_file, "Where to keep the key that clients know this server by")
        ->type_name(path_type);
    app.add_option("--budget", options.room.bytes_per_second,
                   "Bytes a second for each client of the state feed (64000)")
        ->transform(between(1000, 1'000'000))
        ->type_name("N");

    net::Impairment& impairment = options.impairment;
    app.add_option_function<double>(
           "--net-delay", [&impairment](double ms) { impairment.delay = net::from_seconds(ms / 1000); },
           "For testing: add this to the round trip")
        ->transform(between<double>(0, 2000))
        ->type_name("MS");
    app.add_option_function<double>(
           "--net-jitter", [&impairment](double ms) { impairment.jitter = net::from_seconds(ms / 1000); },
           "For testing: vary the round trip by up to this")
        ->transform(between<double>(0, 2000))
        ->type_name("MS");
    app.add_option_function<double>(
           "--net-loss", [&impairment](double percent) { impairment.loss = percent / 100; },
           "For testing: lose this share of packets, each way")
        ->transform(between<double>(0, 100))
        ->type_name("PERCENT");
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
    if (type == "S" || type == "MS" || type == "PERCENT") {
        const std::optional<sim::Fixed> number = value.fixed();
        return number ? std::optional(sim::to_string(*number)) : std::nullopt;
    }
    const std::optional<std::string> text = value.string();
    return text && (type == path_type || type == folder_type) ? (folder / *text).string() : text;
}

/// Each key is a flag's name with underscores. A flag that was given wins.
bool read_config(CLI::App& app, const std::filesystem::path& path) {
    content::Diagnostics diagnostics;
    if (const std::optional<content::TomlFile> file = content::TomlFile::read(path, diagnostics)) {
        for (CLI::Option* option : app.get_options([](CLI::Option* each) { return each->get_configurable(); })) {
            std::string key = option->get_single_name();
            std::ranges::replace(key, '-', '_');
            const content::TomlValue value = file->root()[key];
            const std::optional<std::string> text = text_of(value, *option, path.parent_path());
            try {
                if (text && option->count() == 0) {
                    option->add_result(*text)->run_callback();
                }
            } catch (const CLI::Error& error) {
                value.error(error.what());
            }
        }
        file->report_unknown_keys();
    }
    std::fputs(diagnostics.text().c_str(), stderr);
    return !diagnostics.has_errors();
}

ExitStatus run(int argc, char** argv) {
    ServerOptions options;
    std::string config;
    CLI::App app("Hosts a Tactus game over UDP.", "tactus-server");
    app.footer(examples);
    app.set_version_flag("--version", "tactus-server " TACTUS_VERSION);
    app.add_option("GAME", options.game, "A game's folder, or a pack")->required()->type_name("")->configurable(false);
    add_match_options(app, options);
    add_network_options(app, options);
    app.add_option("--log-level", options.log_level, "The least that is logged: debug, info, warning or error")
        ->check(one_of({"debug", "info", "warning", "error"}))
        ->type_name("LEVEL");
    app.add_option("--config", config, "Read these options from a TOML file")->type_name("FILE")->configurable(false);
    app.add_flag("--json", options.prints_json, "Print the result as one line of JSON");
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? success : bad_input;
    }
    return config.empty() || read_config(app, config) ? serve(std::move(options)) : bad_input;
}

} // namespace
} // namespace tactus::server

int main(int argc, char** argv) {
    return tactus::server::run(argc, argv);
}
