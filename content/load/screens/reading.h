#pragma once

#include "content/game/names.h"
#include "content/load/screens/read_interface.h"
#include "content/script/screen/terms.h"

#include <set>

// The parts of read_interface. Each reports what is wrong, and gives a default in its place.

namespace tactus::content::ui {

/// A table that a maker has named.
struct Declaration {
    std::string name;
    TomlValue table;
    bool is_used = false;
};

struct Reading {
    const Surroundings& around;
    Interface& interface;
    TermScope scope;
    std::vector<Declaration> styles;
    std::vector<Declaration> screens; ///< In the order of Interface::screens.
    std::vector<Declaration> fonts;   ///< In the order of Interface::fonts.
    std::vector<Declaration> menus;   ///< In the order of Interface::menus.
    std::vector<Declaration> theme;
    std::set<std::string> own_fields; ///< The strings that only the game's text fields hold.
    bool is_menu = false;             ///< The widgets being read are one of the client's menus.
    bool takes_input = false;         ///< The widgets being read are a screen's.
    bool has_buttons = false;
};

/// An array's items, of which there may be only so many.
std::vector<TomlValue> bounded_items(const TomlValue& value);

Ref read_sound(Reading& reading, const TomlValue& value);
/// In Art::images.
Ref read_image(Reading& reading, const TomlValue& value);
Picture read_sheet_picture(Reading& reading, const TomlValue& sheet, const TomlValue& action);
void read_palette(Reading& reading, const TomlValue& value, Widget& widget);
Font read_font(Reading& reading, const TomlValue& table);

Words read_words(Reading& reading, const TomlValue& value);
Actions read_actions(Reading& reading, const TomlValue& value);

/// Adds what a widget's `style` and its own keys say, after the style `first` if that is not empty.
void read_look(Reading& reading, const TomlValue& table, std::string_view first, Widget& widget);
/// Reads Reading::theme, and fills its gaps from the game's `panel` and `button`.
void read_theme(Reading& reading);
/// Finds the mistakes in styles that no widget has.
void check_unused_styles(Reading& reading);

/// Makes `row` a slider, toggle, choice or field. False if the table is none of those.
bool read_control(Reading& reading, const TomlValue& table, Widget& row);
/// Lets any screen read the game's own strings that the fields in this widget edit.
void declare_own_fields(Reading& reading, const TomlValue& table, std::size_t depth = 0);

/// A widget with no parent. The `when` of a screen is not its widget's.
Ref read_widget(Reading& reading, const TomlValue& table);

} // namespace tactus::content::ui
