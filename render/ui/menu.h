#pragma once

#include "render/ui/button.h"

#include <map>

namespace tactus::render {

/// A column (or row) of widgets of equal width, with one selected. Arrows, Tab, Enter, Space, Escape, a pad's
/// d-pad, left stick, A and B, the mouse and touches all work it. Disabled items are passed over. Its content size
/// is that of the items shown.
class Menu : public Node {
public:
    enum class Direction : std::uint8_t { column, row };

    explicit Menu(Theme theme, Direction direction = Direction::column);

    /// Called on Escape or a pad's B, which are otherwise not consumed.
    std::function<void()> on_back;
    /// Called when the selection moves.
    std::function<void(std::size_t)> on_select;

    std::shared_ptr<Button> add_button(std::string_view text, std::function<void()> action = {});
    void add_item(const std::shared_ptr<Widget>& item);
    void clear();
    const std::vector<std::shared_ptr<Widget>>& items() const { return items_; }

    void set_spacing(float spacing);
    void set_min_item_width(float width);
    /// With more items than this, the menu scrolls. 0 shows all.
    void set_max_shown(std::size_t count);

    /// None while no item is enabled.
    std::optional<std::size_t> selection() const;
    void select(std::size_t index);

    bool on_key(const KeyEvent& key) override;
    bool on_touch(const TouchEvent& touch) override;
    bool on_event(const Event& event) override;

protected:
    void update(float seconds) override;
    void draw(Renderer& renderer) override;

private:
    void lay_out();
    std::size_t shown_count() const;
    bool move(int step, bool wrap = true);
    bool steer(IVec2 way);
    bool activate();
    bool go_back();
    bool on_pad_button(PadButton button);
    bool on_stick(const PadAxisEvent& stick);
    Rect scroll_arrow_box(int step) const;

    Theme theme_;
    Direction direction_;
    std::vector<std::shared_ptr<Widget>> items_;
    std::optional<std::size_t> selection_; ///< As of the last layout.
    std::size_t first_shown_ = 0;
    std::size_t max_shown_ = 0;
    float spacing_ = 3;
    float min_item_width_ = 0;
    std::map<std::pair<int, PadAxis>, int> stick_leans_; ///< -1, 0 or 1, by pad and axis.
};

} // namespace tactus::render
