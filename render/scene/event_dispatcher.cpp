#include "render/scene/event_dispatcher.h"

#include "render/scene/node.h"

#include <algorithm>
#include <utility>

namespace tactus::render {
namespace {

bool listens(const Node& node) {
    return node.visible() && node.enabled();
}

void list_in_drawing_order(const NodePtr& node, std::vector<NodePtr>& nodes) {
    if (!listens(*node)) {
        return;
    }
    const std::span<const NodePtr> children = node->children();
    auto child = children.begin();
    for (; child != children.end() && (*child)->z_order() < 0; ++child) {
        list_in_drawing_order(*child, nodes);
    }
    nodes.push_back(node);
    for (; child != children.end(); ++child) {
        list_in_drawing_order(*child, nodes);
    }
}

bool is_under(const Node* node, const Node& root, bool must_listen) {
    for (; node != nullptr && (!must_listen || listens(*node)); node = node->parent()) {
        if (node == &root) {
            return true;
        }
    }
    return false;
}

/// Returns the node that consumed the event, if any.
NodePtr offer(const NodePtr& root, const Event& event, std::vector<std::weak_ptr<Node>>* offered = nullptr) {
    std::vector<NodePtr> nodes;
    list_in_drawing_order(root, nodes);
    std::ranges::reverse(nodes);
    for (const NodePtr& node : nodes) {
        if (!is_under(node.get(), *root, true)) {
            continue; // An earlier handler took it away.
        }
        if (offered != nullptr) {
            offered->push_back(node);
        }
        if (node->on_event(event)) {
            return node;
        }
    }
    return nullptr;
}

/// Keys are positive, and pad buttons negative.
int code_of(const PadButtonEvent& button) {
    return -1 - (button.pad * pad_button_count + static_cast<int>(button.button));
}

} // namespace

bool EventDispatcher::dispatch(const NodePtr& root, const Event& event) {
    if (const auto* touch = std::get_if<TouchEvent>(&event)) {
        return dispatch_touch(root, *touch);
    }
    if (const auto* key = std::get_if<KeyEvent>(&event); key != nullptr && !key->repeat) {
        const int code = static_cast<int>(key->key);
        return key->down ? press(root, code, event, KeyEvent{.key = key->key, .down = false}) : release(code, event);
    }
    if (const auto* button = std::get_if<PadButtonEvent>(&event)) {
        return button->down ? press(root, code_of(*button), event, PadButtonEvent{button->pad, button->button, false})
                            : release(code_of(*button), event);
    }
    if (const auto* pad = std::get_if<PadConnectionEvent>(&event); pad != nullptr && !pad->connected) {
        for (int i = 0; i < pad_button_count; ++i) {
            const PadButtonEvent up{pad->pad, static_cast<PadButton>(i), false};
            release(code_of(up), up);
        }
    }
    if (const auto* focus = std::get_if<FocusEvent>(&event); focus != nullptr && !focus->focused) {
        release_all();
    }
    return offer(root, event) != nullptr;
}

bool EventDispatcher::dispatch_touch(const NodePtr& root, const TouchEvent& touch) {
    const auto claim = std::ranges::find(claims_, touch.id, [](const Claim& c) { return c.last.id; });
    const bool began = touch.phase == TouchPhase::began;
    const bool claimed = claim != claims_.end();
    if (claimed) {
        const NodePtr node = claim->node.lock();
        TouchEvent delivered = touch;
        if (began || !is_under(node.get(), *root, false)) { // Its end was lost, or its node has left the tree.
            delivered.phase = TouchPhase::cancelled;
        }
        claim->last = touch;
        if (delivered.phase != TouchPhase::moved) {
            claims_.erase(claim);
        }
        if (node) {
            node->on_event(delivered);
        }
    }
    if (!began) {
        return claimed;
    }
    const NodePtr node = offer(root, touch);
    if (node) {
        claims_.push_back({touch, node});
    }
    return node != nullptr;
}

bool EventDispatcher::press(const NodePtr& root, int code, const Event& event, const Event& release_event) {
    release(code, release_event); // In case the last release was lost.
    Press pressed{code, release_event};
    const bool consumed = offer(root, event, &pressed.nodes) != nullptr;
    presses_.push_back(std::move(pressed));
    return consumed;
}

bool EventDispatcher::release(int code, const Event& event) {
    const auto found = std::ranges::find(presses_, code, &Press::code);
    if (found == presses_.end()) {
        return false;
    }
    const std::vector<std::weak_ptr<Node>> nodes = std::move(found->nodes);
    presses_.erase(found);
    bool consumed = false;
    for (const std::weak_ptr<Node>& offered : nodes) {
        if (const NodePtr node = offered.lock()) {
            consumed = node->on_event(event) || consumed;
        }
    }
    return consumed;
}

void EventDispatcher::release_all() {
    for (Claim& claim : std::exchange(claims_, {})) {
        claim.last.phase = TouchPhase::cancelled;
        if (const NodePtr node = claim.node.lock()) {
            node->on_event(claim.last);
        }
    }
    while (!presses_.empty()) {
        const Event up = presses_.front().release;
        release(presses_.front().code, up);
    }
}

} // namespace tactus::render
