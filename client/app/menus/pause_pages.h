#pragma once

#include "client/app/core/app.h"
#include "client/source/match_source.h"
#include "client/ui/page.h"

namespace tactus::client {

// The menus over a game.
void open_match_menu(App& app, PageStack& pages, const Request& request, MatchSource& match,
                     const std::function<void()>& show_scores);
void open_replay_menu(App& app, PageStack& pages, const std::shared_ptr<const content::LoadedGame>& game,
                      const std::function<void()>& show_scores);

/// Says why a match has no save, and asks whether to play on.
void open_save_problem_page(App& app, PageStack& pages, const std::string& problem);

void open_chat_prompt(PageStack& pages, MatchSource& match);

/// One line that tells a local player which keys do what.
std::string controls_hint(const App& app, const content::LoadedGame& game, std::size_t player);

} // namespace tactus::client
