#pragma once

#include "client/app/pages/pages.h"

#include <deque>
#include <set>

namespace tactus::client {

/// The values and actions of chat, and of the notices that show with it and fade away.
class Chat {
public:
    explicit Chat(Pages& pages);

    /// Units to leave clear at the bottom.
    float floor = 0;

    void post(const std::string& text, bool is_problem = false);
    /// `key` is in [menus.notice].
    void announce(const std::string& key, const std::string& name = "");
    /// A line of chat or a notice. One of the engine's own log lines shows only to a maker, under `--watch`.
    void add(const Source::Message& message);

    void open(bool to_team);
    /// Call it every frame, with the boxes in the world that the lines should keep off.
    void keep_clear_of(std::span<const render::Rect> boxes);
    void update(float seconds);

private:
    struct Line {
        std::string text;
        std::string from;
        bool is_team = false;
        bool is_problem = false;
        float seconds_left = 0;
    };

    void show(Line line);
    std::vector<std::string> speakers() const;
    void mute(const std::string& name, bool is_muted);

    Pages& pages_;
    std::deque<Line> recent_;
    std::deque<Line> log_;
    std::set<std::string> muted_;
    std::string draft_;
    bool is_to_team_ = false;
    float lift_ = 0;
};

} // namespace tactus::client
