#include "client/app/scenes/title_scene.h"

#include "client/app/pages/general_values.h"
#include "client/ui/backdrop.h"

namespace tactus::client {

TitleScene::TitleScene(App& app) : menus_(Menus::add_to(*this, app)) {
    add<UiLayer>()->add<Backdrop>();
    menus_->use_own_game();
    menus_->open("title");
    tell_of_last_crash(*menus_);
    menus_->tell_of_start_problem();
}

void TitleScene::update(float /*seconds*/) {
    if (menus_->depth() == 0) { // There is nothing behind it to go back to.
        menus_->open("title");
    }
    if (director()->scene().get() == this) {
        for (const std::string& loss : menus_->app.take_losses()) {
            menus_->tell("cannot_save", loss);
        }
    }
}

} // namespace tactus::client
