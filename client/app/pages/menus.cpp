#include "client/app/pages/menus.h"

#include "client/app/pages/general_values.h"
#include "client/ui/ui_layer.h"

namespace tactus::client {

std::shared_ptr<Menus> Menus::add_to(render::Node& scene, App& owner) {
    constexpr float least_upright_width = 260; // So that on a phone a button is large enough for a finger.
    constexpr int front = 2;
    const auto layer = std::make_shared<UiLayer>(least_upright_width);
    scene.add_child(layer, front);
    return layer->add<Menus>(owner);
}

Menus::Menus(App& owner) : Pages(owner) {
    provide_about(*this);
    provide_settings(*this);
    provide_keys(*this);
    intercept = [this](const render::Event& event) { return take_first(event); };
}

void Menus::use_own_game() {
    if (!app.own_game()) {
        return;
    }
    if (const auto art = LoadedArt::load(app.own_game()->art)) {
        set_game(app.own_game(), std::make_shared<WidgetContext>(*art));
        choose_languages();
    }
}

void Menus::tell_of_start_problem() {
    if (const std::string problem = std::exchange(app.start_problem, ""); !problem.empty()) {
        tell("cannot_start", problem);
    }
}

bool Menus::take_first(const render::Event& event) {
    if (const ScreenView* front = modal_of(0); front != nullptr && front->declared().name == "keyboard") {
        for (const auto& [button, action] : {std::pair(render::PadButton::x, "erase_key"),
                                             {render::PadButton::y, "shift_keys"},
                                             {render::PadButton::start, "finish_typing"}}) {
            if (is_press(event, button)) {
                values.perform(action);
                return true;
            }
        }
    }
    return controls_.capture(event);
}

void Menus::update(float seconds) {
    files_.read_on();
    controls_.update(seconds);
    replay.tell_of_export();
    network_.update();
    chat.update(seconds);
    online_.update();
    Pages::update(seconds);
}

} // namespace tactus::client
