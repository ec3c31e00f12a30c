#include "client/ui/style.h"
#include "content/load/map_art.h"
#include "os/files.h"
#include "tests/client/whole_client.h"

namespace tactus::client {
namespace {

using render::Key;
using render::PadButton;
using render::TouchPhase;
using render::Vec2;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

using Screens = WholeClient;

TEST_F(Screens, EveryDeviceCanStartAGamePauseItAndGoBack) {
    const std::vector<std::pair<std::function<void(const std::string&)>, std::function<void()>>> devices{
        {[&](const std::string& text) { choose(text); }, [&] { press(Key::escape); }},
        {[&](const std::string& text) { choose(text, PadButton::down, PadButton::a); },
         [&] { press(PadButton::start); }},
        {[&](const std::string& text) { tap(place_of(text)); }, [&] { tap({700, 100}), tap(place_of("Menu")); }},
    };
    for (const auto& [pick, pause] : devices) {
        pick("Play");
        EXPECT_THAT(texts(), Contains("Swatch"));
        pick("Start");
        ASSERT_TRUE(eventually([&] { return is_in_game(); }));
        pause();
        const std::uint64_t tick = view().current->tick;
        frames(20);
        EXPECT_EQ(view().current->tick, tick);
        pick("Resume");
        frames(20);
        EXPECT_GT(view().current->tick, tick + 15);
        pause();
        pick("Title menu");
    }
    click("Quit");
    EXPECT_TRUE(app->director().stopped());
    EXPECT_EQ(app->exit_status(), ExitStatus::success);
}

TEST_F(Screens, AKeyShowsOnTheNextTickAndIsLetGoOfInAMenu) {
    play();
    app->dispatch(render::KeyEvent{Key::right});
    frames(2);
    EXPECT_GT(pawn().x, 320);
    press(Key::escape);
    send({render::KeyEvent{Key::right, false}});
    press(Key::escape);
    const Vec2 stopped = pawn();
    frames(10);
    EXPECT_EQ(pawn(), stopped);
}

TEST_F(Screens, ATapWithinAFrameCountsForOneTick) {
    play();
    const float before = pawn().x;
    for (const Key key : {Key::z, Key::right}) {
        app->dispatch(render::KeyEvent{key});
        app->dispatch(render::KeyEvent{key, false});
    }
    for (int frame = 0; frame < 100; ++frame) {
        app->update(1.0F / 600);
    }
    EXPECT_EQ(shots(), 1);
    EXPECT_EQ(pawn().x, before + 2);
}

TEST_F(Screens, TheMouseAimsInTheLevelUntilAStickDoes) {
    play();
    const auto target = [&] {
        frames(3);
        const auto cells = sim::cells_of(*view().current, *view().game, *view().avatar_of(0));
        return to_float(sim::Vec2{{cells[0]}, {cells[1]}});
    };
    send({render::MouseMoveEvent{{500, 125}}});
    press(Key::mouse_left);
    EXPECT_EQ(target(), (Vec2{340, 136}));
    send({render::PadAxisEvent{0, render::PadAxis::right_y, -1}});
    press(PadButton::a);
    EXPECT_EQ(target(), (Vec2{320, 156 - 96}));
}

TEST_F(Screens, TouchControlsAppearWhenTouchedAndTakeSeveralFingers) {
    play();
    EXPECT_THAT(texts(), Not(Contains("fire")));
    tap({400, 100});
    const sim::Cell before = shots();
    send({render::TouchEvent{TouchPhase::began, 7, {100, 350}}, render::TouchEvent{TouchPhase::moved, 7, {40, 352}}});
    tap(place_of("fire"));
    frames(5);
    EXPECT_LT(pawn().x, 310);
    EXPECT_EQ(pawn().y, 160);
    EXPECT_EQ(shots(), before + 1);
    press(Key::q);
    EXPECT_THAT(texts(), Not(Contains("fire")));
}

TEST_F(Screens, TheMakerLaysOutTheTouchControls) {
    const Swatch mirrored(R"([touch]
stick.at = [-48, -44]
buttons = { fire = { at = [50, -40], size = 70, label = "Zap" }, warp = false })");
    play({.path = mirrored.path()});
    tap({400, 100});
    EXPECT_THAT(texts(), AllOf(Contains("vanish"), Not(Contains("fire")), Not(Contains("warp"))));
    EXPECT_LT(length(place_of("Zap") - Vec2{100, 370}), 4);
    const sim::Cell before = shots();
    send({render::TouchEvent{TouchPhase::began, 7, {600, 200}}, render::TouchEvent{TouchPhase::moved, 7, {660, 200}}});
    tap({165, 370}); // Past a button of the usual size.
    frames(5);
    EXPECT_GT(pawn().x, 330);
    EXPECT_EQ(shots(), before + 1);
}

TEST_F(Screens, ASecondPlayerJoinsFromTheMenuWithAPadThatComesAndGoes) {
    play();
    send({render::PadConnectionEvent{0, true, "Test Pad"}});
    EXPECT_TRUE(says("Test Pad is ready"));
    press(Key::escape);
    click("Players here");
    click("Resume");
    ASSERT_TRUE(eventually([&] { return view().avatar_of(1) != nullptr; }));
    send({render::PadAxisEvent{0, render::PadAxis::left_x, -1}, render::KeyEvent{Key::right}});
    press(Key::n);
    frames(10);
    EXPECT_GT(pawn(0).x, 330);
    EXPECT_LT(pawn(1).x, 310);

    send({render::KeyEvent{Key::tab}});
    EXPECT_THAT(texts(), testing::IsSupersetOf({"Shots", "Player 2"}));
    const auto own_label = [&](const std::string& text) {
        const auto labels = shown<render::Label>();
        return (*std::ranges::find(labels.rbegin(), labels.rend(), text, &render::Label::text))->position().y;
    };
    EXPECT_LT(own_label("Player 2"), own_label("Player"));
    send({render::KeyEvent{Key::tab, false}, render::PadConnectionEvent{0, false}});
    EXPECT_THAT(texts(), AllOf(Contains("Paused"), Not(Contains("Shots"))));
}

TEST_F(Screens, RebindingWorksAtOnceAndInTheNextRun) {
    play();
    press(Key::escape);
    click("Controls");
    choose("Fire");
    const Vec2 cancel = place_of("Cancel");
    send({render::TouchEvent{TouchPhase::began, render::mouse_touch, cancel}, render::KeyEvent{Key::mouse_left},
          render::TouchEvent{TouchPhase::ended, render::mouse_touch, cancel}});
    EXPECT_THAT(texts(), Contains("Z, Mouse left"));
    choose("Fire");
    press(Key::p);
    EXPECT_THAT(texts(), Contains("P"));
    press(Key::escape);
    press(Key::escape);
    for (int run = 0; run < 2; ++run) {
        press(Key::z);
        EXPECT_EQ(shots(), 0);
        press(Key::p);
        frames(2);
        EXPECT_EQ(shots(), 1);
        launch();
        play();
    }
}

TEST_F(Screens, SettingsAreSavedAndANameCanBeSpelledWithAPad) {
    click("Settings");
    choose("Name", PadButton::down, PadButton::a);
    for (const PadButton button : {PadButton::a, PadButton::a, PadButton::x, PadButton::down, PadButton::left,
                                   PadButton::y, PadButton::a, PadButton::start}) {
        press(button);
    }
    for (const Key key : {Key::down, Key::right, Key::down, Key::left}) {
        press(key);
    }
    click("Scaling");
    click("Full screen");
    EXPECT_TRUE(platform->fullscreen());
    const UserSettings saved = load_settings(folders);
    EXPECT_EQ(saved.name, "1P");
    EXPECT_EQ(saved.sound_volume, 90);
    EXPECT_EQ(saved.music_volume, 40);
    EXPECT_EQ(saved.scaling, Scaling::integer);
    EXPECT_TRUE(saved.fullscreen);
}

TEST_F(Screens, ABrokenGameSaysWhereAndTheMenuGoesOn) {
    ASSERT_TRUE(os::write_file(swatch.path() / "scripts/bad.tac", "object Bad {\n    var x = = 1\n}\n"));
    click("Play");
    click("Start");
    EXPECT_TRUE(says("Cannot start"));
    EXPECT_TRUE(says("bad.tac:2:"));
    click("Back");
    std::filesystem::remove(swatch.path() / "scripts/bad.tac");
    click("Start");
    EXPECT_TRUE(eventually([&] { return is_in_game(); }));
}

TEST_F(Screens, JoiningSaysWhatIsWrongThenPlaysChatsAndSeesTheHostLeave) {
    const std::string address = serve("sesame");
    click("Join");
    enter_text("Address", "127.0.0.1:port");
    click("Connect");
    click("OK");
    EXPECT_TRUE(says("not an address"));
    click("Back");
    enter_text("Address", address);
    click("Connect");
    ASSERT_TRUE(eventually([&] { return says("Cannot join"); }));
    EXPECT_TRUE(says("password"));
    EXPECT_EQ(app->exit_status(), ExitStatus::session_failed);

    click("Title menu");
    click("Join");
    EXPECT_THAT(texts(), Contains(address));
    enter_text("Password", "sesame");
    click("Connect");
    ASSERT_TRUE(eventually([&] { return is_in_game(); }));
    send({render::KeyEvent{Key::left}});
    EXPECT_TRUE(eventually(
        [&] { return host->view()->avatar_of(1) != nullptr && host->view()->avatar_of(1)->position.x.floor() < 300; }));
    press(Key::enter);
    send({render::TextEvent{"100% <b>hi"}});
    press(Key::enter);
    EXPECT_TRUE(eventually([&] { return says("Player: 100% <b>hi"); }));

    ASSERT_TRUE(host->close());
    EXPECT_TRUE(eventually([&] { return says("The host has left."); }));
    EXPECT_EQ(app->exit_status(), ExitStatus::success);
}

TEST_F(Screens, ADownloadShowsItsProgressAndADroppedLinkIgnoresMashing) {
    const Request request{.kind = Request::Kind::join};
    std::shared_ptr<Menus> menus;
    const auto show = [&](const Source::Status& status, bool has_picture) {
        const auto holder = std::make_shared<render::Scene>();
        menus = Menus::add_to(*holder, *app);
        menus->request = &request;
        app->director().replace_scene(holder);
        menus->state.show_status(status, has_picture);
        settle();
    };
    const auto has_left = [&] { return says("Watch a replay"); };
    show({.phase = net::Phase::connecting}, false);
    EXPECT_THAT(texts(), testing::IsSupersetOf({"Connecting", "127.0.0.1:7460"}));
    show({.phase = net::Phase::downloading, .progress = {1'000'000, 4'000'000}}, false);
    EXPECT_TRUE(says("1.0 of 4.0 MB"));
    const std::vector<Element*> elements = shown<Element>();
    const render::Rect bar = (*std::ranges::find(elements, ui::Widget::Kind::bar, [](const Element* element) {
                                 return element->declared().kind;
                             }))->box_in_world();
    const render::Image picture = app->screenshot();
    const auto color_at = [&](float share) {
        return picture.at(static_cast<int>(bar.x + bar.width * share), static_cast<int>(bar.center().y));
    };
    EXPECT_EQ(color_at(0.24F), style::accent);
    EXPECT_EQ(color_at(0.26F), style::edge);
    press(Key::escape);
    EXPECT_TRUE(has_left());

    show({.trouble = net::LinkTrouble::loss}, true);
    EXPECT_THAT(texts(), testing::ElementsAre("Packet loss"));
    show({.phase = net::Phase::resuming, .tries = 2}, true);
    EXPECT_TRUE(says("Trying again (2)"));
    for (int jumps = 0; jumps < 8; ++jumps) {
        frames(20);
        press(Key::space);
    }
    EXPECT_FALSE(has_left());
    frames(70);
    press(Key::space);
    EXPECT_TRUE(has_left());
}

TEST_F(Screens, ARecordedMatchCanBeFoundSteppedScrubbedAndFollowed) {
    click("Play");
    click("Players here");
    click("Record");
    click("Start");
    ASSERT_TRUE(eventually([&] { return is_in_game(); }));
    send({render::KeyEvent{Key::right}, render::KeyEvent{Key::j}});
    frames(120);
    press(Key::escape);
    click("Title menu");
    click("Watch a replay");
    EXPECT_THAT(texts(),
                AllOf(Contains("Swatch"), Contains("0:02"), Contains(testing::MatchesRegex("20..-..-.. ..:.."))));
    press(Key::enter);
    ASSERT_TRUE(eventually([&] { return is_in_game(); }));
    auto& replay = dynamic_cast<ReplaySource&>(scene()->source());
    ASSERT_GT(replay.last_tick(), 120U);

    press(Key::space);
    tap({400, place_of("▶").y - 30});
    const std::uint64_t middle = replay.tick();
    EXPECT_NEAR(static_cast<double>(middle), static_cast<double>(replay.last_tick()) / 2, 1);
    const Vec2 there = pawn();
    press(Key::left);
    EXPECT_EQ(replay.tick(), middle - 1);
    EXPECT_EQ(pawn(), there - (Vec2{2, 0}));
    press(PadButton::right);
    EXPECT_EQ(pawn(), there);

    const auto watched = [&] { return scene()->presenter()->camera_view().area().center().x; };
    EXPECT_EQ(watched(), pawn(0).x);
    press(Key::f);
    EXPECT_EQ(watched(), pawn(1).x);
    send({render::TouchEvent{TouchPhase::began, 1, {400, 100}}, render::TouchEvent{TouchPhase::moved, 1, {300, 100}}});
    EXPECT_EQ(watched(), pawn(1).x + 20);

    press(Key::home);
    press(Key::up);
    press(Key::up);
    app->dispatch(render::KeyEvent{Key::space});
    frames(10);
    EXPECT_NEAR(static_cast<double>(replay.tick()), 40, 1);
    frames(60);
    EXPECT_EQ(replay.tick(), replay.last_tick());
    EXPECT_TRUE(replay.is_paused());

    replay.seek(100);
    press(Key::i);
    press(Key::t);
    click("Save as a replay");
    press(Key::p);
    std::vector<std::uint64_t> first_ticks;
    for (const auto& file : std::filesystem::directory_iterator(folders.data / "replays")) {
        first_ticks.push_back(record::Playback::open(file).value().contents().first_tick);
    }
    EXPECT_THAT(first_ticks, testing::UnorderedElementsAre(0, 100));
    const auto png = os::read_file(std::filesystem::directory_iterator(folders.data / "screenshots")->path(), 1 << 20);
    const render::Image picture = render::decode_png(png.value()).value();
    const auto bar_y = static_cast<int>(place_of("▶").y);
    EXPECT_NE(picture.at(400, bar_y), app->screenshot().at(400, bar_y)); // It has no bar.

    press(Key::escape);
    click("Follow a player");
    click("Player 2");
    EXPECT_EQ(watched(), pawn(1).x);
}

TEST_F(Screens, OneKeySavesTheLastThirtySecondsExactly) {
    play();
    const auto check_clip = [&](bool is_whole) {
        press(Key::f9);
        EXPECT_TRUE(says("Saved "));
        const std::filesystem::path path = std::filesystem::directory_iterator(folders.data / "replays")->path();
        record::Playback clip = record::Playback::open(path).value();
        const std::uint64_t last = clip.contents().last_tick;
        // What shows is predicted, up to two of the long frames below ahead of the room.
        EXPECT_NEAR(static_cast<double>(last), static_cast<double>(view().current->tick), 24);
        EXPECT_EQ(clip.contents().first_tick, is_whole ? 0 : last - 1800);
        EXPECT_EQ(clip.player_name(0), "Player");
        ASSERT_TRUE(clip.seek(last));
        EXPECT_EQ(to_float(sim::find(clip.world(), clip.world().players[0].avatar)->position), pawn());
        std::filesystem::remove(path);
    };
    const auto walk = [&](Key key, int seconds) {
        send({render::KeyEvent{key}});
        for (int frame = 0; frame < seconds * 5; ++frame) {
            app->update(0.2F);
        }
        send({render::KeyEvent{key, false}});
        frames(30);
    };
    walk(Key::right, 1);
    check_clip(true);
    walk(Key::left, 40);
    walk(Key::up, 25);
    check_clip(false);
}

TEST_F(Screens, TheOverlayDrawsBoxesAndWindowsAndSelectsTheAvatar) {
    play();
    const render::Image plain = app->screenshot();
    press(Key::f3);
    for (int frame = 0; frame < 2; ++frame) {
        app->director().draw();
        frames(1);
    }
    const render::Image debugged = app->screenshot();
    EXPECT_EQ(debugged.at(380, 215), render::Color::rgb(0x3CFF6E));
    EXPECT_NE(debugged.at(100, 80), plain.at(100, 80));
    EXPECT_EQ(scene()->presenter()->diagrams.selected, view().avatar_of(0)->key);
    press(Key::f3);
    EXPECT_EQ(app->screenshot().at(380, 215), render::white);
}

TEST_F(Screens, AMapCanBeDraggedAndZoomedAboutThePointer) {
    content::Diagnostics diagnostics;
    auto art = content::load_map_art(swatch.path() / "levels/field.tmx", diagnostics).value();
    app->browse(LoadedArt::load(std::make_shared<content::Art>(art)).value(), 0);
    settle();
    // At first the map's middle, (320, 96), is in the window's; the yellow tile starts at (352, 144).
    EXPECT_EQ(app->screenshot().at(432, 273), Swatch::yellow);
    send({render::TouchEvent{TouchPhase::began, 1, {50, 50}}, render::TouchEvent{TouchPhase::moved, 1, {60, 30}},
          render::WheelEvent{{0, -2}, {442, 253}}});
    const render::Image picture = app->screenshot();
    EXPECT_NE(picture.at(441, 253), Swatch::yellow);
    EXPECT_EQ(picture.at(442, 253), Swatch::yellow);
    EXPECT_EQ(picture.at(442 + 31, 253 + 31), Swatch::yellow);
}

} // namespace
} // namespace tactus::client
