// A game, as the client draws and sounds it.

#include "client/platform/platform.h"
#include "client/present/screens/game_screens.h"
#include "client/present/widgets/scoreboard.h"
#include "content/pack/pack.h"
#include "render/scene/director.h"
#include "tests/fuzz/target.h"

#include <array>
#include <cstdlib>

namespace tactus::fuzz {
namespace {

using namespace client;

/// These take far longer to open than a game takes to show, so all inputs share them.
struct Devices {
    std::unique_ptr<Platform> platform = open_platform(PlatformKind::offscreen, {.size = {160, 90}}).value();
    render::Director director{*platform};
    Audio audio{setenv("SDL_AUDIODRIVER", "dummy", 1) == 0};
};

/// What PlayScene makes of a game, with a player who presses everything.
class Showing {
public:
    Showing(Devices& devices, const GamePointer& game, const std::shared_ptr<const LoadedArt>& loaded_art)
        : director_(devices.director), game_(game->logic),
          presenter_(scene_->add<Presenter>(game, loaded_art, devices.audio)),
          screens_(scene_->add<GameScreens>(*presenter_, *game, devices.audio)),
          scoreboard_(scene_->add<Scoreboard>()) {
        director_.replace_scene(scene_);
        director_.update(0);
    }

    ~Showing() {
        director_.replace_scene(std::make_shared<render::Scene>());
        director_.update(0);
    }

    Showing(const Showing&) = delete;
    Showing& operator=(const Showing&) = delete;

    void show(const sim::World& world) {
        const std::uint64_t tick = world.tick;
        const WorldView view{&game_, tick == 1 ? &world : &previous_, &world, 0.5F};
        const std::array<std::uint16_t, 2> both{0, 1};
        const auto seats = std::span(both).first(tick < 5 ? 1 : std::min<std::size_t>(2, game_.max_players));
        WidgetContext& context = *presenter_->context();
        context.local_seats.assign(seats.begin(), seats.end());
        context.language = tick % std::max<std::size_t>(context.interface().languages.size(), 1);
        context.mouse = render::Vec2{80, 45};
        presenter_->diagrams = {.physics_cells = tick == 8, .boxes = tick == 8};
        screens_->shows_scores = tick == 4;

        presenter_->show(view, seats, {.started = world.report.events});
        screens_->show(view, seats);
        scoreboard_->show(context, view, seats);
        director_.update(1.0F / 60);
        if (tick % 4 == 0) {
            director_.draw();
        }
        screens_->steer(0, static_cast<Gesture>(tick % 6));
        screens_->press_button(0, tick % std::max<std::size_t>(game_.buttons.size(), 1));
        screens_->point(render::TouchEvent{tick % 2 == 1 ? render::TouchPhase::began : render::TouchPhase::ended, 1,
                                           *context.mouse});
        sim::save(world, previous_);
    }

private:
    render::Director& director_;
    const sim::Game& game_;
    render::ScenePtr scene_ = std::make_shared<render::Scene>();
    std::shared_ptr<Presenter> presenter_;
    std::shared_ptr<GameScreens> screens_;
    std::shared_ptr<Scoreboard> scoreboard_;
    sim::Snapshot previous_;
};

bool run_picture(ByteSpan input) {
    Result<content::LoadedGame> game = content::decode_pack(input);
    return game && play_and_draw(std::move(*game));
}

std::vector<Bytes> picture_seeds() {
    return {content::encode_pack(*load("tests/fuzz/rich"), {.compressed = false}).value()};
}

constexpr std::array<Target, 1> client_table{{{"picture", run_picture, picture_seeds, 8, true}}};

} // namespace

bool play_and_draw(content::LoadedGame game) {
    static Devices& devices = *new Devices; // Never closed: Mesa would unload what it still has memory in.
    const Result<std::shared_ptr<const LoadedArt>> loaded_art = LoadedArt::load(game.art);
    if (loaded_art) {
        const auto shared = std::make_shared<const content::LoadedGame>(std::move(game));
        Showing showing(devices, shared, *loaded_art);
        play(shared->logic, shared->first_level, [&showing](const sim::World& world) { showing.show(world); });
    }
    return static_cast<bool>(loaded_art);
}

std::span<const Target> client_targets() {
    return client_table;
}

} // namespace tactus::fuzz
