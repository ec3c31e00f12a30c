#include "content/profile/profiler.h"

#include "base/printable.h"
#include "sim/watch/watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace tactus::content {
namespace {

/// Bots think between steps. Their time is shown as one more phase.
constexpr auto bots_phase = static_cast<std::uint32_t>(sim::Stage::none);

/// The processor's clock is slow to read, so it is asked only about intervals in which another program may have run.
constexpr std::chrono::microseconds long_interval(100);

} // namespace

Profiler::Profiler(const sim::Game& game) : game_(sim::watched(game, *this, sim::Detail::calls)) {
    measure_overhead();
    clear();
}

void Profiler::clear() {
    nodes_.assign(1, {});
    current_ = 0;
    ticks_ = 0;
}

/// Times builtins that do nothing. The quickest round is the one that nothing interrupted.
void Profiler::measure_overhead() {
    constexpr int rounds = 16;
    constexpr int calls = 128;
    const sim::Builtin nothing;
    Clock::duration least = Clock::duration::max();
    bool always_advances = true;
    for (int round = 0; round < rounds; ++round) {
        const std::clock_t before = std::clock();
        clear();
        for (int call = 0; call < calls; ++call) {
            enter_builtin(nothing);
            leave_builtin();
        }
        least = std::min(least, nodes_.back().time);
        always_advances = always_advances && std::clock() != before;
    }
    has_processor_clock_ = always_advances;
    take_time_lost();
    seconds_per_reading_ = std::chrono::duration<double>(least).count() / calls;
}

// Each event stops the clock, finds the new stack, and starts the clock again, so the finding is not timed.

Profiler::Clock::duration Profiler::take_time_lost() {
    const Clock::time_point now = Clock::now();
    const std::clock_t processor = std::clock();
    const std::chrono::duration<double> used(
        static_cast<double>(processor - std::exchange(checked_processor_, processor)) / CLOCKS_PER_SEC);
    const Clock::duration lost = now - std::exchange(checked_, now) - std::chrono::duration_cast<Clock::duration>(used);
    return has_processor_clock_ ? std::max(lost, Clock::duration::zero()) : Clock::duration::zero();
}

void Profiler::start_clock() {
    started_ = Clock::now();
    if (started_ - stopped_ > long_interval) {
        take_time_lost();
        started_ = Clock::now();
    }
}

void Profiler::stop_clock() {
    stopped_ = Clock::now();
    Clock::duration elapsed = stopped_ - started_;
    if (elapsed > long_interval) {
        elapsed -= std::min(elapsed, take_time_lost());
    }
    nodes_[current_].time += elapsed;
    ++nodes_[current_].readings;
}

void Profiler::descend(Kind kind, std::uint32_t id) {
    std::uint32_t child = nodes_[current_].first_child;
    while (child != 0 && (nodes_[child].kind != kind || nodes_[child].id != id)) {
        child = nodes_[child].next_sibling;
    }
    if (child == 0) {
        child = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back({.kind = kind, .id = id, .parent = current_, .next_sibling = nodes_[current_].first_child});
        nodes_[current_].first_child = child;
    }
    ++nodes_[child].calls;
    current_ = child;
}

void Profiler::begin_stage(const sim::TickView& /*view*/, sim::Stage stage) {
    stop_clock();
    current_ = 0;
    if (stage == sim::Stage::none) {
        ++ticks_;
    } else {
        descend(Kind::phase, static_cast<std::uint32_t>(stage));
    }
    start_clock();
}

void Profiler::enter(const sim::Call& call) {
    stop_clock();
    callers_.push_back(current_);
    if (current_ == 0) {
        descend(Kind::phase, bots_phase);
    }
    if (call.depth == 0 && call.type < game_.types.size()) {
        descend(Kind::type, call.type);
        if (call.state < game_.types[call.type].states.size()) {
            descend(Kind::state, std::uint32_t{call.type} << 16U | call.state);
        }
    }
    descend(call.depth == 0 ? Kind::handler : Kind::function, call.function);
    start_clock();
}

void Profiler::leave(const sim::Call& /*call*/) {
    leave_builtin();
}

void Profiler::enter_builtin(const sim::Builtin& builtin) {
    stop_clock();
    callers_.push_back(current_);
    descend(Kind::builtin, builtin.id);
    start_clock();
}

void Profiler::leave_builtin() {
    stop_clock();
    current_ = callers_.back();
    callers_.pop_back();
    start_clock();
}

std::string Profiler::name_of(const Node& node) const {
    switch (node.kind) {
    case Kind::root:
        break;
    case Kind::phase:
        return std::string(node.id == bots_phase ? "bots" : sim::name_of(static_cast<sim::Stage>(node.id)));
    case Kind::type:
        return printable(game_.types[node.id].name);
    case Kind::state: {
        const sim::ObjectType& type = game_.types[node.id >> 16U];
        return printable(type.name + '.' + type.states[node.id & 0xFFFFU].name);
    }
    case Kind::handler:
    case Kind::function:
        return printable(game_.program.functions[node.id].name);
    case Kind::builtin:
        return std::string(sim::find_builtin(node.id)->name);
    }
    return "tick";
}

double Profiler::seconds_of(const Node& node) const {
    const double overhead = seconds_per_reading_ * static_cast<double>(node.readings);
    return node.kind == Kind::root ? 0 : std::max(0.0, std::chrono::duration<double>(node.time).count() - overhead);
}

Profile Profiler::profile() const {
    constexpr std::array<std::string_view, 7> kind_names{"", "phase", "type", "state", "handler", "fn", "builtin"};

    // A fn is compiled once for each type that has it, and some builtins have several forms, so rows go by name.
    std::map<std::pair<Kind, std::string>, ProfileRow> rows;
    std::vector<ProfileRow*> row_of(nodes_.size());
    std::vector<double> totals(nodes_.size());
    for (std::size_t index = 1; index < nodes_.size(); ++index) {
        const Node& node = nodes_[index];
        const std::string name = name_of(node);
        const ProfileRow blank{kind_names[static_cast<std::size_t>(node.kind)], name};
        row_of[index] = &rows.try_emplace({node.kind, name}, blank).first->second;
    }
    for (std::size_t index = nodes_.size() - 1; index > 0; --index) {
        const Node& node = nodes_[index];
        ProfileRow& row = *row_of[index];
        const double seconds = seconds_of(node);
        totals[index] += seconds;
        totals[node.parent] += totals[index];
        row.calls += node.calls;
        row.own_seconds += seconds;
        if (node.kind == Kind::builtin && node.parent != 0) {
            row_of[node.parent]->own_seconds += seconds;
        }
        bool is_outermost = true; // Recursion is counted once.
        for (std::uint32_t above = node.parent; above != 0; above = nodes_[above].parent) {
            is_outermost = is_outermost && row_of[above] != &row;
        }
        row.total_seconds += is_outermost ? totals[index] : 0;
    }

    Profile result{.ticks = ticks_, .seconds = totals[0]};
    for (const auto& [key, row] : rows) {
        if (key.first == Kind::phase) {
            result.phases.push_back(row);
            if (row.own_seconds > 0) {
                result.code.push_back({"engine", row.name, row.calls, row.own_seconds, row.own_seconds});
            }
        } else if (key.first == Kind::type) {
            result.types.push_back(row);
        } else {
            (key.first == Kind::state ? result.states : result.code).push_back(row);
        }
    }
    for (std::vector<ProfileRow>* list : {&result.phases, &result.types, &result.states}) {
        std::ranges::stable_sort(*list, std::greater{}, &ProfileRow::total_seconds);
    }
    std::ranges::stable_sort(result.code, std::greater{}, &ProfileRow::own_seconds);
    return result;
}

std::string Profiler::folded_stacks() const {
    std::vector<std::string> stacks{name_of(nodes_[0])};
    std::map<std::string, double> seconds;
    for (std::size_t index = 1; index < nodes_.size(); ++index) {
        std::string name = name_of(nodes_[index]);
        std::ranges::replace(name, ';', ',');
        stacks.push_back(stacks[nodes_[index].parent] + ';' + name);
        seconds[stacks.back()] += seconds_of(nodes_[index]);
    }
    std::string text;
    for (const auto& [stack, own] : seconds) {
        if (const auto nanoseconds = static_cast<std::uint64_t>(own * 1e9); nanoseconds > 0) {
            text += fmt::format("{} {}\n", stack, nanoseconds);
        }
    }
    return text;
}

} // namespace tactus::content
