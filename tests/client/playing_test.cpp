#include "record/compare/verify.h"
#include "tests/client/whole_client.h"
#include "tests/support/files.h"

namespace tactus::client {
namespace {

class Playing : public WholeClient {
protected:
    MatchSource& match() { return dynamic_cast<MatchSource&>(scene()->source()); }
    sim::Controls controls_of(std::uint16_t seat) { return view().current->players[seat].controls; }
};

TEST_F(Playing, AKeyThatIsHeldThroughAPauseStaysDownAndOnePressedInItDoesNot) {
    play();
    send({render::KeyEvent{render::Key::z}});
    frames(10);
    press(render::Key::escape);
    send({render::KeyEvent{render::Key::digit_2}});
    press(render::Key::escape);
    frames(10);
    EXPECT_EQ(controls_of(0).buttons, 1);
    EXPECT_EQ(shots(), 1); // It was never let go, and so was not pressed again.
    send({render::KeyEvent{render::Key::z, false}});
    frames(10);
    EXPECT_EQ(controls_of(0).buttons, 0);
}

TEST_F(Playing, ASpareGamepadJoins) {
    play();
    send({render::PadConnectionEvent{0}, render::PadConnectionEvent{1}});
    press(render::PadButton::a);
    frames(10);
    ASSERT_EQ(match().session().seats().size(), 1U);
    for (int presses = 0; presses < 2; ++presses) {
        send({render::PadButtonEvent{1, render::PadButton::a}, render::PadButtonEvent{1, render::PadButton::a, false}});
        frames(20);
    }
    ASSERT_EQ(match().session().seats().size(), 2U);
    EXPECT_EQ(shots(0), 1);
    EXPECT_EQ(shots(1), 1); // The press that joined is not a shot.
}

TEST_F(Playing, ALonePlayerChangesFromKeysToAGamepad) {
    play();
    send({render::PadConnectionEvent{0}});
    press(render::Key::z);
    press(render::PadButton::start);
    EXPECT_TRUE(says("Paused"));
    press(render::Key::escape);
    frames(10);
    press(render::PadButton::a);
    frames(10);
    EXPECT_EQ(match().session().seats().size(), 1U);
    EXPECT_EQ(shots(), 2);
}

TEST_F(Playing, AJoinWithNoNameAsksBeforeItConnects) {
    const net::Address address = net::parse_address(serve()).value();
    ASSERT_TRUE(app->open({.kind = Request::Kind::join, .address = address, .name = "", .local_players = 0}));
    settle();
    frames(30);
    EXPECT_TRUE(says("What should others call you?") && !says("Connecting"));
    send({render::TextEvent{"Ada"}});
    press(render::Key::enter);
    ASSERT_TRUE(eventually([&] { return is_in_game(); }));
    match().session().say("hello");
    EXPECT_TRUE(eventually([&] { return says("Ada: hello"); }));
    EXPECT_TRUE(load_settings(folders).asked_name);
}

TEST_F(Playing, ClosingTheWindowOnGuestsAsksOnceAndARenamedGuestStaysMuted) {
    play({.kind = Request::Kind::host, .address = {.port = 0}});
    host = MatchSource::open({.kind = Request::Kind::join, .address = *match().hosted_at(), .name = "Ada"},
                             maker_options().loader)
               .value();
    ASSERT_TRUE(eventually([&] { return says("Ada joined"); }));
    press(render::Key::escape);
    click("Mute players");
    click("Ada");
    host->set_name("Eve");
    ASSERT_TRUE(eventually([&] { return says("Eve"); }));
    host->session().say("boo");
    ASSERT_TRUE(eventually([&] {
        return std::ranges::any_of(host->take_messages(), [](const auto& line) { return line.text == "boo"; });
    }));
    match().session().say("quiet");
    ASSERT_TRUE(eventually([&] { return says("Player: quiet"); }));
    EXPECT_FALSE(says("boo"));

    send({render::QuitEvent{}});
    EXPECT_TRUE(says("End the match for everyone?"));
    EXPECT_FALSE(app->director().stopped());
    app->dispatch(render::QuitEvent{});
    EXPECT_TRUE(app->director().stopped());
}

TEST_F(Playing, AHostManagesTheRoomFromTheMenu) {
    const Swatch game("", {{"scripts/more.tac", "option sudden_death = false"},
                           {"levels/yard.tmx",
                            R"(<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"/>)"}});
    play({.kind = Request::Kind::host, .path = game.path(), .address = {.port = 0}});
    host = MatchSource::open({.kind = Request::Kind::join, .address = *match().hosted_at(), .name = "Ada"},
                             maker_options().loader)
               .value();
    ASSERT_TRUE(eventually([&] { return says("Ada joined"); }));
    press(render::Key::escape);
    click("Manage room");
    click("Locked");
    EXPECT_TRUE(eventually([&] { return host->session().room_state().is_locked; }));
    choose("Sudden death", render::Key::down, render::Key::right);
    EXPECT_TRUE(eventually([&] { return view().current->world_cells[view().game->options[0].cell] == 1; }));
    click("Players");
    click("Ban");
    EXPECT_TRUE(eventually([&] { return host->status().end_reason.find("banned") != std::string::npos; }));
    ASSERT_TRUE(eventually([&] { return says("Lift ban"); }));
    click("Back");
    click("Change level");
    click("Yard");
    EXPECT_TRUE(eventually([&] { return view().current->home == 1; }));
    press(render::Key::escape);
    click("Manage room");
    click("Restart");
    click("Yes");
    EXPECT_TRUE(eventually([&] { return view().current->home == 0; }));
}

TEST_F(Playing, TheScoreboardTakesTheTheme) {
    const Swatch themed("theme.panel = { background = '#123456', color = '#654321' }");
    play({.path = themed.path()});
    send({render::KeyEvent{render::Key::tab}});
    const render::Image picture = app->screenshot();
    EXPECT_GT(std::ranges::count(picture.pixels(), render::Color::rgb(0x123456)), 10'000);
    EXPECT_TRUE(says("Shots"));
}

TEST_F(Playing, PacksFromBeforeTheMenusHaveThem) {
    for (const char* pack : {"tests/cli/formats/format-1.tpk", "tests/client/stored_screens/screens.tpk"}) {
        play({.path = test::source_dir() / pack});
        send({render::FocusEvent{false}, render::FocusEvent{true}});
        click("Controls");
        EXPECT_TRUE(says("Controls for")) << pack;
        click("Back");
        click("Settings");
        EXPECT_TRUE(says("Music")) << pack;
        click("Back");
        click("Title menu");
        EXPECT_EQ(scene(), nullptr) << pack;
    }
}

TEST_F(Playing, SomeoneWhoTakesABotsSeatIsAnnounced) {
    const Swatch crowded("network = { fill_with_bots = 2, bots_replace_leavers = true }",
                         {{"scripts/bot.tac", "bot Idler { state Idle { tick { steer((0, 0)) } } }"}});
    play({.kind = Request::Kind::host, .path = crowded.path(), .address = {.port = 0}});
    host = MatchSource::open({.kind = Request::Kind::join, .address = *match().hosted_at(), .name = "Ada"},
                             maker_options().loader)
               .value();
    ASSERT_TRUE(eventually([&] { return says("Ada joined"); }));
    EXPECT_TRUE(host->close());
    EXPECT_TRUE(eventually([&] { return says("Ada left"); }));
}

TEST_F(Playing, PixelsAreEvenAtAScaleThatIsNoWholeNumber) {
    platform->resize({400, 225});
    play();
    const render::Image picture = app->screenshot();
    // The pawn is four white pixels and then four red, which at 2.5 are ten and ten wherever they lie.
    const render::Vec2 middle = scene()->presenter()->camera_view().area().center();
    const int row = static_cast<int>((pawn().y - 4 - middle.y) * 2.5F) + 112;
    int reds = 0;
    for (int x = 150; x < 250; ++x) {
        reds += picture.at(x, row) == render::red ? 1 : 0;
    }
    EXPECT_THAT(reds, testing::AllOf(testing::Ge(9), testing::Le(10)));
    EXPECT_EQ(picture.at(0, 0), picture.at(200, 20)); // No border.
}

TEST_F(Playing, AClipOfTheStateFeedPlaysTrimsAndHoldsNoSecret) {
    const Swatch secretive(
        "network.feed = 'state'",
        {{"scripts/secret.tac", R"(
private player var code = 0
object Keeper { state Keep { tick {
    for p in players { p.code = 987654321 }
    if now % 20 == 0 { mark("beat") }
} } })"},
         {"levels/field.tmx",
          R"(<map orientation="orthogonal" width="40" height="12" tilewidth="16" tileheight="16"><objectgroup name="things">
<object id="1" type="Keeper" x="320" y="160"><point/></object></objectgroup></map>)"}});
    host =
        MatchSource::open({.kind = Request::Kind::host, .path = secretive.path(), .address = {.port = 0}, .seed = 77},
                          maker_options().loader)
            .value();
    ASSERT_TRUE(eventually([&] { return host->view().has_value(); }));
    ASSERT_TRUE(app->open({.kind = Request::Kind::join, .address = *host->hosted_at(), .name = "Guest"}));
    ASSERT_TRUE(eventually([&] { return is_in_game(); }));
    const auto code_in = [](const sim::State& world, const sim::Game& game) {
        const auto code = std::ranges::find(game.player_variables, std::string_view("code"), &sim::Variable::name);
        return sim::cells_of_player(world, game, 1)[code->cell];
    };
    const std::uint64_t start = view().current->tick;
    send({render::KeyEvent{render::Key::right}});
    ASSERT_TRUE(eventually([&] { return view().current->tick > start + 80; }));
    ASSERT_EQ(code_in(*view().current, *view().game), 987654321);
    const render::Vec2 last_place = pawn(1);
    const std::filesystem::path clip = match().save_clip(folders.data);

    const auto replay =
        ReplaySource::open({.kind = Request::Kind::replay, .path = clip}, maker_options().loader).value();
    EXPECT_EQ(replay->viewer(), 1);
    EXPECT_EQ(replay->seed(), 0U);
    replay->seek(replay->last_tick());
    const WorldView last = replay->view().value();
    EXPECT_EQ(to_float(last.avatar_of(1)->position), last_place);
    EXPECT_EQ(last.name_of(1), "Guest");
    EXPECT_EQ(code_in(*last.current, *last.game), 0);
    replay->marks().search(100);
    EXPECT_GE(replay->marks().found().size(), 2U);

    replay->skip(-10);
    replay->toggle_cut_from();
    ASSERT_TRUE(replay->save_cut(folders.data / "cut.trp"));
    record::Playback cut = record::Playback::open(folders.data / "cut.trp").value();
    EXPECT_EQ(cut.contents().first_tick, replay->last_tick() - 10);
    EXPECT_EQ(record::verify(cut, nullptr).value().tick, replay->last_tick());

    EXPECT_THAT(
        ReplaySource::open({.kind = Request::Kind::replay, .path = clip, .followed_seat = 2}, maker_options().loader)
            .error()
            .message,
        testing::HasSubstr("nobody sits in seat 3"));
}

} // namespace
} // namespace tactus::client
