#pragma once

#include "client/ui/style.h"
#include "client/ui/ui_layer.h"
#include "render/ui/menu.h"

namespace tactus::client {

/// A panel with a title, then any text, then any content, then a menu. It sits in the middle of its parent.
class Page : public render::Node {
public:
    using Value = std::function<std::string()>;
    using ButtonPtr = std::shared_ptr<render::Button>;

    /// With no title it has no panel either.
    Page(const render::Theme& theme, std::string_view title, float width);

    /// Where the middle goes, as a share of the parent's height.
    float height_share = 0.5F;

    const render::Theme& theme() const { return theme_; }
    const std::string& title() const { return title_->text(); }
    render::Menu& menu() { return *menu_; }
    /// Of the text, the content and the menu.
    float width() const { return width_; }

    void set_title(std::string_view title) { title_->set_text(title); }
    void set_text(std::string_view text, render::Color color = style::text);
    void set_content(const render::NodePtr& content);

    ButtonPtr add_button(std::string_view label, std::function<void()> action);
    /// A button that shows a value, and keeps it up to date.
    ButtonPtr add_value(std::string_view label, Value value, std::function<void()> action);
    /// Left and right change a number; activating it goes up, and round. `number` must outlive the page.
    ButtonPtr add_number(std::string_view label, int& number, int min, int max, int step,
                         std::function<std::string(int)> describe = {});
    /// Goes round a list of names.
    ButtonPtr add_choice(std::string_view label, std::vector<std::string> names, std::size_t chosen,
                         std::function<void(std::size_t)> choose);
    ButtonPtr add_toggle(std::string_view label, bool& flag);
    /// A button that does what Escape and a gamepad's B do.
    void add_back(std::string_view label = "Back");

    /// Called whenever a number, choice or toggle has changed.
    std::function<void()> on_change;

protected:
    void on_enter() override { update(0); }
    void update(float seconds) override;
    void draw(render::Renderer& renderer) override;

private:
    void changed() const;

    render::Theme theme_;
    float width_;
    std::shared_ptr<render::Label> title_;
    std::shared_ptr<render::Label> text_;
    render::NodePtr content_;
    std::shared_ptr<render::Menu> menu_;
    std::vector<std::pair<ButtonPtr, Value>> values_;
};

/// Pages, of which only the last shows. While it has any, nothing beneath gets a press.
class PageStack : public ParentSized {
public:
    static constexpr float usual_width = 200;

    /// `veil` covers what is beneath an open page.
    PageStack(render::Theme theme, render::Color veil) : theme_(std::move(theme)), veil_(veil) {}

    /// Going back from the new page closes it.
    Page& open(std::string_view title, float width = usual_width);
    void close_top();
    void close_all();

    std::size_t depth() const { return children().size(); }
    /// Null if none is open.
    Page* top() const;

    /// Says what went wrong, in a page with one button.
    void show_error(std::string_view title, std::string_view message);

    bool on_event(const render::Event& event) override;

protected:
    void update(float /*seconds*/) override { closed_.clear(); }
    void draw(render::Renderer& renderer) override;

private:
    render::Theme theme_;
    render::Color veil_;
    std::vector<render::NodePtr> closed_; ///< Kept until the next frame, since a page closes from its own buttons.
};

/// The start of a message, short enough for a page.
std::string abridged(std::string_view message);

} // namespace tactus::client
