#include "record/translation.h"

#include "content/save/inputs.h"
#include "content/text/diagnostics.h"
#include "sim/edit.h"
#include "sim/game/value_place.h"
#include "sim/reload.h"
#include "sim/save.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::record {
namespace {

template <typename Thing, typename Name>
std::vector<std::uint16_t> match_by_name(const std::vector<Thing>& from, const std::vector<Thing>& to, Name name_of) {
    std::vector<std::uint16_t> indices;
    indices.reserve(from.size());
    for (const Thing& thing : from) {
        const auto found = std::ranges::find(to, std::invoke(name_of, thing), name_of);
        indices.push_back(found == to.end() ? sim::no_index : static_cast<std::uint16_t>(found - to.begin()));
    }
    return indices;
}

/// False unless `to` has that variable, of the same kind and size.
bool translate_edit(const sim::Game& from, const sim::Game& to, sim::Input& input) {
    const std::optional<sim::Edit> old = sim::read_edit(from, input);
    if (!old) {
        return false;
    }
    sim::Edit edit = *old;
    if (edit.target == sim::Edit::Target::object || edit.target == sim::Edit::Target::field) {
        edit.type = match_by_name(from.types, to.types, &sim::ObjectType::name)[old->type];
        if (edit.type == sim::no_index) {
            return false;
        }
    }
    if (edit.target != sim::Edit::Target::field) {
        const sim::Variable& was = sim::variable_at(sim::variables_of(from, *old), old->cell);
        const std::span<const sim::Variable> variables = sim::variables_of(to, edit);
        const auto now = std::ranges::find(variables, was.name, &sim::Variable::name);
        if (now == variables.end() || now->type.kind != was.type.kind || now->cells() != was.cells()) {
            return false;
        }
        edit.cell = now->cell + (old->cell - was.cell);
    }
    input = sim::edit_input(edit);
    return true;
}

} // namespace

Translation::Translation(const sim::Game& from, const sim::Game& to)
    : from_(from), to_(to), buttons_(match_by_name(from.buttons, to.buttons, std::identity())),
      levels_(match_by_name(from.levels, to.levels, &sim::Level::name)) {}

std::uint16_t Translation::level(std::uint64_t from) const {
    return from < levels_.size() ? levels_[static_cast<std::size_t>(from)] : sim::no_index;
}

bool Translation::translate(sim::Input& input) const {
    using Kind = sim::Input::Kind;
    unsigned held = 0;
    for (std::size_t button = 0; button < buttons_.size(); ++button) {
        if ((unsigned{input.controls.buttons} >> button & 1U) != 0 && buttons_[button] != sim::no_index) {
            held |= 1U << buttons_[button];
        }
    }
    input.controls.buttons = static_cast<std::uint16_t>(held);
    if (input.kind == Kind::edit) {
        return translate_edit(from_, to_, input);
    }
    if (input.kind == Kind::change_level) {
        input.value = level(input.value);
    } else if (input.kind == Kind::load || input.kind == Kind::recall) {
        input.cells = sim::load_input(sim::renumber_saved(from_, to_, sim::cells_to_load(input))).cells;
    } else if (input.kind == Kind::command || input.kind == Kind::option) {
        const std::string text = content::input_text(from_, input);
        Result<sim::Input> read =
            input.kind == Kind::command ? content::parse_command(to_, text) : content::parse_option(to_, text);
        if (!read) {
            return false;
        }
        input.value = read->value;
        input.cells = std::move(read->cells);
    }
    return true;
}

std::span<const sim::Input> Translation::operator()(std::span<const sim::Input> inputs) {
    if (&from_ == &to_) {
        return inputs;
    }
    translated_.clear();
    for (sim::Input input : inputs) {
        if (translate(input)) {
            translated_.push_back(std::move(input));
        }
    }
    return translated_;
}

Result<std::uint16_t> starting_level(const Playback& replay, const sim::Game& game) {
    const content::LoadedGame& own = replay.game();
    if (replay.contents().has_views) {
        return Error{replay.path().string() + ": it holds what a player saw, and no inputs to play on another game"};
    }
    if (!replay.contents().has_past) {
        return Error{fmt::format("{}: it lacks the inputs before tick {}, so it plays only on the game inside it",
                                 replay.path().string(), replay.contents().first_tick)};
    }
    const std::uint16_t level = Translation(own.logic, game).level(own.first_level);
    if (level == sim::no_index) {
        return Error{fmt::format("{}: it starts on level '{}', which the game does not have", replay.path().string(),
                                 content::printable(own.logic.levels[own.first_level].name))};
    }
    return level;
}

Result<void> visit_steps(Playback& replay, const sim::Game& game, std::uint64_t from, std::uint64_t to,
                         const StepVisitor& visit) {
    Translation translate(replay.game().logic, game);
    for (std::uint64_t tick = from; tick < to; ++tick) {
        const Result<RecordedStep> step = replay.reader().read_step(tick);
        if (!step) {
            return step.error();
        }
        if (Result<void> visited = visit(translate(step->inputs)); !visited) {
            return visited;
        }
    }
    return {};
}

} // namespace tactus::record
