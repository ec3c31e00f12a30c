#include "client/app/pages/controls_form.h"

#include "client/ui/ui_layer.h"

#include <algorithm>

namespace tactus::client {
namespace {

constexpr float capture_seconds = 6; // Someone with only a gamepad has no other way out.
constexpr float pushed_axis = 0.7F;

/// The name of the key or gamepad input that an event presses.
std::optional<std::string> input_pressed(const render::Event& event, Device device) {
    if (device == Device::keyboard) {
        const auto* key = std::get_if<render::KeyEvent>(&event);
        const bool is_usable = key != nullptr && key->down && !key->repeat && key->key != render::Key::escape &&
                               !render::name_of(key->key).empty();
        return is_usable ? std::optional<std::string>(render::name_of(key->key)) : std::nullopt;
    }
    if (const auto* press = std::get_if<render::PadButtonEvent>(&event); press != nullptr && press->down) {
        return name_of(PadInput{.button = press->button});
    }
    if (const auto* move = std::get_if<render::PadAxisEvent>(&event);
        move != nullptr && std::abs(move->value) > pushed_axis) {
        return name_of(PadInput{.axis = move->axis, .sign = move->value});
    }
    return std::nullopt;
}

} // namespace

std::string button_label(const Pages& pages, const std::string& button) {
    const std::string worded = pages.word("button." + button);
    return worded.empty() ? spelled(button) : worded;
}

ControlsForm::ControlsForm(Pages& pages, FileLists& files) : pages_(pages), files_(files) {
    ClientValues& values = pages.values;
    values.handle("controls", [this] { open(); });
    values.provide("controls_game", [this] { return game() != nullptr ? printable(game()->logic.name) : ""; });
    values.bind("controls_player", player_, 1, UserSettings::max_local_players);
    values.bind("controls_device", device_, 0, 1);
    values.provide("most_players", [this] { return most_players(); });
    values.provide("controls", [this] { return rows().size(); });
    values.provide_column("controls.name", [this](std::size_t row) { return name_of_control(rows()[row]); });
    values.provide_column("controls.keys", [this](std::size_t row) {
        std::string text;
        for (const std::string& input : inputs(control_in(row))) {
            text += (text.empty() ? "" : ", ") + label_of(input);
        }
        return text;
    });
    values.handle_row("rebind", "controls",
                      [this](std::size_t row, std::int64_t /*value*/) { begin_capture(row, false); });
    values.handle_row("add_binding", "controls",
                      [this](std::size_t row, std::int64_t /*value*/) { begin_capture(row, true); });
    values.handle("reset_controls", [this] {
        if (game() != nullptr) {
            reset_bindings(pages_.app.settings.bindings, game()->logic, static_cast<std::size_t>(player_ - 1));
            pages_.app.save_settings();
        }
    });

    values.provide("control_name", [this] { return changed_ ? name_of_control(changed_->control) : ""; });
    values.handle("unbind", [this] {
        if (changed_ && pages_.is_on_top("capture")) {
            rebind(pages_.app.settings.bindings, *game(), *changed_, device(), {});
            pages_.app.save_settings();
            pages_.close_top();
        }
    });
    values.provide("clash", [this] { return describe_clash(); });
    values.provide("can_swap", [this] { return changed_ && !adds_ && !inputs(*changed_).empty(); });
    values.provide("can_share", [this] {
        return std::ranges::all_of(clash_.others,
                                   [&](PlayerControl other) { return other.player == changed_->player; });
    });
    values.handle("swap_binding", [this] { settle(Settlement::swap); });
    values.handle("move_binding", [this] { settle(Settlement::move); });
    values.handle("share_binding", [this] { settle(Settlement::share); });
}

void ControlsForm::open() {
    player_ = 1;
    device_ = static_cast<int>(pages_.app.uses_pad() ? Device::pad : Device::keyboard);
    if (pages_.game()) {
        pages_.open("controls");
        return;
    }
    files_.choose_game([this](const std::filesystem::path& path) {
        if (const Result<GamePtr> loaded = pages_.app.options().loader.load({.path = path})) {
            chosen_game_ = *loaded;
            rows_for_ = {nullptr, 0};
            changed_.reset();
            pages_.open("controls");
        } else {
            pages_.tell("cannot_read_game", loaded.error().message);
        }
    });
}

std::size_t ControlsForm::most_players() const {
    return game() == nullptr ? 1 : std::min<std::size_t>(game()->logic.max_players, UserSettings::max_local_players);
}

const std::vector<std::size_t>& ControlsForm::rows() {
    if (const std::pair wanted(game(), device_); std::exchange(rows_for_, wanted) != wanted) {
        rows_ = game() != nullptr ? used_controls(*game(), device()) : std::vector<std::size_t>();
    }
    return rows_;
}

std::vector<std::string> ControlsForm::inputs(PlayerControl control) const {
    return inputs_of(pages_.app.settings.bindings, *game(), control, device());
}

std::string ControlsForm::label_of(const std::string& input) const {
    if (device() != Device::keyboard) {
        return pages_.app.pad_label(input);
    }
    const std::string worded = pages_.word(input == "space" ? input : "key." + input);
    return worded.empty() ? pages_.app.key_label(input) : worded;
}

std::string ControlsForm::name_of_control(std::size_t control) const {
    std::string name = control_names(game()->logic)[control];
    if (control >= first_button) {
        return button_label(pages_, name);
    }
    std::ranges::replace(name, ' ', '_');
    return pages_.word(name);
}

std::string ControlsForm::describe_clash() const {
    std::string controls;
    for (const PlayerControl other : clash_.others) {
        controls += (controls.empty() ? "" : ", ") + name_of_control(other.control);
        if (other.player != changed_->player) {
            controls += " (" + pages_.word("player_number", {{"number", std::to_string(other.player + 1)}}) + ")";
        }
    }
    return controls.empty() ? "" : pages_.word("clash", {{"key", label_of(clash_.input)}, {"controls", controls}});
}

void ControlsForm::begin_capture(std::size_t row, bool adds) {
    changed_ = control_in(row);
    adds_ = adds;
    capture_seconds_left_ = capture_seconds;
    is_on_button_ = false;
    pages_.open("capture");
}

void ControlsForm::update(float seconds) {
    capture_seconds_left_ -= seconds;
    if (capture_seconds_left_ <= 0 && pages_.is_on_top("capture")) {
        pages_.close_top();
    }
}

bool ControlsForm::capture(const render::Event& event) {
    if (!changed_ || !pages_.is_on_top("capture")) {
        return false;
    }
    // A click is a touch and then a key, which is bound unless the click was on one of the page's buttons.
    if (const auto* touch = std::get_if<render::TouchEvent>(&event);
        touch != nullptr && touch->phase == render::TouchPhase::began) {
        is_on_button_ = pages_.is_on_button(touch->window_position);
        return !is_on_button_ && touch->id == render::mouse_touch && device() == Device::keyboard;
    }
    const std::optional<std::string> input = input_pressed(event, device());
    if (!input || (is_on_button_ && is_press(event, render::Key::mouse_left))) {
        return false;
    }
    pages_.close_top();
    offer(*input);
    return true;
}

void ControlsForm::offer(const std::string& input) {
    Rebindings& bindings = pages_.app.settings.bindings;
    const std::vector<PlayerControl> uses = other_uses(bindings, *game(), most_players(), *changed_, device(), input);
    // A control that the game never reads is not worth a question.
    const auto is_listed = [&](PlayerControl other) { return std::ranges::count(rows(), other.control) > 0; };
    clash_ = {input, uses};
    if (std::ranges::count(inputs(*changed_), input) > 0) {
        settle(Settlement::share);
    } else if (std::ranges::none_of(uses, is_listed)) {
        settle(Settlement::move);
    } else {
        pages_.open("clash");
    }
}

void ControlsForm::settle(Settlement settlement) {
    if (clash_.input.empty()) {
        return;
    }
    const Clash clash = std::exchange(clash_, {});
    if (pages_.is_on_top("clash")) {
        pages_.close_top();
    }
    for (const PlayerControl other : settlement == Settlement::share ? std::vector<PlayerControl>() : clash.others) {
        std::vector<std::string> left = inputs(other);
        std::erase(left, clash.input);
        for (const std::string& given :
             settlement == Settlement::swap ? inputs(*changed_) : std::vector<std::string>()) {
            // One that also works another of this player's controls cannot go to a different player.
            const std::vector<PlayerControl> uses =
                other_uses(pages_.app.settings.bindings, *game(), most_players(), *changed_, device(), given);
            if (std::ranges::count(left, given) == 0 && (other.player == changed_->player || uses.empty())) {
                left.push_back(given);
            }
        }
        rebind(pages_.app.settings.bindings, *game(), other, device(), std::move(left));
    }
    give(clash.input);
}

void ControlsForm::give(const std::string& input) {
    std::vector<std::string> all = adds_ ? inputs(*changed_) : std::vector<std::string>();
    if (std::ranges::count(all, input) == 0) {
        all.push_back(input);
    }
    rebind(pages_.app.settings.bindings, *game(), *changed_, device(), std::move(all));
    pages_.app.save_settings();
}

} // namespace tactus::client
