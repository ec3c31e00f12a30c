#include "client/platform/shortcuts.h"
#include "client/present/screens/screen_navigator.h"
#include "client/present/widgets/client_values.h"
#include "content/text/decimal.h"
#include "render/scene/director.h"

// What a ScreenNavigator does while a text field has the keyboard.

namespace tactus::client {
namespace {

constexpr std::size_t kept_history_lines = 50;

} // namespace

void ScreenNavigator::begin_edit(ScreenView& screen, std::size_t player, const std::shared_ptr<Element>& button) {
    end_edit(Outcome::kept);
    const Subject subject = screen.subject_of(player, button.get());
    Element* part = button->control_part();
    const bool is_enabled = part != nullptr && holds(button->declared().button->enabled, subject);
    const std::shared_ptr<render::TextField> field = is_enabled ? part->begin_editing(subject) : nullptr;
    if (!field) {
        play(button->look().ref(ui::Property::denied_sound));
        return;
    }
    edit_ = Edit{std::static_pointer_cast<ScreenView>(screen.shared_from_this()), button, field, player};
    field->on_submit = [this](const std::string& /*text*/) {
        if (edit_) {
            edit_->is_submitted = true;
        }
    };
    if (ClientValues* client = screen.context().client) {
        client->editor = field;
    }
}

void ScreenNavigator::end_edit(Outcome outcome) {
    const std::optional<Edit> ended = std::exchange(edit_, std::nullopt);
    const std::shared_ptr<ScreenView> screen = ended ? ended->screen.lock() : nullptr;
    Element* part = ended ? ended->button->control_part() : nullptr;
    if (part != nullptr) {
        part->end_editing();
    }
    if (part == nullptr || !screen || !ended->button->running()) {
        return;
    }
    const ui::Control& control = *part->declared().control;
    if (outcome == Outcome::cancelled) {
        if (control.starts_editing) { // The screen is there for the field.
            perform(*screen, ended->player, screen->declared().back);
        }
        return;
    }
    const std::string text = ended->field->text();
    ClientValues* client = screen->context().client;
    std::optional<double> value;
    if (control.variable.empty()) {
        const std::optional<std::int64_t> number = content::parse_integer(text);
        if (!number) {
            play(ended->button->look().ref(ui::Property::denied_sound));
            return;
        }
        value = std::clamp(static_cast<double>(*number), part->range().min, part->range().max);
    } else if (client != nullptr) {
        client->set_text(control.variable, text);
    }
    perform(*screen, ended->player, control.change, ended->button.get(), value);
    if (outcome != Outcome::submitted) {
        return;
    }
    if (control.has_history && !control.is_secret && client != nullptr && !text.empty()) {
        std::erase(client->history, text);
        client->history.push_back(text);
        if (client->history.size() > kept_history_lines) {
            client->history.erase(client->history.begin());
        }
    }
    perform(*screen, ended->player, control.submit, ended->button.get(), value);
    play(ended->button->look().ref(ui::Property::press_sound));
}

bool ScreenNavigator::is_editing_in_front() const {
    const ScreenView* modal = edit_ ? modal_of(edit_->player) : nullptr;
    return edit_ && (modal == nullptr || modal == edit_->screen.lock().get());
}

void ScreenNavigator::follow_editing() {
    if (edit_) {
        const std::shared_ptr<ScreenView> screen = edit_->screen.lock();
        if (edit_->is_submitted) {
            end_edit(Outcome::submitted);
        } else if (!edit_->field->selected()) {
            end_edit(Outcome::cancelled);
        } else if (std::ranges::count(front_first_, screen) == 0 || screen->focus_of(edit_->player) != edit_->button) {
            end_edit(Outcome::kept);
        }
        return;
    }
    for (const auto& screen : front_first_) {
        const std::size_t player = screen->viewers().front().player;
        const std::shared_ptr<Element> focus = modal_of(player) == screen.get() ? screen->focus_of(player) : nullptr;
        const Element* part = focus ? focus->control_part() : nullptr;
        if (part != nullptr && part->declared().control->starts_editing && !part->has_been_edited() &&
            holds(focus->declared().button->enabled, screen->subject_of(player, focus.get()))) {
            begin_edit(*screen, player, focus);
            return;
        }
    }
}

void ScreenNavigator::recall(const ScreenView& screen, bool is_older) {
    const ClientValues* client = screen.context().client;
    if (client == nullptr) {
        return;
    }
    const std::size_t lines = client->history.size();
    std::size_t& back = edit_->recalled;
    if (is_older ? back < lines : back > 0) {
        back = is_older ? back + 1 : back - 1;
        edit_->field->set_text(back == 0 ? "" : client->history[lines - back]);
    }
}

bool ScreenNavigator::edit_with_key(ScreenView& screen, const render::KeyEvent& key) {
    using render::Key;
    if (!key.down || key.alt || key.key >= Key::mouse_left || (key.key >= Key::f1 && key.key <= Key::f12)) {
        return false;
    }
    edit_->skips_text = false;
    const std::size_t player = edit_->player;
    const Element* part = edit_->button->control_part();
    const bool is_vertical = key.key == Key::up || key.key == Key::down;
    if (key.key == Key::escape) {
        end_edit(Outcome::cancelled);
    } else if (is_vertical && part != nullptr && part->declared().control->has_history) {
        recall(screen, key.key == Key::up);
    } else if (is_vertical) {
        end_edit(Outcome::kept);
        step(screen, player, {0, key.key == Key::up ? -1.0F : 1.0F});
    } else if (key.key == Key::tab) {
        end_edit(Outcome::kept);
        move_focus(screen, player, screen.next(player, key.shift));
    } else if (key.key == Key::page_up || key.key == Key::page_down) {
        turn_page(screen, player, key.key == Key::page_up ? -1 : 1);
    } else {
        const auto* platform = running() ? dynamic_cast<const Platform*>(director()->surface()) : nullptr;
        edit_->field->on_key(platform != nullptr ? as_shortcut(*platform, key) : key);
        if (edit_->is_submitted) {
            end_edit(Outcome::submitted);
        }
    }
    return true;
}

bool ScreenNavigator::edit(const render::Event& event) {
    const std::shared_ptr<ScreenView> screen = edit_ ? edit_->screen.lock() : nullptr;
    if (!screen) {
        return false;
    }
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        return edit_with_key(*screen, *key);
    }
    if (std::holds_alternative<render::TextEvent>(event) || std::holds_alternative<render::CompositionEvent>(event)) {
        return std::exchange(edit_->skips_text, false) || edit_->field->on_event(event);
    }
    if (!is_editing_in_front()) {
        return false;
    }
    if (const auto* touch = std::get_if<render::TouchEvent>(&event)) {
        const bool is_on_field = edit_->field->on_touch(*touch);
        if (!is_on_field && touch->phase == render::TouchPhase::began) {
            end_edit(Outcome::kept);
        }
        return is_on_field;
    }
    // It brings up the keys on the screen.
    const auto* button = std::get_if<render::PadButtonEvent>(&event);
    return button != nullptr && button->down;
}

} // namespace tactus::client
