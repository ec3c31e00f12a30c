#include "cli/game_commands.h"

#include "cli/check/problem_formats.h"
#include "cli/common/discovery.h"
#include "cli/tiled/tiled.h"
#include "content/pack/pack.h"
#include "content/text/outputs.h"
#include "os/files.h"

#include <fmt/format.h>

#include <cstdio>

namespace tactus::cli {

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
    return Outcome{.passed = game.has_value(),
                   .text = std::move(text),
                   .json = Json::object()
                               .add("ok", game.has_value())
                               .add("errors", diagnostics.error_count())
                               .add("warnings", diagnostics.warning_count())
                               .add("problems", problems)};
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
