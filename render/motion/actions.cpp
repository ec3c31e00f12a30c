#include "render/motion/actions.h"

#include "render/nodes/sprite.h"
#include "render/scene/stopwatch.h"

#include <utility>

namespace tactus::render::actions {
namespace {

using Subject = Action::Subject;
using Leftover = std::optional<float>;

/// A tween from whatever `read` gives when the run starts.
template <typename Read, typename Apply>
Action tween_from(float seconds, Easing easing, Read read, Apply apply) {
    using Start = std::optional<std::invoke_result_t<Read, Node&>>;
    return tween(
        seconds,
        [=, start = Start()](Node& node, float t) mutable {
            if (!start) {
                start = std::invoke(read, node);
            }
            apply(node, *start, t);
        },
        easing);
}

Action at_once(std::function<void(Node&)> act) {
    return tween(0, [act = std::move(act)](Node& node, float) { act(node); });
}

/// Runs the action that `next` gives for 0, 1, 2 and so on, until it gives null. Time left by one goes to the next.
Action chain(std::function<const Action*(std::size_t)> next, bool endless = false) {
    return Action([next = std::move(next), endless, index = std::size_t{0},
                   current = Action::Run()](const Subject& subject, float seconds) mutable -> Leftover {
        while (!subject.stopped) {
            const bool fresh = !current;
            if (fresh) {
                const Action* action = next(index++);
                if (action == nullptr) {
                    return seconds;
                }
                current = action->start();
            }
            const Leftover left = current(subject, seconds);
            if (!left) {
                break;
            }
            current = nullptr;
            if (endless && fresh && *left >= seconds) {
                break; // It takes no time, so once a frame is all that can be meant.
            }
            seconds = *left;
        }
        return std::nullopt;
    });
}

} // namespace

Action tween(float seconds, std::function<void(Node&, float)> apply, Easing easing) {
    return Action(
        [=, apply = std::move(apply), watch = Stopwatch(seconds)](const Subject& subject, float step) mutable {
            const Leftover left = watch.advance(step);
            apply(subject.node, left ? 1 : eased(easing, static_cast<float>(watch.elapsed() / seconds)));
            return left;
        });
}

Action move_by(float seconds, Vec2 offset, Easing easing) {
    // Measured from the start rather than summed, so that rounding does not build up.
    return tween(
        seconds,
        [offset, start = Vec2(), placed = Vec2()](Node& node, float t) mutable {
            start += node.position() - placed;
            placed = start + offset * t;
            node.set_position(placed);
        },
        easing);
}

Action move_to(float seconds, Vec2 position, Easing easing) {
    return tween_from(seconds, easing, &Node::position,
                      [=](Node& node, Vec2 start, float t) { node.set_position(lerp(start, position, t)); });
}

Action scale_by(float seconds, Vec2 factor, Easing easing) {
    return tween_from(seconds, easing, &Node::scale,
                      [=](Node& node, Vec2 start, float t) { node.set_scale(lerp(start, start * factor, t)); });
}

Action scale_to(float seconds, Vec2 scale, Easing easing) {
    return tween_from(seconds, easing, &Node::scale,
                      [=](Node& node, Vec2 start, float t) { node.set_scale(lerp(start, scale, t)); });
}

Action rotate_by(float seconds, float degrees, Easing easing) {
    return tween_from(seconds, easing, &Node::rotation,
                      [=](Node& node, float start, float t) { node.set_rotation(start + degrees * t); });
}

Action rotate_to(float seconds, float degrees, Easing easing) {
    return tween_from(seconds, easing, &Node::rotation, [=](Node& node, float start, float t) {
        node.set_rotation(degrees - std::remainder(degrees - start, 360.0F) * (1 - t));
    });
}

Action fade_to(float seconds, float opacity, Easing easing) {
    return tween_from(seconds, easing, &Node::opacity,
                      [=](Node& node, float start, float t) { node.set_opacity(std::lerp(start, opacity, t)); });
}

Action tint_to(float seconds, Color color, Easing easing) {
    return tween_from(seconds, easing, &Node::color, [=](Node& node, Color start, float t) {
        Color mixed = lerp(start, color, t);
        mixed.a = node.color().a;
        node.set_color(mixed);
    });
}

Action animate(std::string animation) {
    return Action([name = std::move(animation), watch = std::optional<Stopwatch>()](const Subject& subject,
                                                                                    float seconds) mutable -> Leftover {
        auto* sprite = dynamic_cast<Sprite*>(&subject.node);
        const Animation* frames = sprite != nullptr ? sprite->animation(name) : nullptr;
        if (frames == nullptr) {
            return seconds;
        }
        if (!watch) {
            watch.emplace(frames->seconds());
        }
        const Leftover left = watch->advance(seconds);
        sprite->set_frame(name, frames->index_at(watch->elapsed(), false));
        return left;
    });
}

Action call(std::function<void()> function) {
    return at_once([function = std::move(function)](Node&) { function(); });
}

Action delay(float seconds) {
    return tween(seconds, [](Node&, float) {});
}

Action remove_self() {
    return at_once([](Node& node) { node.remove_from_parent(); });
}

Action sequence(const std::vector<Action>& steps) {
    return chain([steps](std::size_t index) { return index < steps.size() ? &steps[index] : nullptr; });
}

Action parallel(const std::vector<Action>& parts) {
    std::vector<Action::Run> runs;
    runs.reserve(parts.size());
    for (const Action& part : parts) {
        runs.push_back(part.start());
    }
    return Action([runs](const Subject& subject, float seconds) mutable -> Leftover {
        float least_left = seconds;
        for (Action::Run& run : runs) {
            if (const Leftover left = subject.stopped ? std::nullopt : run(subject, seconds)) {
                least_left = std::min(least_left, *left);
                run = nullptr;
            }
        }
        std::erase(runs, nullptr);
        return runs.empty() ? Leftover(least_left) : std::nullopt;
    });
}

Action repeat(const Action& action, int times) {
    return chain([action, times](std::size_t index) { return std::cmp_less(index, times) ? &action : nullptr; });
}

Action repeat_forever(const Action& action) {
    return chain([action](std::size_t) { return &action; }, true);
}

} // namespace tactus::render::actions
