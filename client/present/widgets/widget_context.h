#pragma once

#include "client/present/art/loaded_art.h"
#include "content/game/client_values.h"
#include "content/game/interface.h"
#include "render/text/font.h"

#include <functional>

namespace tactus::client {

namespace ui = content::ui;

class ClientValues;
class ValueRunner;
struct Subject;

/// What a game's widgets are made with, and what they know of this client.
class WidgetContext {
public:
    /// A font that cannot be read is replaced by the client's, with a warning on standard error.
    explicit WidgetContext(std::shared_ptr<const LoadedArt> loaded_art);

    struct Typeface {
        render::FontPtr font;
        float leading = 0; ///< Added to the height of each line.
    };

    const LoadedArt& loaded_art() const { return *loaded_art_; }
    const ui::Interface& interface() const { return *interface_; }
    const render::FontPtr& own_font() const { return own_typeface_.font; }
    /// For `none`, the game's default.
    const Typeface& typeface(ui::Ref font) const;

    /// A key's words, and the code of the language that they are in.
    struct Wording {
        const ui::Words* words = nullptr; ///< Null if nothing has the key.
        std::string_view code;
    };
    /// The game's wording comes before that of the client's menus, and the chosen language before the default.
    Wording wording_of(std::string_view key) const;
    using Arguments = std::initializer_list<std::pair<std::string_view, std::string_view>>;
    /// The same, with the arguments put in. Empty if nothing has the key.
    std::string word(std::string_view key, Arguments arguments = {}) const;

    // Each is null unless the client's menus are at hand.
    ClientValues* client = nullptr;
    const Subject* menus = nullptr; ///< Who reads the values of the client's own menus.
    /// Only in the menus' own context, while there is a game: who reads the values of that game's theme.
    const Subject* game = nullptr;
    bool speaks_game_language = true; ///< Of the menus' own context: `language` is not just a stand-in.

    std::size_t language = 0; ///< In Interface::languages, if there are any.
    std::vector<std::uint16_t> local_seats;
    bool is_online = false;
    /// What the nth local player presses for one of the game's buttons. If it is empty, the game's own keys are shown.
    std::function<std::string(std::size_t local_player, std::size_t button)> name_control;
    /// Takes an index in Interface::sounds.
    std::function<void(ui::Ref sound)> play;
    /// One of the client's own values, for the player in `seat`.
    std::function<ui::ClientAnswer(std::string_view name, ui::ClientRows rows, std::optional<std::uint16_t> seat)>
        client_value;
    mutable std::shared_ptr<ValueRunner> value_runner; ///< Made when a value is first read.

    std::optional<render::Vec2> mouse; ///< In the window, while the first local player points with it.
    bool shows_pointers = true;

private:
    std::shared_ptr<const LoadedArt> loaded_art_;
    std::shared_ptr<const ui::Interface> interface_;
    Typeface own_typeface_;
    std::vector<Typeface> typefaces_;
};

} // namespace tactus::client
