#include "client/present/screens/menu_stack.h"

#include "client/ui/ui_layer.h"
#include "content/menus/menus.h"
#include "sim/step.h"

namespace tactus::client {
namespace {

constexpr float menu_margin = 4;
constexpr float mashing_lull_seconds = 1;

WorldView view_of(const sim::Game& game, const sim::World& world) {
    return {&game, &world, &world};
}

const sim::World& world_of_menus() {
    static const sim::World world = sim::start_world(content::built_in_menus().logic, 0, 1);
    return world;
}

} // namespace

MenuStack::MenuStack(Audio& audio)
    : ScreenNavigator(audio), own_context_(LoadedArt::load(content::built_in_menus().art).value()),
      own_view_(view_of(content::built_in_menus().logic, world_of_menus())) {
    link(own_context_);
    choose_subjects();
}

MenuStack::~MenuStack() {
    if (game_context_) {
        game_context_->client = nullptr;
        game_context_->menus = nullptr;
        game_context_->client_value = nullptr;
    }
}

void MenuStack::link(WidgetContext& context) {
    context.client = &values;
    context.menus = &own_subject_;
    context.client_value = [this](std::string_view name, ui::ClientRows rows, std::optional<std::uint16_t> /*seat*/) {
        return values.get(name, rows[0]);
    };
}

void MenuStack::set_game(std::shared_ptr<const content::LoadedGame> game, std::shared_ptr<WidgetContext> context) {
    // Those on show refer to the last game's fonts and widgets.
    front_first_.clear();
    conditional_.clear();
    remove_all_children();
    std::erase_if(stack_, [](const Page& page) { return page.name.empty(); });
    for (Page& page : stack_) {
        page.copy = nullptr;
    }
    follow_editing();
    take_pending_actions();

    game_ = std::move(game);
    game_context_ = std::move(context);
    first_world_.reset();
    link(*game_context_);
    own_context_.game = &game_subject_;
    game_subject_ = {.view = &own_view_, .context = game_context_.get()};
    const ui::Interface& interface = game_context_->interface();
    const ui::Interface plain;
    load_sounds(*game_, interface.theme.empty() && interface.menus.empty() ? plain : interface);
}

std::string MenuStack::word(std::string_view key, WidgetContext::Arguments arguments) const {
    return own_context_.word("menus." + std::string(key), arguments);
}

MenuStack::Found MenuStack::find(std::string_view name) const {
    for (const WidgetContext* context : {static_cast<const WidgetContext*>(game_context_.get()), &own_context_}) {
        if (context != nullptr) {
            const std::vector<ui::Screen>& menus = context->interface().menus;
            if (const auto found = std::ranges::find(menus, name, &ui::Screen::name); found != menus.end()) {
                return {&*found, context};
            }
        }
    }
    return {};
}

void MenuStack::open(std::string_view name, std::function<void()> on_close) {
    constexpr std::size_t deepest = 64;
    if (const Found found = find(name);
        found.screen != nullptr && found.screen->when == ui::none && depth() < deepest) {
        stack_.push_back({.name = std::string(name), .on_close = std::move(on_close)});
        play(found.screen->open_sound);
    }
}

void MenuStack::close_top() {
    if (stack_.empty()) {
        return;
    }
    const Page page = std::move(stack_.back());
    stack_.pop_back();
    if (page.copy) {
        play(page.copy->declared().close_sound);
        std::erase(front_first_, page.copy);
        page.copy->remove_from_parent();
    }
    if (page.on_close) {
        page.on_close();
    }
}

void MenuStack::close_all() {
    while (!stack_.empty()) {
        close_top();
    }
}

bool MenuStack::is_on_button(render::Vec2 window_position) const {
    const ScreenView* modal = modal_of(0);
    return modal != nullptr && modal->button_at(window_position);
}

void MenuStack::choose_subjects() {
    own_subject_ = Subject::of_player(own_view_, own_context_, std::nullopt);
    if (!game_context_) {
        return;
    }
    const ui::Interface& interface = game_context_->interface();
    if (interface.theme.empty() && interface.menus.empty()) {
        return; // None of its values is read.
    }
    std::optional<WorldView> view = current_view ? current_view() : std::nullopt;
    if (!view || view->game != &game_->logic) {
        if (!first_world_) {
            first_world_ = sim::start_world(game_->logic, game_->first_level, 1);
        }
        view = view_of(game_->logic, *first_world_);
    }
    game_view_ = *view;
    const std::vector<std::uint16_t>& seats = game_context_->local_seats;
    game_subject_ =
        Subject::of_player(game_view_, *game_context_, seats.empty() ? std::nullopt : std::optional(seats.front()));
}

void MenuStack::show_copy(std::shared_ptr<ScreenView>& copy, Found found, float seconds) {
    if (!copy) {
        copy = add<ScreenView>(*found.screen, *found.context);
        copy->margin = menu_margin;
    }
    const Subject& subject = found.context == &own_context_ ? own_subject_ : game_subject_;
    copy->set_visible(true);
    copy->set_content_size(content_size());
    copy->show(*subject.view, {{0, subject.seat}},
               {.ticks = static_cast<double>(seconds) * subject.view->game->tick_rate}, found.screen->is_modal);
    front_first_.insert(front_first_.begin(), copy);
}

void MenuStack::show(float seconds) {
    choose_subjects();
    front_first_.clear();
    for (const ui::Screen& own : own_context_.interface().menus) {
        const Found found = find(own.name);
        if (found.screen->when == ui::none) {
            continue;
        }
        std::shared_ptr<ScreenView>& copy = conditional_[own.name];
        if (holds(found.screen->when, found.context == &own_context_ ? own_subject_ : game_subject_)) {
            show_copy(copy, found, seconds);
        } else if (copy) {
            std::exchange(copy, nullptr)->remove_from_parent();
        }
    }
    for (Page& page : stack_) {
        if (&page == &stack_.back()) {
            const bool is_menu = !page.name.empty();
            show_copy(page.copy,
                      is_menu ? find(page.name)
                              : Found{&game_context_->interface().screens[page.screen], game_context_.get()},
                      seconds);
        } else if (page.copy) {
            page.copy->set_visible(false);
        }
    }
    std::ranges::stable_sort(front_first_, std::greater(), [](const auto& copy) { return copy->declared().layer; });
    for (std::size_t index = 0; index < front_first_.size(); ++index) {
        if (const int z = static_cast<int>(front_first_.size() - index); front_first_[index]->z_order() != z) {
            front_first_[index]->set_z_order(z);
        }
    }
    follow_editing();
}

bool MenuStack::perform_pending() {
    const std::vector<PendingAction> actions = take_pending_actions();
    for (const PendingAction& action : actions) {
        if (action.kind == ui::Action::Kind::close) {
            close_top();
        } else if (action.kind != ui::Action::Kind::open) {
            perform(action);
        } else if (action.context == game_context_.get() && (stack_.empty() || stack_.back().screen != action.target)) {
            stack_.push_back({.screen = action.target});
        }
    }
    return !actions.empty();
}

void MenuStack::update(float seconds) {
    begin_frame();
    lull_seconds_ += seconds;
    show(seconds);
    seconds_to_repeat_ -= seconds;
    if (!has_modal()) {
        held_.reset();
    } else if (held_ && seconds_to_repeat_ <= 0) {
        seconds_to_repeat_ = repeat_seconds;
        steer(0, *held_);
    }
    if (perform_pending()) {
        show(0);
    }
}

void MenuStack::note_device(const render::Event& event) {
    if (const auto* touch = std::get_if<render::TouchEvent>(&event)) {
        // With a mouse, the keys on the screen stay as they are, since they can be clicked.
        const bool has_keys = last_device_ != LastDevice::keyboard && !values.editor.expired();
        last_device_ = touch->id != render::mouse_touch ? LastDevice::finger
                       : has_keys                       ? last_device_
                                                        : LastDevice::keyboard;
    } else if (const auto* key = std::get_if<render::KeyEvent>(&event);
               key != nullptr && key->key < render::Key::mouse_left) {
        last_device_ = LastDevice::keyboard;
    } else if (std::holds_alternative<render::PadButtonEvent>(event)) {
        last_device_ = LastDevice::pad;
    }
}

std::optional<Gesture> MenuStack::gesture_of(const render::Event& event) {
    using render::Key;
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        if (!key->down || key->alt || key->ctrl) {
            return std::nullopt;
        }
        if (key->key == Key::tab) {
            return key->shift ? Gesture::previous : Gesture::next;
        }
        constexpr std::array letters{Key::a, Key::d, Key::w, Key::s};
        if (const auto letter = std::ranges::find(letters, key->key) - letters.begin(); letter < std::ssize(letters)) {
            return static_cast<Gesture>(letter);
        }
        const std::optional<Gesture> gesture = usual_gesture(render::KeyEvent{key->key});
        return key->repeat && (gesture == Gesture::confirm || gesture == Gesture::back) ? std::nullopt : gesture;
    }
    std::optional<Gesture> gesture;
    if (const auto* stick = std::get_if<render::PadAxisEvent>(&event);
        stick != nullptr && stick->axis <= render::PadAxis::left_y) {
        const auto axis = static_cast<std::size_t>(stick->axis);
        const float threshold = stick_[axis] != 0 ? 0.3F : 0.6F;
        const int way = int{stick->value > threshold} - int{stick->value < -threshold};
        if (std::exchange(stick_[axis], way) == way) {
            return std::nullopt;
        }
        gesture = way == 0 ? std::nullopt : std::optional(static_cast<Gesture>(2 * axis + (way > 0 ? 1 : 0)));
    } else if (std::holds_alternative<render::PadButtonEvent>(event)) {
        gesture = is_press(event, render::PadButton::start) ? Gesture::back : usual_gesture(event);
    } else if (!std::holds_alternative<render::PadConnectionEvent>(event)) {
        return std::nullopt;
    }
    held_ = gesture && *gesture < Gesture::confirm ? gesture : std::nullopt;
    seconds_to_repeat_ = first_repeat_seconds;
    return gesture;
}

bool MenuStack::is_mashing(const render::Event& event) {
    const auto* key = std::get_if<render::KeyEvent>(&event);
    const auto* button = std::get_if<render::PadButtonEvent>(&event);
    const bool is_ignored = has_modal() && lull_seconds_ < mashing_lull_seconds &&
                            ((key != nullptr && key->down) || (button != nullptr && button->down));
    lull_seconds_ = is_ignored ? 0 : lull_seconds_;
    return is_ignored;
}

bool MenuStack::take(const render::Event& event) {
    const std::optional<Gesture> gesture = gesture_of(event);
    if (const auto first = intercept; (first && first(event)) || is_mashing(event)) {
        held_.reset();
        return true;
    }
    if (point(event)) {
        return true;
    }
    if (!has_modal()) {
        return false;
    }
    if (gesture) {
        steer(0, *gesture);
    }
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        return key->down && !key->alt && (key->key < render::Key::f1 || key->key > render::Key::f12);
    }
    if (const auto* button = std::get_if<render::PadButtonEvent>(&event)) {
        return button->down;
    }
    return std::holds_alternative<render::TouchEvent>(event) || std::holds_alternative<render::WheelEvent>(event);
}

bool MenuStack::on_event(const render::Event& event) {
    note_device(event);
    // Since the last frame, the scene may have opened a menu.
    if (!stack_.empty() && (!stack_.back().copy || !stack_.back().copy->visible())) {
        show(0);
    }
    const bool is_taken = take(event);
    // So that the next event, which may come in the same frame, meets what this one has done.
    if (perform_pending() || (is_taken && !std::holds_alternative<render::TextEvent>(event))) {
        show(0);
    }
    return is_taken;
}

} // namespace tactus::client
