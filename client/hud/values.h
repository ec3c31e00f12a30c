#pragma once

#include "client/hud/kit.h"
#include "client/source/view.h"

// Works out the values that a game's screens, HUD, nameplates and scoreboard are bound to.
namespace tactus::client {

/// Whose values are meant, and what the widgets further out have settled.
struct Subject {
    const View* view = nullptr;
    const Kit* kit = nullptr;
    std::optional<std::uint16_t> seat;
    const sim::Object* object = nullptr;
    std::uint16_t level = 0;

    std::array<sim::Cell, ui::limits::locals> locals{};
    bool is_focused = false;
    bool is_disabled = false;
    bool is_revealed = true;
    std::string_view hint;

    /// A player, and their avatar.
    static Subject of_player(const View& view, const Kit& kit, std::optional<std::uint16_t> seat);
    /// An object, and its player.
    static Subject of_object(const View& view, const Kit& kit, const sim::Object& object);

    const ui::Term& term(ui::Ref ref) const { return kit->interface().terms[ref]; }
};

// Each gives nothing, or false, if the subject lacks a value. `part` is the cell of a text, from 0.
std::optional<sim::Cell> read(ui::Ref term, const Subject& subject, std::uint32_t part = 0);
std::optional<double> read_number(ui::Ref term, const Subject& subject);
bool holds(ui::Ref condition, const Subject& subject);

/// Highest first, unless `lowest_first`; those that lack a value come last. Ties stay in their order.
void sort_subjects(std::vector<Subject>& subjects, std::span<const ui::Ref> keys, bool lowest_first);

} // namespace tactus::client
