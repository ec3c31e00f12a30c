#include "content/game/load.h"
#include "os/files.h"
#include "record/compare/verify.h"
#include "record/edit.h"
#include "record/file/steps.h"
#include "sim/canonical/canonical.h"
#include "sim/math/random.h"
#include "sim/step.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <fstream>
#include <functional>
#include <set>

namespace tactus::record {
namespace {

using testing::HasSubstr;

template <typename T>
std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().message;
}

class Replay : public testing::Test {
protected:
    using Meddle = std::function<void(sim::World&)>;

    void SetUp() override {
        content::Diagnostics diagnostics;
        std::optional<content::LoadedGame> loaded =
            content::load_game(test::source_dir() / "tests/cli/yard", {}, diagnostics);
        ASSERT_TRUE(loaded) << diagnostics.text();
        game = std::move(*loaded);
        world = sim::start_world(game.logic, game.first_level, 3);
        hashes = {sim::hash(world, game.logic)};
    }

    /// Two players, who each change their controls about four times a second.
    std::vector<sim::Input> next_inputs() {
        std::vector<sim::Input> inputs;
        for (std::uint16_t seat = 0; seat < 2; ++seat) {
            if (world.tick == 0) {
                inputs.push_back({.kind = sim::Input::Kind::join, .player = seat, .value = seat});
            } else if (sim::draw_between(random, 0, 14) == 0) {
                const auto stick = static_cast<std::int8_t>(sim::draw_between(random, -1, 1) * 127);
                inputs.push_back(
                    {.player = seat, .controls = {static_cast<std::uint16_t>(sim::draw(random) % 4), {stick}}});
            }
        }
        return inputs;
    }

    /// `meddle` stands for an engine that plays differently from this one.
    void play(Writer& writer, std::uint64_t until, const Meddle& meddle = {}) {
        while (world.tick < until) {
            const std::vector<sim::Input> inputs = next_inputs();
            sim::step(world, game.logic, inputs);
            if (meddle) {
                meddle(world);
            }
            hashes.push_back(sim::hash(world, game.logic));
            ASSERT_EQ(error_of(writer.append(world, game.logic, inputs)), "");
        }
    }

    void record(std::uint64_t until, const WriterOptions& options = {.keyframe_ticks = 100},
                const Meddle& meddle = {}) {
        Writer writer = Writer::start(path, game, world, options).value();
        play(writer, until, meddle);
        ASSERT_EQ(error_of(writer.finish(world, game.logic)), "");
    }

    Bytes bytes() const { return os::read_file(path, os::mebibyte).value(); }
    void overwrite(const Bytes& data) const { folder.write(path.filename(), std::string(data.begin(), data.end())); }

    Result<Verdict> verified(const sim::Game* other = nullptr) const {
        Result<Playback> replay = Playback::open(path);
        return replay ? verify(*replay, other) : replay.error();
    }

    /// Where the last chunk with a tag starts.
    static Bytes::iterator last_chunk(Bytes& data, Tag tag) {
        return std::find_end(data.begin(), data.end(), tag.begin(), tag.end());
    }

    test::TempDir folder;
    std::filesystem::path path = folder.path() / "match.trp";
    content::LoadedGame game;
    sim::World world;
    std::vector<std::uint64_t> hashes; ///< By tick.
    std::uint64_t random = 1;
};

sim::Object& hero_of(sim::World& world) {
    return world.objects[world.players[0].avatar.slot];
}

TEST_F(Replay, SeekingEqualsPlayingStraightThrough) {
    record(450);
    Playback replay = Playback::open(path).value();
    EXPECT_THAT(replay.contents().keyframes, testing::ElementsAre(0, 100, 200, 300, 400, 450));
    for (int seeks = 0; seeks < 100; ++seeks) {
        const auto tick = static_cast<std::size_t>(sim::draw_between(random, 0, 450));
        ASSERT_EQ(error_of(replay.seek_exactly(tick)), "");
        ASSERT_EQ(sim::hash(replay.world(), game.logic), hashes[tick]) << tick;
    }
    EXPECT_THAT(error_of(replay.seek(451)), HasSubstr("expected 0 to 450"));
}

TEST_F(Replay, VerifiesTwiceInOneProcessWithOrWithoutCompression) {
    record(250, {.compressed = false});
    Playback replay = Playback::open(path).value();
    for (int run = 0; run < 2; ++run) {
        const Verdict verdict = verify(replay).value();
        EXPECT_FALSE(verdict.difference);
        EXPECT_EQ(verdict.hash, hashes.back());
    }
}

TEST_F(Replay, ALiveRecordingIsNeverASecondBehind) {
    Writer writer = Writer::start(path, game, world).value();
    for (const std::uint64_t tick : {0U, 59U, 60U, 200U}) {
        play(writer, tick);
        const Verdict verdict = verified().value();
        EXPECT_GT(verdict.tick + 60, tick);
        EXPECT_EQ(verdict.hash, hashes[verdict.tick]);
        EXPECT_TRUE(Reader::open(path)->contents().is_truncated);
    }
    EXPECT_THAT(error_of(Writer::start(path, game, world)), HasSubstr("File exists"));
}

TEST_F(Replay, AnUnfinishedDraftLeavesNothing) {
    {
        Writer writer = Writer::start(path, game, world, {.is_live = false}).value();
        play(writer, 100);
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Replay, EveryPrefixIsCutShortAndNeverDamaged) {
    record(130);
    std::set<std::uint64_t> last_ticks;
    for (std::size_t size = bytes().size() - 1; size >= magic.size(); --size) {
        std::filesystem::resize_file(path, size);
        Result<Reader> reader = Reader::open(path);
        if (!reader) {
            ASSERT_THAT(reader.error().message, HasSubstr("before its first tick"));
            continue;
        }
        ASSERT_TRUE(reader->contents().is_truncated);
        ASSERT_EQ(error_of(reader->check()), "");
        last_ticks.insert(reader->contents().last_tick);
    }
    EXPECT_THAT(last_ticks, testing::ElementsAre(0, 60, 100, 130));
}

TEST_F(Replay, AnyChangedByteIsLocated) {
    record(130);
    const Bytes whole = bytes();
    std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
    for (std::size_t at = magic.size(); at < whole.size(); ++at) {
        file.seekp(static_cast<std::streamoff>(at - 1)).put(static_cast<char>(whole[at - 1]));
        file.put(static_cast<char>(whole[at] ^ 1U << at % 8)).flush();
        Result<Reader> reader = Reader::open(path);
        const std::string message = reader ? error_of(reader->check()) : reader.error().message;
        ASSERT_THAT(message, HasSubstr("damaged")) << at;
        ASSERT_LE(std::stoul(message.substr(message.find(" at bytes ") + 10)), at);
        ASSERT_GE(std::stoul(message.substr(message.rfind(" to ") + 4)), at);
    }
}

TEST_F(Replay, AMissingChunkOrStrayBytesAreDamage) {
    record(190);
    Bytes data = bytes();
    data.push_back(0);
    overwrite(data);
    EXPECT_THAT(error_of(verified()), HasSubstr("the file goes on"));
    data.pop_back();
    data.erase(last_chunk(data, tag::steps), last_chunk(data, tag::keyframe));
    overwrite(data);
    EXPECT_THAT(error_of(verified()), HasSubstr("does not follow from tick 160"));
}

TEST_F(Replay, LaterAdditionsAreSkippedOrRefusedByName) {
    record(30);
    const Bytes whole = bytes();
    const auto error_with = [&](Tag added) {
        Bytes data = whole;
        const Bytes chunk = encode_chunk(added, 30, Bytes(9), true);
        data.insert(last_chunk(data, tag::done), chunk.begin(), chunk.end());
        overwrite(data);
        return error_of(verified());
    };
    EXPECT_EQ(error_with({'c', 'h', 'a', 't'}), "");
    EXPECT_THAT(error_with({'S', 'A', 'V', 'E'}), HasSubstr("cannot read the 'SAVE' chunk"));

    const auto error_with_head = [&](const Bytes& head) {
        Bytes data(magic.begin(), magic.end());
        std::ranges::copy(encode_chunk(tag::head, 0, head, false), std::back_inserter(data));
        overwrite(data);
        return error_of(verified());
    };
    EXPECT_THAT(error_with_head({2}), HasSubstr("in format 2"));
    EXPECT_THAT(error_with_head({1, 1, 4, 'w', 'a', 'r', 'p', 0, 0, 0, 0, 0, 0, 0, 0, 1, 0}), HasSubstr("warp"));
}

TEST_F(Replay, AnotherEngineIsPlacedAtItsTickWithFieldsFromTheNextKeyframe) {
    record(250, {.keyframe_ticks = 100}, [](sim::World& other) {
        if (other.tick == 137) {
            other.objects[1].position.y.raw += sim::Fixed::one_raw / 4;
        }
    });
    const Verdict verdict = verified(&game.logic).value();
    ASSERT_TRUE(verdict.difference);
    EXPECT_EQ(verdict.cause, Verdict::Cause::engine);
    EXPECT_THAT(
        to_string(*verdict.difference),
        testing::MatchesRegex("tick 137, and at the next keyframe, tick 200: Start#.* y: expected 128.25, got 128"));

    Playback replay = Playback::open(path).value();
    EXPECT_THAT(error_of(trim(replay, 0, 150, folder.path() / "cut.trp", {})), HasSubstr("as recorded by tick 137"));
    ASSERT_EQ(error_of(rerecord(replay, game, path, options_like(replay))), "");
    EXPECT_FALSE(verified()->difference);
}

TEST_F(Replay, AnotherEnginesBookkeepingIsNamedToo) {
    record(10, {}, [](sim::World& other) { hero_of(other).random += other.tick == 4 ? 1 : 0; });
    const Difference difference = verified()->difference.value();
    EXPECT_EQ(difference.tick, 4U);
    EXPECT_EQ(difference.field, "random");
}

TEST_F(Replay, AnotherEnginesStartIsFound) {
    world.objects[1].facing = -1;
    record(10);
    const Difference difference = verified()->difference.value();
    EXPECT_EQ(difference.tick, 0U);
    EXPECT_EQ(difference.field, "facing");
}

TEST_F(Replay, OneThatBeganMidMatchPlaysOnlyOnItsOwnGame) {
    while (world.tick < 20) {
        sim::step(world, game.logic, next_inputs());
    }
    record(90);
    EXPECT_EQ(verified(&game.logic)->hash, hashes.back());
    game.logic.types.back().body.gravity.raw += 1;
    EXPECT_THAT(error_of(verified(&game.logic)), HasSubstr("lacks the inputs before tick 20"));
}

TEST_F(Replay, NamesFollowTheirSeatsThroughACut) {
    Writer writer = Writer::start(path, game, world).value();
    ASSERT_TRUE(writer.name_player(1, "first"));
    play(writer, 50);
    ASSERT_TRUE(writer.name_player(1, "second"));
    play(writer, 70);
    ASSERT_TRUE(writer.finish(world, game.logic));
    Playback whole = Playback::open(path).value();
    ASSERT_EQ(error_of(trim(whole, 30, 60, path, options_like(whole))), "");

    Playback cut = Playback::open(path).value();
    EXPECT_EQ(cut.player_name(0), "");
    EXPECT_EQ(cut.player_name(1), "first");
    ASSERT_TRUE(cut.seek(50));
    EXPECT_EQ(cut.player_name(1), "second");
}

TEST_F(Replay, BorrowsArtFromAGameThatWasTunedButNotFromOneThatWasRebuilt) {
    const WriterOptions as_test{
        .with_art = false, .is_live = false, .game_folder = test::source_dir() / "tests/cli/yard"};
    game.logic.types.back().body.gravity.raw += 1;
    record(5, as_test);
    Playback tuned = Playback::open(path).value();
    EXPECT_EQ(tuned.game().art, nullptr);
    EXPECT_EQ(error_of(tuned.borrow_art()), "");
    EXPECT_NE(tuned.game().art, nullptr);

    game.logic.levels[0].chunks[0].tiles[0] = 0;
    record(10, as_test);
    EXPECT_THAT(error_of(Playback::open(path)->borrow_art()), HasSubstr("has changed"));
}

TEST_F(Replay, NamesNoFolderOnAnotherHost) {
    record(5, {.game_folder = path.parent_path() / "game"});
    EXPECT_EQ(Reader::open(path)->contents().game_folder.filename(), "game");
    std::filesystem::remove(path);
    record(10, {.game_folder = path.parent_path() / R"(\\host\share)"});
    EXPECT_EQ(Reader::open(path)->contents().game_folder, "");
}

TEST_F(Replay, TwoPlayersTakeUnderTwoMegabytesAnHour) {
    record(3600, {});
    const Contents contents = Reader::open(path)->contents();
    EXPECT_LT((contents.file_bytes - contents.pack_bytes) * 60, 2'000'000U);
}

sim::Input any_input(std::uint64_t& random) {
    const auto sometimes = [&] { return sim::draw(random) % 2 * sim::draw(random); };
    const auto axis = [&] { return static_cast<std::int8_t>(sometimes()); };
    return {static_cast<sim::Input::Kind>(sim::draw(random) % 4),
            static_cast<std::uint16_t>(sometimes()),
            {static_cast<std::uint16_t>(sometimes()),
             {axis(), axis(), axis(), axis()},
             static_cast<std::int32_t>(sometimes()),
             static_cast<std::int32_t>(sometimes())},
            sometimes()};
}

TEST(StepBlock, KeepsAnyInputsExactlyAndRefusesAnyPrefix) {
    std::uint64_t random = 7;
    std::vector<std::vector<sim::Input>> steps;
    StepBlock block;
    for (std::uint32_t step = 0; step < 80; ++step) {
        const bool repeats = step > 0 && sim::draw(random) % 2 == 0;
        std::vector<sim::Input> inputs = repeats ? steps.back() : std::vector<sim::Input>(sim::draw(random) % 3);
        if (!repeats) {
            std::ranges::generate(inputs, [&] { return any_input(random); });
        }
        block.add(inputs, ~step);
        steps.push_back(std::move(inputs));
    }
    const Bytes bytes = block.encode(true);
    const StepBlock decoded = StepBlock::decode(bytes, true).value();
    ASSERT_EQ(decoded.size(), steps.size());
    for (std::uint32_t step = 0; step < steps.size(); ++step) {
        EXPECT_TRUE(std::ranges::equal(decoded.inputs(step), steps[step])) << step;
        EXPECT_EQ(decoded.hash(step), ~step);
    }
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_FALSE(StepBlock::decode(std::span(bytes).first(size), true)) << size;
    }
}

} // namespace
} // namespace tactus::record
