#include "cli/dap/debugger.h"

#include "record/playback.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"
#include "sim/watch/watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tactus::cli::dap {
namespace {

constexpr std::uint64_t longest_stretch = 256; ///< Steps.

bool is_as_started(const sim::World& world, const sim::Game& game) {
    return world.tick == 0 &&
           sim::hash(sim::start_world(game, world.first_level, world.seed), game) == sim::hash(world, game);
}

sim::ObjectId first_avatar(const sim::State& world) {
    const auto found = std::ranges::find_if(world.players, [&](const sim::Player& player) {
        return player.is_present && find(world, player.avatar) != nullptr;
    });
    return found == world.players.end() ? sim::ObjectId{} : found->avatar;
}

} // namespace

std::string_view describe(sim::Stage stage) {
    switch (stage) {
    case sim::Stage::inputs:
        return "applying inputs";
    case sim::Stage::states:
        return "running states and animations";
    case sim::Stage::messages:
        return "starting objects and delivering messages";
    case sim::Stage::solids:
        return "the physics, moving solids and their riders";
    case sim::Stage::bodies:
        return "the physics, moving bodies";
    case sim::Stage::edges:
        return "the physics, crossing the level's edges";
    case sim::Stage::contacts:
        return "finding touches";
    case sim::Stage::hits:
        return "finding hits";
    case sim::Stage::timers:
        return "counting timers down";
    case sim::Stage::separation:
        return "the physics, separating bodies";
    case sim::Stage::handlers:
        return "applying touches and hits";
    case sim::Stage::removal:
        return "removing destroyed objects";
    case sim::Stage::levels:
        return "loading levels";
    case sim::Stage::upkeep:
        return "ending the tick";
    default:
        return "between ticks";
    }
}

Debugger::Debugger(Debuggee debuggee)
    : debuggee_(std::move(debuggee)), map_(debuggee_.game, debuggee_.scripts),
      evaluator_(debuggee_.game, debuggee_.scripts, map_), timeline_(debuggee_), tracer_(map_),
      watched_(sim::watched(debuggee_.game, tracer_, sim::Detail::instructions)),
      has_start_(is_as_started(debuggee_.first, debuggee_.game)), world_(debuggee_.first) {
    stop_at(debuggee_.present > timeline_.first_tick() ? Moment{debuggee_.present + 1} : beginning(), {});
}

void Debugger::set_breakpoints(std::vector<Breakpoint> breakpoints) {
    breakpoints_ = std::move(breakpoints);
    breakpoints_at_.clear();
    complaints_.clear();
    for (std::size_t index = 0; index < breakpoints_.size(); ++index) {
        for (const CodePlace place : breakpoints_[index].places) {
            breakpoints_at_.emplace(place, index);
        }
    }
}

Moment Debugger::beginning() const {
    return has_start_ ? Moment{0, 1} : Moment{timeline_.first_tick() + 1, 0};
}

void Debugger::start(Motion motion) {
    motion_ = motion;
    set_off(is_stepping() && stop_.thread.depth != 0);
}

void Debugger::set_off(bool follows) {
    follows_ = follows;
    found_.reset();
    said_.clear();
    const Moment from = stop_.moment;
    next_step_ = is_backwards() && from.event == 0 ? from.step - 1 : from.step;
    first_step_ = last_step_ = next_step_;
}

Debugger::Progress Debugger::advance() {
    return is_backwards() ? advance_backwards() : advance_forwards();
}

Debugger::Progress Debugger::advance_forwards() {
    using Supply = InputSource::Supply;
    const Supply supply = approach(next_step_);
    if (supply == Supply::later || supply == Supply::replaced) {
        return supply == Supply::later ? Progress::waiting : Progress::replaced;
    }
    // A step waits as long as a `wait` takes, but only a second for its object to run anything else.
    if (follows_ && is_still_waiting(world_)) {
        first_step_ = next_step_;
    } else if (follows_ && (supply == Supply::over || next_step_ - first_step_ > game().tick_rate)) {
        follows_ = false;
        next_step_ = first_step_;
        std::erase_if(said_, [&](const auto& each) { return each.first.step >= next_step_; });
        return Progress::moving;
    }
    if (supply == Supply::over) {
        const std::string text = fmt::format("The match ends at tick {}, with hash {}.", world_.tick,
                                             record::hash_text(sim::hash(world_, debuggee_.game)));
        found_ = {{next_step_}, {Cause::Kind::end, source().failure ? *source().failure + '\n' + text : text}};
    } else {
        search(next_step_++);
    }
    if (found_ || !follows_) {
        for (auto& [moment, text] : std::exchange(said_, {})) {
            if (!found_ || moment <= found_->moment) {
                output_.push_back(std::move(text));
            }
        }
    }
    if (!found_) {
        return Progress::moving;
    }
    stop_at(found_->moment, found_->cause);
    return Progress::stopped;
}

Debugger::Progress Debugger::advance_backwards() {
    const std::uint64_t earliest = beginning().step;
    if (next_step_ <= last_step_ && next_step_ >= earliest) {
        if (approach(next_step_) == InputSource::Supply::ready) {
            search(next_step_);
        }
        ++next_step_;
    } else if (found_) {
        stop_at(found_->moment, found_->cause);
        return Progress::stopped;
    } else if (follows_ && (first_step_ <= earliest ||
                            (!stop_.thread.is_resumed && stop_.moment.step - first_step_ > game().tick_rate))) {
        set_off(false);
    } else if (first_step_ <= earliest) {
        const bool has_watched = motion_ == Motion::run_back && !data_breakpoints_.empty();
        stop_at(beginning(), {Cause::Kind::start,
                              fmt::format("{}This is the earliest moment that there is, at tick {}.",
                                          has_watched ? "Nothing changed it before. " : "", timeline_.first_tick())});
        return Progress::stopped;
    } else {
        const std::uint64_t length =
            std::min({2 * (last_step_ - first_step_ + 1), longest_stretch, first_step_ - earliest});
        last_step_ = first_step_ - 1;
        next_step_ = first_step_ -= length;
    }
    return Progress::moving;
}

void Debugger::pause() {
    const Moment reached{is_backwards() ? last_step_ + 1 : next_step_};
    const Moment moment = is_backwards() ? std::min(reached, stop_.moment) : std::max(reached, stop_.moment);
    stop_at(std::max(moment, beginning()), {Cause::Kind::pause});
}

void Debugger::go_to(std::uint64_t tick) {
    timeline_.seek(world_, std::max(tick, timeline_.first_tick()));
    const std::string text =
        world_.tick == tick ? "" : fmt::format("The match has no tick {}; this is tick {}.", tick, world_.tick);
    stop_at({world_.tick + 1}, {Cause::Kind::entry, text});
}

std::vector<std::string> Debugger::take_output() {
    return std::exchange(output_, {});
}

InputSource::Supply Debugger::approach(std::uint64_t step) {
    if (step == 0) {
        return InputSource::Supply::ready;
    }
    timeline_.seek(world_, step - 1);
    return source().inputs(world_, inputs_);
}

void Debugger::play(std::uint64_t step, std::function<void(Tracer::Event)> listener) {
    tracer_.listen(std::move(listener));
    if (step == 0) {
        world_ = sim::start_world(watched_, debuggee_.first.first_level, debuggee_.first.seed);
    } else {
        sim::step(world_, watched_, inputs_);
        timeline_.pass(world_);
    }
}

void Debugger::stop_at(Moment moment, Cause cause) {
    stop_ = {.moment = moment, .cause = std::move(cause)};
    sim::Stage stage = sim::Stage::none;
    if (moment.step != 0) {
        timeline_.seek(world_, moment.step - 1);
        timeline_.hold(world_);
        sim::save(world_, stop_.world);
    }
    if (moment.event != 0 && approach(moment.step) == InputSource::Supply::ready) {
        play(moment.step, [&](Tracer::Event) {
            if (tracer_.event() == moment.event) {
                sim::save(tracer_.world(), stop_.world);
                stop_.frames = tracer_.frames();
                stop_.thread = tracer_.thread();
                stop_.hit = tracer_.hit() != nullptr ? std::optional(*tracer_.hit()) : std::nullopt;
                stage = tracer_.stage();
            }
        });
    }
    if (stop_.frames.empty()) {
        const bool has_object = find(stop_.world, stop_.cause.object) != nullptr;
        stop_.frames.push_back({.name = moment == Moment{0, 1}      ? "before the match"
                                        : stage == sim::Stage::none ? fmt::format("before tick {}", stop_.world.tick)
                                                                    : fmt::format("engine: {}", describe(stage)),
                                .object = has_object ? stop_.cause.object : first_avatar(stop_.world)});
    }
}

} // namespace tactus::cli::dap
