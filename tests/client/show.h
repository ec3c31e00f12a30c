#pragma once

#include "client/present/presenter.h"
#include "content/game/load.h"
#include "sim/step.h"
#include "tests/client/swatch.h"

namespace tactus::client {

/// The box round every pixel of a colour.
inline render::IRect where(const render::Image& image, render::Color color) {
    render::IVec2 least = image.size();
    render::IVec2 most{-1, -1};
    const render::Color* pixel = image.pixels().data();
    for (int y = 0, height = least.y, width = least.x; y < height; ++y) {
        for (int x = 0; x < width; ++x, ++pixel) {
            if (*pixel == color) {
                least = {std::min(least.x, x), std::min(least.y, y)};
                most = {std::max(most.x, x), std::max(most.y, y)};
            }
        }
    }
    return most.x < 0 ? render::IRect{} : render::IRect{least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

inline std::shared_ptr<content::LoadedGame> load(const Swatch& swatch) {
    content::Diagnostics diagnostics;
    auto game = content::load_game(swatch.path(), {}, diagnostics);
    EXPECT_EQ(diagnostics.text(), "");
    return std::make_shared<content::LoadedGame>(std::move(game).value());
}

/// The Swatch game under a presenter. Unless a test says otherwise the camera is centred on the first Pawn, whose
/// body is then at (76, 41).
struct Show {
    explicit Show(const std::string& more = "camera.stays_in_level = false", render::IVec2 window = {160, 90},
                  std::uint16_t players = 1, bool has_sound = false, const Swatch::Files& files = {})
        : swatch(more, files), game(load(swatch)),
          platform(open_platform(PlatformKind::offscreen, {.size = window}).value()), audio(has_sound),
          director(*platform), world(sim::start_world(game->logic, 0, 1)) {
        present(LoadedArt::load(game->art).value());
        std::vector<sim::Input> joins;
        for (std::uint16_t seat = 0; seat < players; ++seat) {
            joins.push_back({.kind = sim::Input::Kind::join, .player = seat, .value = seat + 1U});
            seats.push_back(seat);
        }
        sim::step(world, game->logic, joins);
        tick({});
    }

    void present(const std::shared_ptr<const LoadedArt>& loaded_art) {
        const auto scene = std::make_shared<render::Scene>();
        presenter = scene->add<Presenter>(game, loaded_art, audio);
        director.replace_scene(scene);
        director.update(0);
    }

    WorldView view(float blend = 1) const { return {&game->logic, &previous, &world, blend}; }

    void tick(const sim::Controls& controls, int times = 1, std::uint16_t seat = 0) {
        for (int time = 0; time < times; ++time) {
            sim::save(world, previous);
            sim::step(world, game->logic, std::array{sim::Input{.player = seat, .controls = controls}});
            presenter->show(view(), seats, {.started = world.report.events});
        }
    }

    render::Image picture(float blend = 1) {
        presenter->show(view(blend), seats, {});
        return director.screenshot();
    }

    Swatch swatch;
    std::shared_ptr<content::LoadedGame> game;
    std::unique_ptr<Platform> platform;
    Audio audio;
    render::Director director;
    std::shared_ptr<Presenter> presenter;
    sim::World world;
    sim::Snapshot previous;
    std::vector<std::uint16_t> seats;
};

inline constexpr sim::Controls move_right{.axes = {127, 0, 0, 0}};
inline constexpr sim::Controls move_left{.axes = {-127, 0, 0, 0}};
} // namespace tactus::client
