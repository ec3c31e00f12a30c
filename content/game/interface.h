#pragma once

#include "content/game/stored_term.h"
#include "content/game/wording/wording.h"
#include "sim/fixed.h"
#include "sim/game/bytecode.h"

#include <optional>

// A game's screens, HUD and wording; docs/screens.md says what it all means. Lengths are pixels of the view, times are
// ticks, and colours are 0xRRGGBBAA. The numbers of every enumeration here are stored in packs.

namespace tactus::content::ui {

namespace limits {
inline constexpr std::size_t entries = 256;   ///< Of any one list that a maker writes: screens, HUD, a row, ...
inline constexpr std::size_t widgets = 16384; ///< In a game.
inline constexpr std::size_t depth = 16;      ///< Of widgets within widgets.
inline constexpr std::size_t locals = 8;      ///< Two for each repeat that a widget is in.
inline constexpr std::size_t settings = 512;  ///< Of one widget's look.
inline constexpr std::size_t repeats = 1024;
inline constexpr std::size_t icons = 64;
inline constexpr std::int64_t field_length = 1024; ///< Characters.
inline constexpr std::size_t font_bytes = std::size_t{32} << 20U;
inline constexpr std::int64_t font_size = 128;
inline constexpr std::int64_t pixels = 16384;
inline constexpr std::int64_t ticks = 36000;
inline constexpr std::int64_t scale = 16;
} // namespace limits

/// A value or a condition: a constant, or the result of a function.
struct Term {
    sim::ValueType type{sim::ValueKind::integer};
    sim::Cell value = 0;
    std::uint16_t owner = sim::no_index;       ///< The object type that a state or an action is one of.
    std::uint32_t function = sim::no_function; ///< Counting on from the logic's, into Code::program.

    bool is_constant() const { return function == sim::no_function; }
};

/// What works out the terms.
struct Code {
    // These two continue the logic's, as sim::Observer takes them.
    sim::Program program;
    std::vector<sim::Composite> composites;

    std::vector<std::string> strings; ///< Names of the client's values, and what is written in quotes.
};

/// What a style can say. Those before `background` pass down to the widgets inside.
enum class Property : std::uint8_t {
    color,
    font, ///< In Interface::fonts.
    text_scale,
    align, ///< 0 is left, 1 the centre, and 2 right.
    outline,
    shadow,
    focus_sound, ///< These three are in Interface::sounds.
    press_sound,
    denied_sound,
    background,
    border,
    skin,    ///< In Interface::skins.
    opacity, ///< To 255.
    width,   ///< Pixels, or `fill`.
    height,
    padding_left,
    padding_top,
    padding_right,
    padding_bottom,
    gap,
    offset_x,
    offset_y,
    blink,
    bob,
    max_height,
    theme,   ///< Stands for the settings of a ThemeStyle.
    formula, ///< Stands for one of Interface::formulas.
};
inline constexpr std::size_t property_count = static_cast<std::size_t>(Property::theme);
inline constexpr std::int64_t fill = -1;

struct Setting {
    Property property = Property::color;
    Ref when = none;
    std::int64_t value = 0;
};

/// A length, an opacity, a text's scale or a colour that comes from a value.
struct Formula {
    Property property = Property::color;
    Ref value = none;
    /// The value picks one, or blends two neighbours. With none, a colour is the value itself, as 0xRRGGBB.
    std::vector<std::uint32_t> colors;
};

/// One of the styles that the client's menus are made of. It is looked up as they are shown, so that a game restyles
/// menus that are newer than its pack.
struct ThemeStyle {
    enum class Part : std::uint8_t { panel, button, title, note, error, message };

    Part part = Part::panel;
    std::vector<Setting> look;
};

/// An action of a sheet, or a whole image, or with neither, nothing.
struct Picture {
    std::uint16_t sheet = sim::no_index;
    std::vector<std::uint16_t> actions; ///< One; or with a `choice`, one or no_index for each of its values.
    Ref choice = none;
    Ref image = none; ///< In Art::images.
};

/// A picture whose corners keep their size, and whose sides and middle repeat.
struct Skin {
    Picture picture;
    std::uint32_t border = 0;
};

struct Action {
    enum class Kind : std::uint8_t {
        send,     ///< The command `target`, with a term for each cell.
        open,     ///< The screen `target`.
        close,    ///< The screen `target`, or with none, the one that it is on.
        language, ///< The language `target`.
        next_language,
        menu,
        settings,
        controls,
        add_player,
        remove_player,
        leave,
        open_menu, ///< The menu `name`.
        set,       ///< The client's value `name`, to the argument.
        client,    ///< The client's action `name`.
    };

    Kind kind = Kind::close;
    Ref target = none;
    std::vector<Ref> arguments;
    std::string name;
};
using Actions = std::vector<Action>;

/// Shows a widget for each number from `from` up to `to`, or without those, for each player. The local `slot` is the
/// number or the player, and the next one counts those shown.
struct Repeat {
    Ref from = none;
    Ref to = none;
    std::uint8_t slot = 0;
    std::vector<Ref> sort_by;
    bool lowest_first = false;
    std::uint32_t limit = limits::repeats;
};

struct Button {
    Actions press;
    Actions on_focus;
    Actions on_left;
    Actions on_right;
    Ref enabled = none;
    Ref autofocus = none;
    Words hint;
};

/// What makes a widget the working part of a slider, toggle, choice or text field. The widget that it is in has the
/// Button. Widget::value and Widget::max are its own.
struct Control {
    enum class Kind : std::uint8_t { slider, toggle, choice, field };

    Kind kind = Kind::slider;
    Actions change;
    std::uint8_t slot = 0; ///< The local that holds the new value, in `change`.
    Ref min = none;
    Ref step = none;
    std::vector<Words> options; ///< Of a choice. Without them, Widget::text is shown.

    // Of a field.
    std::string variable; ///< The client's string that it edits. Empty for a number.
    Actions submit;
    Words title;
    Words placeholder;
    std::uint32_t max_length = 64; ///< Characters.
    bool is_secret = false;
    bool starts_editing = false;
    bool has_history = false;
};

/// The first nine go row by row, so that x is anchor % 3 and y is anchor / 3.
enum class Anchor : std::uint8_t {
    top_left,
    top,
    top_right,
    left,
    center,
    right,
    bottom_left,
    bottom,
    bottom_right,
    pointer,
    unset,
};

struct Widget {
    enum class Kind : std::uint8_t {
        box,
        text, ///< Also a choice's or a field's Control.
        picture,
        bar,
        icons,
        row,
        column,
        grid,
        stack,
        slider,
        toggle,
        client_picture, ///< The one that `value` numbers.
    };
    enum class Direction : std::uint8_t { right, left, up, down };

    Kind kind = Kind::box;
    Anchor anchor = Anchor::unset;
    Ref when = none;
    std::optional<Repeat> each;
    std::vector<Setting> look; ///< Later ones win.
    std::optional<Button> button;

    std::vector<Ref> children; ///< They come before it in Interface::widgets, and have no other parent.
    std::uint32_t columns = 1;

    Words text;
    sim::Fixed reveal; ///< Characters a tick; 0 is all at once.
    Ref reveal_sound = none;

    Picture picture;
    Picture empty_picture;
    /// In Presentation::palettes. Empty, or one; or with a `palette_choice`, one or `none` for each of its values.
    std::vector<Ref> palettes;
    Ref palette_choice = none;
    std::uint32_t scale = 1;
    bool flip = false;

    Ref value = none; ///< Of a bar or icons; a picture's frame.
    Ref max = none;
    Direction direction = Direction::right;
    std::uint32_t trail = 0;

    std::optional<Control> control;
    bool follows_end = false; ///< A list that is scrolled to its end stays so as it grows.
};

struct Screen {
    enum class Area : std::uint8_t { view, window, slice };
    enum class Entrance : std::uint8_t { at_once, fade, pop, slide_up, slide_down, slide_left, slide_right };

    struct Shortcut {
        std::uint32_t button = 0; ///< In Game::buttons.
        Actions actions;
    };

    std::string name;
    Ref widget = none;
    Ref when = none;
    bool at_start = false;
    bool is_modal = false;
    Actions confirm;
    Actions back;
    std::vector<Shortcut> shortcuts;
    std::uint32_t backdrop = 0;
    Entrance entrance = Entrance::at_once;
    std::int32_t layer = 0;
    Area area = Area::view;
    Ref open_sound = none;
    Ref close_sound = none;
};

struct HudItem {
    Ref widget = none;
    bool is_personal = false; ///< It shows something that differs from player to player.
};

/// A widget that follows every object of a type.
struct Nameplate {
    std::uint16_t type = 0; ///< Or one that derives from it.
    bool show_own = true;   ///< Also on the local player's avatar.
    Ref widget = none;
};

/// A row for each player: the name, then the columns.
struct Scoreboard {
    struct Column {
        Words title;
        Words text;
    };

    std::vector<Column> columns;
    std::vector<Ref> sort_by; ///< Later ones break ties, and then the seat does.
    bool lowest_first = false;
    Ref when = none;   ///< It opens by itself while this holds.
    Ref screen = none; ///< Shown in place of the table.
};

/// A TrueType or OpenType file; or without one, a grid of pictures.
struct Font {
    std::vector<std::uint8_t> file;
    std::uint32_t size = 0;
    Ref image = none;
    std::uint32_t cell_width = 0;
    std::uint32_t cell_height = 0;
    std::string characters;
    bool is_monospace = false;
};

/// A condition that is `none` holds.
struct Interface {
    std::vector<Language> languages; ///< The default comes first.
    std::vector<Font> fonts;
    Ref default_font = none;
    std::vector<std::string> sounds;
    std::vector<Skin> skins;
    std::vector<Term> terms;
    std::vector<Widget> widgets;
    std::vector<Screen> screens;
    std::vector<HudItem> hud;
    std::vector<Nameplate> nameplates;
    Scoreboard scoreboard;
    std::vector<Screen> menus; ///< In place of the client's own of the same names.
    std::vector<ThemeStyle> theme;
    std::vector<Formula> formulas;
    Code code;
    std::vector<StoredTerm> stored_terms; ///< They become `terms` and `code` as a pack is opened.
};

} // namespace tactus::content::ui
