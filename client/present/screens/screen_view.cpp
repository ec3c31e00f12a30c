#include "client/present/screens/screen_view.h"

#include "client/present/widgets/format_text.h"
#include "client/ui/style.h"
#include "render/draw/renderer.h"
#include "render/nodes/shapes.h"

namespace tactus::client {
namespace {

using render::Color;
using render::Vec2;

constexpr double entrance_seconds = 0.18;
constexpr float slide_distance = 24;
constexpr std::array<Color, 4> player_colors{Color::rgb(0xE43B44), Color::rgb(0x0099DB), Color::rgb(0x3E8948),
                                             Color::rgb(0xD77643)};

/// How far apart two runs along one axis are; 0 if they overlap.
float gap_between(float start, float end, float other_start, float other_end) {
    return std::max({other_start - end + 1, start - other_end + 1, 0.0F});
}

} // namespace

ScreenView::ScreenView(const ui::Screen& screen, const WidgetContext& context)
    : screen_(screen), context_(context), carrier_(add<render::Node>()),
      root_(carrier_->add<Element>(context.interface().widgets[screen.widget])) {
    add<render::Canvas>([this](render::Renderer& renderer) { draw_markers(renderer); });
}

Subject ScreenView::subject_of(std::size_t player, const Element* button) const {
    const auto viewer = std::ranges::find(viewers_, player, &Viewer::player);
    Subject subject = Subject::of_player(view_, context_, viewer == viewers_.end() ? std::nullopt : viewer->seat);
    subject.is_revealed = !is_revealing_;
    if (button != nullptr) {
        subject.locals = button->locals();
        subject.is_focused = true;
    }
    return subject;
}

void ScreenView::show(const WorldView& view, std::vector<Viewer> viewers, const WidgetPass& pass, bool takes_input) {
    view_ = view;
    viewers_ = std::move(viewers);
    age_ += pass.ticks;
    std::erase_if(focuses_,
                  [&](const auto& entry) { return std::ranges::count(viewers_, entry.first, &Viewer::player) == 0; });
    for (const Viewer& viewer : viewers_) {
        focuses_.try_emplace(viewer.player);
    }

    const bool was_revealing = is_revealing_;
    refresh(pass);
    if ((takes_input && settle_focuses()) || was_revealing != is_revealing_) {
        refresh({.ticks = pass.is_cut ? pass.ticks : 0, .is_cut = pass.is_cut});
    }
    enter();
}

void ScreenView::refresh(WidgetPass pass) {
    for (const auto& button : buttons_) {
        button->set_selected(
            std::ranges::any_of(focuses_, [&](const auto& entry) { return entry.second.button == button; }));
    }
    const std::size_t speaker = focuses_.contains(last_mover_) ? last_mover_ : viewers_.front().player;
    const std::shared_ptr<Element> focus = focus_of(speaker);
    const std::string hint =
        focus ? format_text(focus->declared().button->hint, subject_of(speaker, focus.get())).value_or("") : "";

    Subject subject = subject_of(viewers_.front().player);
    subject.hint = hint;
    const render::Rect room = grown(own_box(), -margin);
    root_->show(subject, room.size(), pass);
    const Vec2 share = root_->anchor_share(ui::Anchor::center);
    root_->put(room.origin() + room.size() * share, share);
    buttons_ = std::move(pass.buttons);
    is_revealing_ = pass.is_revealing;
}

bool ScreenView::settle_focuses() {
    bool has_changed = false;
    for (auto& entry : focuses_) {
        const std::size_t player = entry.first;
        Focus& focus = entry.second;
        auto found = std::ranges::find(buttons_, focus.button);
        if (found == buttons_.end() && !buttons_.empty()) {
            const auto asks = [&](const std::shared_ptr<Element>& button) {
                const ui::Ref autofocus = button->declared().button->autofocus;
                return autofocus != ui::none && holds(autofocus, subject_of(player, button.get()));
            };
            const auto is_enabled = [&](const std::shared_ptr<Element>& button) {
                return holds(button->declared().button->enabled, subject_of(player, button.get()));
            };
            found = std::ranges::find_if(buttons_, asks);
            found = found == buttons_.end() && !focus.button ? std::ranges::find_if(buttons_, is_enabled) : found;
            if (found == buttons_.end()) {
                found = buttons_.begin() + static_cast<std::ptrdiff_t>(std::min(focus.index, buttons_.size() - 1));
            }
            (*found)->scroll_into_sight();
            has_changed = true;
        }
        focus = found == buttons_.end() ? Focus{} : Focus{*found, static_cast<std::size_t>(found - buttons_.begin())};
    }
    return has_changed;
}

std::shared_ptr<Element> ScreenView::focus_of(std::size_t player) const {
    const auto found = focuses_.find(player);
    return found == focuses_.end() ? nullptr : found->second.button;
}

void ScreenView::set_focus(std::size_t player, const std::shared_ptr<Element>& button) {
    focuses_[player].button = button;
    last_mover_ = player;
    button->scroll_into_sight();
}

std::shared_ptr<Element> ScreenView::neighbour_of(const std::shared_ptr<Element>& focus, Vec2 way, bool wraps) const {
    if (!focus) {
        return nullptr;
    }
    const bool is_across = way.x != 0;
    const auto ahead_of = [&](const render::Rect& from, const render::Rect& to) {
        const Vec2 offset = to.center() - from.center();
        return offset.x * way.x + offset.y * way.y;
    };
    const auto apart = [](const render::Rect& from, const render::Rect& to, bool in_x) {
        return in_x ? gap_between(from.x, from.right(), to.x, to.right())
                    : gap_between(from.y, from.bottom(), to.y, to.bottom());
    };
    const render::Rect from = focus->box_in_world();
    std::shared_ptr<Element> best;
    std::tuple<bool, bool, float, float, float> best_cost;
    for (const auto& button : buttons_) {
        // Seen from outside a list, a button that has scrolled out of sight is where the list is.
        const Element& left_behind = focus->list_without(*button, is_across);
        const render::Rect outer_from = left_behind.box_in_world();
        const render::Rect outer_to = button->list_without(*focus, is_across).box_in_world();
        const render::Rect to = button->box_in_world();
        const float ahead = ahead_of(outer_from, outer_to);
        const float aside = apart(from, to, !is_across);
        const bool is_behind = ahead < 0;
        // Buttons that are side by side are not above one another, whatever their heights.
        if (apart(outer_from, outer_to, is_across) == 0 || (is_behind && (!wraps || aside > 0))) {
            continue;
        }
        const bool leaves_list = &left_behind != focus.get();
        const std::tuple cost(is_behind, leaves_list && !is_behind, ahead + 4 * aside, ahead_of(from, to),
                              length(to.center() - from.center()));
        if (!best || cost < best_cost) {
            best = button;
            best_cost = cost;
        }
    }
    return best;
}

std::shared_ptr<Element> ScreenView::next(std::size_t player, bool is_backward) const {
    const auto found = std::ranges::find(buttons_, focus_of(player));
    if (found == buttons_.end()) {
        return nullptr;
    }
    const auto index = static_cast<std::size_t>(found - buttons_.begin());
    return buttons_[(index + (is_backward ? buttons_.size() - 1 : 1)) % buttons_.size()];
}

std::shared_ptr<Element> ScreenView::button_at(Vec2 window_position) const {
    const auto found =
        std::ranges::find_if(buttons_, [&](const auto& button) { return button->covers(window_position); });
    return found == buttons_.end() ? nullptr : *found;
}

bool ScreenView::finish_revealing() {
    root_->reveal_all();
    return std::exchange(is_revealing_, false);
}

void ScreenView::enter() {
    using Entrance = ui::Screen::Entrance;
    const Entrance entrance = screen_.entrance;
    const auto time = static_cast<float>(std::min(age_ / view_.game->tick_rate / entrance_seconds, 1.0));
    const float left = entrance == Entrance::at_once ? 0 : (1 - time) * (1 - time);
    const Vec2 from{entrance == Entrance::slide_left    ? 1.0F
                    : entrance == Entrance::slide_right ? -1.0F
                                                        : 0.0F,
                    entrance == Entrance::slide_up     ? 1.0F
                    : entrance == Entrance::slide_down ? -1.0F
                                                       : 0.0F};
    const float scale = entrance == Entrance::pop ? 1 - left * 0.3F : 1;
    set_opacity(1 - left);
    carrier_->set_scale(scale);
    carrier_->set_position(rounded(from * left * slide_distance) + root_->box_in_parent().center() * (1 - scale));
}

void ScreenView::draw(render::Renderer& renderer) {
    if (screen_.backdrop != 0) {
        renderer.fill_rect(own_box(), from_rgba(screen_.backdrop));
    }
}

void ScreenView::draw_markers(render::Renderer& renderer) const {
    constexpr Vec2 size{9, 11};
    if (focuses_.size() < 2) {
        return;
    }
    for (const auto& [player, focus] : focuses_) {
        if (!focus.button) {
            continue;
        }
        const render::Rect box = node_to_world().inverse().apply(focus.button->box_in_world());
        // Each has a corner of their own, so that two on one button both show.
        const Vec2 corner =
            render::to_float(render::IVec2{static_cast<int>(player % 2), static_cast<int>(player / 2 % 2)});
        const Vec2 origin = rounded(box.origin() + box.size() * corner - size / 2);
        const Color color = player_colors[player % player_colors.size()];
        renderer.stroke_rect(grown(box, 1), color);
        renderer.fill_rect(grown(make_rect(origin, size), 1), style::ink);
        renderer.fill_rect(make_rect(origin, size), color);
        render::Label digit(context_.own_font(), std::to_string(player + 1));
        style::pin(digit, origin + size / 2 + Vec2{0.5F, 0}, {0.5F, 0.5F});
        digit.visit(renderer);
    }
}

} // namespace tactus::client
