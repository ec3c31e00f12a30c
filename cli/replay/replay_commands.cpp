#include "cli/replay/replay_commands.h"

#include "cli/match/world_dump.h"
#include "cli/replay/replay_test.h"
#include "cli/scenario/export.h"
#include "cli/scenario/scenario.h"
#include "content/text/outputs.h"
#include "os/files.h"
#include "record/edit.h"

#include <fmt/format.h>

#include <sstream>

namespace tactus::cli {
namespace {

Json difference_json(const std::optional<record::Difference>& difference) {
    if (!difference) {
        return {};
    }
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    return Json::object()
        .add("tick", difference->tick)
        .add("object", difference->object)
        .add("field", difference->field)
        .add("expected", difference->expected)
        .add("actual", difference->actual)
        .add("expected_state", or_null(difference->expected_state))
        .add("actual_state", or_null(difference->actual_state))
        .add("values_tick", difference->values_tick);
}

std::string tick_range(std::uint64_t first, std::uint64_t last) {
    return counted(last - first, "tick") + (first == 0 ? "" : fmt::format(" ({} to {})", first, last));
}

Result<void> check_export_output(const ExportOptions& options) {
    if (Result<void> safe =
            content::check_outputs({{"-o", options.output, content::Output::Kind::scenario}}, {options.file});
        !safe) {
        return safe;
    }
    content::Diagnostics ignored;
    const std::optional<content::SourceText> old = content::read_text(options.output, ignored, max_scenario_bytes);
    const std::optional<Scenario> scenario = old ? parse_scenario(*old, ignored) : std::nullopt;
    if (old && !old->text().empty() && (!scenario || !scenario->conditions.empty())) {
        return Error{fmt::format("-o {}: that scenario has been added to, so nothing is written; give another name",
                                 content::printable(options.output))};
    }
    return {};
}

} // namespace

std::string explain(const record::Verdict& verdict) {
    const bool is_game = verdict.cause == record::Verdict::Cause::game;
    return fmt::format("the {} plays differently at {}", is_game ? "game" : "engine", to_string(*verdict.difference));
}

Result<Outcome> verify_replay(const VerifyOptions& options) {
    Result<record::Playback> replay = record::Playback::open(options.file);
    if (!replay) {
        return replay.error();
    }
    std::optional<content::LoadedGame> game;
    if (!options.game.empty()) {
        Result<content::LoadedGame> loaded = options.level.empty() ? game_for_replay(*replay, options.game)
                                                                   : open_game(options.game, {.level = options.level});
        if (!loaded) {
            return loaded.error();
        }
        game = std::move(*loaded);
    }
    const Result<record::Verdict> verdict = record::verify(*replay, game ? &game->logic : nullptr);
    if (!verdict) {
        return verdict.error();
    }
    if (verdict->first_fault) {
        print_note("note: the replay shows a script fault: " + content::printable(to_string(*verdict->first_fault)));
    }
    const record::Contents& contents = replay->contents();
    const std::string hash = record::hash_text(verdict->hash);
    Outcome outcome{.passed = !verdict->difference};
    outcome.text = fmt::format(
        "{}: {}{}{}\n", options.file,
        outcome.passed ? fmt::format("ok, {}, hash {}", tick_range(contents.first_tick, verdict->tick), hash)
                       : explain(*verdict) + (game ? note_on_rules(*replay, game->logic) : ""),
        contents.edited_at ? fmt::format("; the match was edited at tick {}", *contents.edited_at) : "",
        contents.is_truncated ? "; the recording was cut short" : "");
    outcome.json.add("ok", outcome.passed)
        .add("ticks", verdict->tick - contents.first_tick)
        .add("first_tick", contents.first_tick)
        .add("hash", hash)
        .add("truncated", contents.is_truncated)
        .add("edited", contents.edited_at.has_value());
    if (!outcome.passed) {
        outcome.json.add("cause", verdict->cause == record::Verdict::Cause::game ? "game" : "engine")
            .add("first_difference", difference_json(verdict->difference));
    }
    return outcome;
}

Result<Outcome> print_replay_log(const LogOptions& options) {
    Result<record::Reader> reader = record::Reader::open(options.file);
    const Result<std::string> log = reader ? reader->read_log() : reader.error();
    if (!log) {
        return log.error();
    }
    if (log->empty()) {
        return Error{options.file + ": this replay has no log; only a shipped game's reports have one"};
    }
    std::string text; // It comes from a stranger, and goes to a terminal.
    std::istringstream lines(*log);
    for (std::string line; std::getline(lines, line);) {
        text += content::printable(line) + '\n';
    }
    return Outcome{.text = text, .json = Json::object().add("log", text)};
}

Result<Outcome> dump_replay(const DumpOptions& options) {
    Result<record::Playback> replay = record::Playback::open(options.file);
    if (!replay) {
        return replay.error();
    }
    if (!options.tick && replay->contents().damage) {
        return *replay->contents().damage;
    }
    if (const Result<void> moved = replay->seek(options.tick.value_or(replay->contents().last_tick)); !moved) {
        return moved.error();
    }
    const bool is_exact = replay->matches_recording();
    if (!is_exact) {
        print_note(options.file + ": this is not the world that was recorded; `tactus replay verify` says more");
    }
    const sim::Game& game = replay->game().logic;
    return Outcome{is_exact, world_text(replay->world(), game), world_json(replay->world(), game)};
}

Result<Outcome> diff_replays(const DiffOptions& options) {
    Result<record::Playback> a = record::Playback::open(options.first);
    Result<record::Playback> b = record::Playback::open(options.second);
    if (!a || !b) {
        return a ? b.error() : a.error();
    }
    const Result<record::ReplayDifferences> found = record::compare_replays(*a, *b);
    if (!found) {
        return found.error();
    }
    const record::Contents& ours = a->contents();
    const record::Contents& theirs = b->contents();
    const bool has_same_ticks = ours.first_tick == theirs.first_tick && ours.last_tick == theirs.last_tick;
    const bool overlaps = found->first_tick <= found->last_tick;

    Outcome outcome{.passed = has_same_ticks && !found->controls && !found->worlds};
    if (!has_same_ticks) {
        outcome.text += fmt::format("the first has ticks {} to {}, and the second {} to {}\n", ours.first_tick,
                                    ours.last_tick, theirs.first_tick, theirs.last_tick);
    }
    if (ours.seed != theirs.seed) {
        outcome.text += fmt::format("the seeds are {} and {}\n", ours.seed, theirs.seed);
    }
    if (found->controls) {
        outcome.text += fmt::format("the inputs part at {}\n", to_string(*found->controls));
    }
    if (found->worlds) {
        outcome.text += fmt::format("the worlds part at {}\n", to_string(*found->worlds));
    } else if (overlaps) {
        outcome.text += fmt::format("the worlds are alike for {}\n", tick_range(found->first_tick, found->last_tick));
    }
    outcome.json.add("ok", outcome.passed)
        .add("ticks", overlaps ? found->last_tick - found->first_tick : 0)
        .add("same_ticks", has_same_ticks)
        .add("first_input_difference", difference_json(found->controls))
        .add("first_difference", difference_json(found->worlds));
    return outcome;
}

Result<Outcome> trim_replay(const TrimOptions& options) {
    if (const Result<void> safe =
            content::check_outputs({{"-o", options.output, content::Output::Kind::replay}}, {options.file});
        !safe) {
        return safe.error();
    }
    Result<record::Playback> replay = record::Playback::open(options.file);
    if (!replay) {
        return replay.error();
    }
    const record::Contents& contents = replay->contents();
    if (!options.to && contents.damage) {
        return Error{fmt::format("{}; --to {} keeps what comes before", contents.damage->message, contents.last_tick)};
    }
    const std::uint64_t from = options.from.value_or(contents.first_tick);
    const std::uint64_t to = options.to.value_or(std::max(from, contents.last_tick));
    record::WriterOptions like = record::options_like(*replay);
    like.with_art = like.with_art && !options.without_art;
    if (const Result<void> written = record::trim(*replay, from, to, options.output, like); !written) {
        return written.error();
    }
    return Outcome{.text = fmt::format("wrote {}: {}\n", options.output, tick_range(from, to)),
                   .json = Json::object().add("ticks", to - from).add("first_tick", from)};
}

Result<Outcome> export_replay(const ExportOptions& options) {
    if (const Result<void> safe = check_export_output(options); !safe) {
        return safe.error();
    }
    Result<record::Playback> replay = record::Playback::open(options.file);
    if (!replay) {
        return replay.error();
    }
    if (replay->contents().damage) {
        return *replay->contents().damage;
    }
    const auto from_scenario = [&](const std::filesystem::path& path) {
        std::error_code ignored;
        if (path.empty() || options.output.empty()) {
            return path.generic_string();
        }
        return proximate(path, std::filesystem::absolute(options.output, ignored).parent_path(), ignored)
            .generic_string();
    };
    const Result<std::string> scenario = export_scenario(*replay, from_scenario(replay->contents().game_folder),
                                                         from_scenario(replay->contents().level_file));
    if (!scenario) {
        return scenario.error();
    }
    Outcome outcome{.json = Json::object().add("ticks", replay->contents().last_tick)};
    if (options.output.empty()) {
        outcome.text = *scenario;
        outcome.json.add("scenario", *scenario);
    } else if (const Result<void> written = os::write_file(options.output, *scenario); !written) {
        return written.error();
    } else {
        outcome.text = fmt::format("wrote {}: {}\n", options.output, counted(replay->contents().last_tick, "tick"));
    }
    return outcome;
}

} // namespace tactus::cli
