#pragma once

#include "render/text/label.h"
#include "render/ui/widget.h"

#include <functional>

namespace tactus::render {

/// Fires when a touch that began on it ends on it. It starts just large enough for its text, and grows with it.
/// For a picture, give it a transparent theme and a Sprite as a child.
class Button : public Widget {
public:
    Button(const Theme& theme, std::string_view text, std::function<void()> action = {});

    std::function<void()> on_activate;
    /// Makes it a setting: gets -1 or 1 from left and right, and 1 from activation if there is no on_activate.
    std::function<void(int)> on_adjust;

    const std::string& text() const { return label_->text(); }
    void set_text(std::string_view text);
    /// Shown at the right, with the text at the left.
    void set_value(std::string_view value);
    bool pressed() const { return pressed_; }

    void activate() override;
    bool adjust(int step) override;
    bool on_touch(const TouchEvent& touch) override;

protected:
    void draw(Renderer& renderer) override;

private:
    void grow_to_fit();

    std::shared_ptr<Label> label_;
    std::shared_ptr<Label> value_;
    std::optional<std::int64_t> touch_;
    bool pressed_ = false;
};

} // namespace tactus::render
