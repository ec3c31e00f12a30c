#include "base/number_option.h"
#include "base/out_of_memory.h"
#include "cli/bots.h"
#include "cli/dap/adapter.h"
#include "cli/explore/explore.h"
#include "cli/export/export_game.h"
#include "cli/format_scripts.h"
#include "cli/game_commands.h"
#include "cli/graph/graph.h"
#include "cli/inspect/inspect.h"
#include "cli/lsp/server.h"
#include "cli/new_game.h"
#include "cli/operate.h"
#include "cli/profile/profile.h"
#include "cli/replay/replay_commands.h"
#include "cli/replay/update.h"
#include "cli/run/run.h"
#include "cli/test/test_command.h"
#include "cli/tiled/tiled.h"
#include "content/game/bot_choice.h"
#include "content/script/compile.h"
#include "content/text/suggest.h"
#include "os/process.h"
#include "os/signals.h"

#include <CLI/CLI.hpp>

#include <cstdio>
#include <functional>

namespace tactus::cli {
namespace {

enum ExitStatus : int { success = 0, check_failed = 1, bad_input = 2 };

/// Turns the arguments into a call of one command.
class CommandLine {
public:
    CommandLine();
    int run(int argc, char** argv);

private:
    /// Adds a command, and returns the options that its arguments are to fill.
    template <typename Options, typename Function>
    std::pair<CLI::App&, Options&> add(CLI::App& parent, const std::string& name, const std::string& summary,
                                       const std::string& examples, Function function) {
        auto options = std::make_shared<Options>();
        CLI::App& command = *parent.add_subcommand(name, summary);
        command.footer("Examples:\n" + examples);
        command.add_flag("--json", wants_json_, "Print the result as one line of JSON");
        command.callback([this, options, function] { chosen_ = [=] { return function(*options); }; });
        return {command, *options};
    }

    void add_new();
    void add_check();
    void add_fmt();
    void add_graph();
    void add_lsp();
    void add_pack();
    void add_export();
    void add_inspect();
    void add_tiled();
    void add_run();
    void add_profile();
    void add_replay();
    void add_replay_edits(CLI::App& replay);
    void add_test();
    void add_explore();
    void add_bots();
    void add_status();
    void add_admin();
    void add_ticket();
    std::string describe(const CLI::ParseError& error) const;
    int report(const Error& error) const;

    CLI::App app_{"Checks, packs, runs and tests Tactus games, with no window.", "tactus"};
    bool wants_json_ = false;
    std::function<Result<Outcome>()> chosen_;
};

void add_game(CLI::App& command, std::string& game) {
    command.add_option("GAME", game, "A game's folder, or a pack")->required()->type_name("");
}

void add_level(CLI::App& command, std::string& level) {
    command.add_option("--level", level, "The level to start on: its name, or a map file")->type_name("NAME");
}

void add_replay_file(CLI::App& command, std::string& file, const std::string& name = "FILE") {
    command.add_option(name, file, "A replay")->required()->type_name("");
}

template <typename Number = std::uint64_t, typename Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, const std::string& summary,
                        std::uint64_t least = 0, std::uint64_t most = std::numeric_limits<Number>::max()) {
    const auto store = [&target](const std::string& text) {
        const Number checked = parse_number<Number>(text).value();
        target = checked;
    };
    return command.add_option_function<std::string>(name, store, summary)
        ->type_name("N")
        ->transform(between<Number>(least, most));
}

CommandLine::CommandLine() {
    app_.set_version_flag("--version", "tactus " TACTUS_VERSION);
    app_.require_subcommand(1);
    add_new();
    add_check();
    add_fmt();
    add_graph();
    add_lsp();
    add_pack();
    add_export();
    add_inspect();
    add_tiled();
    add_run();
    add_profile();
    add_replay();
    add_test();
    add_explore();
    add<int>(app_, "dap", "Debug for an editor, by the Debug Adapter Protocol on standard input and output",
             "  tactus dap    (an editor starts it; see docs/debugging.md)", [](int) { return serve_debug_adapter(); });
    add_bots();
    add_status();
    add_admin();
    add_ticket();
    add<int>(app_, "builtins", "Print the reference page of the script language's builtins", "  tactus builtins | less",
             [](int) {
                 return Outcome{.text = content::builtin_reference(),
                                .json = Json::object().add("markdown", content::builtin_reference())};
             });
    app_.footer(
        "Examples:\n"
        "  tactus new my-game\n"
        "  tactus check games/platformer\n"
        "  tactus run games/platformer --bots 2 --record match.trp\n"
        "  tactus replay verify match.trp --game games/platformer\n"
        "  tactus test games replays\n"
        "  tactus export games/platformer --target web -o out/web\n\n"
        "Each command has its own --help. Exit status: 0 success; 1 a check failed, or a session was refused or\n"
        "lost; 2 bad usage or an unreadable file.");
}

void CommandLine::add_check() {
    auto [command, options] =
        add<CheckOptions>(app_, "check", "Report every problem in a game",
                          "  tactus check games/platformer\n  tactus check games/platformer --format github", check);
    add_game(command, options.game);
    add_level(command, options.level);
    command.add_option("--format", options.format, "For people, editors, GitHub Actions or code scanners")
        ->check(CLI::IsMember({"text", "gcc", "github", "sarif"}))
        ->type_name("")
        ->excludes("--json");
    command.add_flag("--prediction", options.lists_prediction_stops, "List the handlers that a client cannot predict")
        ->excludes("--format");
}

void CommandLine::add_fmt() {
    auto [command, options] = add<FormatOptions>(app_, "fmt", "Give scripts the standard layout",
                                                 "  tactus fmt my-game\n  tactus fmt my-game --check", format_scripts);
    command.add_option("PATH", options.paths, "Scripts, and folders to search")->required()->type_name("");
    command.add_flag("--check", options.only_checks, "Change nothing, and exit with 1 if any would change");
}

void CommandLine::add_lsp() {
    const auto serve = [](bool) { return lsp::serve(); };
    const auto [command, is_asked_for] = add<bool>(app_, "lsp", "Serve an editor by the Language Server Protocol",
                                                   "  tactus lsp    (as the command in an editor's settings)", serve);
    command.add_flag("--stdio", is_asked_for, "Use standard input and output, as it does anyway");
}

void CommandLine::add_graph() {
    auto [command, options] = add<GraphOptions>(app_, "graph", "Write an object's state machine as Graphviz",
                                                "  tactus graph games/platformer Hero | dot -Tsvg > hero.svg", graph);
    command.add_option("GAME", options.game, "A game's folder")->required()->type_name("");
    command.add_option("TYPE", options.type, "An object, a bot or Match")->type_name("");
    command.add_option("-o,--output", options.output, "The file to write (default: print it)")->type_name("FILE");
}

void CommandLine::add_new() {
    auto [command, options] = add<NewOptions>(app_, "new", "Start a game from a template",
                                              "  tactus new my-game\n"
                                              "  tactus new my-shooter --template arena",
                                              new_game);
    command.add_option("DIR", options.folder, "A folder that is missing or empty")->required()->type_name("");
    command
        .add_option("--template", options.template_name, "minimal (the default), platformer, brawler, arena or quest")
        ->type_name("NAME");
}

void CommandLine::add_pack() {
    auto [command, options] = add<PackOptions>(app_, "pack", "Compile a game to one file",
                                               "  tactus pack games/platformer -o platformer.tpk", pack);
    add_game(command, options.game);
    command.add_option("-o,--output", options.output, "The pack to write")->required()->type_name("FILE");
    add_level(command, options.level);
    command.add_flag("--no-art", options.without_art, "Leave out art and sound");
}

void CommandLine::add_export() {
    auto [command, options] =
        add<ExportGameOptions>(app_, "export", "Write a game that a player can start",
                               "  tactus export games/platformer --target web -o out/web --zip\n"
                               "  tactus export games/platformer --target windows -o out/meadow-run.zip\n"
                               "  tactus export games/platformer --target linux -o out/linux",
                               export_game);
    add_game(command, options.game);
    command.add_option("--target", options.target, "Where it is to run")
        ->required()
        ->check(CLI::IsMember({"web", "windows", "linux"}))
        ->type_name("");
    command.add_option("-o,--output", options.output, "The folder to write; or a .zip file, for that alone")
        ->required()
        ->type_name("DIR");
    command.add_flag("--zip", options.zip, "Also write DIR.zip");
    command.add_option("--font", options.fonts, "Take missing characters from this font first; repeat for more")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command
        .add_option("--private", options.private_values,
                    "What to do with the values that maps give to private variables")
        ->check(CLI::IsMember({"reveal", "omit"}))
        ->type_name("");
    CLI::Option* server =
        command.add_option("--server", options.server, "The server that the page joins, with its --web port")
            ->type_name("HOST:PORT");
    server->needs(command.add_option("--server-key", options.server_key, "Its public key, which it logs as it starts")
                      ->type_name("HEX")
                      ->needs(server));
    command.add_option("--socket", options.socket, "Its WebSocket, unless that is at wss://HOST/")
        ->type_name("URL")
        ->needs(server);
    command
        .add_option("--online", options.online, "A TOML file whose [online] names the servers, in place of the game's")
        ->type_name("FILE");
    command.add_option("--player", options.player, "A prebuilt player, in place of the one that came with Tactus")
        ->type_name("DIR");
}

void CommandLine::add_inspect() {
    auto [command, options] = add<InspectOptions>(app_, "inspect", "Describe a map, sprite sheet, pack or replay",
                                                  "  tactus inspect games/platformer/levels/meadow.tmx", inspect);
    command.add_option("FILE", options.file, "The file to describe, or a folder of frames")->required()->type_name("");
}

void CommandLine::add_tiled() {
    auto [command, options] = add<TiledOptions>(app_, "tiled", "Write a game's types and enums into its Tiled project",
                                                "  tactus tiled games/platformer", write_tiled_types);
    command.add_option("GAME", options.game, "A game's folder")->required()->type_name("");
    command.add_option("--project", options.project, "In place of the one that its maps use")->type_name("FILE");
}

void CommandLine::add_run() {
    auto [command, options] = add<RunOptions>(app_, "run", "Simulate a game as fast as it goes",
                                              "  tactus run games/platformer --bots 4 --ticks 3600 --sync-test\n"
                                              "  tactus run games/platformer --inputs jump.scenario --record jump.trp",
                                              cli::run);
    add_game(command, options.game);
    add_level(command, options.level);
    add_number(command, "--seed", options.seed, "For random numbers (default: the scenario's, or 1)");
    CLI::Option* record = command.add_option("--record", options.record, "Write a replay")->type_name("FILE");
    command.add_flag("--no-art", options.without_art, "Leave art and sound out of the replay")->needs(record);
    add_number<std::uint64_t>(command, "--keyframe-ticks", options.keyframe_ticks,
                              "Between the replay's keyframes (default: 15 seconds)", 1)
        ->needs(record);
    const std::array not_for_agents{
        record,
        add_number(command, "--ticks", options.ticks, "How long to play (default: to the scenario's end, or 600)"),
        command.add_option("--bots", options.bots, "Players that play by themselves: 3, or Rusher,easy:2")
            ->check(content::problem_with_bot_choices)
            ->type_name("LIST"),
        command.add_option("--inputs", options.inputs, "Play a scenario, and check what it expects")->type_name("FILE"),
        command.add_option("--option", options.match_options, "Set one of the game's options; repeat for more")
            ->type_name("NAME=VALUE")
            ->allow_extra_args(false),
        command.add_option("--save", options.save, "Start from this save, and keep it up to date")->type_name("FILE"),
        command.add_option("--trace", options.trace, "Write the world as a line of JSON after each tick")
            ->type_name("FILE"),
        command.add_flag("--sync-test", options.sync_test, "Take each step again from a snapshot, and compare")};
    CLI::Option* agent = command.add_flag("--agent", options.agent, "Take orders as lines of JSON on standard input");
    for (CLI::Option* option : not_for_agents) {
        agent->excludes(option);
    }
}

void CommandLine::add_profile() {
    auto [command, options] = add<ProfileOptions>(app_, "profile", "Say where a match's time and bandwidth go",
                                                  "  tactus profile games/arena --bots 8 --ticks 3600\n"
                                                  "  tactus profile match.trp -o match.folded",
                                                  profile);
    RunOptions& match = options.match;
    command.add_option("GAME", match.game, "A game's folder, a pack or a replay")->required()->type_name("");
    add_level(command, match.level);
    add_number(command, "--seed", match.seed, "For random numbers (default: the scenario's, or 1)");
    add_number(command, "--ticks", match.ticks, "How long to play (default: a whole replay or scenario, or 600)");
    command.add_option("--bots", match.bots, "As for `run` (default: 1, or none beside a scenario)")
        ->check(content::problem_with_bot_choices)
        ->type_name("LIST");
    command.add_option("--inputs", match.inputs, "Play a scenario")->type_name("FILE");
    command.add_option("--option", match.match_options, "Set one of the game's options; repeat for more")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    add_number<std::uint32_t>(command, "--rows", options.rows, "Of each table (default: 10)", 1);
    command.add_option("-o,--output", options.output, "Write folded stacks, for a flame graph")->type_name("FILE");
}

void CommandLine::add_replay() {
    CLI::App& replay = *app_.add_subcommand("replay", "Verify, read, compare, cut and re-record replays");
    replay.require_subcommand(1)->footer(
        "Examples:\n  tactus replay verify match.trp\n  tactus replay dump match.trp --tick 90");

    auto [verify, verifying] = add<VerifyOptions>(replay, "verify", "Play a replay, and say where it first differs",
                                                  "  tactus replay verify match.trp\n"
                                                  "  tactus replay verify match.trp --game games/platformer",
                                                  verify_replay);
    add_replay_file(verify, verifying.file);
    CLI::Option* game = verify.add_option("--game", verifying.game, "Also play it on this game, and compare by names")
                            ->type_name("GAME");
    verify.add_option("--level", verifying.level, "The map that it was recorded on, if that is not the game's")
        ->type_name("FILE")
        ->needs(game);

    auto [dump, dumping] = add<DumpOptions>(replay, "dump", "Print the world at a tick",
                                            "  tactus replay dump match.trp --tick 90", dump_replay);
    add_replay_file(dump, dumping.file);
    add_number(dump, "--tick", dumping.tick, "Steps since the match began (default: all)");

    auto [log, logging] = add<LogOptions>(replay, "log", "Print the log in a player's report",
                                          "  tactus replay log crash.trp", print_replay_log);
    add_replay_file(log, logging.file);

    auto [diff, diffing] = add<DiffOptions>(replay, "diff", "Say where two replays part",
                                            "  tactus replay diff before.trp after.trp", diff_replays);
    add_replay_file(diff, diffing.first, "A");
    add_replay_file(diff, diffing.second, "B");

    add_replay_edits(replay);
}

void CommandLine::add_replay_edits(CLI::App& replay) {
    auto [trim, trimming] =
        add<TrimOptions>(replay, "trim", "Cut out a replay that plays alone",
                         "  tactus replay trim match.trp --from 5400 --to 5700 -o bug.trp", trim_replay);
    add_replay_file(trim, trimming.file);
    trim.add_option("-o,--output", trimming.output, "The replay to write")->required()->type_name("FILE");
    add_number(trim, "--from", trimming.from, "Its first tick (default: the start)");
    add_number(trim, "--to", trimming.to, "Its last tick (default: the end)");
    trim.add_flag("--no-art", trimming.without_art, "Leave out art and sound");

    auto [update, updating] = add<UpdateOptions>(replay, "update", "Record the same inputs again on today's game",
                                                 "  tactus replay update replays", update_replays);
    update.add_option("PATH", updating.paths, "Replays, and folders to search")->required()->type_name("");
    update.add_option("--game", updating.game, "In place of each replay's own")->type_name("GAME");

    auto [command, exporting] =
        add<ExportOptions>(replay, "export", "Write a replay's inputs as a scenario",
                           "  tactus replay export bug.trp -o tests/bug.scenario", export_replay);
    add_replay_file(command, exporting.file);
    command.add_option("-o,--output", exporting.output, "The scenario to write (default: print it)")->type_name("FILE");
}

void CommandLine::add_test() {
    auto [command, options] = add<TestOptions>(app_, "test", "Run scenarios and replays as tests",
                                               "  tactus test games/platformer --coverage\n"
                                               "  tactus test games replays --shard 1/2 --junit results.xml",
                                               test);
    command.add_option("PATH", options.paths, "Tests, and folders to search")->required()->type_name("");
    command.add_option("--game", options.game, "In place of each test's own")->type_name("GAME");
    command.add_option("--filter", options.filter, "Only tests with this in their path")->type_name("TEXT");
    command.add_option("--shard", options.shard, "Only the Ith of N shares, from 1")->type_name("I/N");
    command.add_option("--junit", options.junit, "Write the results as JUnit XML")->type_name("FILE");
    command.add_option("--out", options.out, "For the replays of failed scenarios")
        ->type_name("DIR")
        ->capture_default_str();
    add_number<std::uint32_t>(command, "--jobs", options.jobs, "Tests at a time (default: one for each core)", 1, 1024);
    command.add_flag("--coverage", options.coverage, "List the states and transitions that no passing test entered");
}

void CommandLine::add_explore() {
    auto [command, options] =
        add<ExploreOptions>(app_, "explore", "Hunt for faults, and save a short replay of each",
                            "  tactus explore games/platformer --seconds 60 --players 2", explore);
    add_game(command, options.game);
    add_level(command, options.level);
    CLI::Option* seconds =
        add_number<double>(command, "--seconds", options.seconds, "How long to search (default: 10)", 0, 1'000'000);
    add_number(command, "--ticks", options.ticks, "Search for this many ticks instead, which is repeatable")
        ->excludes(seconds);
    add_number(command, "--seed", options.seed, "For the game and the search (default: 1)");
    add_number<std::uint32_t>(command, "--players", options.players, "How many play (default: 1)", 1,
                              sim::limits::players);
    command.add_option("--out", options.out, "For the replays")->type_name("DIR")->capture_default_str();
}

void CommandLine::add_bots() {
    auto [command, options] = add<BotsOptions>(app_, "bots", "Play on a server with clients that have no window",
                                               "  tactus bots 127.0.0.1:7460 --count 8 --seconds 30\n"
                                               "  tactus bots 127.0.0.1:7460 --net-delay 150 --net-loss 5 --json",
                                               bots);
    command.add_option("SERVER", options.server, "Its address, as HOST:PORT")->required()->type_name("");
    add_number<std::uint32_t>(command, "--count", options.count, "How many (default: 1)", 1, sim::limits::players);
    add_number<double>(command, "--seconds", options.seconds, "How long to play (default: 10)", 0, 1'000'000)
        ->type_name("S");
    add_number(command, "--seed", options.seed, "For the bots' choices and the bad network (default: 1)");
    CLI::Option* room =
        command.add_option("--room", options.room, "The room to join (default: the server's first)")->type_name("NAME");
    CLI::Option* code =
        command.add_option("--join", options.code, "Join the room with this code")->type_name("CODE")->excludes(room);
    CLI::Option* hosts =
        command.add_flag("--host-online", options.hosts, "The first opens a room, and prints its code")
            ->excludes(room, code);
    command.add_flag("--quick-match", options.matches_quickly, "Each joins a public room, or opens one")
        ->excludes(room, code, hosts);
    command.add_option("--name", options.name, "What they are called, before their numbers")->type_name("NAME");
    command.add_option("--ticket-file", options.ticket_file, "Has a ticket for each bot, one on each line")
        ->type_name("FILE");
    command.add_option("--password-file", options.password_file, "Has the server's password on its first line")
        ->type_name("FILE");
    command.add_option("--game", options.game, "A copy of the game, in place of a download")->type_name("GAME");
    add_number<double>(command, "--net-delay", options.delay_ms, "Add this to the round trip", 0, 2000)
        ->type_name("MS");
    add_number<double>(command, "--net-jitter", options.jitter_ms, "Vary the round trip by up to this", 0, 2000)
        ->type_name("MS");
    add_number<double>(command, "--net-loss", options.loss_percent, "Lose this share of packets, each way", 0, 100)
        ->type_name("PERCENT");
}

void CommandLine::add_status() {
    auto [command, options] =
        add<StatusOptions>(app_, "status", "Ask a server what it runs", "  tactus status 127.0.0.1:7460", status);
    command.add_option("SERVER", options.server, "Its address, as HOST:PORT")->required()->type_name("");
}

void CommandLine::add_admin() {
    auto [command, options] = add<AdminOptions>(app_, "admin", "Give a command to your server on this machine",
                                                "  tactus admin help\n"
                                                "  tactus admin --port 7461 ban Mallory 2h griefing\n"
                                                "  tactus admin --socket /run/tactus/admin.sock level cave --room red",
                                                admin);
    command.add_option("COMMAND", options.words, "status, rooms, players, say, kick, ban, level, drain... or help")
        ->required()
        ->type_name("");
    command.add_option("--room", options.room, "The room that the command is for")->type_name("NAME");
    CLI::Option* port = add_number<std::uint16_t>(command, "--port", options.port, "The server's (default: 7460)", 1);
    command.add_option("--socket", options.socket, "The server's --admin-socket")->type_name("FILE")->excludes(port);
}

void CommandLine::add_ticket() {
    auto [command, options] =
        add<TicketOptions>(app_, "ticket", "Sign a ticket that lets one player into a server, once",
                           "  tactus ticket --make-keys matchmaker\n"
                           "  tactus ticket --key matchmaker.key --player user-1234 --room red > ticket.txt",
                           ticket);
    CLI::Option* key = command.add_option("--key", options.key_file, "The secret key")->type_name("FILE");
    command.add_option("--player", options.player, "Who it is for, in your own lasting terms")->type_name("ID");
    command.add_option("--server", options.server, "Only for the server with this --name")->type_name("NAME");
    command.add_option("--server-key", options.server_key, "The server's public key, for the client to check")
        ->type_name("HEX");
    command.add_option("--room", options.room, "Only for this room")->type_name("NAME");
    command.add_option("--name", options.name, "What the player is called (default: as they choose)")
        ->type_name("NAME");
    add_number<std::uint32_t>(command, "--seats", options.seats, "Local players; 0 only spectates (default: 1)", 0, 4);
    add_number<std::int64_t>(command, "--seconds", options.seconds, "Until it expires (default: 60)", 1, 3600)
        ->type_name("S");
    command.add_option("--make-keys", options.make_keys, "Instead, write new keys to PATH.key and PATH.pub")
        ->type_name("PATH")
        ->excludes(key);
}

std::string CommandLine::describe(const CLI::ParseError& error) const {
    const CLI::App* command = &app_;
    std::string words = app_.get_name();
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
        words += ' ' + command->get_name();
    }
    std::string problem = error.what();
    if (const std::vector<std::string> extras = app_.remaining(true); !extras.empty()) {
        content::Suggester suggester(extras.front().substr(0, extras.front().find('=')));
        for (const CLI::App* subcommand : command->get_subcommands({})) {
            suggester.consider(subcommand->get_name());
        }
        for (const CLI::Option* option : command->get_options()) {
            suggester.consider(option->get_name());
        }
        problem = "unexpected '" + extras.front() + "'" + suggester.hint();
    }
    return content::printable(words + ": " + problem) + "\nSee `" + words + " --help`.";
}

int CommandLine::report(const Error& error) const {
    print_note(error.message);
    if (wants_json_) {
        std::puts(Json::object().add("ok", false).add("error", error.message).text().c_str());
    }
    return bad_input;
}

int CommandLine::run(int argc, char** argv) {
    try {
        app_.parse(argc, argv);
    } catch (const CLI::Success& answer) {
        return app_.exit(answer);
    } catch (const CLI::ParseError& error) {
        wants_json_ = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
        return report({describe(error)});
    }
    const Result<Outcome> outcome = chosen_();
    if (!outcome) {
        return report(outcome.error());
    }
    std::fputs((wants_json_ ? outcome->json.text() + '\n' : outcome->text).c_str(), stdout);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        std::perror("tactus: cannot write the result");
        return bad_input;
    }
    return outcome->passed ? success : check_failed;
}

} // namespace
} // namespace tactus::cli

int main(int argc, char** argv) {
    tactus::os::start_program(argc, argv);
    tactus::os::ignore_file_size_signal();
    return tactus::run_or_report_out_of_memory(argc, argv, [&] { return tactus::cli::CommandLine().run(argc, argv); });
}
