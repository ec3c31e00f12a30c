#pragma once

#include "client/present/widgets/widget_context.h"
#include "client/source/world_view.h"

// Works out the values that a game's screens, HUD, nameplates and scoreboard are bound to.
namespace tactus::client {

/// Whose values are meant, and what the widgets further out have settled.
struct Subject {
    const WorldView* view = nullptr;
    const WidgetContext* context = nullptr;
    std::optional<std::uint16_t> seat;
    const sim::Object* object = nullptr;
    std::uint16_t level = 0;

    std::array<sim::Cell, ui::limits::locals> locals{};
    bool is_focused = false;
    bool is_disabled = false;
    bool is_revealed = true;
    std::string_view hint;

    /// A player, and their avatar. It calls start_values().
    static Subject of_player(const WorldView& view, const WidgetContext& context, std::optional<std::uint16_t> seat);
    /// An object, and its player.
    static Subject of_object(const WorldView& view, const WidgetContext& context, const sim::Object& object);

    const ui::Term& term(ui::Ref ref) const { return context->interface().terms[ref]; }
};

/// Begins a screen's worth of values, with a full budget, in a world that may have changed.
void start_values(const WidgetContext& context);

// Each gives nothing, or false, if the subject lacks a value. `part` is the cell of a text, from 0.
std::optional<sim::Cell> read(ui::Ref term, const Subject& subject, std::uint32_t part = 0);
std::optional<double> read_number(ui::Ref term, const Subject& subject);
std::optional<std::string> read_string(ui::Ref term, const Subject& subject);
bool holds(ui::Ref condition, const Subject& subject);

/// Highest first, unless `lowest_first`; those that lack a value come last. Ties stay in their order.
void sort_subjects(std::vector<Subject>& subjects, std::span<const ui::Ref> keys, bool lowest_first);

} // namespace tactus::client
