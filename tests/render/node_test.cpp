#include "tests/render/stage.h"

#include "render/motion/actions.h"

namespace tactus::render {
namespace {

/// 40x20, with its middle at (100, 50), doubled in x and turned a quarter: its x axis points down, and its y left.
NodePtr turned_box() {
    auto node = std::make_shared<Node>();
    node->set_content_size({40, 20});
    node->set_anchor({0.5F, 0.5F});
    node->set_position({100, 50});
    node->set_scale({2, 1});
    node->set_rotation(90);
    return node;
}

TEST(Node, StartsPlainAndStaysSmall) {
    Node node;
    EXPECT_EQ(node.anchor(), (Vec2{0, 0}));
    EXPECT_EQ(node.node_to_parent(), Transform{});
    EXPECT_TRUE(node.visible() && node.enabled() && !node.selected() && !node.running());
    node.user_data() = 7;
    EXPECT_EQ(std::any_cast<int>(node.user_data()), 7);
    EXPECT_LE(sizeof(Node), 200U);
}

TEST(Node, TurnsClockwiseAndScalesAboutItsAnchor) {
    const NodePtr node = turned_box();
    EXPECT_EQ(node->node_to_world({20, 10}), (Vec2{100, 50}));
    EXPECT_EQ(node->node_to_world({0, 0}), (Vec2{110, 10}));
    EXPECT_EQ(node->node_to_world({40, 20}), (Vec2{90, 90}));
    EXPECT_EQ(node->world_to_node({110, 90}), (Vec2{40, 0}));
    EXPECT_EQ(node->anchored_to_world({5, 0}), (Vec2{100, 60}));
    EXPECT_EQ(node->world_to_anchored({97, 50}), (Vec2{0, 3}));
    node->set_rotation(30);
    EXPECT_THAT(node->anchored_to_world({5, 0}), IsNear(Vec2{108.6603F, 55}));
}

TEST(Node, PositionNeedNotBeRelativeToTheAnchor) {
    const NodePtr node = turned_box();
    node->set_position_relative_to_anchor(false);
    EXPECT_EQ(node->anchored_to_world({}), (Vec2{120, 60}));
    node->set_rotation(0);
    node->set_scale(1);
    EXPECT_EQ(node->node_to_world({0, 0}), (Vec2{100, 50}));
}

TEST(Node, ConvertsAndBoundsThroughItsAncestors) {
    const NodePtr parent = turned_box();
    const NodePtr child = parent->add<Node>();
    child->set_content_size({4, 2});
    child->set_position({10, 5});
    child->set_scale({-1, 3});
    EXPECT_EQ(child->own_box(), (Rect{0, 0, 4, 2}));
    EXPECT_EQ(child->box_in_parent(), (Rect{6, 5, 4, 6}));
    EXPECT_EQ(child->box_in_world(), (Rect{99, 22, 6, 8}));
    EXPECT_EQ(child->absolute_position(), (Vec2{105, 30}));
    EXPECT_THAT(child->world_to_node({99, 22}), IsNear(Vec2{4, 2}));
}

TEST(Node, EveryChangeReachesTheCachedTransformAndItsInverse) {
    const NodePtr node = turned_box();
    const std::vector<std::function<void()>> changes = {[&] { node->set_position({1, 2}); },
                                                        [&] { node->set_rotation(10); },
                                                        [&] { node->set_scale(3); },
                                                        [&] { node->set_anchor({1, 1}); },
                                                        [&] { node->set_content_size({7, 9}); },
                                                        [&] { node->set_position_relative_to_anchor(false); },
                                                        [&] { node->set_camera(Camera{.zoom = 2}); }};
    for (const auto& change : changes) {
        const Vec2 before = node->node_to_world({3, 4});
        ASSERT_THAT(node->world_to_node(before), IsNear(Vec2{3, 4}));
        change();
        EXPECT_NE(node->node_to_world({3, 4}), before);
        EXPECT_THAT(node->world_to_node(node->node_to_world({3, 4})), IsNear(Vec2{3, 4}));
    }
}

TEST(Node, ACameraCentresItsTarget) {
    Node view;
    view.set_content_size({200, 100});
    view.set_camera(Camera{{1000, 500}, 2, 90});
    EXPECT_EQ(view.node_to_world({1000, 500}), (Vec2{100, 50}));
    EXPECT_EQ(view.node_to_world({1010, 500}), (Vec2{100, 30}));
    EXPECT_EQ(view.box_in_world(), (Rect{0, 0, 200, 100}));
}

TEST(Node, OneScaledToNothingCoversNothing) {
    const NodePtr node = turned_box();
    EXPECT_TRUE(node->covers({105, 85}));
    EXPECT_FALSE(node->covers({115, 50}));
    node->set_scale(0);
    EXPECT_FALSE(node->covers({100, 50}));
}

TEST(Node, OutlivesItsParent) {
    const NodePtr child = turned_box()->add<Node>();
    EXPECT_EQ(child->parent(), nullptr);
}

struct Tree : PaperStage {
    std::shared_ptr<Witness> add(Node& parent, const std::string& name, int z = 0, int tag = no_tag) {
        auto child = std::make_shared<Witness>(log, name);
        parent.add_child(child, z, tag);
        return child;
    }
    Log drawn() {
        log.clear();
        Renderer renderer;
        scene->visit(renderer);
        return take_log();
    }
};

TEST_F(Tree, TouchesConvertThroughLetterboxingAndHighDpi) {
    window.points = {500, 300};
    window.density = 2;
    director.set_design_size({320, 180}); // Three times over in 1000x600 pixels, with bars of 20 and 30.
    EXPECT_EQ(director.viewport().area, (IRect{20, 30, 960, 540}));
    const NodePtr node = turned_box();
    scene->add_child(node);
    EXPECT_EQ(scene->window_to_node({10, 15}), (Vec2{0, 0}));
    EXPECT_EQ(node->window_to_node({160, 90}), (Vec2{20, 10}));
    EXPECT_EQ(node->window_to_anchored({160, 105}), (Vec2{5, 0}));
    EXPECT_EQ(director.viewport().world_to_window({100, 50}), (Vec2{160, 90}));
}

TEST(Viewport, ScalesInEachMode) {
    const auto make = [](IVec2 size, ScaleMode mode) { return Viewport::make(size, size, {320, 180}, mode); };
    EXPECT_EQ(make({800, 600}, ScaleMode::integer).area, (IRect{80, 120, 640, 360}));
    EXPECT_EQ(make({800, 600}, ScaleMode::fit).area, (IRect{0, 75, 800, 450}));
    EXPECT_EQ(make({800, 600}, ScaleMode::expand).size, (Vec2{400, 300}));
    EXPECT_EQ(make({160, 160}, ScaleMode::integer).area, (IRect{0, 35, 160, 90}));
    EXPECT_GT(make({0, 0}, ScaleMode::integer).scale, 0);
}

TEST_F(Tree, ScenesAndLayersFollowTheWindowAndTurnAboutTheirCentres) {
    const auto layer = scene->add<Layer>();
    EXPECT_EQ(layer->box_in_world(), (Rect{0, 0, 320, 200}));
    window.points = {400, 100};
    director.update(0);
    scene->set_scale(0.5F);
    EXPECT_EQ(scene->position(), (Vec2{0, 0}));
    EXPECT_EQ(layer->box_in_world(), (Rect{100, 25, 200, 50}));
}

TEST_F(Tree, DrawsByZAndThenByArrival) {
    const auto parent = add(*scene, "parent");
    const auto a = add(*parent, "a", 1);
    const auto b = add(*parent, "b", 0);
    add(*parent, "c", -1);
    add(*parent, "d", 1);
    add(*b, "b's", 9);
    EXPECT_EQ(drawn(), (Log{"draw c", "draw parent", "draw b", "draw b's", "draw a", "draw d"}));
    a->set_z_order(-5);
    b->set_visible(false);
    EXPECT_EQ(drawn(), (Log{"draw a", "draw c", "draw parent", "draw d"}));
    a->set_z_order(1);
    EXPECT_EQ(drawn(), (Log{"draw c", "draw parent", "draw a", "draw d"}));
}

TEST_F(Tree, FindsAndRemovesByTag) {
    const auto a = add(*scene, "a", 0, 7);
    const auto b = add(*scene, "b", 0, 8);
    EXPECT_EQ(scene->child_by_tag(8), b);
    EXPECT_EQ(scene->child_by_tag(9), nullptr);
    scene->remove_child_by_tag(9);
    b->remove_child(*a);
    EXPECT_EQ(scene->children().size(), 2U);
    scene->remove_child_by_tag(7);
    EXPECT_EQ(a->parent(), nullptr);
    scene->remove_all_children();
    EXPECT_TRUE(scene->children().empty());
}

TEST_F(Tree, EnterAndExitReachSubtrees) {
    const auto branch = std::make_shared<Witness>(log, "branch");
    const auto leaf = add(*branch, "leaf");
    EXPECT_TRUE(log.empty());
    scene->add_child(branch);
    EXPECT_TRUE(leaf->running());
    branch->remove_from_parent();
    EXPECT_FALSE(leaf->running());
    EXPECT_EQ(log, (Log{"enter branch", "enter leaf", "exit leaf", "exit branch"}));
}

TEST_F(Tree, CleanupStopsTheSubtreesActionsAndTimersAndRemovalAlonePausesThem) {
    const NodePtr branch = scene->add<Node>();
    const NodePtr leaf = branch->add<Node>();
    int calls = 0;
    leaf->run_action(actions::move_by(10, {10, 0}));
    leaf->scheduler().every(1, [&] { ++calls; });

    branch->remove_from_parent(Cleanup::no);
    director.update(1);
    scene->add_child(branch);
    director.update(1);
    scene->remove_all_children(Cleanup::yes);
    scene->add_child(branch);
    director.update(1);
    EXPECT_EQ(leaf->position(), (Vec2{1, 0}));
    EXPECT_EQ(calls, 1);
}

TEST_F(Tree, CanChangeWhileItIsDrawnOrUpdated) {
    for (const std::string pass : {"draw", "update"}) {
        Witness* a = add(*scene, "a").get(); // Only the tree holds these.
        Node* b = add(*scene, "b").get();
        Node* c = add(*scene, "c").get();
        a->hook = [=, this](const std::string& what) {
            if (what == pass) {
                b->remove_from_parent();
                a->remove_from_parent();
                c->set_z_order(-1);
                add(*scene, "d");
            }
        };
        log.clear();
        if (pass == "draw") {
            log = drawn();
        } else {
            director.update(0);
        }
        EXPECT_EQ(log, (Log{pass + " a", "exit b", "exit a", "enter d", pass + " c"}));
        EXPECT_EQ(drawn(), (Log{"draw c", "draw d"}));
        scene->remove_all_children();
    }
}

TEST_F(Tree, ANodeMayLeaveAsItEntersAndMoveAsItExits) {
    const auto shy = std::make_shared<Witness>(log, "shy");
    const auto leaf = add(*shy, "leaf");
    shy->hook = [&](const std::string&) { shy->remove_from_parent(); };
    scene->add_child(shy);
    EXPECT_EQ(take_log(), (Log{"enter shy", "exit shy"}));
    EXPECT_FALSE(leaf->running());

    const NodePtr refuge = scene->add<Node>();
    const auto mover = add(*scene, "mover");
    mover->hook = [&](const std::string& what) {
        if (what == "exit") {
            mover->remove_from_parent();
            refuge->add_child(mover);
        }
    };
    mover->remove_from_parent();
    mover->hook = nullptr;
    EXPECT_EQ(mover->parent(), refuge.get());
    EXPECT_TRUE(mover->running());
}

TEST_F(Tree, OnlyTheTopSceneRuns) {
    const auto first = std::make_shared<Witness>(log, "first");
    const auto second = std::make_shared<Witness>(log, "second");
    first->scheduler().after(100, [] {});
    second->scheduler().after(100, [] {});
    director.replace_scene(first);
    director.update(0);
    director.push_scene(second);
    director.update(0);
    director.pop_scene();
    director.update(0);
    EXPECT_EQ(log, (Log{"enter first", "update first", "exit first", "enter second", "update second", "exit second",
                        "enter first", "update first"}));
    EXPECT_EQ(first->scheduler().timer_count(), 1U);
    EXPECT_EQ(second->scheduler().timer_count(), 0U);

    EXPECT_FALSE(director.stopped());
    director.pop_scene();
    EXPECT_TRUE(director.stopped());
}

TEST_F(Tree, BothScenesRunThroughATransitionWhichAnotherChangeCutsShort) {
    director.replace_scene(std::make_shared<Witness>(log, "old"));
    director.update(0);
    log.clear();
    director.push_scene(std::make_shared<Witness>(log, "new"), Transition::fade(1));
    director.update(0.5F);
    EXPECT_EQ(take_log(), (Log{"enter new", "update old", "update new"}));
    director.pop_scene(Transition::fade(1));
    director.update(0.5F);
    EXPECT_EQ(take_log(), (Log{"exit old", "enter old", "update new", "update old"}));
    EXPECT_TRUE(director.in_transition());
    director.update(0.5F);
    EXPECT_EQ(log.back(), "exit new");
    EXPECT_FALSE(director.in_transition());
}

TEST_F(Tree, ASceneMayReplaceItselfAsItEnters) {
    auto splash = std::make_shared<Witness>(log, "splash");
    splash->hook = [&](const std::string& what) {
        if (what == "enter") {
            director.replace_scene(std::make_shared<Witness>(log, "title"));
        }
    };
    director.replace_scene(std::move(splash));
    director.update(0);
    EXPECT_EQ(log, (Log{"enter splash", "exit splash", "enter title", "update title"}));
}

} // namespace
} // namespace tactus::render
