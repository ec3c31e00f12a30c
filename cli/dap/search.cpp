#include "cli/dap/debugger.h"
#include "content/script/syntax/lexer.h"
#include "sim/canonical/describe.h"

#include <fmt/format.h>

#include <algorithm>

// What makes the debugger stop.

namespace tactus::cli::dap {
namespace {

std::string tell_of_change(const Value& value, const sim::State& world, std::span<const sim::Cell> before,
                           std::span<const sim::Cell> after) {
    const auto shown = [&](std::span<const sim::Cell> cells) { return show(with_cells(value, cells), world); };
    const bool is_player = value.owner.kind == Owner::Kind::player;
    if (before.empty()) {
        return fmt::format("{} began as {}, when its {}", value.name, shown(after),
                           is_player ? "player joined" : "object was made");
    }
    if (after.empty()) {
        return fmt::format("{} ended as {}, when its {}", value.name, shown(before),
                           is_player ? "player left" : "object was removed");
    }
    return fmt::format("{} changed from {} to {}", value.name, shown(before), shown(after));
}

} // namespace

void Debugger::search(std::uint64_t step) {
    std::vector<std::vector<sim::Cell>> data(data_breakpoints_.size());
    std::size_t logs = 0;
    std::size_t faults = 0;
    play(step, [&](Tracer::Event event) {
        const Moment moment{step, tracer_.event()};
        const sim::Report& report = tracer_.world().report;
        const bool is_said = !is_backwards() && is_ahead(moment);
        for (; logs < report.logs.size(); ++logs) {
            if (is_said) {
                said_.emplace_back(moment, to_string(report.logs[logs]));
            }
        }
        // A script's fault is in the report, with all of its calls, once that script has ended.
        for (; faults < report.faults.size() && !tracer_.is_in_script(); ++faults) {
            if (is_said && !stops_on_faults_) {
                said_.emplace_back(moment, to_string(report.faults[faults]));
            } else if (stops_on_faults_ && report.faults[faults].file.empty()) {
                offer(moment, {Cause::Kind::fault, to_string(report.faults[faults])});
            }
        }
        if (event == Tracer::Event::done) {
            look_at_data(moment, data);
        } else if (event == Tracer::Event::statement && is_ahead(moment)) {
            look_at_statement(moment);
        } else if (event == Tracer::Event::fault && stops_on_faults_) {
            offer(moment, {Cause::Kind::fault, tracer_.fault_message()});
        }
    });
}

/// Whether it is in the direction of the motion, and no further than what has been found.
bool Debugger::is_ahead(Moment moment) const {
    return is_backwards() ? moment < stop_.moment && (!found_ || moment >= found_->moment)
                          : moment > stop_.moment && (!found_ || moment <= found_->moment);
}

void Debugger::offer(Moment moment, Cause cause) {
    if (!is_ahead(moment)) {
        return;
    }
    if (!found_ || found_->moment != moment) {
        found_ = {moment, std::move(cause)};
    } else if (Cause& known = found_->cause; known.kind == cause.kind) {
        known.text += (known.text.empty() ? "" : "\n") + cause.text;
        known.breakpoints.insert(known.breakpoints.end(), cause.breakpoints.begin(), cause.breakpoints.end());
    }
}

void Debugger::look_at_statement(Moment moment) {
    const Thread thread = is_stepping() ? tracer_.thread() : Thread{};
    const bool is_another_object = follows_ && thread.object != stop_.thread.object;
    for (auto [at, end] = breakpoints_at_.equal_range(tracer_.place()); at != end; ++at) {
        const Breakpoint& breakpoint = breakpoints_[at->second];
        const bool applies = breakpoint.log.empty() ? !is_another_object : !is_backwards();
        if (!applies ||
            (!breakpoint.condition.empty() && !holds(breakpoint.condition, tracer_.frame_for(breakpoint.condition)))) {
            continue;
        }
        if (breakpoint.log.empty()) {
            offer(moment, {.kind = Cause::Kind::breakpoint, .breakpoints = {breakpoint.id}});
        } else {
            said_.emplace_back(moment, filled(breakpoint.log));
        }
    }
    if (is_stepping() && ends_step(moment, thread)) {
        offer(moment, {Cause::Kind::step});
    }
}

bool Debugger::ends_step(Moment moment, const Thread& thread) {
    const Thread& from = stop_.thread;
    if (!follows_ || find(tracer_.world(), from.object) == nullptr) {
        return true;
    }
    if (thread.object != from.object) {
        return false;
    }
    const bool is_same_run = from.run != sim::no_function && thread.run == from.run;
    if (motion_ == Motion::step_back) {
        return thread.depth <= from.depth && (is_same_run || !from.is_resumed);
    }
    const bool is_same_call = moment.step == stop_.moment.step && thread.began == from.began;
    if (!is_same_call && !(is_same_run && thread.is_resumed)) {
        return !is_still_waiting(tracer_.world());
    }
    return motion_ == Motion::step_in || thread.depth + (motion_ == Motion::step_out ? 1 : 0) <= from.depth;
}

/// Whether the `run` block that the debugger stopped in is at a `wait`, in a state that has not been left.
bool Debugger::is_still_waiting(const sim::State& world) const {
    const std::uint32_t run = stop_.thread.run;
    const sim::Object* object = find(world, stop_.thread.object);
    const sim::Object* before = find(stop_.world, stop_.thread.object);
    if (run == sim::no_function || object == nullptr || object->type != before->type ||
        cells_of(world, game(), *object)[*map_.function(run).wait_cell] == 0) {
        return false;
    }
    const std::vector<sim::StateDef>& states = game().types[object->type].states;
    const auto resumes = [&](sim::Instruction instruction) {
        return instruction.op == sim::Op::call && static_cast<std::uint32_t>(instruction.k) == run;
    };
    for (std::uint16_t state = object->state; state != sim::no_index; state = states[state].parent) {
        if (const std::uint32_t tick = states[state].tick;
            tick != sim::no_function && std::ranges::any_of(game().program.functions[tick].code, resumes)) {
            return true;
        }
    }
    return false;
}

void Debugger::look_at_data(Moment moment, std::vector<std::vector<sim::Cell>>& before) {
    const sim::State& world = tracer_.world();
    for (std::size_t index = 0; index < data_breakpoints_.size(); ++index) {
        const auto& [id, value, condition] = data_breakpoints_[index];
        read_again(value, world, read_cells_);
        if (read_cells_ == before[index]) {
            continue;
        }
        std::swap(read_cells_, before[index]);
        const bool is_state = value.owner.kind == Owner::Kind::fields && value.place.kind() == sim::ValueKind::state;
        const auto by_goto = is_state ? tracer_.goto_of(value.owner.object) : std::nullopt;
        const Moment blamed{moment.step, by_goto ? by_goto->first : moment.event};
        if (moment.event == 1 || !is_ahead(blamed) ||
            (!condition.empty() && !holds(condition, {.object = value.owner.object}))) {
            continue;
        }
        std::string culprit = fmt::format("No line did it, but the engine: {}.", describe(tracer_.stage()));
        if (by_goto || tracer_.is_in_script()) {
            const sim::SourceLine line = by_goto ? by_goto->second : tracer_.frame_for("").line;
            const sim::Object* runner = find(world, by_goto ? value.owner.object : tracer_.thread().object);
            culprit = fmt::format("{}:{} did it{}.", game().program.files[line.file], line.line,
                                  runner != nullptr ? ", run by " + object_label(game(), *runner) : "");
        }
        offer(blamed, {Cause::Kind::change,
                       fmt::format("{}, in tick {}. {}", tell_of_change(value, world, read_cells_, before[index]),
                                   world.tick, culprit),
                       {id},
                       value.owner.object});
    }
}

bool Debugger::holds(const std::string& condition, const Frame& frame) {
    const Result<bool> result = evaluator_.test(condition, {tracer_.world(), frame, tracer_.hit()});
    if (!result) {
        std::string complaint =
            fmt::format("The condition '{}' counts as false where {}", condition, result.error().message);
        if (complaints_.insert(complaint).second) {
            output_.push_back(std::move(complaint));
        }
    }
    return result && *result;
}

std::string Debugger::filled(const std::string& message) {
    const Frame frame = tracer_.frame_for(message);
    std::string text;
    for (std::size_t at = 0; at < message.size();) {
        const std::size_t size =
            message[at] == '{' ? content::script::hole_size(std::string_view(message).substr(at)) : 0;
        if (size == 0) {
            text += message[at++];
            continue;
        }
        const auto answer =
            evaluator_.evaluate(message.substr(at + 1, size - 2), {tracer_.world(), frame, tracer_.hit()});
        text += answer ? answer->text : "<" + answer.error().message + ">";
        at += size;
    }
    const sim::Object* object = find(tracer_.world(), frame.object);
    return to_string(sim::Note{text, game().program.files[frame.line.file], frame.line.line,
                               object != nullptr ? object_label(game(), *object) : "", tracer_.world().tick});
}

} // namespace tactus::cli::dap
