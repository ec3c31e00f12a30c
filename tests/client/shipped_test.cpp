#include "client/app/main_loop.h"
#include "client/source/log.h"
#include "content/game/identity.h"
#include "content/load/open.h"
#include "record/compare/verify.h"
#include "sim/step.h"
#include "tests/client/whole_client.h"

namespace tactus::client {
namespace {

using render::Key;
using testing::HasSubstr;

constexpr const char* own_title = R"(
[screens.title]
at_start = true
column = [{ button = "Begin", press = "close" }, { button = "Leave", press = "leave" }]
)";

class Shipped : public WholeClient {
protected:
    void ship(const Swatch& source, content::Identity identity = {}) {
        content::LoadedGame game = content::open_game(source.path()).value();
        game.identity = std::make_shared<const content::Identity>(std::move(identity));
        own_game = std::make_shared<const content::LoadedGame>(std::move(game));
        launch();
    }

    void wait_for_match() {
        ASSERT_TRUE(eventually([&] { return is_in_game() && !app->director().in_transition(); }));
        frames(10);
    }

    /// Of a report that verifies.
    static std::pair<record::Contents, std::string> read_report(const std::filesystem::path& file) {
        record::Playback replay = record::Playback::open(file).value();
        EXPECT_FALSE(record::verify(replay, nullptr).value().difference);
        return {replay.contents(), replay.reader().read_log().value()};
    }

    std::pair<record::Contents, std::string> ask_for_report() {
        std::filesystem::remove_all(folders.data / "reports");
        press(Key::escape);
        choose("Report a problem");
        EXPECT_TRUE(says((folders.data / "reports").string()));
        return read_report(std::filesystem::directory_iterator(folders.data / "reports")->path());
    }

    bool opens_inspector() {
        press(Key::f3);
        return shown<Overlay>().at(0)->is_open();
    }
};

TEST_F(Shipped, WithoutATitleItHasAMenuUnderItsOwnName) {
    ship(swatch, {.version = "2.0", .author = "Ada", .licenses = std::string(3000, '\n') + "Be kind."});
    EXPECT_TRUE(says("Swatch") && says("Ada") && says("2.0") && says("Host") && says("Join"));
    choose("Settings");
    choose("About...");
    choose("Licences");
    EXPECT_FALSE(says("Be kind."));
    press(Key::right);
    EXPECT_TRUE(says("Be kind.") && says("2 / 2"));
    launch();
    choose("Play");
    wait_for_match();
    EXPECT_FALSE(opens_inspector());
}

TEST_F(Shipped, ItsOwnTitleComesFirstAndAgainAndLeadsOut) {
    ship(Swatch(own_title), {.allows_inspector = true});
    wait_for_match();
    click("Begin");
    EXPECT_FALSE(says("Begin"));
    EXPECT_TRUE(opens_inspector());
    press(Key::escape);
    choose("Host or join...");
    EXPECT_TRUE(says("Join"));
    choose("Play");
    wait_for_match();
    click("Begin");
    press(Key::escape);
    choose("Title menu");
    wait_for_match();
    click("Leave");
    EXPECT_TRUE(app->director().stopped());
}

TEST_F(Shipped, ItPlaysNoOtherGame) {
    const Request manor{.path = test::source_dir() / "tests/server/manor", .save = ""};
    play(manor);
    const std::filesystem::path clip = dynamic_cast<MatchSource&>(scene()->source()).save_clip(folders.data);
    Request hosting = manor;
    hosting.kind = Request::Kind::host;
    hosting.address.port = 0;
    host = MatchSource::open(hosting, maker_options().loader).value();
    ship(swatch);
    EXPECT_THAT(app->open({.kind = Request::Kind::replay, .path = clip}).error().message, HasSubstr("another game"));
    ASSERT_TRUE(app->open({.kind = Request::Kind::join, .address = *host->hosted_at()}));
    EXPECT_TRUE(eventually([&] { return says("That server runs another game: Manor."); }));
}

TEST_F(Shipped, AReportFromAServerHasWhatItsFeedAllows) {
    for (const bool has_inputs : {true, false}) {
        const Swatch source(has_inputs ? "network.feed = 'inputs'" : "");
        host = MatchSource::open({.kind = Request::Kind::host, .path = source.path(), .address = {.port = 0}},
                                 maker_options().loader)
                   .value();
        ship(source);
        ASSERT_TRUE(app->open({.kind = Request::Kind::join, .address = *host->hosted_at()}));
        wait_for_match();
        host->session().say("between us");
        ASSERT_TRUE(eventually([&] { return says("between us"); }));
        const auto [contents, log] = ask_for_report();
        EXPECT_EQ(contents.last_tick > contents.first_tick, has_inputs);
        EXPECT_EQ(log.find("In the server's own recording") == std::string::npos, has_inputs);
        EXPECT_THAT(log, testing::Not(testing::AnyOf(HasSubstr("between us"), HasSubstr("127.0.0.1"))));
    }
}

TEST_F(Shipped, AnExceptionLeavesAReportThatTheNextStartPointsTo) {
    ship(Swatch(own_title));
    app.reset();
    platform.reset();
    setenv("XDG_CONFIG_HOME", folders.config.c_str(), 1);
    const auto reporter = std::make_shared<Reporter>(own_game, folders.data);
    {
        MainLoop loop({.platform = PlatformKind::offscreen, .seconds = 100},
                      {.loader = {.own_game = own_game}, .reporter = reporter});
        for (int frame = 0; frame < 30; ++frame) {
            ASSERT_TRUE(loop.frame());
        }
        loop.app()->director().scene()->scheduler().after(0, [] { throw std::logic_error("out of cheese"); });
        EXPECT_FALSE(loop.frame() && loop.frame());
        EXPECT_THAT(loop.failure(), HasSubstr(reporter->unseen_crash().string()));
    }
    const std::filesystem::path file = reporter->unseen_crash();
    const auto [contents, log] = read_report(file);
    EXPECT_GT(contents.last_tick, 5U);
    EXPECT_THAT(log, HasSubstr("It crashed: out of cheese"));

    platform = open_platform(PlatformKind::offscreen, {.size = {800, 450}}).value();
    for (const bool is_first_start : {true, false}) {
        launch();
        wait_for_match();
        EXPECT_EQ(says(file.string()), is_first_start);
    }
}

TEST_F(Shipped, RecentPlayKeepsThreeMinutesOrLessOfAHeavyMatch) {
    ship(Swatch("tick_rate = 2"));
    const sim::Game& game = own_game->logic;
    sim::World world = sim::start_world(game, 0, 1);
    RecentPlay recent;
    recent.restart(own_game, world);
    const auto ticks_kept = [&](std::span<const sim::Input> inputs, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            sim::step(world, game, {});
            recent.append(world, inputs);
        }
        EXPECT_TRUE(recent.save(swatch.home() / "kept.trp", {}));
        const record::Contents contents = record::Reader::open(swatch.home() / "kept.trp").value().contents();
        EXPECT_EQ(contents.last_tick, world.tick);
        return contents.last_tick - contents.first_tick;
    };
    EXPECT_EQ(ticks_kept({}, 601), 361U);
    read_report(swatch.home() / "kept.trp");
    const std::vector<sim::Input> heavy{{.cells = std::vector<sim::Cell>(RecentPlay::max_bytes / 8 / 20)}};
    EXPECT_EQ(ticks_kept(heavy, 29), 60U);
}

TEST(Log, HoldsNoAddressOrHomeAndStaysSmall) {
    const std::string home = std::getenv("HOME") != nullptr ? std::getenv("HOME") : "";
    setenv("HOME", "/home/ada", 1);
    EXPECT_EQ(without_private_details("Bo (10.0.0.12) at 1.5, see /home/ada/x. From 8.8.4.4."),
              "Bo (ADDRESS) at 1.5, see ~/x. From ADDRESS.");
    setenv("HOME", home.c_str(), 1);
    testing::internal::CaptureStderr();
    for (int line = 0; line < 100; ++line) {
        log_line(std::string(3000, 'x') + std::to_string(line));
    }
    testing::internal::GetCapturedStderr();
    EXPECT_LT(recent_log().size(), 140'000U);
    EXPECT_TRUE(recent_log().ends_with("x99\n"));
}

} // namespace
} // namespace tactus::client
