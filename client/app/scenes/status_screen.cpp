#include "client/app/scenes/status_screen.h"

#include "client/ui/backdrop.h"
#include "render/draw/renderer.h"
#include "render/nodes/shapes.h"
#include "render/scene/scene.h"

#include <fmt/format.h>

namespace tactus::client {
namespace {

constexpr float page_width = 240;
constexpr float bar_height = 6;

std::string size_text(std::uint64_t bytes, std::uint64_t total) {
    const auto in = [](std::uint64_t count, double unit) { return static_cast<double>(count) / unit; };
    return total < 1'000'000 ? fmt::format("{:.0f} of {:.0f} kB", in(bytes, 1e3), in(total, 1e3))
                             : fmt::format("{:.1f} of {:.1f} MB", in(bytes, 1e6), in(total, 1e6));
}

/// Someone who is still playing when a page opens must not work it by mistake: it takes presses only after a lull.
void ignore_mashing(Page& page, const float& clock) {
    constexpr float lull_seconds = 1;
    const auto guard = page.add<render::Layer>();
    float& last_press = guard->user_data().emplace<float>(clock);
    guard->event_handler = [&](const render::Event& event) {
        const auto* key = std::get_if<render::KeyEvent>(&event);
        const auto* button = std::get_if<render::PadButtonEvent>(&event);
        const bool is_mashing =
            clock - last_press < lull_seconds && ((key != nullptr && key->down) || (button != nullptr && button->down));
        last_press = is_mashing ? clock : last_press;
        return is_mashing;
    };
}

} // namespace

StatusScreen::StatusScreen(const render::Theme& theme, const Request& request)
    : server_(request.kind == Request::Kind::join ? net::to_string(request.address) : ""), backdrop_(add<Backdrop>()),
      pages_(add<PageStack>(theme, style::veil)) {}

void StatusScreen::show(const Source::Status& status, bool has_picture) {
    // A match on this machine starts within a few frames, in which a page would only flicker.
    const bool is_hushed = server_.empty() && status.phase != net::Phase::ended;
    backdrop_->set_visible(!has_picture && !is_hushed);
    if (std::exchange(phase_, status.phase) != status.phase) {
        pages_->close_all();
        if (status.phase != net::Phase::playing && !is_hushed) {
            open_page(status);
        }
    }
    share_.reset();
    if (page() != nullptr && status.phase == net::Phase::downloading && status.progress.total_bytes > 0) {
        const auto [bytes, total] = status.progress;
        share_ = static_cast<float>(bytes) / static_cast<float>(total);
        page()->set_text(size_text(bytes, total));
    }
}

void StatusScreen::open_page(const Source::Status& status) {
    Page& opened = pages_->open("Connecting", page_width);
    opened.menu().on_back = on_leave;
    const bool had_started = !backdrop_->visible();
    if (had_started) {
        ignore_mashing(opened, seconds_);
    }
    if (status.phase == net::Phase::ended) {
        opened.set_title(!status.has_failed ? "The match is over" : (had_started ? "Disconnected" : "Cannot join"));
        opened.set_text(abridged(status.end_reason), status.has_failed ? style::alarm : style::text);
        if (on_retry) {
            opened.add_button("Try again", on_retry);
        }
        opened.add_back("Title menu");
        return;
    }
    opened.set_text(server_);
    if (status.phase == net::Phase::downloading) {
        opened.set_title("Downloading the game");
    } else if (status.phase == net::Phase::joining) {
        opened.set_title("Joining the match");
    } else if (status.phase == net::Phase::resuming) {
        opened.set_title("Reconnecting");
        opened.set_text("The link to " + server_ + " has dropped.");
    }
    const auto bar =
        std::make_shared<render::Canvas>([this](render::Renderer& renderer) { draw_bar(renderer, page_width); });
    bar->set_content_size({page_width, bar_height});
    opened.set_content(bar);
    opened.add_back(status.phase == net::Phase::resuming ? "Leave" : "Cancel");
}

void StatusScreen::draw_bar(render::Renderer& renderer, float width) const {
    renderer.fill_rect({0, 0, width, bar_height}, style::edge);
    const float length = width * share_.value_or(0.2F);
    const float start = share_ ? 0 : (width - length) * (0.5F - 0.5F * std::cos(seconds_ * 3));
    renderer.fill_rect({start, 0, length, bar_height}, style::accent);
}

} // namespace tactus::client
