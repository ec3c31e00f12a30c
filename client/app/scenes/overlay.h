#pragma once

#include "client/app/core/app.h"
#include "client/app/core/match_tools.h"
#include "client/present/presenter.h"

#include <array>
#include <chrono>

namespace tactus::client {

/// The Dear ImGui windows that F3 opens: diagrams over the game, an object inspector, and frame and network graphs.
/// While it is open, a click on the game selects the object there.
class Overlay : public render::Node {
public:
    explicit Overlay(App& app) : app_(app), is_open_(app.options().shows_overlay) {}

    /// Call it first, and after each reload. All else stays as it is.
    void set_presenter(Presenter& presenter);
    MatchTools* tools = nullptr;
    std::optional<std::uint64_t> seed; ///< The match's, if it is known.
    void show_network(const net::ClientSession& session) { session_ = &session; }

    bool is_open() const { return is_open_; }
    /// For the Director's overlay.
    void draw_windows(const WorldView& view);

    bool on_key(const render::KeyEvent& key) override;
    bool on_touch(const render::TouchEvent& touch) override;

private:
    /// The latest values of something.
    struct Graph {
        std::array<float, 120> values{};
        std::size_t next = 0;

        void add(float value);
        void draw(const char* name, const char* unit) const;
    };

    void set_open(bool open);
    void sample(float seconds);
    void draw_figures(const WorldView& view);
    void draw_network() const;
    void draw_inspector(const WorldView& view);
    void draw_object_list(const WorldView& view);
    void draw_values(const WorldView& view, const Inspected& owner, std::vector<sim::NamedValue> values) const;
    void select_at(const WorldView& view, render::Vec2 point);

    App& app_;
    Presenter* presenter_ = nullptr;
    const net::ClientSession* session_ = nullptr;
    Diagrams diagrams_{.boxes = true}; ///< The presenter has these only while the overlay is open.
    bool is_open_ = false;
    std::optional<render::Vec2> click_; ///< In the level.
    std::array<char, 64> filter_{};

    std::chrono::steady_clock::time_point last_frame_;
    float unsampled_seconds_ = 0;
    net::Traffic sampled_traffic_;
    Graph frame_ms_;
    Graph round_trip_ms_;
    Graph kilobytes_down_;
    Graph kilobytes_up_;
};

} // namespace tactus::client
