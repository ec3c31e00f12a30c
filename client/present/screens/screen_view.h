#pragma once

#include "client/present/widgets/element.h"

namespace tactus::client {

/// One copy of a game's screen, within this node's content size, with a focus for each player who has it up.
class ScreenView : public render::Node {
public:
    /// Someone who has the screen up.
    struct Viewer {
        std::size_t player = 0; ///< Among those whom the client shows.
        std::optional<std::uint16_t> seat;
    };

    ScreenView(const ui::Screen& screen, const WidgetContext& context);

    const ui::Screen& declared() const { return screen_; }
    const WidgetContext& context() const { return context_; }
    float margin = 0; ///< Kept clear of the widget, on every side.
    const std::vector<Viewer>& viewers() const { return viewers_; }
    bool is_seen_by(std::size_t player) const { return focuses_.contains(player); }

    /// The first viewer is the screen's `player`. Those who only watch have no focus. The view must last until the
    /// next call.
    void show(const WorldView& view, std::vector<Viewer> viewers, const WidgetPass& pass, bool takes_input);

    /// A viewer, with the locals of a button if one is given.
    Subject subject_of(std::size_t player, const Element* button = nullptr) const;
    /// Null if the screen has no button.
    std::shared_ptr<Element> focus_of(std::size_t player) const;
    void set_focus(std::size_t player, const std::shared_ptr<Element>& button);
    /// The nearest button that way from a player's focus; past the last one, the farthest the other way. Or null.
    std::shared_ptr<Element> neighbour(std::size_t player, render::Vec2 way, bool wraps) const {
        return neighbour_of(focus_of(player), way, wraps);
    }
    std::shared_ptr<Element> neighbour_of(const std::shared_ptr<Element>& focus, render::Vec2 way, bool wraps) const;
    /// The button after or before a player's focus, in the order declared, and round. Or null.
    std::shared_ptr<Element> next(std::size_t player, bool is_backward) const;
    Element* find_list(const std::function<bool(const Element&)>& wanted) const { return root_->find_list(wanted); }
    std::shared_ptr<Element> button_at(render::Vec2 window_position) const;
    /// Whether a point is on the screen's own widget, rather than beside it.
    bool is_on_widget(render::Vec2 window_position) const { return root_->covers(window_position); }

    /// False if there was nothing left to reveal.
    bool finish_revealing();

protected:
    void draw(render::Renderer& renderer) override;

private:
    struct Focus {
        std::shared_ptr<Element> button;
        std::size_t index = 0; ///< Among the buttons, for when that one goes.
    };

    void refresh(WidgetPass pass);
    /// Gives each viewer a button. False if nothing changed.
    bool settle_focuses();
    void enter();
    void draw_markers(render::Renderer& renderer) const;

    const ui::Screen& screen_;
    const WidgetContext& context_;
    WorldView view_;
    std::vector<Viewer> viewers_;
    std::map<std::size_t, Focus> focuses_; ///< For each viewer, by player.
    std::size_t last_mover_ = 0;
    render::NodePtr carrier_; ///< Moves the widget as it enters.
    std::shared_ptr<Element> root_;
    std::vector<std::shared_ptr<Element>> buttons_;
    double age_ = 0; ///< Ticks.
    bool is_revealing_ = false;
};

} // namespace tactus::client
