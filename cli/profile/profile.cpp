#include "cli/profile/profile.h"

#include "cli/common/discovery.h"
#include "cli/profile/bandwidth.h"
#include "content/profile/profiler.h"
#include "content/text/outputs.h"
#include "os/files.h"
#include "record/playback.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli {
namespace {

double share_of(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

/// The measurements of a match. They outlast its game.
struct Measurements {
    content::Profile time;
    std::string stacks;
    Bandwidth bandwidth;
    std::uint32_t tick_rate = 0;
    bool uses_state_feed = false;
    std::string hash;
};

class MatchMeter final : public RunObserver {
public:
    Measurements result;

    const sim::Game& begin(const content::LoadedGame& game) override {
        result.tick_rate = game.logic.tick_rate;
        result.uses_state_feed = game.settings.feed == content::Feed::state;
        bandwidth_.emplace(game);
        return profiler_.emplace(game.logic).game();
    }

    void note_start() override { profiler_->clear(); }
    void note_step(const sim::World& world) override { bandwidth_->note_step(world); }

    void end(const sim::World& world) override {
        result.time = profiler_->profile();
        result.stacks = profiler_->folded_stacks();
        result.bandwidth = bandwidth_->bandwidth();
        result.hash = record::hash_text(sim::hash(world, profiler_->game()));
        bandwidth_.reset();
    }

private:
    std::optional<content::Profiler> profiler_;
    std::optional<BandwidthMeter> bandwidth_;
};

Result<Outcome> measure_replay(const RunOptions& options, MatchMeter& meter) {
    if (!options.bots.empty() || !options.inputs.empty() || !options.level.empty() || options.seed ||
        !options.match_options.empty()) {
        return Error{"a replay has its own players, level, seed and options; only --ticks can shorten it"};
    }
    Result<record::Playback> replay = record::Playback::open(options.game);
    if (!replay) {
        return replay.error();
    }
    const std::string path = content::printable(options.game);
    if (replay->contents().has_views) {
        return Error{path + ": it holds what one client saw, and no inputs to play; profile the server's recording"};
    }
    const sim::Game& game = meter.begin(replay->game());
    sim::World world = replay->world();
    const std::uint64_t length = replay->contents().last_tick - world.tick;
    std::uint32_t recorded_hash = replay->recorded_hash();
    for (std::uint64_t left = std::min(length, options.ticks.value_or(length)); left > 0; --left) {
        const Result<record::RecordedStep> step = replay->reader().read_step(world.tick);
        if (!step) {
            return step.error();
        }
        recorded_hash = step->hash;
        sim::step(world, game, step->inputs);
        meter.note_step(world);
    }
    meter.end(world);
    const bool is_as_recorded = static_cast<std::uint32_t>(sim::hash(world, game)) == recorded_hash;
    if (!is_as_recorded) {
        print_note(path + ": this engine does not play it as recorded; `tactus replay verify` says more");
    }
    return Outcome{.passed = is_as_recorded};
}

/// Writes the measurements as tables and as JSON.
class ProfileReport {
public:
    ProfileReport(const Measurements& measured, std::size_t rows, Outcome& outcome)
        : measured_(measured), rows_(rows), ticks_(static_cast<double>(measured.time.ticks)), outcome_(outcome) {}

    void write() {
        const content::Profile& time = measured_.time;
        outcome_.text = fmt::format("{}, {:.1f} us each, hash {}\n", counted(time.ticks, "tick"),
                                    microseconds_per_tick(time.seconds), measured_.hash);
        outcome_.json = Json::object()
                            .add("ok", outcome_.passed)
                            .add("ticks", time.ticks)
                            .add("hash", measured_.hash)
                            .add("us_per_tick", microseconds_per_tick(time.seconds));
        add_time("Code", "rows", time.code, &content::ProfileRow::own_seconds);
        add_time("Types", "types", time.types, &content::ProfileRow::total_seconds);
        add_time("States", "states", time.states, &content::ProfileRow::total_seconds);
        add_time("Phases", "phases", time.phases, &content::ProfileRow::total_seconds);

        const Bandwidth& bandwidth = measured_.bandwidth;
        outcome_.text +=
            fmt::format("\nThe state feed {} the first player {:.0f} bytes a second, at a ping of {} ms.\n",
                        measured_.uses_state_feed ? "sends" : "would send", per_second(bandwidth.bytes),
                        BandwidthMeter::round_trip_ms);
        if (bandwidth.updates_withheld > 0) {
            outcome_.text += fmt::format("At times that is all its budget, and {} had to wait.\n",
                                         counted(bandwidth.updates_withheld, "update"));
        }
        Json json = Json::object()
                        .add("bytes_per_second", per_second(bandwidth.bytes))
                        .add("updates_withheld", bandwidth.updates_withheld);
        json.add("types", add_bytes("Types", bandwidth.types));
        json.add("variables", add_bytes("Variables", bandwidth.variables));
        outcome_.json.add("bandwidth", json);
    }

private:
    double microseconds_per_tick(double seconds) const { return share_of(seconds * 1e6, ticks_); }
    double per_second(double bytes) const { return share_of(bytes * measured_.tick_rate, ticks_); }

    void add_time(std::string_view title, std::string_view key, const std::vector<content::ProfileRow>& rows,
                  double content::ProfileRow::* seconds) {
        const bool is_code = seconds == &content::ProfileRow::own_seconds;
        outcome_.text +=
            fmt::format("\n  share{}   us/tick  calls/tick  {}\n", is_code ? "   total" : "        ", title);
        Json list = Json::array();
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const content::ProfileRow& row = rows[index];
            const double share = share_of(row.*seconds, measured_.time.seconds);
            const double total = share_of(row.total_seconds, measured_.time.seconds);
            list.push(Json::object()
                          .add("name", row.name)
                          .add("kind", row.kind)
                          .add("share", share)
                          .add("total_share", total)
                          .add("us_per_tick", microseconds_per_tick(row.*seconds))
                          .add("calls", row.calls));
            if (index < rows_) {
                outcome_.text +=
                    fmt::format("{:6.1f}% {:>7} {:9.1f} {:11.1f}  {}{}\n", 100 * share,
                                is_code ? fmt::format("{:.1f}%", 100 * total) : "", microseconds_per_tick(row.*seconds),
                                share_of(static_cast<double>(row.calls), ticks_),
                                is_code ? fmt::format("{:<8} ", row.kind) : "", row.name);
            }
        }
        outcome_.json.add(key, list);
    }

    Json add_bytes(std::string_view title, const std::vector<Bandwidth::Row>& rows) {
        outcome_.text += fmt::format("\n  share   bytes/s  {}\n", title);
        Json list = Json::array();
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const Bandwidth::Row& row = rows[index];
            const double share = share_of(row.bytes, measured_.bandwidth.bytes);
            list.push(Json::object()
                          .add("name", row.name)
                          .add("share", share)
                          .add("bytes_per_second", per_second(row.bytes)));
            if (index < rows_) {
                outcome_.text += fmt::format("{:6.1f}% {:9.1f}  {}\n", 100 * share, per_second(row.bytes), row.name);
            }
        }
        return list;
    }

    const Measurements& measured_;
    std::size_t rows_;
    double ticks_;
    Outcome& outcome_;
};

} // namespace

Result<Outcome> profile(const ProfileOptions& options) {
    RunOptions match = options.match;
    if (const Result<void> safe = content::check_outputs({{"-o", options.output, content::Output::Kind::stacks}},
                                                         {match.game, match.inputs, match.level});
        !safe) {
        return safe.error();
    }
    const bool plays_replay = is_replay(match.game);
    if (!plays_replay && match.bots.empty()) {
        match.bots = match.inputs.empty() ? "1" : "0";
    }
    MatchMeter meter;
    Result<Outcome> outcome = plays_replay ? measure_replay(match, meter) : run_observed(match, &meter);
    if (!outcome) {
        return outcome;
    }
    ProfileReport(meter.result, options.rows, *outcome).write();
    if (!options.output.empty()) {
        if (const Result<void> written = os::write_file(options.output, meter.result.stacks, {.makes_folders = true});
            !written) {
            return written.error();
        }
        outcome->text += fmt::format("\nwrote {}\n", content::printable(options.output));
    }
    return outcome;
}

} // namespace tactus::cli
