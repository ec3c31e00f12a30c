#include "client/app/pages/chat.h"

#include "client/ui/style.h"

#include <algorithm>

namespace tactus::client {
namespace {

constexpr std::size_t most_recent_lines = 5;
constexpr std::size_t most_logged_lines = 100;
constexpr float fading_seconds = 0.5F;
constexpr render::Vec2 chat_size{244, 72}; // Of the built-in one, when it is full.

} // namespace

Chat::Chat(Pages& pages) : pages_(pages) {
    ClientValues& values = pages.values;
    const auto has_teams = [&pages] { return pages.match != nullptr && pages.match->has_teams(); };
    values.bind("chat", draft_);
    values.bind("team_chat", is_to_team_);
    values.provide("has_teams", has_teams);
    values.provide("chat_lift", [this] { return static_cast<int>(lift_); });
    values.handle("say", [this, has_teams] {
        if (const std::string text = std::exchange(draft_, ""); !text.empty() && pages_.match != nullptr) {
            pages_.match->session().say(text, is_to_team_ && has_teams());
        }
    });

    values.provide("messages", [this] { return pages_.is_on_top("chat") ? 0 : recent_.size(); });
    values.provide_column("messages.text", [this](std::size_t row) { return recent_[row].text; });
    values.provide_column("messages.is_team", [this](std::size_t row) { return recent_[row].is_team; });
    values.provide_column("messages.is_problem", [this](std::size_t row) { return recent_[row].is_problem; });
    values.provide_column("messages.opacity", [this](std::size_t row) {
        return static_cast<int>(100 * std::min(recent_[row].seconds_left / fading_seconds, 1.0F));
    });
    values.provide("chat_log", [this] { return log_.size(); });
    values.provide_column("chat_log.text", [this](std::size_t row) { return log_[row].text; });
    values.provide_column("chat_log.is_team", [this](std::size_t row) { return log_[row].is_team; });

    values.provide("speakers", [this] { return speakers().size(); });
    values.provide_column("speakers.name", [this](std::size_t row) { return speakers()[row]; });
    values.provide_column("speakers.is_muted", [this](std::size_t row) { return muted_.contains(speakers()[row]); });
    values.handle_row("mute", "speakers",
                      [this](std::size_t row, std::int64_t is_muted) { mute(speakers()[row], is_muted != 0); });
}

void Chat::show(Line line) {
    line.text = style::shortened(line.text, 200);
    line.seconds_left = 4 + static_cast<float>(line.text.size()) / 20;
    recent_.push_back(line);
    log_.push_back(std::move(line));
    if (recent_.size() > most_recent_lines) {
        recent_.pop_front();
    }
    if (log_.size() > most_logged_lines) {
        log_.pop_front();
    }
}

void Chat::post(const std::string& text, bool is_problem) {
    show({.text = text, .is_problem = is_problem});
}

void Chat::announce(const std::string& key, const std::string& name) {
    post(pages_.word("notice." + key, {{"name", name}}));
}

void Chat::add(const Source::Message& message) {
    if (!message.from.empty()) {
        if (!muted_.contains(message.from)) {
            show({pages_.word(message.is_team ? "team_line" : "chat_line",
                              {{"name", message.from}, {"text", message.text}}),
                  message.from, message.is_team});
        }
        return;
    }
    if (message.key == "renamed") { // From `text` to `argument`. It is not shown.
        if (muted_.erase(message.text) > 0) {
            muted_.insert(message.argument);
        }
        for (std::deque<Line>* lines : {&recent_, &log_}) {
            for (Line& line : *lines) {
                line.from = line.from == message.text ? message.argument : line.from;
            }
        }
        return;
    }
    const bool is_log = message.is_problem && message.key.empty();
    if (!is_log || (pages_.request != nullptr && pages_.request->watcher)) {
        const std::string worded = pages_.word("notice." + message.key, {{"name", message.argument}});
        post(worded.empty() ? message.text : worded, message.is_problem);
    }
}

void Chat::open(bool to_team) {
    is_to_team_ = to_team;
    pages_.open("chat");
}

/// The people in the match, and any spectator who has spoken.
std::vector<std::string> Chat::speakers() const {
    std::set<std::string> names = muted_;
    for (const Line& line : log_) {
        names.insert(line.from);
    }
    if (pages_.match != nullptr) {
        const net::ClientSession& session = pages_.match->session();
        for (std::size_t seat = 0; seat < session.players().size(); ++seat) {
            if (std::ranges::count(session.seats(), seat) > 0) {
                names.erase(session.players()[seat].name);
            } else if (!session.players()[seat].is_bot) {
                names.insert(session.players()[seat].name);
            }
        }
    }
    names.erase("");
    return {names.begin(), names.end()};
}

void Chat::mute(const std::string& name, bool is_muted) {
    if (!is_muted) {
        muted_.erase(name);
        return;
    }
    muted_.insert(name);
    for (std::deque<Line>* lines : {&recent_, &log_}) {
        std::erase_if(*lines, [&](const Line& line) { return line.from == name; });
    }
}

void Chat::keep_clear_of(std::span<const render::Rect> boxes) {
    const render::Transform to_menus = pages_.node_to_world().inverse();
    const float bottom = pages_.content_size().y;
    const auto covered = [&](float lift) {
        float area = 0;
        for (const render::Rect& box : boxes) {
            const render::Rect both =
                to_menus.apply(box).intersection({0, bottom - lift - chat_size.y, chat_size.x, chat_size.y - 4});
            area += both.empty() ? 0 : both.width * both.height;
        }
        return area;
    };
    // It stays put while that covers nothing, or it would jump whenever a part of the HUD came or went.
    if (lift_ >= floor && covered(lift_) == 0 && (!recent_.empty() || pages_.is_on_top("chat"))) {
        return;
    }
    lift_ = floor;
    for (const render::Rect& box : boxes) {
        const float above = std::max(std::ceil(bottom - to_menus.apply(box).y), floor);
        if (above + chat_size.y <= bottom && std::pair(covered(above), above) < std::pair(covered(lift_), lift_)) {
            lift_ = above;
        }
    }
}

void Chat::update(float seconds) {
    for (Line& line : recent_) {
        line.seconds_left -= seconds;
    }
    std::erase_if(recent_, [](const Line& line) { return line.seconds_left <= 0; });
}

} // namespace tactus::client
