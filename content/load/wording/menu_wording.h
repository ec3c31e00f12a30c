#pragma once

#include <string_view>

namespace tactus::content::ui {

/// The text of content/menus/game/text/en.toml, whose keys any game may show or reword.
std::string_view menu_wording();

} // namespace tactus::content::ui
