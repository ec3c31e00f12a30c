#pragma once

#include "client/app/pages/chat.h"
#include "client/app/pages/controls_form.h"
#include "client/app/pages/match_state.h"
#include "client/app/pages/network_state.h"
#include "client/app/pages/online_form.h"
#include "client/app/pages/owner_form.h"
#include "client/app/pages/replay_state.h"
#include "client/app/pages/start_form.h"

namespace tactus::client {

/// A scene's menus, with every value and action that the client offers to screens.
class Menus final : public Pages {
public:
    /// Adds them to a scene, over all else.
    static std::shared_ptr<Menus> add_to(render::Node& scene, App& owner);
    explicit Menus(App& owner);

    /// In a shipped game, takes on that game's look and language, for a scene that has no game yet.
    void use_own_game();
    /// Says why the last thing that the player asked for could not be started, if it could not.
    void tell_of_start_problem();

    MatchState state{*this};
    Chat chat{*this};
    ReplayState replay{*this, chat};

protected:
    void update(float seconds) override;

private:
    bool take_first(const render::Event& event);

    NetworkState network_{*this};
    FileLists files_{*this};
    OptionLists options_{*this};
    OwnerForm owner_{*this, options_};
    ControlsForm controls_{*this, files_};
    StartForm start_{*this, files_, options_};
    OnlineForm online_{*this, start_};
};

} // namespace tactus::client
