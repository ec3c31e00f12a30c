#include "cli/game_commands.h"
#include "cli/inspect.h"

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

    void add_check();
    void add_pack();
    void add_inspect();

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

CommandLine::CommandLine() {
    app_.set_version_flag("--version", "tactus " TACTUS_VERSION);
    app_.require_subcommand(1);
    add_check();
    add_pack();
    add_inspect();
}

void CommandLine::add_check() {
    auto [command, options] =
        add<CheckOptions>(app_, "check", "Report every problem in a game", "  tactus check games/platformer", check);
    add_game(command, options.game);
    add_level(command, options.level);
}

void CommandLine::add_pack() {
    auto [command, options] = add<PackOptions>(app_, "pack", "Compile a game to one file",
                                               "  tactus pack games/platformer -o platformer.tpk", pack);
    add_game(command, options.game);
    command.add_option("-o,--output", options.output, "The pack to write")->required()->type_name("FILE");
    add_level(command, options.level);
    command.add_flag("--no-art", options.without_art, "Leave out art and sound");
}

void CommandLine::add_inspect() {
    auto [command, options] = add<InspectOptions>(app_, "inspect", "Describe a map, sprite sheet, pack or replay",
                                                  "  tactus inspect games/platformer/levels/meadow.tmx", inspect);
    command.add_option("FILE", options.file, "The file to describe")->required()->type_name("");
    command.parse_complete_callback([this, &as_json = options.as_json] { as_json = wants_json_; });
}

int CommandLine::run(int argc, char** argv) {
    try {
        app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app_.exit(error) == 0 ? success : bad_input;
    }
    const Result<Outcome> outcome = chosen_();
    if (!outcome) {
        print_note(outcome.error().message);
        if (wants_json_) {
            std::puts(Json::object().add("ok", false).add("error", outcome.error().message).text().c_str());
        }
        return bad_input;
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
    return tactus::cli::CommandLine().run(argc, argv);
}
