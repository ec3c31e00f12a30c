#pragma once

#include "client/source/view.h"
#include "content/game/presentation.h"

// Reads what a game's HUD, nameplates and scoreboard are bound to.
namespace tactus::client {

/// Whose values are meant.
struct Subject {
    const View& view;
    std::optional<std::uint16_t> seat;
    const sim::Object* object = nullptr;

    /// A player, and their avatar.
    static Subject of_player(const View& view, std::optional<std::uint16_t> seat);
    /// An object, and its player.
    static Subject of_object(const View& view, const sim::Object& object);
};

// Each gives nothing, or false, if the subject lacks a value.
std::optional<sim::Cell> read(const content::Binding& binding, const Subject& subject);
std::optional<double> read_number(const content::Binding& binding, const Subject& subject);
bool holds(const content::Condition& condition, const Subject& subject);
std::optional<std::string> text_of(const content::Text& text, const Subject& subject);

/// Whether a widget shows anything that differs from player to player.
bool is_personal(const content::Widget& widget, const sim::Game& game);

/// The taken seats, in the scoreboard's order.
std::vector<std::uint16_t> ranked_seats(const content::Scoreboard& scoreboard, const View& view);

} // namespace tactus::client
