#pragma once

#include "client/source/request.h"
#include "client/source/source.h"
#include "client/ui/page.h"

namespace tactus::client {

/// Covers the game while a session connects, downloads, reconnects or has ended, and says which. It goes in a UiLayer.
class StatusScreen : public ParentSized {
public:
    StatusScreen(const render::Theme& theme, const Request& request);

    std::function<void()> on_leave;
    /// If set, it is offered once the session has ended.
    std::function<void()> on_retry;

    /// `has_picture` is whether there is a game beneath to see.
    void show(const Source::Status& status, bool has_picture);
    /// Null while the game is in play.
    Page* page() const { return pages_->top(); }

protected:
    void update(float seconds) override { seconds_ += seconds; }

private:
    void open_page(const Source::Status& status);
    void draw_bar(render::Renderer& renderer, float width) const;

    std::string server_; ///< Empty for a match on this machine.
    std::shared_ptr<render::Node> backdrop_;
    std::shared_ptr<PageStack> pages_;
    net::Phase phase_ = net::Phase::playing;
    std::optional<float> share_; ///< Of a download.
    float seconds_ = 0;
};

} // namespace tactus::client
