#pragma once

#include "client/platform/platform.h"
#include "render/scene/director.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <utility>

namespace tactus::render {

inline void PrintTo(Vec2 v, std::ostream* out) {
    *out << "(" << v.x << ", " << v.y << ")";
}
inline void PrintTo(IVec2 v, std::ostream* out) {
    PrintTo(to_float(v), out);
}
template <typename Number, typename Point>
void PrintTo(const BasicRect<Number, Point>& r, std::ostream* out) {
    *out << r.width << "x" << r.height << " at (" << r.x << ", " << r.y << ")";
}
inline void PrintTo(Color c, std::ostream* out) {
    *out << "rgba(" << +c.r << ", " << +c.g << ", " << +c.b << ", " << +c.a << ")";
}

inline constexpr Color red = Color::rgb(0xFF0000);
inline constexpr Color green = Color::rgb(0x00FF00);
inline constexpr Color blue = Color::rgb(0x0000FF);

using Log = std::vector<std::string>;
using Rows = std::vector<std::string>;

inline int distance(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}
MATCHER_P(IsNear, point, "") {
    return length(arg - point) < 1e-3F;
}
MATCHER_P(LooksLike, color, "") {
    return distance(arg, color) <= 2;
}

// Pictures as text: R, G, B and W for the pure colours, '.' for black, ' ' for transparent and '?' for the rest.
inline constexpr std::array<std::pair<char, Color>, 6> legend = {
    {{'R', red}, {'G', green}, {'B', blue}, {'W', white}, {'.', black}, {' ', transparent}}};

inline Rows rows_of(const Image& image) {
    Rows rows(static_cast<std::size_t>(image.size().y));
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            const auto known = std::ranges::find(legend, image.at(x, y), &std::pair<char, Color>::second);
            rows[static_cast<std::size_t>(y)] += known == legend.end() ? '?' : known->first;
        }
    }
    return rows;
}

inline TexturePtr texture_of(const Rows& rows) {
    Image image({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
    auto pixel = image.pixels().begin();
    for (const std::string& row : rows) {
        for (const char letter : row) {
            *pixel++ = std::ranges::find(legend, letter, &std::pair<char, Color>::first)->second;
        }
    }
    return make_texture(image);
}

/// A window that exists only as numbers, for tests that draw nothing.
struct PaperWindow : Surface {
    IVec2 points{320, 200};
    int density = 1;
    std::vector<Event> pending;
    std::vector<Event> unhandled;

    IVec2 window_size() const override { return points; }
    IVec2 pixel_size() const override { return {points.x * density, points.y * density}; }
    std::vector<Event> poll_events() override { return std::exchange(pending, {}); }
    void on_unhandled(const Event& event) override { unhandled.push_back(event); }
    void swap() override {}
};

/// A running scene in such a window.
struct PaperStage : testing::Test {
    Log log; ///< First, because nodes write to it as the Director ends.
    PaperWindow window;
    Director director{window};
    ScenePtr scene = std::make_shared<Scene>();

    PaperStage() {
        director.push_scene(scene);
        director.update(0);
    }

    Log take_log() { return std::exchange(log, {}); }
    bool touch(TouchPhase phase, Vec2 at, std::int64_t id = mouse_touch) {
        return director.dispatch(TouchEvent{phase, id, at});
    }
    void tap(Vec2 at) {
        touch(TouchPhase::began, at);
        touch(TouchPhase::ended, at);
    }
    bool type(Key key) {
        const bool consumed = director.dispatch(KeyEvent{key});
        director.dispatch(KeyEvent{key, false});
        return consumed;
    }
};

inline std::unique_ptr<client::Platform> open_offscreen(IVec2 size) {
    auto platform = client::open_platform(client::PlatformKind::offscreen, {.size = size});
    EXPECT_TRUE(platform) << platform.error().message;
    return std::move(platform).value();
}

/// A running scene on the offscreen platform.
struct Stage {
    std::unique_ptr<client::Platform> platform;
    Director director;
    ScenePtr scene = std::make_shared<Scene>();

    explicit Stage(IVec2 size) : platform(open_offscreen(size)), director(*platform) {
        director.push_scene(scene);
        director.update(0);
    }

    Image picture() { return director.screenshot(); }
    Rows rows() { return rows_of(picture()); }
};

/// Writes what happens to it in a log, and then calls `hook` with the word for it.
class Witness : public Scene {
public:
    Witness(Log& log, std::string name) : log_(log), name_(std::move(name)) {}
    std::function<void(const std::string&)> hook;

protected:
    void on_enter() override { note("enter"); }
    void on_exit() override { note("exit"); }
    void update(float /*seconds*/) override { note("update"); }
    void draw(Renderer& /*renderer*/) override { note("draw"); }

private:
    void note(const std::string& what) {
        log_.push_back(what + " " + name_);
        if (hook) {
            hook(what);
        }
    }

    Log& log_;
    std::string name_;
};

} // namespace tactus::render
