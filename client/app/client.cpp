#include "client/app/client.h"

#include "client/app/scenes/map_scene.h"
#include "client/app/scenes/match_scene.h"
#include "client/app/scenes/replay_scene.h"
#include "client/app/scenes/title_scene.h"

namespace tactus::client {

void Client::show(render::ScenePtr scene, const std::string& title, bool fades) {
    constexpr float fade_seconds = 0.3F;
    director().replace_scene(std::move(scene),
                             render::Transition::fade(fades && !options().is_unattended ? fade_seconds : 0));
    platform().set_title(title);
    activity = Activity::running;
}

void Client::show_title() {
    if (!has_own_title()) {
        show_start_menu();
        return;
    }
    if (const std::shared_ptr<PlayScene> played = last_played_.lock()) {
        close_source(played->source()); // It must let go of the save.
    }
    Request request{.name = settings.name};
    if (options().is_unattended) {
        request.seed = 1;
    }
    if (const Result<void> opened = open(request); !opened) {
        start_problem = opened.error().message;
        show_start_menu();
    }
}

void Client::show_start_menu() {
    show(std::make_shared<TitleScene>(*this), name());
}

void Client::browse(std::shared_ptr<const LoadedArt> map, std::size_t level) {
    const std::string title = map->art().levels[level].name + " - Tactus";
    show(std::make_shared<MapScene>(*this, std::move(map), level), title);
}

Result<void> Client::play(const Request& request, std::unique_ptr<MatchSource> match) {
    if (reporter() != nullptr) {
        reporter()->follow(match->recent_play());
    }
    return start(request, std::make_shared<MatchScene>(*this, request, std::move(match)));
}

Result<void> Client::watch(const Request& request, std::unique_ptr<ReplaySource> replay) {
    return start(request, std::make_shared<ReplayScene>(*this, request, std::move(replay)));
}

Result<void> Client::start(const Request& request, const std::shared_ptr<PlayScene>& scene) {
    if (const Result<void> loaded = scene->load_art(); !loaded) {
        return Error{(request.path.empty() ? name() : request.path.string()) + ": " + loaded.error().message};
    }
    // In a fade from one game to another, the two would fight over the music and the overlay.
    show(scene, name(), last_played_.lock() != director().scene() || last_played_.expired());
    last_played_ = scene;
    note_opened(request);
    return {};
}

} // namespace tactus::client
