#include "client/screens/title_scene.h"

#include "client/menus/settings_pages.h"
#include "client/menus/start_pages.h"
#include "client/ui/backdrop.h"

namespace tactus::client {

TitleScene::TitleScene(App& app) : logo_(make_logo(app.theme().font)) {
    const auto ui = add<UiLayer>();
    ui->add<Backdrop>();
    ui->add_child(logo_);
    help_ = ui->add<render::Label>(app.theme().font, "Enter or A: choose    Esc or B: back    F11: full screen");
    help_->set_color(style::dim);
    pages_ = ui->add<PageStack>(app.theme(), render::transparent);

    PageStack& pages = *pages_;
    Page& page = pages.open("", 130);
    page.height_share = 0.61F;
    page.menu().on_back = nullptr;
    page.add_button("Play", [&] { open_match_page(app, pages, Request::Kind::play); });
    page.add_button("Host", [&] { open_match_page(app, pages, Request::Kind::host); });
    page.add_button("Join", [&] { open_join_page(app, pages); });
    page.add_button("Watch a replay", [&] { open_replay_page(app, pages); });
    page.add_button("Settings", [&] { open_settings_page(app, pages, nullptr); });
    page.add_button("Quit", [&] { app.director().stop(); });
}

void TitleScene::update(float /*seconds*/) {
    const render::Vec2 room = pages_->parent()->content_size();
    logo_->set_visible(pages_->depth() == 1);
    help_->set_visible(pages_->depth() == 1);
    style::pin(*logo_, room * render::Vec2{0.5F, 0.61F} - render::Vec2{0, 66}, {0.5F, 1});
    style::pin(*help_, {room.x / 2, room.y - 3}, {0.5F, 1});
}

} // namespace tactus::client
