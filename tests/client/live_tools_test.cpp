#include "client/maker/live/debugger_link.h"
#include "client/maker/live/input_replay.h"
#include "client/maker/live/profile_window.h"
#include "client/maker/run.h"
#include "record/compare/verify.h"
#include "record/edit.h"
#include "sim/canonical/canonical.h"
#include "sim/edit.h"
#include "sim/step.h"
#include "tests/client/swatch.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <future>

namespace tactus::client {
namespace {

using testing::HasSubstr;

std::string tuned_script(const std::string& speed, const std::string& more = "") {
    return more + R"(
enum Mood { calm, cross }
struct Slot { mood: Mood, count: int }
saved player var shots = 0
option rounds: int from 1 to 9 = 3
world var flags: bool[70]
world var bag: Slot[3]
match { on join(newcomer) { control(newcomer, spawn(Pawn, (320, 160))) } }
object Marker {}
object Pawn {
    var target: vec
    state Walk { tick { if pressed(fire) { player.shots += 1 }; velocity = stick * )" +
           speed + " } }\n}";
}

class MakersMatch : public testing::Test {
protected:
    MakersMatch() {
        setenv("XDG_STATE_HOME", swatch.home().c_str(), 1);
        play(20);
    }

    void play(int frames, const sim::Controls& controls = {}) {
        for (int frame = 0; frame < frames; ++frame) {
            match->session().set_controls(0, controls);
            time.advance(1.0F / 60);
            replay.follow(time.history(), match->session().seats());
        }
    }

    const sim::State& shown() const { return *match->view().value().current; }
    const sim::Game& game() const { return match->game()->logic; }
    Inspected pawn() const { return {Inspected::Kind::object, match->view()->avatar_of(0)->key}; }
    sim::Cell shots() const { return sim::cells_of_player(shown(), game(), 0)[0]; }

    /// The error, if there is one.
    std::string edit(const Inspected& owner, const std::string& name, const std::string& text) {
        const Result<ValueEdit> parsed = parse_edit(shown(), game(), owner, name, text, time.waiting_edits());
        if (parsed) {
            time.edit(*parsed);
        }
        return parsed ? "" : parsed.error().message;
    }

    static std::string text_of(const std::vector<sim::NamedValue>& values, const std::string& name) {
        const auto found = std::ranges::find(values, name, &sim::NamedValue::name);
        return found == values.end() ? "(missing)" : found->text;
    }

    /// The tick at which a recording that verifies says that it was edited.
    std::optional<std::uint64_t> edited_at(const std::string& name, const sim::Game* other = nullptr) const {
        record::Playback playback = record::Playback::open(swatch.home() / name).value();
        EXPECT_FALSE(record::verify(playback, other).value().difference) << name;
        return playback.contents().edited_at;
    }

    sim::Cell saved_shots() {
        EXPECT_TRUE(match->close());
        const auto next = MatchSource::open({.path = request.path, .save = request.save}, maker_options().loader);
        for (int frame = 0; frame < 10; ++frame) {
            (*next)->advance(1.0F / 60);
        }
        return sim::cells_of_player(*(*next)->view().value().current, (*next)->game()->logic, 0)[0];
    }

    static GamePtr version(const std::string& speed, const std::string& more = "") {
        const Swatch other("", {{"scripts/pawn.tac", tuned_script(speed, more)}});
        return maker_options().loader.load({.path = other.path()}).value();
    }

    Swatch swatch{"", {{"scripts/pawn.tac", tuned_script("2")}}};
    Request request{
        .path = swatch.path(), .seed = 1, .recording = swatch.home() / "play.trp", .save = swatch.home() / "save.json"};
    std::unique_ptr<MatchSource> match = MatchSource::open(request, maker_options().loader).value();
    TimeControl time{*match, request};
    InputReplay replay;
    const sim::Controls rightward{.axes = {sim::Controls::axis_max}};
    const sim::Controls firing{.buttons = Swatch::fire};
};

TEST_F(MakersMatch, PausesStepsAndSlowsWithoutBeingEdited) {
    time.pause();
    const std::uint64_t tick = time.tick();
    play(10);
    EXPECT_EQ(shown().tick, tick);
    time.step();
    time.step();
    play(1);
    EXPECT_EQ(shown().tick, tick + 2);
    const std::uint64_t hash = sim::hash(shown(), game());
    time.show(tick - 5);
    play(1);
    EXPECT_EQ(shown().tick, tick - 5);
    time.show(tick + 100);
    EXPECT_EQ(sim::hash(shown(), game()), hash);

    time.speed = 0.25F;
    time.resume();
    play(40, firing);
    EXPECT_NEAR(static_cast<double>(time.tick() - tick), 12, 1);
    EXPECT_EQ(saved_shots(), 1);
    EXPECT_EQ(edited_at("play.trp"), std::nullopt);
}

TEST_F(MakersMatch, ChecksEditsAgainstTypesAndRanges) {
    EXPECT_THAT(edit({}, "rounds", "10"), HasSubstr("from 1 to 9"));
    EXPECT_THAT(edit({}, "bag[1].mood", "glad"), HasSubstr("cross"));
    EXPECT_THAT(edit({Inspected::Kind::player}, "shots", "1.5"), HasSubstr("int"));
    EXPECT_THAT(edit(pawn(), "vx", "5000"), HasSubstr("4096"));
    EXPECT_THAT(edit(pawn(), "state_time", "3"), HasSubstr("cannot be edited"));
    EXPECT_THAT(edit({}, "bag[3].count", "3"), HasSubstr("cannot be edited"));
    play(3);
    EXPECT_TRUE(match->close());
    EXPECT_EQ(edited_at("play.trp"), std::nullopt);
}

TEST_F(MakersMatch, RecordsEditsAndKeepsThemOutOfTheSave) {
    play(10, firing);
    time.pause();
    play(1);
    const std::uint64_t tick = time.tick();
    EXPECT_EQ(edit({}, "rounds", "9") + edit({}, "bag[1].mood", "cross") + edit({}, "flags[65]", "true") +
                  edit({}, "flags[66]", "true") + edit({Inspected::Kind::player}, "shots", "99") +
                  edit(pawn(), "x", "100.5") + edit(pawn(), "target.y", "-2"),
              "");
    time.step();
    play(1);
    const std::vector<sim::NamedValue> globals = sim::describe_globals(shown(), game());
    EXPECT_EQ(text_of(globals, "rounds") + text_of(globals, "bag[1].mood") + text_of(globals, "flags[64]") +
                  text_of(globals, "flags[65]") + text_of(globals, "flags[66]"),
              "9crossfalsetruetrue");
    const std::vector<sim::NamedValue> own = sim::describe_object(shown(), game(), *match->view()->avatar_of(0));
    EXPECT_EQ(text_of(own, "x") + text_of(own, "target.y"), "100.5-2");
    time.resume();
    play(10);
    EXPECT_EQ(shots(), 99);
    EXPECT_EQ(saved_shots(), 1);
    const GamePtr renumbered = version("2", "world var first = 0");
    EXPECT_EQ(edited_at("play.trp", &renumbered->logic), tick);

    record::Playback whole = record::Playback::open(request.recording).value();
    ASSERT_TRUE(record::trim(whole, tick + 2, tick + 4, swatch.home() / "after.trp", record::options_like(whole)));
    EXPECT_EQ(edited_at("after.trp"), tick);
    ASSERT_TRUE(record::trim(whole, 2, 4, swatch.home() / "before.trp", record::options_like(whole)));
    EXPECT_EQ(edited_at("before.trp"), std::nullopt);
}

TEST_F(MakersMatch, IgnoresAnEditOfNothing) {
    sim::World plain = match->room()->world();
    sim::World edited = plain;
    using Target = sim::Edit::Target;
    const std::uint16_t type = match->view()->avatar_of(0)->type;
    const std::vector<sim::Input> inputs{sim::edit_input({Target::world, 0, 0, 100'000, 1}),
                                         sim::edit_input({Target::player, 70'000, 0, 0, 1}),
                                         sim::edit_input({Target::object, pawn().id, 999, 0, 1}),
                                         sim::edit_input({Target::object, pawn().id + 1, type, 0, 1}),
                                         sim::edit_input({Target::field, pawn().id, type, 0, 1}),
                                         {.kind = sim::Input::Kind::edit}};
    sim::step(plain, game(), {});
    sim::step(edited, game(), inputs);
    EXPECT_EQ(sim::hash(edited, game()), sim::hash(plain, game()));
}

TEST_F(MakersMatch, PlaysOnFromARewindInANewRecordingAndLeavesTheSave) {
    const std::uint64_t before = time.tick();
    play(10, firing);
    play(10);
    time.show(before);
    time.resume();
    play(10);
    EXPECT_EQ(shots(), 0);
    EXPECT_LT(time.tick(), before + 13);
    time.show(before - 5); // The past before a rewind is still there.
    EXPECT_EQ(time.tick(), before - 5);
    EXPECT_EQ(saved_shots(), 1);
    EXPECT_EQ(edited_at("play.trp"), std::nullopt);
    EXPECT_EQ(edited_at("play-2.trp"), before);
}

TEST_F(MakersMatch, ReplaysTheLastInputOnEachNewVersionBesideTheOldPath) {
    EXPECT_FALSE(replay.start(match->game()));
    play(10, rightward);
    play(200);
    for (const int speed : {3, 1}) {
        replay.keep(time.history());
        ASSERT_TRUE(time.reload(version(std::to_string(speed))));
        play(5);
        const sim::Vec2 live = match->view()->avatar_of(0)->position;
        ASSERT_TRUE(replay.start(match->game()));
        replay.advance(10);
        const auto distance = [](const InputReplay::Path& path) { return path.back().body.x - path.front().body.x; };
        const float ticks_held = distance(replay.old_paths()[0]) / 2;
        EXPECT_NEAR(ticks_held, 10, 1);
        EXPECT_EQ(distance(replay.new_paths()[0]), ticks_held * static_cast<float>(speed));
        play(1);
        EXPECT_EQ(match->view()->avatar_of(0)->position, live);
    }
    play(5, firing);
    EXPECT_TRUE(replay.old_paths().empty());
    EXPECT_EQ(saved_shots(), 1);
}

TEST_F(MakersMatch, ShowsADebuggerTheTickThatItAsksFor) {
    DebuggerLink link(swatch.path(), time);
    record::WindowLink debugger(swatch.path());
    const auto served = [&](auto ask) {
        auto answer = std::async(std::launch::async, ask);
        while (answer.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
            link.serve();
        }
        return answer.get();
    };
    record::WindowNews news = served([&] { return debugger.fetch(); }).value();
    ASSERT_TRUE(news.start);
    ASSERT_TRUE(served([&] { return debugger.show(7); }));
    play(3);
    for (std::size_t step = 0; step < 7; ++step) {
        sim::step(news.start->world, news.start->game.logic, news.steps.at(step));
    }
    EXPECT_EQ(sim::hash(shown(), game()), sim::hash(news.start->world, game()));
    ASSERT_TRUE(served([&] { return debugger.resume(); }));
    play(3);
    EXPECT_GT(time.tick(), 20U);
    EXPECT_FALSE(served([&] { return debugger.fetch(); }).value().start);
}

TEST_F(MakersMatch, ProfilesWhatWasJustPlayed) {
    const content::Profile profile = profile_recent_play(time.history(), 15);
    EXPECT_EQ(profile.ticks, 15U);
    EXPECT_THAT(profile.types, testing::Contains(testing::Field(&content::ProfileRow::name, "Pawn")));
}

} // namespace
} // namespace tactus::client
