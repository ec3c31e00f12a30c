#include "base/parse_number.h"
#include "client/player/player.h"
#include "client/source/online.h"
#include "content/game/identity.h"
#include "content/game/wording/languages.h"
#include "content/text/outputs.h"
#include "content/text/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

// By hand, since CLI11 would be among the largest parts of the web player.

namespace tactus::client {
namespace {

struct PlayerFlag {
    std::string_view name;
    std::string_view value; ///< What --help calls it. Empty for a flag that takes none.
    std::string_view help;
};

constexpr auto player_flags = std::to_array<PlayerFlag>({
    {"--host-online", "", "Open a room, and print its code and link"},
    {"--public", "", "List that room for all to join"},
    {"--join", "CODE|LINK", "Join a friend's room"},
    {"--quick-match", "", "Join a public room, or open one"},
    {"--connect", "HOST:PORT", "Join a server"},
    {"--server-key", "HEX", "Join no server with another key"},
    {"--host", "ADDR[:PORT]", "Let others join: 127.0.0.1 from here, 0.0.0.0 from anywhere"},
    {"--ask-router", "", "Have the router open that port to the internet"},
    {"--password-file", "FILE", "The server's password is this file's first line"},
    {"--room", "NAME", "The room to join, on a server that has several"},
    {"--name", "NAME", "What other players see"},
    {"--input-delay", "TICKS", "From 0 to 10; more makes others' moves steadier, in games with rollback"},
    {"--seed", "N", "Start a match with these random numbers"},
    {"--replay", "FILE", "Watch a recording or a report"},
    {"--tick", "N", "Open the replay at this tick"},
    {"--language", "CODE", "Of the game's text, such as en or zh, if it has that one"},
    {"--size", "WxH", "Of the window"},
    {"--fullscreen", "", "Fill the screen"},
    {"--mute", "", "Play no sound"},
    {"--seconds", "S", "Exit after this much play"},
    {"--screenshot", "FILE.png", "Save the last frame and exit"},
    {"--licenses", "", "Print the licences of what this program is made of"},
    {"--version", "", "Print the version"},
    {"--help", "", "Print this"},
});

/// Each flag that was given, with its value.
using GivenFlags = std::map<std::string, std::string>;

Result<GivenFlags> split_flags(std::span<const std::string> arguments) {
    GivenFlags given;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string word = arguments[index] == "-h" ? "--help" : arguments[index];
        const std::string name = word.substr(0, word.find('='));
        const auto flag = std::ranges::find(player_flags, name, &PlayerFlag::name);
        if (index == 0 && content::extension_of(word) == ".trp" && !word.starts_with('-')) {
            given["--replay"] = word; // As when it is dropped on the program.
        } else if (flag == player_flags.end() || (flag->value.empty() && name != word)) {
            return Error{"unexpected '" + printable(word) + "'"};
        } else if (name != word) {
            given[name] = word.substr(name.size() + 1);
        } else {
            given[name] = flag->value.empty() || ++index == arguments.size() ? "" : arguments[index];
        }
        if (flag != player_flags.end() && !flag->value.empty() && given[name].empty()) {
            return Error{fmt::format("{}: expected {}", name, flag->value)};
        }
    }
    return given;
}

std::string answer_to(const GivenFlags& given, const content::LoadedGame& game) {
    const content::Identity& identity = content::identity_of(game);
    std::string text = printable(game.logic.name) + (identity.version.empty() ? "" : " ") + identity.version + '\n';
    if (given.contains("--help")) {
        text += '\n';
        for (const PlayerFlag& flag : player_flags) {
            text += fmt::format("  {:24}{}\n", fmt::format("{} {}", flag.name, flag.value), flag.help);
        }
        return text + "\nExamples:\n  --host 0.0.0.0\n  --connect 127.0.0.1:7460 --name Ada\n\n"
                      "Escape opens the menu, Tab the scores, and F11 full screen.\n";
    }
    if (given.contains("--licenses")) {
        return text + '\n' + identity.licenses;
    }
    return given.contains("--version") ? text : "";
}

Result<void> check_flags_agree(const GivenFlags& given) {
    const auto count = [&](std::initializer_list<const char*> names) {
        return std::ranges::count_if(names, [&](const char* name) { return given.contains(name); });
    };
    if (count({"--connect", "--replay", "--host"}) > 1 || count({"--connect", "--replay", "--seed"}) > 1) {
        return Error{"--connect and --replay go with neither each other, --host nor --seed"};
    }
    const bool asks_for_room = count({"--host-online", "--join", "--quick-match"}) > 0;
    if (asks_for_room && count({"--replay", "--host", "--seed"}) > 0) {
        return Error{"--host-online, --join and --quick-match go with none of --replay, --host and --seed"};
    }
    for (const auto& [flag, needed] :
         {std::pair("--tick", "--replay"), std::pair("--ask-router", "--host"), std::pair("--room", "--connect")}) {
        if (given.contains(flag) && !given.contains(needed)) {
            return Error{fmt::format("{} requires {}", flag, needed)};
        }
    }
    if (given.contains("--password-file") && count({"--connect", "--host"}) == 0 && !asks_for_room) {
        return Error{"--password-file requires --host or --connect"};
    }
    return {};
}

template <typename Value, typename Target>
Result<void> store_flag(const Result<Value>& value, Target& target) {
    if (!value) {
        return value.error();
    }
    target = *value;
    return {};
}

Result<std::uint64_t> parse_count(const std::string& text) {
    const std::optional<std::uint64_t> count = parse_number<std::uint64_t>(text);
    if (!count) {
        return Error{"expected a whole number, but found '" + printable(text) + "'"};
    }
    return *count;
}

Result<double> parse_seconds(const std::string& text) {
    char* end = nullptr;
    const double seconds = std::strtod(text.c_str(), &end);
    if (*end == '\0' && seconds >= 0 && seconds <= 1e9) {
        return seconds;
    }
    return Error{"expected a number from 0 to 1000000000, but found '" + printable(text) + "'"};
}

/// Errors do not name the flag.
Result<void> apply_flag(const std::string& name, const std::string& value, Options& options, Request& request) {
    if (name == "--connect" || name == "--host") {
        request.kind = name == "--host" ? Request::Kind::host : Request::Kind::join;
        return store_flag(net::parse_address(value), request.address);
    }
    if (name == "--seed" || name == "--tick") {
        return store_flag(parse_count(value), name == "--seed" ? request.seed : request.tick);
    }
    if (name == "--input-delay") {
        const Result<std::uint64_t> ticks = parse_count(value);
        if (!ticks || *ticks > content::Settings::max_input_delay) {
            return Error{"expected a number from 0 to 10, but found '" + printable(value) + "'"};
        }
        request.input_delay = static_cast<std::uint32_t>(*ticks);
        return {};
    }
    if (name == "--password-file") {
        return store_flag(net::read_password_file(value), request.password);
    }
    if (name == "--seconds") {
        return store_flag(parse_seconds(value), options.seconds);
    }
    if (name == "--size") {
        return store_flag(parse_size(value), options.size);
    }
    if (name == "--replay") {
        request.kind = Request::Kind::replay;
        request.path = value;
    } else if (name == "--room") {
        request.room = value;
    } else if (name == "--ask-router") {
        request.asks_router = true;
    } else if (name == "--name") {
        options.name = value;
    } else if (name == "--screenshot") {
        options.screenshot = value;
    } else if (name == "--language") {
        if (!content::ui::is_language_code(value)) {
            return Error{"expected a code such as en or pt-BR, not '" + printable(value) + "'"};
        }
        options.language = value;
    }
    return {};
}

Result<Options> options_from(const GivenFlags& given, const content::LoadedGame& game) {
    Options options{.fullscreen = given.contains("--fullscreen"),
                    .mute = given.contains("--mute"),
                    .answer = answer_to(given, game)};
    if (const Result<void> agree = check_flags_agree(given); !agree) {
        return agree.error();
    }
    Request request;
    for (const auto& [name, value] : given) {
        if (const Result<void> applied = apply_flag(name, value, options, request); !applied) {
            return Error{name + ": " + applied.error().message};
        }
    }
    const auto value_of = [&](const char* flag) {
        return given.contains(flag) ? std::optional(given.at(flag)) : std::nullopt;
    };
    const OnlineFlags online{given.contains("--host-online"), given.contains("--public"),
                             given.contains("--quick-match"), value_of("--join"), value_of("--server-key")};
    if (const Result<void> applied = online.apply_to(request); !applied) {
        return applied.error();
    }
    if (const Result<void> safe =
            content::check_outputs({{"--screenshot", options.screenshot, content::Output::Kind::image}});
        !safe) {
        return safe.error();
    }
    if (request.kind != Request::Kind::play || request.seed) {
        options.request = std::move(request);
    }
    return options;
}

} // namespace

Result<Options> parse_player_options(std::span<const std::string> arguments, const content::LoadedGame& game) {
    const Result<GivenFlags> given = split_flags(arguments);
    Result<Options> options = given ? options_from(*given, game) : given.error();
    if (!options) {
        return Error{options.error().message + "\nRun with --help for more information."};
    }
    return options;
}

} // namespace tactus::client
