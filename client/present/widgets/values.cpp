#include "client/present/widgets/values.h"

#include "content/game/questions.h"
#include "sim/game/composite.h"
#include "sim/observer.h"
#include "sim/script/machine.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tactus::client {
namespace {

using ui::Question;
using Answer = std::optional<sim::Cell>;

/// Its handle, or 0 unless it is of the type.
sim::Cell handle_of(const WorldView& view, const sim::Object* object, sim::Cell type) {
    if (object == nullptr || !object->exists() ||
        !sim::derives_from(*view.game, object->type, static_cast<std::uint16_t>(type))) {
        return 0;
    }
    return sim::id_of(*view.current, static_cast<std::uint32_t>(object - view.current->objects.data())).cell();
}

sim::Cell census(Question question, const Subject& subject, sim::Cell type) {
    sim::Cell count = 0;
    for (const sim::Object& object : subject.view->current->objects) {
        const sim::Cell handle = object.level == subject.level ? handle_of(*subject.view, &object, type) : 0;
        if (handle != 0 && question == Question::first) {
            return handle;
        }
        count += handle != 0 ? 1 : 0;
    }
    return count;
}

Answer about_player(Question question, const Subject& subject, sim::Cell player, sim::Cell type) {
    const WorldView& view = *subject.view;
    if (player < 1 || player > std::ssize(view.current->players)) {
        return std::nullopt;
    }
    const auto seat = static_cast<std::uint16_t>(player - 1);
    const bool is_known = seat < view.players.size();
    switch (question) {
    case Question::avatar:
        return handle_of(view, view.avatar_of(seat), type);
    case Question::seat:
        return seat;
    case Question::ping:
        return is_known ? view.players[seat].ping_ms : 0;
    case Question::level:
        return view.current->players[seat].level;
    case Question::is_bot:
        return sim::Cell{is_known && view.players[seat].is_bot};
    case Question::is_local:
        return sim::Cell{std::ranges::count(subject.context->local_seats, seat) > 0};
    default:
        return std::nullopt;
    }
}

} // namespace

/// Runs an interface's code, and answers its questions.
class ValueRunner final : private sim::Questions {
public:
    ValueRunner(const sim::Game& game, const ui::Code& code)
        : game_(&game), code_(code), observer_(sim::Observer::link(game, code.program, code.composites)) {}

    static ValueRunner& of(const Subject& subject) {
        std::shared_ptr<ValueRunner>& runner = subject.context->value_runner;
        if (!runner || runner->game_ != subject.view->game) {
            runner = std::make_shared<ValueRunner>(*subject.view->game, subject.context->interface().code);
        }
        return *runner;
    }

    void start_round() {
        if (observer_) {
            observer_->start_round();
        }
    }

    /// Null after a fault. It lasts, as do the strings, until the next run.
    const sim::Cell* run(std::uint32_t function, const Subject& subject) {
        subject_ = &subject;
        strings_.assign(1, "");
        const auto player = static_cast<std::uint16_t>(subject.seat ? *subject.seat + 1 : 0);
        return observer_
                   ? observer_->run(*subject.view->current, function, {subject.object, subject.level, player}, *this)
                   : nullptr;
    }

    std::string string_of(sim::Cell cell) const {
        return cell > 0 && cell < std::ssize(strings_) ? strings_[static_cast<std::size_t>(cell)] : "";
    }

private:
    sim::Cell answer(sim::Machine& machine, std::int32_t question, sim::Cell first, sim::Cell second) override {
        const Answer given = question >= ui::first_client_question
                                 ? client_value(machine, question - ui::first_client_question, first, second)
                                 : fact(machine, static_cast<Question>(question), first, second);
        if (!given) {
            machine.fault({});
        }
        return given.value_or(0);
    }

    Answer fact(sim::Machine& machine, Question question, sim::Cell first, sim::Cell second) {
        const Subject& subject = *subject_;
        const WorldView& view = *subject.view;
        const sim::State& world = *view.current;
        switch (question) {
        case Question::local:
            return first >= 0 && first < std::ssize(subject.locals)
                       ? Answer(subject.locals[static_cast<std::size_t>(first)])
                       : std::nullopt;
        case Question::viewer:
            return subject.seat ? Answer(*subject.seat + 1) : std::nullopt;
        case Question::subject:
            return handle_of(view, subject.object, first);
        case Question::match:
            return handle_of(view, world.objects.empty() ? nullptr : world.objects.data(), view.game->match_type);
        case Question::first:
        case Question::count:
            return machine.exert(world.objects.size() / 4) ? census(question, subject, first) : 0;
        case Question::player_count:
            return machine.exert(world.players.size()) ? std::ranges::count_if(world.players, &sim::Player::is_present)
                                                       : 0;
        case Question::tick:
            return static_cast<sim::Cell>(world.tick);
        case Question::online:
            return sim::Cell{subject.context->is_online};
        case Question::focused:
            return sim::Cell{subject.is_focused};
        case Question::disabled:
            return sim::Cell{subject.is_disabled};
        case Question::revealed:
            return sim::Cell{subject.is_revealed};
        case Question::quotation:
            return is_string(first) ? intern(machine, code_.strings[static_cast<std::size_t>(first)]) : std::nullopt;
        case Question::string_at:
            return script_string(machine, first, second);
        case Question::string_cell:
            return string_cell(machine, first, second / ui::string_cell_unit, second % ui::string_cell_unit);
        default:
            return about_player(question, subject, first, second);
        }
    }

    Answer client_value(sim::Machine& machine, sim::Cell name, sim::Cell row, sim::Cell inner_row) {
        constexpr std::uint64_t effort = 64;
        const auto& supply = subject_->context->client_value;
        if (!supply || !is_string(name) || !std::in_range<std::uint32_t>(row) ||
            !std::in_range<std::uint32_t>(inner_row) || !machine.exert(effort)) {
            return std::nullopt;
        }
        const ui::ClientAnswer given =
            supply(code_.strings[static_cast<std::size_t>(name)],
                   {static_cast<std::size_t>(row), static_cast<std::size_t>(inner_row)}, subject_->seat);
        if (const auto* text = std::get_if<std::string>(&given)) {
            return intern(machine, *text);
        }
        if (const auto* number = std::get_if<double>(&given)) {
            return std::llround(*number * sim::Fixed::one_raw);
        }
        const auto* whole = std::get_if<std::int64_t>(&given);
        return whole != nullptr ? Answer(*whole) : std::nullopt;
    }

    Answer script_string(sim::Machine& machine, sim::Cell reference, sim::Cell count) {
        const bool is_sound = count >= 1 && count <= sim::cells_in_string(sim::limits::string_length);
        const sim::Cell* cells =
            is_sound ? machine.referred_cells(reference, static_cast<std::uint64_t>(count)) : nullptr;
        return cells != nullptr ? intern(machine, sim::read_string({cells, static_cast<std::size_t>(count)}))
                                : std::nullopt;
    }

    Answer string_cell(sim::Machine& machine, sim::Cell string, sim::Cell characters, sim::Cell cell) const {
        const std::string text = string_of(string);
        if (characters < 1 || characters > sim::limits::string_length ||
            !machine.exert(static_cast<std::uint64_t>(characters) / 16 + text.size() / 4)) {
            return std::nullopt;
        }
        std::vector<sim::Cell> cells(sim::cells_in_string(static_cast<std::uint32_t>(characters)));
        sim::write_string(text, static_cast<std::uint32_t>(characters), cells);
        return cell < std::ssize(cells) ? Answer(cells[static_cast<std::size_t>(cell)]) : std::nullopt;
    }

    bool is_string(sim::Cell index) const { return index >= 0 && index < std::ssize(code_.strings); }

    /// Equal strings get one cell, and an empty one gets 0.
    Answer intern(sim::Machine& machine, const std::string& text) {
        if (!machine.exert((1 + text.size() / 16) * strings_.size())) {
            return std::nullopt;
        }
        const sim::Cell cell = std::ranges::find(strings_, text) - strings_.begin();
        if (cell == std::ssize(strings_)) {
            strings_.push_back(text);
        }
        return cell;
    }

    const sim::Game* game_;
    const ui::Code& code_;
    Result<sim::Observer> observer_;
    const Subject* subject_ = nullptr;
    std::vector<std::string> strings_;
};

void start_values(const WidgetContext& context) {
    if (context.value_runner) {
        context.value_runner->start_round();
    }
}

Subject Subject::of_player(const WorldView& view, const WidgetContext& context, std::optional<std::uint16_t> seat) {
    start_values(context);
    if (!seat || *seat >= view.current->players.size() || !view.current->players[*seat].is_present) {
        return {.view = &view, .context = &context, .level = view.current->home};
    }
    return {&view, &context, seat, view.avatar_of(*seat), view.current->players[*seat].level};
}

Subject Subject::of_object(const WorldView& view, const WidgetContext& context, const sim::Object& object) {
    const std::vector<sim::Player>& players = view.current->players;
    const bool has_player =
        object.player != 0 && object.player <= players.size() && players[object.player - 1U].is_present;
    const auto seat = has_player ? std::optional(static_cast<std::uint16_t>(object.player - 1)) : std::nullopt;
    return {&view, &context, seat, &object, object.level};
}

std::optional<sim::Cell> read(ui::Ref term, const Subject& subject, std::uint32_t part) {
    if (term == ui::none) {
        return std::nullopt;
    }
    const ui::Term& it = subject.term(term);
    if (it.is_constant()) {
        return it.value;
    }
    const sim::Cell* cells = ValueRunner::of(subject).run(it.function, subject);
    if (cells == nullptr) {
        return std::nullopt;
    }
    const bool is_stale = it.type.kind == sim::ValueKind::object &&
                          sim::find(*subject.view->current, sim::ObjectId::from_cell(cells[part])) == nullptr;
    return is_stale ? 0 : cells[part];
}

std::optional<double> read_number(ui::Ref term, const Subject& subject) {
    const Answer cell = read(term, subject);
    if (!cell) {
        return std::nullopt;
    }
    const bool is_fixed = subject.term(term).type.kind == sim::ValueKind::fixed;
    return static_cast<double>(*cell) / (is_fixed ? sim::Fixed::one_raw : 1.0);
}

std::optional<std::string> read_string(ui::Ref term, const Subject& subject) {
    const Answer cell = read(term, subject);
    return cell ? std::optional(ValueRunner::of(subject).string_of(*cell)) : std::nullopt;
}

bool holds(ui::Ref condition, const Subject& subject) {
    return condition == ui::none || read(condition, subject).value_or(0) != 0;
}

void sort_subjects(std::vector<Subject>& subjects, std::span<const ui::Ref> keys, bool lowest_first) {
    if (keys.empty()) {
        return;
    }
    // Each key is read once: one that ran out of budget half way through would make the order inconsistent.
    std::vector<Answer> values;
    std::vector<std::size_t> order;
    for (const Subject& subject : subjects) {
        order.push_back(order.size());
        for (const ui::Ref key : keys) {
            values.push_back(read(key, subject));
        }
    }
    std::ranges::sort(order, [&](std::size_t first, std::size_t second) {
        for (std::size_t key = 0; key < keys.size(); ++key) {
            const Answer& a = values[first * keys.size() + key];
            const Answer& b = values[second * keys.size() + key];
            if (a != b) {
                return a && (!b || (*a < *b) == lowest_first);
            }
        }
        return first < second;
    });
    const std::vector<Subject> unsorted = subjects;
    std::ranges::transform(order, subjects.begin(), [&](std::size_t index) { return unsorted[index]; });
}

} // namespace tactus::client
