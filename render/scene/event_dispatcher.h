#pragma once

#include "render/input/events.h"

#include <memory>
#include <vector>

namespace tactus::render {

class Node;

/// Offers each event to the visible, enabled nodes of a tree, topmost first, until one consumes it.
/// The node that consumes a touch's beginning gets the rest of that touch, and no other node does.
/// A node that was offered a key's or pad button's press always gets its release, so nothing sticks down.
/// Losing focus cancels every touch and releases every key.
class EventDispatcher {
public:
    /// True if a node consumed the event.
    bool dispatch(const std::shared_ptr<Node>& root, const Event& event);

    /// Cancels every touch and releases every key and button that is down.
    void release_all();

private:
    struct Claim {
        TouchEvent last;
        std::weak_ptr<Node> node;
    };
    struct Press {
        int code = 0;
        Event release;
        std::vector<std::weak_ptr<Node>> nodes;
    };

    bool dispatch_touch(const std::shared_ptr<Node>& root, const TouchEvent& touch);
    bool press(const std::shared_ptr<Node>& root, int code, const Event& event, const Event& release_event);
    bool release(int code, const Event& event);

    std::vector<Claim> claims_;
    std::vector<Press> presses_;
};

} // namespace tactus::render
