#include "cli/game_commands.h"

#include "cli/check/prediction_stops.h"
#include "cli/check/problem_formats.h"
#include "cli/common/discovery.h"
#include "cli/tiled/tiled.h"
#include "content/pack/pack.h"
#include "content/text/outputs.h"
#include "os/files.h"

#include <fmt/format.h>

#include <cstdio>

namespace tactus::cli {
namespace {

void add_prediction_stops(Outcome& outcome, const std::vector<PredictionStop>& stops) {
    outcome.text +=
        fmt::format("On the state feed, prediction stops at {} until the server answers. A client does know "
                    "the secrets of its own player and objects, and stops those only for others' secrets.\n",
                    counted(stops.size(), "line"));
    Json list = Json::array();
    for (const PredictionStop& stop : stops) {
        outcome.text +=
            fmt::format("{}:{}: {}\n", content::printable(stop.file), stop.line, content::printable(stop.reason));
        Json handlers = Json::array();
        for (const std::string& handler : stop.handlers) {
            outcome.text += fmt::format("    {}\n", content::printable(handler));
            handlers.push(handler);
        }
        list.push(Json::object()
                      .add("path", stop.file)
                      .add("line", stop.line)
                      .add("reason", stop.reason)
                      .add("handlers", handlers));
    }
    outcome.json.add("prediction_stops", list);
}

} // namespace

Result<Outcome> check(const CheckOptions& options) {
    content::Diagnostics diagnostics;
    const std::optional<content::LoadedGame> game =
        content::load_game(options.game, {.level = options.level, .warns_of_unused_code = true}, diagnostics);
    if (!game && !is_game_folder(options.game)) {
        return to_error(diagnostics); // There was no game to check.
    }
    if (game && is_game_folder(options.game)) {
        warn_of_stale_tiled_types(options.game, game->logic, diagnostics);
    }
    std::string text =
        fmt::format("{}: {}, {}\n", content::printable(options.game), counted(diagnostics.error_count(), "error"),
                    counted(diagnostics.warning_count(), "warning"));
    if (options.format == "text") {
        std::fputs(diagnostics.text().c_str(), stderr);
    } else {
        std::fputs(text.c_str(), stderr);
        text = options.format == "gcc"      ? as_gcc_lines(diagnostics)
               : options.format == "github" ? as_github_commands(diagnostics)
                                            : as_sarif(diagnostics);
    }

    Json problems = Json::array();
    for (const content::Diagnostic& problem : diagnostics.all()) {
        problems.push(Json::object()
                          .add("severity", problem.severity == content::Severity::error ? "error" : "warning")
                          .add("path", problem.where.path)
                          .add("line", problem.where.line)
                          .add("column", problem.where.column)
                          .add("message", problem.message));
    }
    Outcome outcome{.passed = game.has_value(),
                    .text = std::move(text),
                    .json = Json::object()
                                .add("ok", game.has_value())
                                .add("errors", diagnostics.error_count())
                                .add("warnings", diagnostics.warning_count())
                                .add("problems", problems)};
    if (game && options.lists_prediction_stops) {
        add_prediction_stops(outcome, find_prediction_stops(game->logic, options.game));
    }
    return outcome;
}

Result<Outcome> pack(const PackOptions& options) {
    if (const Result<void> safe = content::check_outputs({{"-o", options.output, content::Output::Kind::pack}},
                                                         {options.game, options.level});
        !safe) {
        return safe.error();
    }
    const Result<content::LoadedGame> game = open_game(options.game, {.level = options.level});
    if (!game) {
        return game.error();
    }
    const Result<std::vector<std::uint8_t>> bytes = content::encode_pack(*game, {.with_art = !options.without_art});
    if (!bytes) {
        return Error{options.game + ": " + bytes.error().message};
    }
    if (const Result<void> written = os::write_file(options.output, *bytes); !written) {
        return written.error();
    }
    return Outcome{.text = fmt::format("wrote {}: {}\n", options.output, counted(bytes->size(), "byte")),
                   .json = Json::object()
                               .add("bytes", bytes->size())
                               .add("digest", content::to_hex(content::digest_of(*bytes)))
                               .add("logic_digest", content::to_hex(content::logic_digest(game->logic)))};
}

} // namespace tactus::cli
