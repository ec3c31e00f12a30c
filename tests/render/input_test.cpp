#include "tests/render/stage.h"

#include "render/ui/menu.h"
#include "render/ui/text_field.h"

namespace tactus::render {
namespace {

using enum TouchPhase;

struct Events : PaperStage {
    /// Logs keys and touches, and consumes those for which `wants` is true of the touch's id or the key's number.
    std::shared_ptr<Layer> listener(const std::string& name, int z, const std::function<bool(std::int64_t)>& wants) {
        auto layer = scene->add<Layer>();
        layer->set_z_order(z);
        layer->key_handler = [=, this](const KeyEvent& key) {
            log.push_back(name + (key.down ? " down " : " up ") + std::string(name_of(key.key)));
            return wants(static_cast<int>(key.key));
        };
        layer->touch_handler = [=, this](const TouchEvent& touch) {
            constexpr std::array phases = {" began ", " moved ", " ended ", " cancelled "};
            log.push_back(name + phases[static_cast<std::size_t>(touch.phase)] + std::to_string(touch.id));
            return wants(touch.id);
        };
        return layer;
    }
    static bool all(std::int64_t /*id*/) { return true; }
    static bool none(std::int64_t /*id*/) { return false; }
};

TEST_F(Events, GoTopmostFirstUntilConsumed) {
    listener("top", 2, none);
    listener("bottom", -1, all);
    listener("middle", 0, all);
    listener("hidden", 3, all)->set_visible(false);
    listener("disabled", 3, all)->set_enabled(false);
    EXPECT_TRUE(type(Key::a));
    EXPECT_EQ(log, (Log{"top down a", "middle down a", "top up a", "middle up a"}));
    EXPECT_TRUE(window.unhandled.empty());
}

TEST_F(Events, ThatNobodyConsumesFallToThePlatform) {
    listener("layer", 0, none);
    window.pending = {KeyEvent{Key::f11}, QuitEvent{}};
    director.poll_events();
    ASSERT_EQ(window.unhandled.size(), 2U);
    EXPECT_EQ(std::get<KeyEvent>(window.unhandled[0]).key, Key::f11);
    EXPECT_TRUE(director.stopped());
}

TEST_F(Events, ASceneCanRefuseToQuit) {
    scene->add<Layer>()->event_handler = [](const Event& event) { return std::holds_alternative<QuitEvent>(event); };
    director.dispatch(QuitEvent{});
    EXPECT_FALSE(director.stopped());
}

TEST_F(Events, EachTouchStaysWithTheNodeThatClaimedIt) {
    listener("low", 0, [](std::int64_t id) { return id == 1; });
    listener("high", 1, [](std::int64_t id) { return id == 2; });
    touch(began, {}, 1);
    touch(began, {}, 2);
    EXPECT_FALSE(touch(began, {}, 3));
    log.clear();
    listener("newcomer", 2, all);
    touch(moved, {}, 1);
    EXPECT_FALSE(touch(moved, {}, 3));
    touch(ended, {}, 2);
    touch(moved, {}, 2);
    touch(cancelled, {}, 1);
    EXPECT_EQ(log, (Log{"low moved 1", "high ended 2", "low cancelled 1"}));
}

TEST_F(Events, LosingFocusCancelsTouchesAndReleasesKeysOnce) {
    listener("game", 0, all);
    touch(began, {}, 4);
    director.dispatch(KeyEvent{Key::left});
    log.clear();
    director.dispatch(FocusEvent{false});
    director.dispatch(KeyEvent{Key::left, false});
    touch(ended, {}, 4);
    EXPECT_EQ(log, (Log{"game cancelled 4", "game up left"}));
}

TEST_F(Events, NoKeySticksWhenADialogOrAnotherSceneTakesOver) {
    listener("game", 0, all);
    director.dispatch(KeyEvent{Key::left});
    director.dispatch(KeyEvent{Key::right});
    log.clear();
    listener("dialog", 1, all);
    director.dispatch(KeyEvent{Key::left, false});
    director.push_scene(std::make_shared<Scene>());
    director.update(0);
    EXPECT_EQ(log, (Log{"game up left", "game up right"}));
}

TEST_F(Events, UnpluggingAPadReleasesOnlyItsButtons) {
    scene->add<Layer>()->event_handler = [&](const Event& event) {
        if (const auto* button = std::get_if<PadButtonEvent>(&event); button != nullptr && !button->down) {
            log.push_back(std::to_string(button->pad) + std::string(name_of(button->button)));
        }
        return true;
    };
    director.dispatch(PadButtonEvent{0, PadButton::x});
    director.dispatch(PadButtonEvent{1, PadButton::y});
    director.dispatch(PadConnectionEvent{1, false});
    EXPECT_EQ(log, Log{"1y"});
}

TEST_F(Events, AHandlerMayEmptyTheScene) {
    listener("below", 0, all);
    listener("wrecker", 1, [&](std::int64_t id) {
        scene->remove_all_children();
        return id == 1;
    });
    touch(began, {}, 0);
    EXPECT_EQ(take_log(), Log{"wrecker began 0"});

    const NodePtr kept = listener("kept", 0, all);
    touch(began, {}, 1);
    kept->remove_from_parent();
    touch(moved, {}, 1);
    touch(ended, {}, 1);
    EXPECT_EQ(log, (Log{"kept began 1", "kept cancelled 1"}));
}

TEST(Keys, NamesGoBothWays) {
    EXPECT_EQ(name_of(Key::digit_0), "0");
    EXPECT_EQ(name_of(Key::backslash), "backslash");
    EXPECT_EQ(key_named("delete"), Key::del);
    EXPECT_EQ(key_named("keypad_period"), Key::keypad_period);
    EXPECT_EQ(key_named("right_super"), Key::right_super);
    EXPECT_EQ(key_named("mouse_forward"), Key::mouse_forward);
    EXPECT_EQ(key_named(""), std::nullopt);
    EXPECT_EQ(name_of(Key::unknown), "");
    EXPECT_EQ(pad_button_named("right"), PadButton::right);
    EXPECT_EQ(pad_axis_named(name_of(PadAxis::right_trigger)), PadAxis::right_trigger);
}

/// Items are 100x16 and 19 apart, from the scene's top left.
struct Widgets : PaperStage {
    Theme theme{pixel_font()};
    std::shared_ptr<Menu> menu = scene->add<Menu>(theme);

    Widgets() {
        menu->set_min_item_width(100);
        for (const char* name : {"play", "host", "quit"}) {
            menu->add_button(name, [this, name] { log.emplace_back(name); });
        }
    }
    std::shared_ptr<TextField> add_field() {
        auto field = std::make_shared<TextField>(theme, 100);
        menu->add_item(field);
        menu->select(3);
        return field;
    }
};

TEST_F(Widgets, AButtonFiresOnlyIfTheTouchBeginsAndEndsOnIt) {
    EXPECT_EQ(menu->content_size(), (Vec2{100, 54}));
    touch(began, {50, 25});
    touch(ended, {50, 45});
    touch(began, {150, 25});
    touch(ended, {50, 25});
    touch(began, {50, 25});
    touch(cancelled, {50, 25});
    EXPECT_TRUE(log.empty());
    touch(began, {50, 25}, 1);
    touch(began, {60, 25}, 2);
    touch(ended, {60, 25}, 2);
    touch(moved, {150, 25}, 1);
    touch(ended, {99, 34}, 1);
    EXPECT_EQ(log, Log{"host"});
}

TEST_F(Widgets, AClippedAwayButtonCannotBeTapped) {
    const NodePtr pane = scene->add<Node>();
    pane->set_content_size({100, 18});
    pane->set_clips(true);
    menu->remove_from_parent();
    pane->add_child(menu);
    tap({50, 25});
    tap({50, 5});
    EXPECT_EQ(log, Log{"play"});
}

TEST_F(Widgets, KeysWrapRoundAndPassOverDisabledItems) {
    menu->items()[1]->set_enabled(false);
    for (const Key key : {Key::down, Key::enter, Key::tab, Key::space, Key::up, Key::enter}) {
        EXPECT_TRUE(type(key));
    }
    tap({50, 25});
    EXPECT_FALSE(type(Key::escape));
    menu->on_back = [&] { log.emplace_back("back"); };
    type(Key::escape);
    EXPECT_EQ(log, (Log{"quit", "play", "quit", "back"}));
}

TEST_F(Widgets, PadsAndTheMouseSelect) {
    for (const float lean : {0.7F, 0.5F, 0.9F}) {
        director.dispatch(PadAxisEvent{0, PadAxis::left_y, lean});
    }
    EXPECT_EQ(menu->selection(), 1U);
    director.dispatch(PadButtonEvent{0, PadButton::down});
    director.dispatch(PadButtonEvent{0, PadButton::a});
    EXPECT_EQ(log, Log{"quit"});
    director.dispatch(MouseMoveEvent{{5, 5}});
    EXPECT_EQ(menu->selection(), 0U);
    EXPECT_FALSE(menu->items()[2]->selected());
}

TEST_F(Widgets, LeftAndRightAdjustASetting) {
    int volume = 5;
    menu->add_button("volume")->on_adjust = [&](int step) { volume += step; };
    EXPECT_FALSE(type(Key::left));
    menu->select(3);
    for (const Key key : {Key::left, Key::left, Key::left, Key::right}) {
        type(key);
    }
    EXPECT_EQ(volume, 3);
}

TEST_F(Widgets, ALongMenuScrollsByKeysAndByItsArrows) {
    menu->set_max_shown(2);
    type(Key::up);
    EXPECT_FALSE(menu->items()[0]->visible());
    tap({50, 5});
    tap({50, -5});
    tap({50, 5});
    EXPECT_EQ(log, (Log{"host", "play"}));
}

TEST_F(Widgets, AButtonMayRebuildItsMenu) {
    menu->add_button("next", [&] {
        menu->clear();
        menu->add_button("only", [&] { log.emplace_back("only"); });
    });
    type(Key::up);
    type(Key::enter);
    type(Key::enter);
    EXPECT_EQ(log, Log{"only"});
}

TEST_F(Widgets, AFieldEditsByCharacter) {
    const auto field = add_field();
    field->set_max_characters(5);
    field->on_submit = [&](const std::string& text) { log.push_back(text); };
    director.dispatch(TextEvent{"a中\n文b"});
    for (const Key key : {Key::left, Key::backspace, Key::space, Key::home, Key::del, Key::backspace, Key::right}) {
        type(key);
    }
    director.dispatch(TextEvent{"é-+!?"});
    type(Key::enter);
    EXPECT_EQ(log, Log{"中é-+b"});
}

TEST_F(Widgets, AFieldTakesTypingOnlyWhileSelected) {
    const auto field = add_field();
    field->on_change = [&](const std::string& text) { log.push_back(text); };
    field->set_text("AAA");
    type(Key::up);
    EXPECT_FALSE(director.dispatch(TextEvent{"x"}));
    tap({6 + 6 + 2, 60}); // The padding, one letter, and a third of the next.
    director.dispatch(TextEvent{"y"});
    EXPECT_EQ(log, Log{"AyAA"});
    EXPECT_EQ(menu->selection(), 3U);
}

} // namespace
} // namespace tactus::render
