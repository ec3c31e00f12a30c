#pragma once

#include "render/color.h"
#include "render/geometry.h"
#include "render/input/events.h"

#include <any>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace tactus::render {

class Action;
class Director;
class GridEffect;
class Node;
class Renderer;
class Scheduler;

using NodePtr = std::shared_ptr<Node>;

inline constexpr int no_tag = -1;

/// A way of looking at a node and its children: `center`, in the node's own space, shows in the middle of its size.
struct Camera {
    Vec2 center;
    float zoom = 1;
    float rotation = 0; ///< The camera turns clockwise, so the picture turns the other way.
};

enum class Cleanup : bool { no, yes };

/// One thing in the scene graph. Its own space has (0, 0) at the top left of its content.
/// Nodes are held by shared_ptr. The tree may be changed at any time, also from a node's own callbacks: a node removed
/// during a pass is skipped and stays alive until the pass ends, and one added may wait for the next pass.
class Node : public std::enable_shared_from_this<Node> {
public:
    Node();
    virtual ~Node();
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    // Placement in the parent. The node turns and scales about its anchor.
    Vec2 position() const { return position_; }
    void set_position(Vec2 position) { place(position_, position); }
    float rotation() const { return rotation_; }
    void set_rotation(float degrees) { place(rotation_, degrees); }
    Vec2 scale() const { return scale_; }
    void set_scale(Vec2 scale) { place(scale_, scale); }
    void set_scale(float scale) { set_scale({scale, scale}); }
    Vec2 content_size() const { return size_; }
    void set_content_size(Vec2 size);
    /// A fraction of the content size.
    Vec2 anchor() const { return anchor_; }
    void set_anchor(Vec2 anchor) { place(anchor_, anchor); }
    Vec2 anchor_point() const { return anchor_ * size_; }
    /// If so (the default), the position is where the anchor goes; if not, where the unturned top left goes.
    bool position_relative_to_anchor() const { return relative_to_anchor_; }
    void set_position_relative_to_anchor(bool relative) { place(relative_to_anchor_, relative); }

    int z_order() const { return z_order_; }
    /// Reorders the node among its siblings. Those with equal z stay in the order that they were added.
    void set_z_order(int z);
    /// Adds up down the tree. With the Director's depth test on, the greater covers the lesser whatever their order.
    float vertex_depth() const { return vertex_depth_; }
    void set_vertex_depth(float depth) { vertex_depth_ = depth; }

    int tag() const { return tag_; }
    void set_tag(int tag) { tag_ = tag; }
    std::any& user_data();

    /// Tint and opacity multiply down the tree. The colour's alpha is the opacity.
    Color color() const { return color_; }
    void set_color(Color color) { color_ = color; }
    float opacity() const { return static_cast<float>(color_.a) / 255; }
    void set_opacity(float opacity) { color_.a = to_channel(opacity * 255); }

    /// An invisible node hides its subtree. An invisible or disabled one keeps events from it.
    bool visible() const { return visible_; }
    void set_visible(bool visible) { visible_ = visible; }
    bool enabled() const { return enabled_; }
    void set_enabled(bool enabled) { enabled_ = enabled; }
    bool selected() const { return selected_; }
    void set_selected(bool selected) { selected_ = selected; }
    /// Between on_enter and on_exit. Only then do actions, timers and `update` run.
    bool running() const { return director_ != nullptr; }
    /// Null unless running.
    Director* director() const { return director_; }

    // Children.
    Node* parent() const { return parent_; }
    /// In drawing order. Valid until they next change.
    std::span<const NodePtr> children() const;
    /// The child must have no parent. It keeps its own z and tag unless others are given.
    void add_child(const NodePtr& child, std::optional<int> z = {}, std::optional<int> tag = {});
    /// Makes a child and adds it.
    template <typename T, typename... Arguments>
    std::shared_ptr<T> add(Arguments&&... arguments) {
        auto child = std::make_shared<T>(std::forward<Arguments>(arguments)...);
        add_child(child);
        return child;
    }
    /// The first such child in drawing order, or null.
    NodePtr child_by_tag(int tag) const;
    /// Does nothing if it is not a child.
    void remove_child(Node& child, Cleanup cleanup = Cleanup::yes);
    void remove_child_by_tag(int tag, Cleanup cleanup = Cleanup::yes);
    void remove_all_children(Cleanup cleanup = Cleanup::yes);
    void remove_from_parent(Cleanup cleanup = Cleanup::yes);
    /// Stops the actions and timers of the whole subtree.
    void clean_up();

    // Spaces. The world is the space that the root lies in.
    const Transform& node_to_parent() const;
    const Transform& parent_to_node() const;
    Transform node_to_world() const;
    Vec2 node_to_world(Vec2 point) const { return node_to_world().apply(point); }
    Vec2 world_to_node(Vec2 point) const;
    /// As above, but measured from the anchor.
    Vec2 anchored_to_world(Vec2 point) const { return node_to_world(point + anchor_point()); }
    Vec2 world_to_anchored(Vec2 point) const { return world_to_node(point) - anchor_point(); }
    /// From a touch's position, through letterboxing and high DPI. Unless running, the window counts as the world.
    Vec2 window_to_node(Vec2 window_position) const;
    Vec2 window_to_anchored(Vec2 window_position) const { return window_to_node(window_position) - anchor_point(); }
    /// The position, in the world.
    Vec2 absolute_position() const;
    Rect own_box() const { return make_rect({}, size_); }
    /// The node's own camera moves what is in these boxes, not the boxes.
    Rect box_in_parent() const { return placement().apply(own_box()); }
    Rect box_in_world() const { return placement_in_world().apply(own_box()); }
    /// Whether a touch falls on the content, however it is turned, where no node above clips it away.
    bool covers(Vec2 window_position) const;

    /// If so, the subtree draws only inside the node's upright box. With a camera, that makes a split-screen view.
    bool clips() const { return clips_; }
    void set_clips(bool clips) { clips_ = clips; }
    std::optional<Camera> camera() const;
    void set_camera(std::optional<Camera> camera);
    /// Warps the picture of the subtree until the effect finishes. Null removes it.
    void set_grid_effect(std::shared_ptr<GridEffect> effect);
    const GridEffect* grid_effect() const;

    /// This node's timers and actions.
    Scheduler& scheduler();
    void run_action(const Action& action, int tag = no_tag);

    // For whoever owns the root, usually a Director.
    void enter(Director& director);
    void exit();
    /// Runs timers, actions and `update`, parents first.
    void advance(float seconds);
    /// Draws the children with z < 0, then the node, then the other children.
    void visit(Renderer& renderer);

    // Events, from the EventDispatcher. True consumes one.
    virtual bool on_key(const KeyEvent& /*key*/) { return false; }
    virtual bool on_touch(const TouchEvent& /*touch*/) { return false; }
    /// Gets every kind. This one passes keys and touches on to the two above.
    virtual bool on_event(const Event& event);

protected:
    /// Parents enter before their children, and exit after them.
    virtual void on_enter() {}
    virtual void on_exit() {}
    /// The content size has changed.
    virtual void on_resize() {}
    /// The node has been added to a parent of this size, or its parent has changed size.
    virtual void on_parent_size(Vec2 /*size*/) {}
    virtual void update(float /*seconds*/) {}
    /// Draws the node itself, in its own space.
    virtual void draw(Renderer& /*renderer*/) {}
    /// Draws it and its children, in order.
    virtual void draw_subtree(Renderer& renderer);

private:
    struct Extras;
    using Children = std::vector<NodePtr>;

    template <typename T>
    void place(T& field, T value) {
        field = value;
        transform_dirty_ = inverse_dirty_ = true;
    }
    Transform placement() const;
    Transform placement_in_world() const;
    Extras& extras();
    Children& children_to_change() const;
    template <typename Visitor>
    void for_each_child(Visitor visitor);

    Node* parent_ = nullptr;
    Director* director_ = nullptr;
    /// Copied on write while a pass holds it, which is what makes changes during a pass safe.
    mutable std::shared_ptr<Children> children_;
    std::unique_ptr<Extras> extras_; ///< What most nodes never need.
    mutable Transform transform_;
    mutable Transform inverse_;
    Vec2 position_;
    Vec2 scale_{1, 1};
    Vec2 size_;
    Vec2 anchor_;
    float rotation_ = 0;
    float vertex_depth_ = 0;
    int z_order_ = 0;
    int tag_ = no_tag;
    std::uint64_t arrival_ = 0;
    std::uint64_t arrivals_ = 0;
    Color color_;
    bool relative_to_anchor_ = true;
    bool visible_ = true;
    bool enabled_ = true;
    bool selected_ = false;
    bool clips_ = false;
    bool exiting_ = false;
    mutable bool transform_dirty_ = false;
    mutable bool inverse_dirty_ = false;
    mutable bool order_dirty_ = false;
};

} // namespace tactus::render
