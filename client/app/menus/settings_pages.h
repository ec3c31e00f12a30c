#pragma once

#include "client/app/core/app.h"
#include "client/ui/page.h"

// Each change is put into effect and saved at once.
namespace tactus::client {

/// With no game, its controls page asks for one first.
void open_settings_page(App& app, PageStack& pages, const std::shared_ptr<const content::LoadedGame>& game);
void open_controls_page(App& app, PageStack& pages, const std::shared_ptr<const content::LoadedGame>& game);

void add_name_setting(App& app, PageStack& pages, Page& page);

} // namespace tactus::client
