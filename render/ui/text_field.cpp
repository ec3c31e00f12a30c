#include "render/ui/text_field.h"

#include "render/draw/renderer.h"
#include "render/scene/director.h"
#include "render/text/utf8.h"

#include <algorithm>
#include <cmath>

namespace tactus::render {

TextField::TextField(const Theme& theme, float width, std::string_view text)
    : Widget(theme), window_(add<Node>()), label_(window_->add<Label>(theme.font)) {
    set_content_size({width, theme.font->line_height() + theme.padding.y * 2});
    window_->set_clips(true);
    set_text(text);
}

std::string TextField::text() const {
    return encode_utf8(text_);
}

void TextField::set_text(std::string_view text) {
    select_all();
    insert(text);
}

void TextField::set_placeholder(std::string_view placeholder) {
    placeholder_ = placeholder;
    refresh_label();
}

void TextField::set_secret(bool secret) {
    secret_ = secret;
    refresh_label();
}

void TextField::select_all() {
    anchor_ = 0;
    caret_ = text_.size();
}

std::string TextField::shown_text() const {
    const std::u32string whole = text_.substr(0, caret_) + composed_ + text_.substr(caret_);
    return secret_ ? std::string(whole.size(), '*') : encode_utf8(whole);
}

void TextField::refresh_label() {
    label_->set_text(text_.empty() && composed_.empty() ? placeholder_ : shown_text());
}

bool TextField::insert(std::string_view text) {
    const std::u32string before = text_;
    const std::size_t from = std::min(caret_, anchor_);
    text_.erase(from, std::max(caret_, anchor_) - from);
    caret_ = from;
    for (const char32_t character : decode_utf8(text)) {
        if (character >= U' ' && character != 0x7F && text_.size() < max_characters_) {
            text_.insert(caret_++, 1, character);
        }
    }
    anchor_ = caret_;
    composed_.clear();
    refresh_label();
    return text_ != before;
}

void TextField::edit(std::string_view text) {
    if (const auto notify = on_change; insert(text) && notify) {
        notify(this->text());
    }
}

void TextField::activate() {
    if (const auto submit = on_submit) {
        submit(text());
    }
}

std::size_t TextField::step(bool is_forward, bool is_by_word) const {
    if (!is_by_word) {
        return is_forward ? std::min(caret_ + 1, text_.size()) : caret_ - std::min<std::size_t>(caret_, 1);
    }
    if (secret_) { // Or the caret would give its spaces away.
        return is_forward ? text_.size() : 0;
    }
    if (is_forward) {
        return std::min(text_.find(U' ', text_.find_first_not_of(U' ', caret_)), text_.size());
    }
    const std::size_t word_end = caret_ == 0 ? std::u32string::npos : text_.find_last_not_of(U' ', caret_ - 1);
    return word_end == std::u32string::npos ? 0 : text_.rfind(U' ', word_end) + 1;
}

bool TextField::on_shortcut(Key key) {
    const auto [from, to] = std::minmax(caret_, anchor_);
    Surface* const surface = running() ? director()->surface() : nullptr;
    if (key == Key::a) {
        select_all();
    } else if (key == Key::v) {
        // Read now, and not as the key is polled, since a cut may come before it in the same frame.
        if (const std::string pasted = surface != nullptr ? surface->clipboard() : ""; !pasted.empty()) {
            edit(pasted);
        }
    } else if (key != Key::c && key != Key::x) {
        return false;
    } else if (from < to && !secret_) {
        if (surface != nullptr) {
            surface->set_clipboard(encode_utf8(text_.substr(from, to - from)));
        }
        if (key == Key::x) {
            edit("");
        }
    }
    return true;
}

bool TextField::on_key(const KeyEvent& key) {
    const bool passes = key.key == Key::escape || key.key == Key::tab || key.key == Key::up || key.key == Key::down ||
                        (key.key >= Key::f1 && key.key <= Key::f12) || key.key >= Key::mouse_left || key.alt;
    if (!selected() || !key.down || passes) {
        return false;
    }
    blink_seconds_ = 0;
    if (!composed_.empty()) {
        return true; // The input method has the keys.
    }
    if (key.key == Key::left || key.key == Key::right) {
        const bool is_forward = (key.key == Key::right) != label_->is_right_to_left();
        if (caret_ != anchor_ && !key.shift) {
            caret_ = is_forward ? std::max(caret_, anchor_) : std::min(caret_, anchor_);
        } else {
            caret_ = step(is_forward, key.ctrl);
        }
        anchor_ = key.shift ? anchor_ : caret_;
    } else if (key.key == Key::home || key.key == Key::end) {
        caret_ = key.key == Key::home ? 0 : text_.size();
        anchor_ = key.shift ? anchor_ : caret_;
    } else if (key.key == Key::backspace || key.key == Key::del) {
        anchor_ = caret_ == anchor_ ? step(key.key == Key::del, key.ctrl) : anchor_;
        edit("");
    } else if (key.ctrl) {
        return on_shortcut(key.key);
    } else if ((key.key == Key::enter || key.key == Key::keypad_enter) && !key.repeat) {
        activate();
    }
    return true;
}

bool TextField::on_touch(const TouchEvent& touch) {
    const bool begins = touch.phase == TouchPhase::began;
    if (begins ? !covers(touch.window_position) : dragging_touch_ != touch.id) {
        return false;
    }
    if (touch.phase == TouchPhase::ended || touch.phase == TouchPhase::cancelled) {
        dragging_touch_.reset();
        return true;
    }
    scroll_to_caret();
    const Vec2 point{label_->window_to_node(touch.window_position).x, 0};
    caret_ = std::min(label_->character_at(point), text_.size());
    if (begins) {
        // One selected sibling at a time, so that typing has one place to go.
        for (const NodePtr& sibling : parent() != nullptr ? parent()->children() : std::span<const NodePtr>()) {
            sibling->set_selected(false);
        }
        set_selected(true);
        dragging_touch_ = touch.id;
        anchor_ = caret_;
    }
    refresh_label();
    return true;
}

bool TextField::on_event(const Event& event) {
    if (const auto* typed = std::get_if<TextEvent>(&event); typed != nullptr && selected()) {
        edit(typed->text);
        return true;
    }
    if (const auto* composing = std::get_if<CompositionEvent>(&event); composing != nullptr && selected()) {
        if (!composing->text.empty()) {
            edit("");
        }
        composed_ = decode_utf8(composing->text);
        refresh_label();
        return true;
    }
    return Widget::on_event(event);
}

void TextField::update(float seconds) {
    blink_seconds_ += seconds;
    if (Surface* surface = running() ? director()->surface() : nullptr; surface != nullptr && selected()) {
        const Rect box = box_in_world();
        const Vec2 corner = director()->viewport().world_to_window(box.origin());
        const Vec2 size = director()->viewport().world_to_window(box.origin() + box.size()) - corner;
        surface->edit_text({title_, text(), max_characters_, secret_, make_rect(corner, size)});
    }
}

void TextField::scroll_to_caret() {
    const float room = std::max(content_size().x - theme().padding.x * 2, 0.0F);
    const float caret = text_.empty() && composed_.empty() ? 0 : label_->caret_at(caret_ + composed_.size()).x;
    scroll_ = std::min(scroll_, std::max(label_->content_size().x - room, 0.0F));
    scroll_ = std::max(std::clamp(scroll_, caret - room, caret), 0.0F);
    window_->set_position({theme().padding.x, 0});
    window_->set_content_size({room, content_size().y});
    label_->set_position({-scroll_, theme().padding.y});
}

void TextField::draw(Renderer& renderer) {
    scroll_to_caret();
    const bool is_empty = text_.empty() && composed_.empty();
    WidgetColors look = colors();
    look.fill = theme().disabled.fill; // Darker than a button, so that it reads as a hollow.
    draw_box(renderer, look);
    label_->set_color(is_empty ? theme().disabled.text : look.text);
    if (!selected()) {
        return;
    }
    const auto x_of = [&](std::size_t character) {
        const float x = is_empty ? 0 : label_->caret_at(character).x - scroll_;
        return theme().padding.x + std::clamp(x, 0.0F, window_->content_size().x);
    };
    const auto between = [&](std::size_t first, std::size_t second, float top, float height) {
        return Rect{std::min(x_of(first), x_of(second)), top, std::abs(x_of(second) - x_of(first)), height};
    };
    const float top = theme().padding.y;
    const float height = theme().font->line_height();
    const std::size_t end = caret_ + composed_.size();
    renderer.fill_rect(between(anchor_, caret_, top, height), look.text * Color{.a = 80});
    renderer.fill_rect(between(caret_, end, top + height - 1, 1), look.text);
    if (std::fmod(blink_seconds_, 1.0F) < 0.5F) {
        renderer.fill_rect({x_of(end) - 1, top, 1, height}, look.text);
    }
}

} // namespace tactus::render
