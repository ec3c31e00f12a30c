#include "client/hud/values.h"

#include "sim/canonical/describe.h"

#include <fmt/core.h>

namespace tactus::client {
namespace {

using content::Binding;

bool is_of_match(const Binding& binding, const sim::Game& game) {
    return binding.object_type < game.types.size() && game.types[binding.object_type].role == sim::Role::match;
}

const sim::Object* object_for(const Binding& binding, const Subject& subject) {
    const sim::Game& game = *subject.view.game;
    const sim::Object* object = subject.object;
    if (is_of_match(binding, game)) {
        const std::vector<sim::Object>& objects = subject.view.current->objects;
        object = !objects.empty() && objects.front().exists() ? &objects.front() : nullptr;
    }
    return object != nullptr && sim::derives_from(game, object->type, binding.object_type) ? object : nullptr;
}

/// At most two decimals.
std::string number_text(sim::Cell raw) {
    std::string text = fmt::format("{:.2f}", static_cast<double>(raw) / sim::Fixed::one_raw);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::string value_text(const content::TextPiece& piece, sim::Cell cell, const Subject& subject) {
    const View& view = subject.view;
    const sim::ValueType type = piece.value.type;
    if (piece.format != content::TextPiece::Format::plain) {
        const std::int64_t ticks = type.kind == sim::ValueKind::fixed ? sim::Fixed::from_raw(cell).ceil() : cell;
        const std::int64_t rate = view.game->tick_rate;
        const std::int64_t seconds = ticks / rate + (ticks % rate > 0 ? 1 : 0);
        return piece.format == content::TextPiece::Format::clock ? clock_text(seconds) : std::to_string(seconds);
    }
    if (type.kind == sim::ValueKind::player) {
        return cell == 0 ? "nobody" : view.name_of(static_cast<std::uint16_t>(cell - 1));
    }
    if (type.kind == sim::ValueKind::fixed) {
        return number_text(cell);
    }
    const sim::Object* owner = object_for(piece.value, subject);
    return sim::describe_cell(*view.current, *view.game, type, cell, owner != nullptr ? owner->type : sim::no_index);
}

} // namespace

Subject Subject::of_player(const View& view, std::optional<std::uint16_t> seat) {
    if (!seat || *seat >= view.current->players.size() || !view.current->players[*seat].is_present) {
        return {view};
    }
    return {view, seat, view.avatar_of(*seat)};
}

Subject Subject::of_object(const View& view, const sim::Object& object) {
    const auto seat = object.player == 0 ? std::nullopt : std::optional(static_cast<std::uint16_t>(object.player - 1));
    return {view, of_player(view, seat).seat, &object};
}

std::optional<sim::Cell> read(const Binding& binding, const Subject& subject) {
    const sim::State& world = *subject.view.current;
    const sim::Game& game = *subject.view.game;
    const auto cell = static_cast<std::size_t>(binding.value);
    switch (binding.source) {
    case Binding::Source::constant:
        return binding.value;
    case Binding::Source::world_variable:
        return world.world_cells[cell];
    case Binding::Source::player_variable:
        return subject.seat ? std::optional(sim::cells_of_player(world, game, *subject.seat)[cell]) : std::nullopt;
    case Binding::Source::player:
        return subject.seat ? std::optional<sim::Cell>(*subject.seat + 1) : std::nullopt;
    default:
        break;
    }
    const sim::Object* object = object_for(binding, subject);
    if (object == nullptr) {
        return std::nullopt;
    }
    return binding.source == Binding::Source::object_variable
               ? sim::cells_of(world, game, *object)[cell]
               : sim::get_field(world, *object, static_cast<sim::Field>(binding.value));
}

std::optional<double> read_number(const Binding& binding, const Subject& subject) {
    const std::optional<sim::Cell> cell = read(binding, subject);
    if (!cell) {
        return std::nullopt;
    }
    return static_cast<double>(*cell) / (binding.type.kind == sim::ValueKind::fixed ? sim::Fixed::one_raw : 1.0);
}

bool holds(const content::Condition& condition, const Subject& subject) {
    using Test = content::Condition::Test;
    const auto left = read(condition.left, subject);
    const auto right = read(condition.right, subject);
    if (!left || !right) {
        return false;
    }
    switch (condition.test) {
    case Test::equal:
        return *left == *right;
    case Test::not_equal:
        return *left != *right;
    case Test::less:
        return *left < *right;
    case Test::less_equal:
        return *left <= *right;
    case Test::greater:
        return *left > *right;
    case Test::greater_equal:
        return *left >= *right;
    }
    return false;
}

std::optional<std::string> text_of(const content::Text& text, const Subject& subject) {
    std::string all;
    for (const content::TextPiece& piece : text) {
        all += piece.words;
        if (piece.format != content::TextPiece::Format::none) {
            const std::optional<sim::Cell> cell = read(piece.value, subject);
            if (!cell) {
                return std::nullopt;
            }
            all += value_text(piece, *cell, subject);
        }
    }
    return all;
}

bool is_personal(const content::Widget& widget, const sim::Game& game) {
    std::vector<Binding> bindings{widget.when.left, widget.when.right, widget.value, widget.max};
    for (const content::TextPiece& piece : widget.text) {
        bindings.push_back(piece.value);
    }
    return std::ranges::any_of(bindings, [&](const Binding& binding) {
        return binding.source != Binding::Source::constant && binding.source != Binding::Source::world_variable &&
               !is_of_match(binding, game);
    });
}

std::vector<std::uint16_t> ranked_seats(const content::Scoreboard& scoreboard, const View& view) {
    std::vector<std::uint16_t> seats = view.taken_seats();
    std::ranges::stable_sort(seats, [&](std::uint16_t first, std::uint16_t second) {
        for (const Binding& key : scoreboard.sort_by) {
            const auto a = read(key, Subject::of_player(view, first));
            const auto b = read(key, Subject::of_player(view, second));
            if (a != b) {
                return a && (!b || (*a < *b) == scoreboard.lowest_first);
            }
        }
        return false;
    });
    return seats;
}

} // namespace tactus::client
