#pragma once

#include "client/present/art/loaded_art.h"
#include "content/game/client_values.h"
#include "content/game/interface.h"
#include "render/text/font.h"

#include <functional>

namespace tactus::client {

namespace ui = content::ui;

class ValueRunner;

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
