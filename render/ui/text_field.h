#pragma once

#include "render/text/label.h"
#include "render/ui/widget.h"

#include <functional>

namespace tactus::render {

/// One line of editable text, which scrolls to keep the caret in view. It takes typing while it is selected, by a tap
/// or by a Menu, and then lets only Escape, Tab, up, down and others' shortcuts past. Shift or a drag selects text,
/// Ctrl goes by words, and Ctrl with A, C and X selects all, copies and cuts.
class TextField : public Widget {
public:
    TextField(const Theme& theme, float width, std::string_view text = {});

    std::function<void(const std::string&)> on_change;
    /// Called on Enter.
    std::function<void(const std::string&)> on_submit;

    std::string text() const;
    /// Puts the caret at the end. on_change is not called.
    void set_text(std::string_view text);
    /// Shown dimmed while the field is empty.
    void set_placeholder(std::string_view placeholder);
    /// What is asked for, to show over a phone's keyboard.
    void set_title(std::string_view title) { title_ = title; }
    void set_max_characters(std::size_t count) { max_characters_ = count; }
    /// Shows stars, for a password, which cannot be copied.
    void set_secret(bool secret);
    /// In characters.
    std::size_t caret() const { return caret_; }
    void select_all();
    /// The text as it shows: with stars for a secret, and with what an input method is composing.
    std::string shown_text() const;

    void activate() override;
    bool on_key(const KeyEvent& key) override;
    bool on_touch(const TouchEvent& touch) override;
    bool on_event(const Event& event) override;

protected:
    void update(float seconds) override;
    void draw(Renderer& renderer) override;

private:
    /// Replaces the selection. False if that changes nothing.
    bool insert(std::string_view text);
    void edit(std::string_view text);
    bool on_shortcut(Key key);
    /// Where the caret would be after one character, or one word.
    std::size_t step(bool is_forward, bool is_by_word) const;
    void refresh_label();
    void scroll_to_caret();

    NodePtr window_; ///< Clips the label.
    std::shared_ptr<Label> label_;
    std::u32string text_;
    std::u32string composed_; ///< By an input method, at the caret, and not yet part of the text.
    std::string placeholder_;
    std::string title_;
    std::size_t caret_ = 0;
    std::size_t anchor_ = 0; ///< The selection lies between this and the caret.
    std::size_t max_characters_ = 256;
    std::optional<std::int64_t> dragging_touch_;
    bool secret_ = false;
    float scroll_ = 0;
    float blink_seconds_ = 0;
};

} // namespace tactus::render
