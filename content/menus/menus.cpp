#include "content/menus/menus.h"

#include "content/game/art.h"
#include "content/game/interface.h"
#include "content/game/wording/languages.h"
#include "content/pack/pack.h"

namespace tactus::content {

const LoadedGame& built_in_menus() {
    static const LoadedGame game = decode_pack(menus_pack()).value();
    return game;
}

std::optional<std::size_t> menu_language_for(const std::string& code) {
    // The first, English, is also the answer when none suits.
    const std::size_t best = ui::best_language(built_in_menus().art->interface->languages, std::span(&code, 1));
    const bool is_english = code.substr(0, code.find_first_of("-_")) == "en";
    return best != 0 || is_english ? std::optional(best) : std::nullopt;
}

} // namespace tactus::content
