#include "sim/canonical/canonical.h"
#include "sim/index/broad_phase.h"
#include "sim/index/pair_finder.h"
#include "sim/index/stop_map.h"
#include "sim/math/random.h"
#include "sim/physics/tile_grid.h"
#include "tests/sim/playground.h"

#include <gtest/gtest.h>

// Each seed is a whole random level, so a failure names the seed to look at.

namespace tactus::test {
namespace {

class Dice {
public:
    explicit Dice(int seed) : stream_(static_cast<std::uint64_t>(seed)) {}
    int operator()(int low, int high) { return static_cast<int>(sim::draw_between(stream_, low, high)); }

private:
    std::uint64_t stream_;
};

const std::string crowd = R"(
    # The stick and the dice are both read relative to facing, so that a mirrored run draws the same numbers.
    object Walker {
        body { size (9, 13), gravity 0.3, step_up 6, corner_correction 3, friction 0.05 }
        state Go {
            tick {
                if chance(0.1) { facing = -facing }
                if chance(0.15) { velocity = (facing * random(0.0, 5.0), random(-6.0, 2.0)) }
                if chance(0.03) { velocity = (facing * random(0.0, 900.0), random(-900.0, 900.0)) }
                if chance(0.05) or (ledge_ahead and on_ladder) { drop_through() }
            }
        }
        on tile brick(kind, at) { set_tile(at, empty) }
    }
    object Hero : Walker { state Go { tick { super(); vx += axis_x } } }
    object Rover : Walker { body { size (6.5, 3), gravity 0, top_down, bounce 0.5, separation 1 } }
    object Giant : Walker { body { size (21, 20), solid } }
    object Crate { body { size (12, 12), gravity 0.3, friction 0.5, pushable } }
    object Lift {
        body { size (30, 6), kinematic, solid }
        state Go { run { while true {
            velocity = (facing * random(-3.0, 3.0), random(-3.0, 3.0))
            wait 12
            velocity = -velocity
            wait 12
        } } }
    }
    object Cloud : Lift { body { one_way } }
)";

Scene random_level(int seed) {
    constexpr int width = 20;
    constexpr int height = 14;
    Dice dice(seed);
    Scene scene = {.script = crowd, .left = dice(-40, 5), .top = dice(-40, 5), .syncs = seed % 8 == 0};
    const std::string_view tiles = "####--H~i>oB/L/Lpabcd7F|_w";
    for (int y = 0; y < height; ++y) {
        std::string& row = scene.map.emplace_back(width, '#');
        for (int x = 1; x < width - 1 && y > 0 && y < height - 1; ++x) {
            row.begin()[x] = dice(0, 3) == 0 ? tiles.begin()[dice(0, static_cast<int>(tiles.size()) - 1)] : ' ';
        }
    }
    int column = 2;
    for (const char* type : {"Hero", "Walker", "Rover", "Rover", "Giant", "Crate", "Lift", "Cloud"}) {
        const int row = dice(2, height - 2);
        for (const int y : {row - 1, row}) {
            scene.map.begin()[y].replace(static_cast<std::size_t>(column) - 1, 2, "  ");
        }
        scene.objects.push_back(
            {type, column * 16.0 + dice(-64, 64) / 32.0, row * 16.0 + 12, dice(0, 1) == 0, column == 2 ? 0 : -1});
        column += 2;
    }
    return scene;
}

constexpr std::size_t dynamic_bodies = 6;

TEST(RandomLevels, ABodyNeverEndsInsideASolidTileAndAMirroredLevelPlaysMirrored) {
    for (int seed = 0; seed < 24; ++seed) {
        Scene scene = random_level(seed);
        Playground play(scene);
        scene.mirrored = true;
        scene.syncs = false;
        Playground mirror(scene);
        Dice dice(seed);
        for (int tick = 0; tick < 200; ++tick) {
            const int lean = dice(-1, 1);
            for (Playground* each : {&play, &mirror}) {
                each->hold(0, lean);
                each->run();
            }
            const sim::TileGrid tiles(play.world, play.game, 0);
            for (std::size_t index = 0; index < scene.objects.size(); ++index) {
                const sim::Object& object = play[index];
                const auto where = [&] {
                    return testing::Message()
                           << "seed " << seed << ", tick " << tick << ", " << scene.objects[index].type;
                };
                ASSERT_FALSE(index < dynamic_bodies && tiles.is_solid(object.body_box(), 1)) << where();
                ASSERT_EQ(object.position, (sim::Vec2{-mirror[index].position.x, mirror[index].position.y})) << where();
                ASSERT_EQ(object.velocity, (sim::Vec2{-mirror[index].velocity.x, mirror[index].velocity.y})) << where();
            }
        }
    }
}

TEST(RandomLevels, NoBodyEndsInsideASolidBodyUnlessOneWasCrushed) {
    for (int seed = 100; seed < 116; ++seed) {
        Scene scene = random_level(seed);
        scene.objects.resize(dynamic_bodies);
        Playground play(scene);
        for (int tick = 0; tick < 200; ++tick) {
            play.run();
            for (const std::size_t solid : {4U, 5U}) {
                for (std::size_t index = 0; index < solid; ++index) {
                    ASSERT_FALSE(overlap(play[index].body_box(), play[solid].body_box()))
                        << "seed " << seed << ", tick " << tick;
                }
            }
        }
    }
}

TEST(RandomLevels, ThePlainMoveEqualsTheSweptOne) {
    const std::string script = R"(
        object Crate { body { size (12, 12), gravity 0.3, solid } }
        object Walker {
            body { size (9, 13), gravity 0.3, step_up 3 }
            var heard = 0
            state Go {
                tick {
                    if chance(0.1) { vx = random(-44, 44) / 4.0 }
                    if chance(0.05) { vy = random(-44, 24) / 4.0 }
                    if chance(0.02) { ignored_layers = if chance(0.5) then [glass] else [] }
                    if chance(0.02) { drop_through() }
                    if chance(0.01) { set_tile(position + (0, 8), if chance(0.5) then empty else solid) }
                    if in_water { heard += 1 }
                }
            }
            on land(speed) { heard += int(speed * 100) }
        }
        object Skater : Walker { body { size (3, 20), gravity 0.2, friction 0.1 } }
        object Flier : Walker { body { size (6, 6), top_down, friction 0.05 } }
        object Watcher : Walker { on tile(kind, at) { heard += int(at.x) } }
    )";
    constexpr std::array types = {"Walker", "Skater", "Flier", "Watcher", "Walker", "Crate", "Watcher", "Walker"};
    for (int seed = 200; seed < 232; ++seed) {
        Scene scene = random_level(seed);
        Dice dice(seed);
        for (std::size_t index = 0; index < types.size(); ++index) {
            scene.objects[index].type = types[index];
        }
        for (std::string& row : std::span(scene.map).subspan(1, scene.map.size() - 2)) {
            std::replace_if(row.begin() + 1, row.end() - 1, [&](char) { return dice(0, 3) < seed % 4; }, ' ');
        }
        scene.syncs = false;
        scene.script = script;
        Playground plain(scene);
        Playground swept(scene);
        swept.game.stop_maps = std::make_shared<const std::vector<sim::StopMap>>(1);
        for (int tick = 0; tick < 200; ++tick) {
            plain.run();
            swept.run();
            ASSERT_EQ(hash(plain.world, plain.game), hash(swept.world, swept.game))
                << "seed " << seed << ", tick " << tick;
        }
    }
}

TEST(StopMap, FindsTheSameCellsAsDivisionForAnyCellSize) {
    Playground play({.map = {"#"}});
    for (const std::int32_t side : {1, 3, 7, 16, 24, 100, 1023, 1024}) {
        sim::Level& level = play.game.levels[0];
        level.tile_width = level.tile_height = side;
        const sim::StopMap map(play.game, level);
        const sim::TileGrid tiles(play.world, play.game, 0);
        for (std::int32_t cell = -8; cell < 40; ++cell) {
            for (const std::int32_t pixel : {cell * side, cell * side + side - 1}) {
                const sim::Box dot = box(pixel, pixel, pixel + 1, pixel + 1);
                const std::optional<sim::StopMap::Window> cells = map.window(dot);
                ASSERT_TRUE(cells) << side << ", " << pixel;
                ASSERT_EQ(map.level_column(cells->left), tiles.column(dot.min.x)) << side;
                ASSERT_EQ(map.level_row(cells->bottom), cell) << side;
            }
        }
    }
}

struct Placed {
    sim::Box box;
    std::uint16_t level = 0;
};

Placed random_box(Dice& dice, int spread) {
    const auto size = [&dice] { return dice(1, dice(0, 9) == 0 ? 1 << dice(5, 16) : 32); };
    const int x = dice(-spread, spread);
    const int y = dice(-spread, spread);
    return {box(x, y, x + size(), y + size()), static_cast<std::uint16_t>(dice(0, 5) == 0 ? dice(1, 300) % 3 * 32 : 0)};
}

TEST(BroadPhase, EqualsBruteForceWithTinyAndHugeBoxes) {
    sim::Effort effort;
    sim::BroadPhase grid(effort);
    sim::PairFinder finder(effort);
    std::size_t total = 0;
    for (int seed = 0; seed < 80; ++seed) {
        Dice dice(seed);
        const int spread = 1 << dice(4, 12);
        std::vector<Placed> boxes(static_cast<std::size_t>(dice(0, 150)));
        std::vector<sim::Pair> expected;
        const auto meet = [](const Placed& a, const Placed& b) { return a.level == b.level && overlap(a.box, b.box); };
        std::vector<sim::PixelBox> pixels;
        grid.clear();
        for (std::uint32_t second = 0; second < boxes.size(); ++second) {
            boxes[second] = random_box(dice, spread);
            grid.add(pixels.emplace_back(sim::PixelBox::around(second, boxes[second].level, boxes[second].box)));
            for (std::uint32_t first = 0; first < second; ++first) {
                if (meet(boxes[first], boxes[second])) {
                    expected.push_back({first, second});
                }
            }
        }
        grid.build();
        std::vector<sim::Pair> found;
        finder.find(pixels, found);
        std::sort(expected.begin(), expected.end());
        ASSERT_TRUE(found == expected) << "seed " << seed << ": " << found.size() << " pairs of " << expected.size();
        total += found.size();

        for (int query = 0; query < 20; ++query) {
            const Placed probe = random_box(dice, spread);
            std::vector<int> times_seen(boxes.size());
            grid.query(probe.level, probe.box, [&](std::uint32_t id) { ++times_seen[id]; });
            for (std::size_t id = 0; id < boxes.size(); ++id) {
                ASSERT_EQ(times_seen[id], meet(boxes[id], probe) ? 1 : 0) << "seed " << seed;
            }
        }
    }
    EXPECT_GT(total, 5000);
}

TEST(Queries, ThroughTheGridEqualALookAtEveryObjectWhileScriptsMoveThem) {
    Scene scene = {.script = R"(
        object Mote {
            body { size (10, 10) }
            var found = 0
            state Drift {
                tick {
                    if chance(0.3) { position = (random(-200.0, 200.0), random(-200.0, 200.0)) }
                    if chance(0.01) { spawn(Mote, position); destroy(self); return }
                    if not chance(0.15) { return }
                    var best = 9999.0
                    var near = 0
                    var over = 0
                    for other in all(Mote) {
                        if other == self { continue }
                        best = min(best, distance(position, other.position))
                        if distance(position, other.position) <= 50 { near += 1 }
                        if overlaps(other) { over += 1 }
                    }
                    found += near + over
                    for other in nearby(Mote, 50) { near -= 1 }
                    for other in overlapping(Mote) { over -= 1 }
                    assert near == 0 and over == 0
                    assert abs(distance(position, nearest(Mote).position) - best) < 0.01
                    assert (nearest(Mote, 20) != none) == (best <= 20)
                    assert count(Mote) == 100
                }
            }
        })",
                   .syncs = false};
    for (int index = 0; index < 100; ++index) {
        scene.objects.push_back({"Mote", index * 4.0 - 200, index * 37 % 400 - 200.0});
    }
    Playground play(scene);
    play.run(15);
    sim::Cell found = 0;
    for (const sim::Object& object : play.world.objects) {
        found += object.exists() ? sim::cells_of(play.world, play.game, object)[0] : 0;
    }
    EXPECT_GT(found, 300);
}

} // namespace
} // namespace tactus::test
