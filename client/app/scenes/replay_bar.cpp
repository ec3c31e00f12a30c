#include "client/app/scenes/replay_bar.h"

#include "client/ui/style.h"
#include "render/nodes/shapes.h"

namespace tactus::client {
namespace {

using render::Key;
using render::PadButton;
using render::Vec2;

constexpr float margin = 6;
constexpr float buttons_top = 16;
constexpr Vec2 icon_button{22, 16};
constexpr int jump_seconds = 5;
constexpr float seconds_to_hide = 3;
constexpr float seconds_to_slide = 0.2F;

/// `shapes` has '<' and '>' for arrowheads and '|' for bars.
void draw_icon(render::Renderer& renderer, std::string_view shapes) {
    const auto width_of = [](char shape) { return shape == '|' ? 3.0F : 5.0F; };
    float x = icon_button.x / 2;
    for (const char shape : shapes) {
        x -= width_of(shape) / 2;
    }
    x = std::ceil(x);
    for (const char shape : shapes) {
        for (int column = 0; column < static_cast<int>(width_of(shape)) - 1; ++column) {
            const auto inset = static_cast<float>(shape == '|' ? 0 : (shape == '>' ? column : 3 - column));
            renderer.fill_rect({x + static_cast<float>(column), 4 + inset, 1, 8 - 2 * inset}, render::white);
        }
        x += width_of(shape);
    }
}

std::string speed_text(float speed) {
    return (speed < 1 ? "1/" + std::to_string(std::lround(1 / speed)) : std::to_string(std::lround(speed))) + "x";
}

} // namespace

ReplayBar::ReplayBar(const render::Theme& theme, ReplaySource& replay, WatchControls& watch)
    : replay_(replay), watch_(watch), time_(add<render::Label>(theme.font)) {
    float x = margin;
    const auto add_button = [&](float width, const std::function<void()>& action) {
        auto button = add<render::Button>(theme, "", action);
        button->set_content_size({width, icon_button.y});
        button->set_position({x, buttons_top});
        x += width + 2;
        return button;
    };
    const auto add_icon = [&](const std::function<std::string_view()>& shapes, const std::function<void()>& action) {
        add_button(icon_button.x, action)->add<render::Canvas>([shapes](render::Renderer& renderer) {
            draw_icon(renderer, shapes());
        });
    };
    add_icon([] { return "<<"; }, [this] { jump(-1); });
    add_icon([] { return "<|"; }, [this] { step(-1); });
    add_icon([this] { return replay_.is_paused() ? ">" : "||"; }, [this] { replay_.set_paused(!replay_.is_paused()); });
    add_icon([] { return "|>"; }, [this] { step(1); });
    add_icon([] { return ">>"; }, [this] { jump(1); });
    speed_ = add_button(36, [this] {
        replay_.set_speed(replay_.speed() < ReplaySource::fastest ? replay_.speed() * 2 : ReplaySource::slowest);
    });
    follow_ = add_button(84, [this] { watch_.follow_next(); });
    time_->set_color(style::text);
}

void ReplayBar::step(int ticks) {
    replay_.set_paused(true);
    replay_.skip(ticks);
}

void ReplayBar::jump(int way) {
    replay_.skip(std::int64_t{way} * jump_seconds * replay_.game()->logic.tick_rate);
}

bool ReplayBar::on_event(const render::Event& event) {
    idle_seconds_ = std::holds_alternative<render::PadAxisEvent>(event) ? idle_seconds_ : 0;
    const auto* press = std::get_if<render::PadButtonEvent>(&event);
    return press != nullptr ? press->down && on_pad(press->button) : Node::on_event(event);
}

bool ReplayBar::on_pad(PadButton button) {
    constexpr std::array<std::pair<PadButton, Key>, 7> twins{{
        {PadButton::a, Key::space},
        {PadButton::left, Key::left},
        {PadButton::right, Key::right},
        {PadButton::up, Key::up},
        {PadButton::down, Key::down},
        {PadButton::left_shoulder, Key::page_up},
        {PadButton::right_shoulder, Key::page_down},
    }};
    const auto twin = std::ranges::find(twins, button, &std::pair<PadButton, Key>::first);
    return twin != twins.end() && on_key({.key = twin->second});
}

bool ReplayBar::on_key(const render::KeyEvent& key) {
    if (!key.down) {
        return false;
    }
    const int way = key.key == Key::left || key.key == Key::page_up ? -1 : 1;
    const bool is_arrow = key.key == Key::left || key.key == Key::right;
    if (key.key == Key::space && !key.repeat) {
        replay_.set_paused(!replay_.is_paused());
    } else if (key.key == Key::page_up || key.key == Key::page_down || (is_arrow && key.shift)) {
        jump(way);
    } else if (is_arrow) {
        step(way);
    } else if (key.key == Key::up || key.key == Key::down) {
        replay_.set_speed(replay_.speed() * (key.key == Key::up ? 2 : 0.5F));
    } else if (key.key == Key::home || key.key == Key::end) {
        replay_.seek(key.key == Key::home ? replay_.first_tick() : replay_.last_tick());
    } else {
        return false;
    }
    return true;
}

render::Rect ReplayBar::track() const {
    return {margin, 7, content_size().x - 2 * margin, 3};
}

bool ReplayBar::on_touch(const render::TouchEvent& touch) {
    const Vec2 point = window_to_node(touch.window_position);
    if (touch.phase == render::TouchPhase::began && !is_scrubbing_) {
        if (!own_box().contains(point) || point.y >= buttons_top) {
            return own_box().contains(point);
        }
        is_scrubbing_ = true;
        was_paused_ = replay_.is_paused();
        replay_.set_paused(true);
    }
    if (is_scrubbing_) {
        const double share = std::clamp(static_cast<double>((point.x - track().x) / track().width), 0.0, 1.0);
        const auto length = static_cast<double>(replay_.last_tick() - replay_.first_tick());
        scrubbed_to_ = replay_.first_tick() + static_cast<std::uint64_t>(std::round(share * length));
        is_scrubbing_ = touch.phase == render::TouchPhase::began || touch.phase == render::TouchPhase::moved;
    }
    return true;
}

void ReplayBar::seek_to_drag() {
    if (const std::optional<std::uint64_t> tick = std::exchange(scrubbed_to_, std::nullopt)) {
        replay_.seek(*tick);
        replay_.set_paused(is_scrubbing_ || was_paused_ || *tick == replay_.last_tick());
    }
}

void ReplayBar::update(float seconds) {
    idle_seconds_ = replay_.is_paused() ? 0 : idle_seconds_ + seconds;
    const float hidden = std::clamp((idle_seconds_ - seconds_to_hide) / seconds_to_slide, 0.0F, 1.0F);
    const Vec2 room = parent()->content_size();
    set_content_size({room.x, height + 1});
    set_position({0, std::floor(room.y) - height + (height + 1) * hidden});

    const auto clock = [&](std::uint64_t tick) {
        return clock_text(static_cast<std::int64_t>(tick / replay_.game()->logic.tick_rate));
    };
    speed_->set_text(speed_text(replay_.speed()));
    follow_->set_text(style::shortened(watch_.caption(), 12));
    time_->set_text("tick " + std::to_string(replay_.tick()) + "   " + clock(replay_.tick()) + " / " +
                    clock(replay_.last_tick()));
    style::pin(*time_, {room.x - margin, buttons_top + icon_button.y / 2}, {1, 0.5F});
}

void ReplayBar::draw(render::Renderer& renderer) {
    renderer.fill_rect(own_box(), style::panel);
    const std::uint64_t length = std::max<std::uint64_t>(replay_.last_tick() - replay_.first_tick(), 1);
    const float share = static_cast<float>(replay_.tick() - replay_.first_tick()) / static_cast<float>(length);
    render::Rect line = track();
    renderer.fill_rect(line, style::edge);
    line.width *= share;
    renderer.fill_rect(line, style::accent);
    renderer.fill_rect({line.right() - 1.5F, line.y - 3, 3, line.height + 6}, render::white);
}

} // namespace tactus::client
