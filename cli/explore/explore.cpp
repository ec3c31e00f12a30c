#include "cli/explore/explore.h"

#include "cli/common/discovery.h"
#include "cli/explore/shrink.h"
#include "os/signals.h"

#include <fmt/format.h>

#include <chrono>

namespace tactus::cli {
namespace {

void search_within_limits(Search& search, const ExploreOptions& options) {
    using Clock = std::chrono::steady_clock;
    constexpr double seconds_between_notes = 5;
    const Clock::time_point started = Clock::now();
    double next_note = seconds_between_notes;
    std::size_t announced = 0;
    for (double elapsed = 0;
         !os::is_stop_requested() && (options.ticks ? search.ticks() < *options.ticks : elapsed < options.seconds);) {
        search.branch();
        elapsed = std::chrono::duration<double>(Clock::now() - started).count();
        for (; announced < search.findings().size(); ++announced) {
            print_note("found: " + content::printable(search.findings()[announced].problem.message));
        }
        if (elapsed >= next_note) {
            next_note += seconds_between_notes;
            print_note(fmt::format("{:.0f} s: {}, {}", elapsed, counted(search.ticks(), "tick"),
                                   counted(search.situations(), "situation")));
        }
    }
}

/// A finding of an earlier search may be the only record of its fault, so none is overwritten.
std::filesystem::path unused_path(const std::filesystem::path& folder, const std::string& kind) {
    std::error_code ignored;
    for (int number = 1;; ++number) {
        if (std::filesystem::path path = folder / fmt::format("{}-{}.trp", kind, number);
            !exists(symlink_status(path, ignored))) {
            return path;
        }
    }
}

} // namespace

Result<Outcome> explore(const ExploreOptions& options) {
    const Result<content::LoadedGame> game = open_game(options.game, {.level = options.level});
    if (!game) {
        return game.error();
    }
    if (options.players > game->logic.max_players) {
        return Error{
            fmt::format("--players {}: the game has {}", options.players, counted(game->logic.max_players, "seat"))};
    }
    const SearchSetup setup{*game, options.seed, options.players};
    os::catch_stop_signals();
    Search search(setup);
    search_within_limits(search, options);

    Outcome outcome{.passed = search.findings().empty()};
    Json findings = Json::array();
    for (const Finding& raw : search.findings()) {
        // Shrinking them all takes no longer than the search did.
        const Finding finding = shrink(setup, raw, search.ticks() / search.findings().size());
        const Problem& problem = finding.problem;
        const std::filesystem::path path = unused_path(options.out, problem.kind);
        if (const Result<void> saved =
                save_replay(path, *game, match_of(setup, finding.plan),
                            {.game_folder = options.game, .level_file = level_file_of(options.level, options.game)});
            !saved) {
            return saved.error();
        }
        outcome.text += fmt::format("{}\n    {}, shrunk from {}: {}\n", content::printable(problem.message),
                                    counted(problem.tick, "tick"), raw.problem.tick, path.string());
        findings.push(Json::object()
                          .add("kind", problem.kind)
                          .add("message", problem.message)
                          .add("tick", problem.tick)
                          .add("found_at_tick", raw.problem.tick)
                          .add("replay", path.string()));
    }
    outcome.text += fmt::format("{} in {} and {}\n", counted(search.findings().size(), "finding"),
                                counted(search.ticks(), "tick"), counted(search.situations(), "situation"));
    outcome.json.add("ticks", search.ticks()).add("situations", search.situations()).add("findings", findings);
    return outcome;
}

} // namespace tactus::cli
