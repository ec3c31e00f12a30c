#pragma once

#include "client/app/client.h"
#include "client/app/scenes/play_scene.h"
#include "client/maker/run.h"
#include "tests/client/swatch.h"

#include <cstdlib>
#include <thread>

namespace tactus::client {

/// The whole client, in a window of 800x450 that shows the Swatch game at five times its size.
class WholeClient : public testing::Test {
protected:
    WholeClient() {
        for (const char* variable : {"XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}) {
            setenv(variable, (swatch.home() / variable).c_str(), 1);
        }
        setenv("LANGUAGE", "en", 1);
        launch();
    }

    void launch() {
        app.reset();
        AppOptions options = own_game ? AppOptions{.loader = {.own_game = own_game}} : maker_options();
        options.has_sound = false;
        app.emplace(*platform, folders, load_settings(folders), options);
        app->show_title();
        settle();
    }

    void frames(int count) {
        for (int frame = 0; frame < count; ++frame) {
            if (host) {
                host->advance(0);
            }
            app->update(1.0F / 60);
        }
    }

    void settle() {
        do {
            frames(1);
        } while (app->director().in_transition());
        frames(1);
    }

    /// For what takes real time.
    testing::AssertionResult eventually(const std::function<bool()>& holds) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(120);
        while (!holds()) {
            if (std::chrono::steady_clock::now() > deadline) {
                return testing::AssertionFailure() << "the screen says " << testing::PrintToString(texts());
            }
            frames(1);
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        return testing::AssertionSuccess();
    }

    template <typename T>
    static void gather(render::Node& node, std::vector<T*>& found) {
        if (!node.visible()) {
            return;
        }
        if (auto* match = dynamic_cast<T*>(&node)) {
            found.push_back(match);
        }
        for (const render::NodePtr& child : node.children()) {
            gather(*child, found);
        }
    }

    template <typename T>
    std::vector<T*> shown() {
        std::vector<T*> found;
        gather(*app->director().scene(), found);
        return found;
    }

    std::vector<std::string> texts() {
        std::vector<std::string> all;
        for (const render::Label* label : shown<render::Label>()) {
            all.push_back(label->text());
        }
        return all;
    }

    bool says(const std::string& part) { return testing::Value(texts(), testing::Contains(testing::HasSubstr(part))); }

    void send(const std::vector<render::Event>& events) {
        for (const render::Event& event : events) {
            app->dispatch(event);
        }
        settle();
    }
    void press(render::Key key) { send({render::KeyEvent{key}, render::KeyEvent{key, false}}); }
    void press(render::PadButton button) {
        send({render::PadButtonEvent{0, button}, render::PadButtonEvent{0, button, false}});
    }
    void tap(render::Vec2 at, std::int64_t finger = 1) {
        send({render::TouchEvent{render::TouchPhase::began, finger, at},
              render::TouchEvent{render::TouchPhase::ended, finger, at}});
    }

    render::Vec2 place_of(const std::string& text) {
        const auto labels = shown<render::Label>();
        const auto found = std::ranges::find(labels.rbegin(), labels.rend(), text, &render::Label::text);
        EXPECT_NE(found, labels.rend()) << text << " is not among " << testing::PrintToString(texts());
        if (found == labels.rend()) {
            return {};
        }
        const render::Node* holder = (*found)->parent();
        return holder->box_in_world().center();
    }
    /// It scrolls there first, as a player would.
    void click(const std::string& text) {
        const std::vector<Element*> elements = shown<Element>();
        if (const auto found = std::ranges::find(elements.rbegin(), elements.rend(), text, &Element::text);
            found != elements.rend()) {
            (*found)->scroll_into_sight();
            frames(1);
        }
        tap(place_of(text), render::mouse_touch);
    }

    /// Goes down a menu to a button, and presses it.
    template <typename Control>
    void choose(const std::string& text, Control down, Control accept) {
        for (int row = 0; row < 30; ++row, press(down)) {
            for (Element* button : shown<Element>()) {
                std::vector<Element*> parts;
                gather(*button, parts);
                if (button->selected() && std::ranges::count(parts, text, &Element::text) > 0) {
                    return press(accept);
                }
            }
        }
        FAIL() << "no button says " << text;
    }
    void choose(const std::string& text) { choose(text, render::Key::down, render::Key::enter); }

    void enter_text(const std::string& setting, const std::string& text) {
        click(setting);
        send({render::TextEvent{text}});
        press(render::Key::enter);
    }

    PlayScene* scene() { return dynamic_cast<PlayScene*>(app->director().scene().get()); }
    bool is_in_game() { return scene() != nullptr && app->activity == Activity::running; }
    WorldView view() { return scene()->source().view().value(); }
    render::Vec2 pawn(std::uint16_t seat = 0) { return to_float(view().avatar_of(seat)->position); }
    sim::Cell shots(std::uint16_t seat = 0) { return sim::cells_of_player(*view().current, *view().game, seat)[0]; }

    void play(Request request = {}) {
        request.path = request.path.empty() ? swatch.path() : request.path;
        request.seed = request.seed.value_or(1);
        ASSERT_TRUE(app->open(request));
        ASSERT_TRUE(eventually([&] { return is_in_game(); }));
        frames(30);
    }

    /// Hosts the game on loopback, with one idle player, and returns its address.
    std::string serve(const std::string& password = "") {
        host = MatchSource::open({.kind = Request::Kind::host,
                                  .path = swatch.path(),
                                  .address = {.port = 0},
                                  .password = password,
                                  .name = "Host"},
                                 maker_options().loader)
                   .value();
        EXPECT_TRUE(eventually([&] { return host->view().has_value(); }));
        return net::to_string(*host->hosted_at());
    }

    Swatch swatch{"camera.stays_in_level = false"};
    Folders folders{swatch.home() / "config", swatch.home() / "data", {swatch.home() / "games"}};
    std::unique_ptr<Platform> platform = open_platform(PlatformKind::offscreen, {.size = {800, 450}}).value();
    GamePtr own_game; ///< If set, launch() starts the client as that game, shipped.
    std::unique_ptr<MatchSource> host;
    std::optional<Client> app;
};

} // namespace tactus::client
