#include "client/app/core/settings.h"
#include "client/app/core/window_size.h"
#include "client/input/labels.h"
#include "client/input/local_input.h"
#include "client/input/rebinding.h"
#include "client/maker/command_line.h"
#include "content/game/art.h"
#include "os/files.h"
#include "tests/render/stage.h"
#include "tests/support/files.h"

namespace tactus::client {
namespace {

using render::Key;
using render::KeyEvent;
using render::PadAxis;
using render::PadAxisEvent;
using render::PadButton;
using render::PadButtonEvent;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::size_t jump = first_button;
constexpr std::size_t fire = first_button + 1;

content::LoadedGame two_button_game() {
    content::ControlScheme first{.buttons = {{{"z", "space"}, {"a"}}, {{"m"}, {"right_trigger"}}}};
    first.directions[0] = {{"left"}, {"left_x-"}};
    first.directions[1] = {{"right"}, {"left_x+"}};
    content::ControlScheme second = first;
    second.buttons[0].keys = {"n"};
    second.directions[0].keys = {"j"};
    second.directions[1].keys = {"l"};
    content::Art art;
    art.presentation.controls = {first, second};
    content::LoadedGame game{.art = std::make_shared<content::Art>(art)};
    game.logic.name = "Duel";
    game.logic.buttons = {"jump", "fire"};
    return game;
}

LocalInput input_for(std::size_t players) {
    std::vector<Scheme> schemes;
    schemes.reserve(players);
    for (std::size_t player = 0; player < players; ++player) {
        schemes.push_back(scheme_for(two_button_game(), {}, player));
    }
    LocalInput input;
    input.set_schemes(schemes);
    return input;
}

TEST(LocalInput, KeysHoldButtonsAndPushAxes) {
    LocalInput input = input_for(1);
    EXPECT_TRUE(input.handle(KeyEvent{Key::left}));
    EXPECT_TRUE(input.handle(KeyEvent{Key::m}));
    EXPECT_FALSE(input.handle(KeyEvent{Key::q}));
    EXPECT_EQ(input.controls(0), (sim::Controls{.buttons = 2, .axes = {-127, 0, 0, 0}}));
    input.handle(KeyEvent{Key::right});
    EXPECT_EQ(input.controls(0).axes[0], 0);
    input.release_all();
    EXPECT_EQ(input.controls(0), sim::Controls{});
}

TEST(LocalInput, AButtonStaysDownUntilAllOfItsKeysAreUp) {
    LocalInput input = input_for(1);
    input.handle(KeyEvent{Key::z});
    input.handle(KeyEvent{Key::space});
    input.handle(KeyEvent{Key::z, false});
    EXPECT_EQ(input.controls(0).buttons, 1);
    input.handle(KeyEvent{Key::space, false});
    EXPECT_EQ(input.controls(0).buttons, 0);
}

TEST(LocalInput, SticksAreAnalogPastTheDeadZone) {
    LocalInput input = input_for(1);
    const auto axis_at = [&](float value) {
        input.handle(PadAxisEvent{0, PadAxis::left_x, value});
        return int{input.controls(0).axes[0]};
    };
    EXPECT_EQ(axis_at(0.2F), 0);
    EXPECT_EQ(axis_at(0.625F), 64);
    EXPECT_EQ(axis_at(-1), -127);
    input.handle(PadAxisEvent{0, PadAxis::right_trigger, 0.8F});
    EXPECT_EQ(input.controls(0).buttons, 2);
}

TEST(LocalInput, AnUnpluggedPadLetsGo) {
    LocalInput input = input_for(1);
    input.handle(PadAxisEvent{2, PadAxis::left_x, 1});
    input.handle(PadButtonEvent{2, PadButton::a});
    ASSERT_EQ(input.controls(0), (sim::Controls{.buttons = 1, .axes = {127, 0, 0, 0}}));
    input.handle(render::PadConnectionEvent{.pad = 2, .connected = false});
    EXPECT_EQ(input.controls(0), sim::Controls{});
}

TEST(LocalInput, PadsGoToTheLastPlayersAndStayWithThem) {
    LocalInput input = input_for(2);
    input.add_pad(0);
    EXPECT_EQ(input.owner_of(0), 1U);
    input.add_pad(1);
    input.add_pad(2);
    input.handle(render::PadConnectionEvent{.pad = 1, .connected = false});
    EXPECT_EQ(input.owner_of(0), 0U);
    EXPECT_EQ(input.owner_of(1), 1U);
    EXPECT_EQ(input.owner_of(2), std::nullopt);
    input.handle(PadButtonEvent{1, PadButton::a});
    EXPECT_EQ(input.controls(0).buttons, 0);
    EXPECT_EQ(input.controls(1).buttons, 1);
}

TEST(LocalInput, WhoeverJoinsByASparePadKeepsIt) {
    const std::vector<Scheme> schemes(2, scheme_for(two_button_game(), {}, 0));
    LocalInput input = input_for(1);
    input.add_pad(0);
    input.handle(PadButtonEvent{1, PadButton::a});
    EXPECT_FALSE(input.is_spare(1));
    ASSERT_TRUE(input.is_spare(0));
    input.keep_for_newcomer(0);
    input.set_schemes(schemes);
    EXPECT_EQ(input.owner_of(1), 0U);
    EXPECT_EQ(input.owner_of(0), 1U);
    EXPECT_TRUE(input.is_spare(2));
    input.set_schemes({schemes[0]});
    EXPECT_EQ(input.owner_of(0), 0U);
}

TEST(Labels, AGamepadsButtonsAreShownAsItsMakerMarksThem) {
    EXPECT_EQ(label_of_pad_input(render::PadStyle::xbox, "a"), "Ⓐ");
    EXPECT_EQ(label_of_pad_input(render::PadStyle::nintendo, "a"), "Ⓑ");
    EXPECT_EQ(label_of_pad_input(render::PadStyle::playstation, "right_trigger"), "R2");
    EXPECT_EQ(label_of_pad_input(render::PadStyle::xbox, "right_y-"), "Ⓡ↑");
}

TEST(WindowSize, FitsTheDesktop) {
    content::Settings game;
    game.view_width = 480;
    game.view_height = 270;
    EXPECT_EQ(window_size_for(game, {1920, 1080}), (render::IVec2{1440, 810}));
    EXPECT_EQ(window_size_for(game, {1280, 720}), (render::IVec2{960, 540}));
    EXPECT_EQ(window_size_for(game, {328, 480}), (render::IVec2{320, 180}));
}

TEST(LocalInput, AKeyThatTwoPlayersHaveBelongsToTheLater) {
    LocalInput input = input_for(3);
    input.handle(KeyEvent{Key::m});
    input.handle(KeyEvent{Key::z});
    EXPECT_EQ(input.controls(0).buttons, 1);
    EXPECT_EQ(input.controls(1).buttons, 2);
    EXPECT_EQ(input.controls(2).buttons, 0);
}

TEST(Scheme, PadInputsAreNamedBothWays) {
    for (const char* name : {"a", "left_shoulder", "right_trigger", "left_x-", "right_y+"}) {
        EXPECT_EQ(name_of(pad_input_named(name).value()), name);
    }
    for (const char* name : {"", "-", "left_x", "right_trigger-", "q"}) {
        EXPECT_FALSE(pad_input_named(name)) << name;
    }
}

TEST(Scheme, RebindingChangesOneControlOfOnePlayer) {
    const content::LoadedGame game = two_button_game();
    UserSettings settings;
    rebind(settings.bindings, game, {0, fire}, Device::keyboard, {"space"});
    const Scheme scheme = scheme_for(game, settings.bindings, 0);
    EXPECT_THAT(scheme[fire].keys, ElementsAre("space"));
    EXPECT_THAT(scheme[fire].pad, ElementsAre("right_trigger"));
    EXPECT_THAT(scheme[jump].keys, ElementsAre("z", "space"));
    EXPECT_THAT(other_uses(settings.bindings, game, 2, {0, fire}, Device::keyboard, "space"),
                ElementsAre(PlayerControl{0, jump}));
    EXPECT_THAT(scheme_for(game, settings.bindings, 1)[fire].keys, ElementsAre("m"));

    rebind(settings.bindings, game, {1, jump}, Device::pad, {});
    reset_bindings(settings.bindings, game.logic, 0);
    EXPECT_THAT(scheme_for(game, settings.bindings, 0)[jump].keys, ElementsAre("z", "space"));
    EXPECT_THAT(scheme_for(game, settings.bindings, 1)[jump].pad, IsEmpty());
}

TEST(Scheme, AGameWithoutArtCanStillBePlayed) {
    content::LoadedGame game = two_button_game();
    game.art = nullptr;
    EXPECT_THAT(scheme_for(game, {}, 0)[fire].keys, ElementsAre("x"));
    EXPECT_THAT(scheme_for(game, {}, 1)[fire].keys, IsEmpty());
}

TEST(UserSettings, ComeBackAsTheyWereSaved) {
    const test::TempDir folder;
    const auto path = folder.path() / "new/settings.toml";
    UserSettings saved{.name = "Zoë \"名\"\\\n",
                       .sound_volume = 30,
                       .vsync = false,
                       .scaling = Scaling::integer,
                       .touch_controls = TouchMode::off,
                       .recent_servers = {"example.org:1"}};
    rebind(saved.bindings, two_button_game(), {1, 0}, Device::pad, {"right_y-"});
    ASSERT_TRUE(write_settings(path, {}, saved));

    content::Diagnostics problems;
    const UserSettings read = read_settings(path, problems);
    EXPECT_EQ(problems.text(), "");
    EXPECT_EQ(read.name, saved.name);
    EXPECT_EQ(read.sound_volume, 30);
    EXPECT_FALSE(read.vsync);
    EXPECT_EQ(read.scaling, Scaling::integer);
    EXPECT_EQ(read.touch_controls, TouchMode::off);
    EXPECT_EQ(read.recent_servers, saved.recent_servers);
    EXPECT_THAT(scheme_for(two_button_game(), read.bindings, 1)[0].pad, ElementsAre("right_y-"));
}

TEST(UserSettings, MistakesAreNamedAndTheFileIsKept) {
    const test::TempDir folder;
    const std::string text = "name = 'Ada'\nsound_volume = 300\nvsinc = false\n"
                             "[[binding]]\ngame = 'Duel'\ncontrol = 'jump'\nkeys = ['spcae', 'k']\n";
    const auto path = folder.write("settings.toml", text);
    content::Diagnostics problems;
    const UserSettings read = read_settings(path, problems);
    EXPECT_EQ(read.name, "Ada");
    EXPECT_EQ(read.sound_volume, UserSettings{}.sound_volume);
    EXPECT_THAT(scheme_for(two_button_game(), read.bindings, 0)[jump].keys, ElementsAre("k"));
    EXPECT_THAT(problems.text(), AllOf(HasSubstr("settings.toml:2:"), HasSubstr("'vsync'"), HasSubstr("'spcae'")));

    ASSERT_TRUE(write_settings(path, read, read));
    EXPECT_EQ(os::read_file_contents(path, 1000).value(), text);
    UserSettings changed = read;
    changed.music_volume = 10;
    ASSERT_TRUE(write_settings(path, read, changed));
    EXPECT_THAT(os::read_file_contents(path, 1000).value(),
                AllOf(HasSubstr("music_volume = 10"), HasSubstr("= 300"), HasSubstr("vsinc"), HasSubstr("spcae")));
}

TEST(UserSettings, TwoClientsKeepEachOthersChanges) {
    const test::TempDir folder;
    const auto path = folder.path() / "settings.toml";
    UserSettings start;
    rebind(start.bindings, two_button_game(), {0, jump}, Device::keyboard, {"k"});
    ASSERT_TRUE(write_settings(path, {}, start));

    UserSettings first = start;
    first.sound_volume = 10;
    rebind(first.bindings, two_button_game(), {1, fire}, Device::keyboard, {"p"});
    UserSettings second = start;
    second.name = "Ada";
    reset_bindings(second.bindings, two_button_game().logic, 0);
    ASSERT_TRUE(write_settings(path, start, first));
    ASSERT_TRUE(write_settings(path, start, second));

    content::Diagnostics problems;
    const UserSettings read = read_settings(path, problems);
    EXPECT_EQ(read.sound_volume, 10);
    EXPECT_EQ(read.name, "Ada");
    EXPECT_THAT(scheme_for(two_button_game(), read.bindings, 1)[fire].keys, ElementsAre("p"));
    EXPECT_THAT(scheme_for(two_button_game(), read.bindings, 0)[jump].keys, ElementsAre("z", "space"));
}

TEST(UserSettings, EachFileThatIsNotTomlIsKept) {
    const test::TempDir folder;
    for (const char* text : {"name = 'Ada", "name = 'Bo"}) {
        ASSERT_TRUE(write_settings(folder.write("settings.toml", text), {}, {.sound_volume = 10}));
    }
    EXPECT_EQ(os::read_file_contents(folder.path() / "settings.toml.old", 100).value(), "name = 'Ada");
    EXPECT_EQ(os::read_file_contents(folder.path() / "settings.toml.old2", 100).value(), "name = 'Bo");
}

TEST(UserSettings, RecentThingsComeFirstAndOnce) {
    std::vector<std::string> recent{"a", "b", "c", "d", "e", "f"};
    remember(recent, recent[2]);
    remember(recent, "g");
    EXPECT_THAT(recent, ElementsAre("g", "c", "a", "b", "d", "e"));
}

TEST(Options, DescribeEachThingThatCanBeOpened) {
    EXPECT_FALSE(parse_options({}, "1")->request);
    EXPECT_EQ(parse_options({"--view", "a.tmx"}, "1")->map, "a.tmx");

    const Options play =
        parse_options({"game", "--players", "2", "--size", "640x360", "--seconds", "0.5"}, "1").value();
    EXPECT_EQ(play.request->kind, Request::Kind::play);
    EXPECT_EQ(play.request->local_players, 2U);
    EXPECT_EQ(play.size, (render::IVec2{640, 360}));
    EXPECT_EQ(play.seconds, 0.5);

    const Request join = *parse_options({"--connect", "localhost:99", "--spectate", "--net-loss", "5"}, "1")->request;
    EXPECT_EQ(join.kind, Request::Kind::join);
    EXPECT_EQ(join.address.port, 99);
    EXPECT_EQ(join.local_players, 0U);
    EXPECT_EQ(join.impairment.loss, 0.05);

    const Request replay = *parse_options({"--replay", "a.trp", "--tick", "0"}, "1")->request;
    EXPECT_EQ(replay.path, "a.trp");
    EXPECT_EQ(replay.tick, 0U);
}

TEST(Options, BadUsageNamesTheFlag) {
    const std::vector<std::vector<std::string>> mistakes{
        {"--size", "640"},       {"--size", "0x10"},       {"--size", "10x10x"}, {"--seconds", "nan"},
        {"--seconds", "-1"},     {"--platform", "vulkan"}, {"--tick", "5"},      {"--tick", "-1", "--replay", "a"},
        {"--view", "a", "game"}, {"--connect", "a:b"},     {"--bots", "2"},      {"--players", "5", "game"},
        {"--screenshot", ""},    {"--frobnicate"},
    };
    for (const std::vector<std::string>& arguments : mistakes) {
        const Result<Options> options = parse_options(arguments, "1");
        ASSERT_FALSE(options) << testing::PrintToString(arguments);
        EXPECT_THAT(options.error().message, HasSubstr(arguments[0]));
    }
}

} // namespace
} // namespace tactus::client
