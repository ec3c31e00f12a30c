#include "client/ui/page.h"

#include "render/draw/renderer.h"

namespace tactus::client {
namespace {

constexpr float margin = 10;
constexpr float gap = 8;
constexpr float row_spacing = 2;
constexpr float rule_y = 22;
constexpr std::size_t longest_value = 24;
constexpr int close_button_tag = 1;

/// A button whose value reads "< like this >". A tap on the left arrow steps back.
class Stepper : public render::Button {
public:
    using Button::Button;

    std::function<std::string()> value;

    bool on_touch(const render::TouchEvent& touch) override {
        constexpr float reach = 10;
        const float arrow =
            content_size().x - theme().padding.x - render::Label(theme().font, value()).content_size().x;
        const bool is_on_arrow =
            covers(touch.window_position) && std::abs(window_to_node(touch.window_position).x - arrow) < reach;
        if (touch.phase == render::TouchPhase::began && is_on_arrow && adjust(-1)) {
            return true;
        }
        return Button::on_touch(touch);
    }
};

} // namespace

Page::Page(const render::Theme& theme, std::string_view title, float width)
    : theme_(theme), width_(width), title_(style::add_label(*this, theme.font, title, style::accent)),
      text_(add<render::Label>(theme.font)), menu_(add<render::Menu>(theme)) {
    text_->set_wrap_width(width);
    text_->set_align(render::Align::center);
    menu_->set_spacing(row_spacing);
    menu_->set_min_item_width(width);

    // Back may have scrolled far out of a finger's reach.
    render::Theme bare = theme;
    bare.normal = {render::transparent, render::transparent, style::dim};
    add_child(std::make_shared<render::Button>(bare, "x", [this] { menu_->on_back(); }), 0, close_button_tag);
}

void Page::set_text(std::string_view text, render::Color color) {
    text_->set_text(text);
    text_->set_color(color);
    text_->set_align(text.find('\n') == std::string_view::npos ? render::Align::center : render::Align::left);
}

void Page::set_content(const render::NodePtr& content) {
    content_ = content;
    add_child(content);
}

Page::ButtonPtr Page::add_button(std::string_view label, std::function<void()> action) {
    return menu_->add_button(label, std::move(action));
}

Page::ButtonPtr Page::add_value(std::string_view label, Value value, std::function<void()> action) {
    const auto button = std::make_shared<Stepper>(theme_, label, std::move(action));
    button->value = value;
    menu_->add_item(button);
    return values_.emplace_back(button, std::move(value)).first;
}

Page::ButtonPtr Page::add_number(std::string_view label, int& number, int min, int max, int step,
                                 std::function<std::string(int)> describe) {
    auto value = [&number, describe = std::move(describe)] {
        return "< " + (describe ? describe(number) : std::to_string(number)) + " >";
    };
    ButtonPtr button = add_value(label, std::move(value), [=, this, &number] {
        number = number >= max ? min : std::min(number + step, max);
        changed();
    });
    button->on_adjust = [=, this, &number](int way) {
        number = std::clamp(number + way * step, min, max);
        changed();
    };
    return button;
}

Page::ButtonPtr Page::add_choice(std::string_view label, std::vector<std::string> names, std::size_t chosen,
                                 std::function<void(std::size_t)> choose) {
    const auto index = std::make_shared<std::size_t>(chosen);
    const std::size_t count = names.size();
    ButtonPtr button = add_value(label, [index, names = std::move(names)] { return "< " + names[*index] + " >"; }, {});
    button->on_adjust = [this, index, count, choose = std::move(choose)](int way) {
        *index = (*index + (way < 0 ? count - 1 : 1)) % count;
        choose(*index);
        changed();
    };
    return button;
}

Page::ButtonPtr Page::add_toggle(std::string_view label, bool& flag) {
    ButtonPtr button = add_value(label, [&flag] { return flag ? "< On >" : "< Off >"; }, {});
    button->on_adjust = [this, &flag](int /*way*/) {
        flag = !flag;
        changed();
    };
    return button;
}

void Page::add_back(std::string_view label) {
    add_button(label, [this] { menu_->on_back(); });
}

void Page::changed() const {
    if (on_change) {
        on_change();
    }
}

void Page::update(float /*seconds*/) {
    for (const auto& [button, value] : values_) {
        button->set_value(style::shortened(value(), longest_value));
    }
    const render::Vec2 room = parent()->content_size();
    const float middle = margin + std::max(width_, menu_->content_size().x) / 2;
    float y = title().empty() ? margin : rule_y + gap;
    style::pin(*title_, {middle, 8}, {0.5F, 0});
    for (render::Node* node :
         {text_->text().empty() ? nullptr : static_cast<render::Node*>(text_.get()), content_.get()}) {
        if (node != nullptr) {
            style::pin(*node, {middle, y}, {0.5F, 0});
            y += node->content_size().y + gap;
        }
    }

    const float row = theme_.font->line_height() + 2 * theme_.padding.y + row_spacing;
    const float height_left = room.y - y - 2 * margin;
    const bool scrolls = static_cast<float>(menu_->items().size()) * row > height_left;
    const float arrows = scrolls ? 4 : 0;
    menu_->set_max_shown(scrolls ? static_cast<std::size_t>(std::max((height_left - 2 * arrows) / row, 2.0F)) : 0);
    menu_->set_position({margin, y + arrows});
    y += menu_->items().empty() ? -gap : menu_->content_size().y + 2 * arrows;
    set_content_size({2 * middle, y + margin});
    const render::NodePtr close_button = child_by_tag(close_button_tag);
    close_button->set_visible(scrolls && menu_->on_back);
    style::pin(*close_button, {2 * middle - 4, 4}, {1, 0});
    style::pin(*this, room * render::Vec2{0.5F, height_share}, {0.5F, 0.5F});
}

void Page::draw(render::Renderer& renderer) {
    if (!title().empty()) {
        style::draw_panel(renderer, own_box());
        renderer.fill_rect({margin, rule_y, content_size().x - 2 * margin, 1}, style::edge);
    }
}

Page& PageStack::open(std::string_view title, float width) {
    if (Page* covered = top()) {
        covered->set_visible(false);
    }
    Page& page = *add<Page>(theme_, title, width);
    // Out of reach until update() lays it out, or a click in the same frame would land on the wrong button.
    page.set_position({-10000, -10000});
    page.menu().on_back = [this] { close_top(); };
    return page;
}

void PageStack::close_top() {
    if (depth() > 0) {
        closed_.push_back(children().back());
        closed_.back()->remove_from_parent();
    }
    if (Page* uncovered = top()) {
        uncovered->set_visible(true);
    }
}

void PageStack::close_all() {
    while (depth() > 0) {
        close_top();
    }
}

Page* PageStack::top() const {
    return depth() == 0 ? nullptr : static_cast<Page*>(children().back().get());
}

void PageStack::show_error(std::string_view title, std::string_view message) {
    Page& page = open(title, 340);
    page.set_text(abridged(message), style::alarm);
    page.add_back();
}

bool PageStack::on_event(const render::Event& event) {
    if (depth() == 0) {
        return false;
    }
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        return key->down && !key->alt && (key->key < render::Key::f1 || key->key > render::Key::f12);
    }
    if (const auto* button = std::get_if<render::PadButtonEvent>(&event)) {
        return button->down;
    }
    return std::holds_alternative<render::TouchEvent>(event) || std::holds_alternative<render::WheelEvent>(event);
}

void PageStack::draw(render::Renderer& renderer) {
    if (depth() > 0 && veil_.a > 0) {
        renderer.fill_rect(own_box(), veil_);
    }
}

std::string abridged(std::string_view message) {
    constexpr std::size_t most_lines = 9;
    constexpr std::size_t line_length = 56;
    std::string kept;
    std::size_t lines = 0;
    while (!message.empty() && lines < most_lines) {
        const std::string_view line = message.substr(0, message.find('\n'));
        message.remove_prefix(std::min(line.size() + 1, message.size()));
        // A source line and the caret under it need a font of fixed width.
        if (!line.starts_with(' ') && !line.starts_with('\t')) {
            const std::string shown = style::shortened(line, line_length * 5);
            kept += (kept.empty() ? "" : "\n") + shown;
            lines += shown.size() / line_length + 1;
        }
    }
    return message.empty() ? kept : kept + "\n...";
}

} // namespace tactus::client
