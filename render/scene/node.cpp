#include "render/scene/node.h"

#include "render/scene/director.h"
#include "render/scene/grid_effect.h"

#include <algorithm>
#include <utility>

namespace tactus::render {

struct Node::Extras {
    std::any user_data;
    std::optional<Camera> camera;
    std::shared_ptr<GridEffect> grid_effect;
    Scheduler scheduler;
};

Node::Node() = default;

Node::~Node() {
    if (children_) {
        for (const NodePtr& child : *children_) {
            child->parent_ = nullptr;
        }
    }
}

Node::Extras& Node::extras() {
    if (!extras_) {
        extras_ = std::make_unique<Extras>();
    }
    return *extras_;
}

Node::Children& Node::children_to_change() const {
    if (!children_) {
        children_ = std::make_shared<Children>();
    } else if (children_.use_count() > 1) {
        children_ = std::make_shared<Children>(*children_);
    }
    return *children_;
}

std::span<const NodePtr> Node::children() const {
    if (!children_) {
        return {};
    }
    if (std::exchange(order_dirty_, false)) {
        std::ranges::sort(children_to_change(), {},
                          [](const NodePtr& child) { return std::pair(child->z_order_, child->arrival_); });
    }
    return *children_;
}

template <typename Visitor>
void Node::for_each_child(Visitor visitor) {
    if (!children_) {
        return;
    }
    const std::span<const NodePtr> ordered = children();
    const std::shared_ptr<const Children> held = children_;
    for (const NodePtr& child : ordered) {
        if (child->parent_ == this) {
            visitor(*child);
        }
    }
}

void Node::set_content_size(Vec2 size) {
    if (size != size_) {
        place(size_, size);
        for_each_child([this](Node& child) { child.on_parent_size(size_); });
        on_resize();
    }
}

void Node::set_z_order(int z) {
    if (std::exchange(z_order_, z) != z && parent_ != nullptr) {
        parent_->order_dirty_ = true;
    }
}

std::any& Node::user_data() {
    return extras().user_data;
}

void Node::add_child(const NodePtr& child, std::optional<int> z, std::optional<int> tag) {
    TACTUS_ASSERT(child && child->parent_ == nullptr);
    for (const Node* above = this; above != nullptr; above = above->parent_) {
        TACTUS_ASSERT(above != child.get());
    }
    Children& siblings = children_to_change();
    child->z_order_ = z.value_or(child->z_order_);
    child->tag_ = tag.value_or(child->tag_);
    child->arrival_ = ++arrivals_;
    child->parent_ = this;
    order_dirty_ = order_dirty_ || (!siblings.empty() && siblings.back()->z_order_ > child->z_order_);
    siblings.push_back(child);

    const NodePtr held = siblings.back(); // Its callbacks may drop the caller's pointer.
    held->on_parent_size(size_);
    if (held->parent_ == this && running() && !exiting_) {
        held->enter(*director_);
    }
}

NodePtr Node::child_by_tag(int tag) const {
    const std::span<const NodePtr> ordered = children();
    const auto found = std::ranges::find(ordered, tag, &Node::tag_);
    return found == ordered.end() ? nullptr : *found;
}

void Node::remove_child(Node& child, Cleanup cleanup) {
    if (child.parent_ != this) {
        return;
    }
    const NodePtr held_self = weak_from_this().lock();
    const NodePtr held_child = child.shared_from_this();
    child.exit();
    if (cleanup == Cleanup::yes) {
        child.clean_up();
    }
    if (child.parent_ == this) { // Unless its on_exit has moved it already.
        child.parent_ = nullptr;
        std::erase(children_to_change(), held_child);
    }
}

void Node::remove_child_by_tag(int tag, Cleanup cleanup) {
    if (const NodePtr child = child_by_tag(tag)) {
        remove_child(*child, cleanup);
    }
}

void Node::remove_all_children(Cleanup cleanup) {
    const NodePtr held_self = weak_from_this().lock();
    for_each_child([&](Node& child) { remove_child(child, cleanup); });
}

void Node::remove_from_parent(Cleanup cleanup) {
    if (parent_ != nullptr) {
        parent_->remove_child(*this, cleanup);
    }
}

void Node::clean_up() {
    if (extras_) {
        extras_->scheduler.stop_all();
    }
    for_each_child([](Node& child) { child.clean_up(); });
}

Transform Node::placement() const {
    const Vec2 pivot = anchor_point();
    Transform placed = Transform::rotation(rotation_) * Transform::scaling(scale_);
    const Vec2 origin = position_ + ((relative_to_anchor_ ? Vec2{} : pivot) - placed.apply(pivot));
    placed.tx = origin.x;
    placed.ty = origin.y;
    return placed;
}

Transform Node::placement_in_world() const {
    return parent_ != nullptr ? parent_->node_to_world() * placement() : placement();
}

const Transform& Node::node_to_parent() const {
    if (std::exchange(transform_dirty_, false)) {
        transform_ = placement();
        if (const std::optional<Camera> view = camera()) {
            transform_ = transform_ * Transform::translation(size_ / 2) * Transform::rotation(-view->rotation) *
                         Transform::scaling({view->zoom, view->zoom}) * Transform::translation(-view->center);
        }
    }
    return transform_;
}

const Transform& Node::parent_to_node() const {
    if (std::exchange(inverse_dirty_, false)) {
        inverse_ = node_to_parent().inverse();
    }
    return inverse_;
}

Transform Node::node_to_world() const {
    return parent_ != nullptr ? parent_->node_to_world() * node_to_parent() : node_to_parent();
}

Vec2 Node::world_to_node(Vec2 point) const {
    return parent_to_node().apply(parent_ != nullptr ? parent_->world_to_node(point) : point);
}

Vec2 Node::window_to_node(Vec2 window_position) const {
    return world_to_node(running() ? director_->viewport().window_to_world(window_position) : window_position);
}

Vec2 Node::absolute_position() const {
    return parent_ != nullptr ? parent_->node_to_world(position_) : position_;
}

bool Node::covers(Vec2 window_position) const {
    const Vec2 point = running() ? director_->viewport().window_to_world(window_position) : window_position;
    for (const Node* above = parent_; above != nullptr; above = above->parent_) {
        if (above->clips_ && !above->box_in_world().contains(point)) {
            return false;
        }
    }
    const Transform placed = placement_in_world();
    return placed.invertible() && own_box().contains(placed.inverse().apply(point));
}

std::optional<Camera> Node::camera() const {
    return extras_ ? extras_->camera : std::nullopt;
}

void Node::set_camera(std::optional<Camera> camera) {
    place(extras().camera, camera);
}

void Node::set_grid_effect(std::shared_ptr<GridEffect> effect) {
    extras().grid_effect = std::move(effect);
}

const GridEffect* Node::grid_effect() const {
    return extras_ ? extras_->grid_effect.get() : nullptr;
}

Scheduler& Node::scheduler() {
    return extras().scheduler;
}

void Node::run_action(const Action& action, int tag) {
    scheduler().run_action(*this, action, tag);
}

void Node::enter(Director& director) {
    if (running()) {
        return;
    }
    director_ = &director;
    on_enter();
    for_each_child([this](Node& child) {
        if (running()) {
            child.enter(*director_);
        }
    });
}

void Node::exit() {
    if (!running() || exiting_) {
        return;
    }
    const Node* const old_parent = parent_;
    exiting_ = true;
    for_each_child([](Node& child) { child.exit(); });
    on_exit();
    exiting_ = false;
    director_ = nullptr;
    if (parent_ != nullptr && parent_ != old_parent && parent_->running() && !parent_->exiting_) {
        enter(*parent_->director_); // A callback has moved it elsewhere.
    }
}

void Node::advance(float seconds) {
    if (running() && extras_) {
        if (const std::shared_ptr<GridEffect>& effect = extras_->grid_effect) {
            effect->advance(seconds);
            if (effect->finished()) {
                set_grid_effect(nullptr);
            }
        }
        extras_->scheduler.update(seconds);
    }
    if (running()) {
        update(seconds);
        for_each_child([seconds](Node& child) { child.advance(seconds); });
    }
}

void Node::visit(Renderer& renderer) {
    if (!visible_) {
        return;
    }
    const DrawState outer = renderer.state();
    const IRect outer_area = renderer.area();
    if (clips_) {
        const IRect inside = renderer.pixels_under(box_in_parent());
        if (inside.empty()) {
            return;
        }
        renderer.set_area(inside);
    }
    renderer.state() = {outer.transform * node_to_parent(), color_ == white ? outer.tint : outer.tint * color_,
                        outer.depth + vertex_depth_};
    if (const std::shared_ptr<GridEffect> effect = extras_ ? extras_->grid_effect : nullptr) {
        effect->draw(renderer, [&] { draw_subtree(renderer); });
    } else {
        draw_subtree(renderer);
    }
    renderer.state() = outer;
    renderer.set_area(outer_area);
}

void Node::draw_subtree(Renderer& renderer) {
    bool drawn = false;
    for_each_child([&](Node& child) {
        if (child.z_order_ >= 0 && !std::exchange(drawn, true)) {
            draw(renderer);
        }
        if (child.parent_ == this) {
            child.visit(renderer);
        }
    });
    if (!drawn) {
        draw(renderer);
    }
}

bool Node::on_event(const Event& event) {
    if (const auto* key = std::get_if<KeyEvent>(&event)) {
        return on_key(*key);
    }
    const auto* touch = std::get_if<TouchEvent>(&event);
    return touch != nullptr && on_touch(*touch);
}

} // namespace tactus::render
