#include "tests/render/stage.h"

#include "render/motion/actions.h"
#include "render/nodes/particles.h"
#include "render/nodes/sprite.h"

namespace tactus::render {
namespace {

using namespace actions;

struct Motion : PaperStage {
    std::shared_ptr<Sprite> node = scene->add<Sprite>();

    std::function<void()> note(const std::string& text) {
        return [this, text] { log.push_back(text); };
    }
    void frames(int count) {
        for (int i = 0; i < count; ++i) {
            director.update(1.0F / 60);
        }
    }
    void give_walk() {
        node->add_animation("walk", {{{.size = {1, 1}, .seconds = 0.1F},
                                      {.size = {2, 2}, .seconds = 0.3F},
                                      {.size = {3, 3}, .seconds = 0.1F}}});
    }
};

TEST_F(Motion, TimersFireOnTheirFrameAndKeepTheirRhythm) {
    director.scheduler().after(1, note("once"));
    frames(59);
    EXPECT_TRUE(log.empty());
    frames(1);
    EXPECT_EQ(take_log(), Log{"once"});
    const TimerId timer = director.scheduler().every(0.25F, note("again"));
    director.update(0.6F);
    EXPECT_EQ(log.size(), 2U);
    director.update(0.15F);
    EXPECT_EQ(log.size(), 3U);
    director.scheduler().cancel(timer);
    director.update(5);
    EXPECT_EQ(log.size(), 3U);
    EXPECT_EQ(director.scheduler().timer_count(), 0U);
}

TEST_F(Motion, ATimerMayStopAndStartTimers) {
    Scheduler& scheduler = node->scheduler();
    scheduler.every(0.1F, [&] {
        scheduler.stop_all();
        scheduler.after(0, note("later"));
        log.emplace_back("first");
    });
    scheduler.after(0.1F, note("never"));
    director.update(1);
    EXPECT_EQ(take_log(), Log{"first"});
    director.update(1);
    EXPECT_EQ(log, Log{"later"});
}

TEST_F(Motion, TimeCanBeScaled) {
    float total = 0;
    node->scheduler().every_frame([&](float seconds) { total += seconds; });
    node->scheduler().set_time_scale(0.5F);
    director.update(1);
    EXPECT_EQ(total, 0.5F);
}

TEST_F(Motion, ActionsPassThroughTheMiddleAndEndExactly) {
    node->set_position({10, 0});
    node->set_rotation(350);
    node->run_action(parallel({move_to(1, {20, 40}), scale_to(1, {3, 5}), rotate_to(1, 30), fade_to(1, 0),
                               tint_to(1, Color::rgb(0xFF0037))}));
    director.update(0.5F);
    EXPECT_EQ(node->position(), (Vec2{15, 20}));
    EXPECT_EQ(node->scale(), (Vec2{2, 3}));
    EXPECT_EQ(node->rotation(), 10);
    EXPECT_EQ(node->color(), (Color{255, 128, 155, 128}));
    frames(30);
    EXPECT_EQ(node->position(), (Vec2{20, 40}));
    EXPECT_EQ(node->rotation(), 30);
    EXPECT_EQ(node->color(), Color::rgb(0xFF0037, 0));
    EXPECT_EQ(node->scheduler().action_count(), 0U);
}

TEST_F(Motion, RelativeActionsRepeatFromWhereTheyEndedAndMovesAddUp) {
    node->run_action(repeat(parallel({move_by(1, {10, 0}), scale_by(0.5F, {2, 1}), rotate_by(1, 100)}), 3));
    node->run_action(move_by(2, {4, 6}));
    frames(200);
    EXPECT_THAT(node->position(), IsNear(Vec2{34, 6}));
    EXPECT_EQ(node->scale(), (Vec2{8, 1}));
    EXPECT_EQ(node->rotation(), 300);
}

TEST_F(Motion, ASequenceHandsLeftoverTimeOnAndServesManyNodes) {
    const Action action = sequence({delay(1), call(note("go")), move_by(2, {8, 0})});
    const NodePtr other = scene->add<Node>();
    node->run_action(action);
    director.update(1.5F);
    other->run_action(action);
    director.update(1.25F);
    EXPECT_EQ(node->position().x, 7);
    EXPECT_EQ(other->position().x, 1);
    EXPECT_EQ(log, (Log{"go", "go"}));
}

TEST_F(Motion, EndlessActionsStopByTagAndAnInstantOneRunsOnceAFrame) {
    node->run_action(repeat_forever(call(note("tick"))), 1);
    node->run_action(repeat_forever(move_by(1, {1, 0})), 2);
    director.update(2.5F);
    node->scheduler().stop_actions(2);
    director.update(1);
    EXPECT_EQ(node->position().x, 2.5F);
    EXPECT_EQ(log.size(), 2U);
}

TEST_F(Motion, NothingRunsAfterAnActionRemovesItsNode) {
    const std::weak_ptr<Node> weak = node;
    std::exchange(node, nullptr)->run_action(sequence({parallel({remove_self(), call(note("a"))}), call(note("b"))}));
    director.update(1);
    EXPECT_TRUE(weak.expired());
    EXPECT_TRUE(log.empty());
}

TEST_F(Motion, EasingsAreContinuousFromZeroToOne) {
    for (int kind = 0; kind <= static_cast<int>(Easing::bounce_out); ++kind) {
        float last = 0;
        for (int i = 0; i <= 1000; ++i) {
            const float value = eased(static_cast<Easing>(kind), static_cast<float>(i) / 1000);
            ASSERT_NEAR(value, last, 0.02F) << "easing " << kind << " at " << i;
            last = value;
        }
        EXPECT_EQ(last, 1);
    }
    EXPECT_GT(eased(Easing::back_out, 0.6F), 1.05F);
    node->run_action(move_by(1, {16, 0}, Easing::in));
    director.update(0.25F);
    EXPECT_EQ(node->position().x, 1);
}

TEST_F(Motion, ASpriteShowsEachFrameForItsOwnTime) {
    give_walk();
    ASSERT_TRUE(node->play("walk"));
    std::string shown;
    for (int i = 0; i < 7; ++i) {
        shown += std::to_string(node->frame_index());
        frames(6);
    }
    EXPECT_EQ(shown, "0111201");
    node->play("walk", false);
    director.update(9);
    EXPECT_FALSE(node->playing());
    EXPECT_EQ(node->content_size(), (Vec2{3, 3}));
}

TEST_F(Motion, TheDisplayFrameIsSetByAnimationAndIndex) {
    give_walk();
    node->play("walk");
    EXPECT_TRUE(node->set_frame("walk", 1));
    EXPECT_FALSE(node->set_frame("walk", 3));
    EXPECT_FALSE(node->play("swim"));
    node->set_animations(nullptr);
    director.update(1);
    EXPECT_EQ(node->animation_name(), "walk");
    EXPECT_EQ(node->frame()->size, (Vec2{2, 2}));
}

TEST_F(Motion, AnimateTakesAsLongAsItsAnimation) {
    give_walk();
    node->run_action(sequence({animate("missing"), animate("walk"), call(note("done"))}));
    frames(29);
    EXPECT_EQ(node->frame_index(), 2U);
    EXPECT_TRUE(log.empty());
    frames(1);
    EXPECT_EQ(log, Log{"done"});
}

TEST_F(Motion, ParticlesComeAtTheirRateUpToTheirLimitAndThenGo) {
    const auto particles = scene->add<Particles>(ParticleStyle{.rate = 8, .max_particles = 10, .life = {2, 2}});
    particles->remove_when_done = true;
    frames(49);
    EXPECT_EQ(particles->count(), 6U);
    particles->burst(100);
    EXPECT_EQ(particles->count(), 10U);
    particles->style.rate = 0;
    frames(119);
    EXPECT_TRUE(particles->running());
    frames(2);
    EXPECT_FALSE(particles->running());
}

} // namespace
} // namespace tactus::render
