#pragma once

#include "client/present/widgets/animated_picture.h"
#include "client/present/widgets/computed_style.h"
#include "render/text/label.h"
#include "render/ui/text_field.h"

namespace tactus::client {

class Element;

/// One frame's visit to some widgets.
struct WidgetPass {
    /// Long enough for whatever plays once to be over. Times are ticks.
    static constexpr double long_ago = 1e5;

    double ticks = 0;    ///< Since the last frame.
    bool is_cut = false; ///< Time has jumped, so what is new has been there a while, and makes no sound.
    std::size_t widgets_left = 8192;

    std::vector<std::shared_ptr<Element>> buttons; ///< In the order declared.
    bool is_revealing = false;
};

/// Tells how far a view's time has moved.
class PassClock {
public:
    WidgetPass start(const WorldView& view);

private:
    std::optional<double> ticks_;
};

/// A declared widget on show, with those inside it. One that goes out of sight is forgotten, and starts afresh.
class Element : public render::Node {
public:
    explicit Element(const ui::Widget& widget) : widget_(widget) {}

    const ui::Widget& declared() const { return widget_; }
    const ComputedStyle& look() const { return look_; }
    /// Those of the repeats that it is in.
    const std::array<sim::Cell, ui::limits::locals>& locals() const { return locals_; }
    /// Empty unless it is a text.
    std::string_view text() const { return label_ ? std::string_view(label_->text()) : ""; }

    /// For an outermost one: takes the subject's values and a size within `room`, or hides. A button that is
    /// `selected` has the focus.
    void show(const Subject& subject, render::Vec2 room, WidgetPass& pass);
    /// Puts its point `share` (a fraction of its size) at `place`, and then applies its offset.
    void put(render::Vec2 place, render::Vec2 share);
    /// Its anchor, as a fraction of a size.
    render::Vec2 anchor_share(ui::Anchor otherwise) const;

    /// Shows the rest of any text that is being revealed.
    void reveal_all();
    /// Scrolls the lists that it is in, so that it will be in sight once they are next shown.
    void scroll_into_sight();
    /// The outermost list that scrolls this way, and holds this one but not `other`; or else itself.
    const Element& list_without(const Element& other, bool is_across) const;
    /// The innermost list that has more than it shows, and is `wanted`; or null.
    Element* find_list(const std::function<bool(const Element&)>& wanted);
    bool has_buttons() const;
    /// Toward its end, along its own axis. False if it is there already.
    bool scroll_by(render::Vec2 pixels);

    // Sliders, toggles, choices and fields.
    /// The widget inside this one that has a Control, or null.
    Element* control_part() const;
    /// Of such a part: its value, as of the last frame.
    struct Range {
        double value = 0;
        double min = 0;
        double max = 0;
        double step = 1;
    };
    const Range& range() const { return range_; }
    /// A slider's value at a point.
    double value_at(render::Vec2 window_position) const;
    /// Shows an editor in place of a field's text. Whoever asked must give it its events.
    std::shared_ptr<render::TextField> begin_editing(const Subject& subject);
    void end_editing();
    bool has_been_edited() const { return has_been_edited_; }

protected:
    void draw(render::Renderer& renderer) override;

private:
    using Key = std::pair<ui::Ref, sim::Cell>; ///< A widget, and which repeat of it.
    using Elements = std::vector<std::shared_ptr<Element>>;

    // element.cpp
    bool refresh(Subject subject, const ComputedStyle& outer, WidgetPass& pass);
    bool refresh_content(const Subject& subject, WidgetPass& pass);
    void refresh_children(const Subject& subject, WidgetPass& pass);
    bool refresh_child(Key key, const Subject& subject, Elements& earlier, WidgetPass& pass);
    bool refresh_text(const Subject& subject, WidgetPass& pass);
    bool refresh_pictures(const Subject& subject, const WidgetPass& pass);
    bool refresh_bar(const Subject& subject, const WidgetPass& pass);
    void draw_bar(render::Renderer& renderer, const render::Rect& box) const;
    void draw_pictures(render::Renderer& renderer, const render::Rect& box) const;

    // controls.cpp
    bool refresh_range(const Subject& subject);
    std::optional<std::string> text_of_control(const Subject& subject);
    bool is_field() const { return widget_.control && widget_.control->kind == ui::Control::Kind::field; }
    void draw_slider(render::Renderer& renderer, const render::Rect& box) const;
    void draw_toggle(render::Renderer& renderer, const render::Rect& box) const;

    // layout.cpp. Widths go down the tree, heights come back up, and then everything is placed.
    void measure_width();
    void take_width(float width);
    void share_row(float width);
    void take_height(float height);
    void place_line(const render::Rect& inside);
    void place_cells(const render::Rect& inside);
    void settle_scroll(float overflow);
    void place_text(const render::Rect& inside);
    float length_in(ui::Property side, float room, bool may_stretch) const;
    bool fills(ui::Property side) const { return look_.number(side) == ui::fill; }
    bool can_stretch() const;
    render::Vec2 pictures_size() const;
    std::size_t columns() const;

    const ui::Widget& widget_;
    Key key_;
    ComputedStyle look_;
    std::array<sim::Cell, ui::limits::locals> locals_{};
    double age_ = 0;
    render::Vec2 wanted_; ///< The size that it would take, given room.
    float width_ = 0;

    Element* outer_ = nullptr;
    render::NodePtr interior_; ///< Holds the label or the widgets, and clips them if they scroll.
    Elements shown_;
    float scroll_ = 0;
    float overflow_ = 0;

    Range range_;
    std::shared_ptr<render::TextField> editor_;
    bool has_been_edited_ = false;
    bool shows_placeholder_ = false;
    render::TexturePtr client_picture_;

    std::shared_ptr<render::Label> label_;
    float text_width_ = 0; ///< Unwrapped.
    double revealed_ = 0;  ///< Glyphs.

    AnimatedPicture picture_;
    AnimatedPicture empty_picture_;
    AnimatedPicture skin_;
    float skin_border_ = 0;
    double value_ = 0; ///< A count of icons, or a bar's share.
    int icons_ = 0;
    double trail_ = 0;
    double trail_rest_ = 0; ///< Ticks before the trail shrinks.
};

} // namespace tactus::client
