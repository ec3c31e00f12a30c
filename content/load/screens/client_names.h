#pragma once

#include "content/game/client_values.h"
#include "content/game/names.h"

#include <span>

// What the client offers to screens; docs/menus.md says what each means. A pack stores the names, so these lists may be
// in any order, and a client ignores a name that it lacks. client/app/pages supplies them all.

namespace tactus::content::ui {

struct OfferedValue {
    std::string_view name;
    ClientValue::Kind kind = ClientValue::Kind::integer;
    bool is_settable = false;
};

struct OfferedAction {
    std::string_view name;
    std::string_view list;    ///< If it is not empty, the first argument is an item of this list.
    bool takes_value = false; ///< An int or a bool follows.
};

std::span<const OfferedValue> offered_values();
std::span<const OfferedAction> offered_actions();
/// Null unless a screen may set it.
const OfferedValue* find_settable(std::string_view name);

/// Of the client's menus, which a game can open or replace.
const Names& menu_names();
/// In the order of ThemeStyle::Part.
const Names& theme_names();

} // namespace tactus::content::ui
