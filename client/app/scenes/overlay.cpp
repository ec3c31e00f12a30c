#include "client/app/scenes/overlay.h"

#include "base/printable.h"
#include "sim/canonical/describe.h"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cctype>

namespace tactus::client {
namespace {

constexpr float window_width = 290;
constexpr float window_margin = 8;
constexpr float network_sample_seconds = 0.25F;
constexpr float click_reach = 3; // Pixels round a body.

/// Names come from games, so they never go where ImGui takes a format.
void text(const std::string& words) {
    ImGui::TextUnformatted(words.c_str());
}

std::string state_of(const sim::Game& game, const sim::Object& object) {
    const std::vector<sim::StateDef>& states = game.types[object.type].states;
    return object.state < states.size() ? states[object.state].name : "";
}

bool mentions(std::string_view name, std::string_view part) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return part.empty() || !std::ranges::search(name, part, {}, lower, lower).empty();
}

} // namespace

void Overlay::Graph::add(float value) {
    values[next] = value;
    next = (next + 1) % values.size();
}

void Overlay::Graph::draw(const char* name, const char* unit) const {
    const float most = std::ranges::max(values);
    const float latest = values[(next + values.size() - 1) % values.size()];
    text(fmt::format("{} {:.1f} {}, at most {:.1f}", name, latest, unit, most));
    ImGui::PushID(name);
    ImGui::PlotLines("", values.data(), static_cast<int>(values.size()), static_cast<int>(next), nullptr, 0,
                     std::max(most * 1.2F, 1.0F), {window_width - 2 * window_margin, 36});
    ImGui::PopID();
}

void Overlay::set_presenter(Presenter& presenter) {
    presenter_ = &presenter;
    set_open(is_open_);
}

void Overlay::set_open(bool open) {
    is_open_ = open;
    presenter_->diagrams = open ? diagrams_ : Diagrams{};
    last_frame_ = std::chrono::steady_clock::now();
    sampled_traffic_ = session_ != nullptr ? session_->figures().traffic : net::Traffic{};
}

bool Overlay::on_key(const render::KeyEvent& key) {
    if (key.key != render::Key::f3 || !key.down || key.repeat || !app_.allows_inspector()) {
        return false;
    }
    set_open(!is_open_);
    return true;
}

bool Overlay::on_touch(const render::TouchEvent& touch) {
    if (is_open_ && touch.phase == render::TouchPhase::began && presenter_->has_shown()) {
        click_ = presenter_->camera_view().window_to_level(touch.window_position);
    }
    return false;
}

void Overlay::sample(float seconds) {
    frame_ms_.add(seconds * 1000);
    unsampled_seconds_ += seconds;
    if (session_ == nullptr || unsampled_seconds_ < network_sample_seconds) {
        return;
    }
    const net::NetworkFigures figures = session_->figures();
    const auto rate = [&](std::uint64_t now, std::uint64_t before) {
        return static_cast<float>(now - std::min(before, now)) / 1000 / unsampled_seconds_;
    };
    round_trip_ms_.add(static_cast<float>(net::to_seconds(figures.round_trip) * 1000));
    kilobytes_down_.add(rate(figures.traffic.bytes_received, sampled_traffic_.bytes_received));
    kilobytes_up_.add(rate(figures.traffic.bytes_sent, sampled_traffic_.bytes_sent));
    sampled_traffic_ = figures.traffic;
    unsampled_seconds_ = 0;
}

void Overlay::draw_windows(const WorldView& view) {
    if (!is_open_) {
        return;
    }
    const auto now = std::chrono::steady_clock::now();
    const float seconds = std::chrono::duration<float>(now - std::exchange(last_frame_, now)).count();
    sample(seconds);
    if (const std::optional<render::Vec2> point = std::exchange(click_, std::nullopt)) {
        select_at(view, *point);
    }
    app_.platform().begin_imgui(seconds);
    draw_figures(view);
    draw_inspector(view);
    if (tools != nullptr) {
        tools->draw_windows();
    }
    app_.platform().end_imgui();
    presenter_->diagrams = diagrams_;
}

void Overlay::draw_figures(const WorldView& view) {
    ImGui::SetNextWindowPos({window_margin, 72}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Debug (F3)", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        ImGui::Checkbox("Physics cells", &diagrams_.physics_cells);
        ImGui::Checkbox("Collision and attack boxes", &diagrams_.boxes);
        ImGui::Checkbox("Ring buffer seams", &diagrams_.seams);
        ImGui::Separator();
        frame_ms_.draw("Frame", "ms");
        int cells = 0;
        for (const auto& layer : presenter_->camera_view().scenery().tile_layers()) {
            cells += layer->stats().cells_redrawn;
        }
        const render::RenderStats& drawn = app_.director().renderer().stats();
        text(fmt::format("{} draw calls, {} quads\n{} tile cells redrawn\ntick {}, {} objects", drawn.draw_calls,
                         drawn.quads, cells, view.current->tick, view.current->object_count));
        if (seed) {
            text(fmt::format("seed {}", *seed));
        }
        text(app_.audio().is_open() ? fmt::format("{} sounds playing", app_.audio().playing_count())
                                    : "no audio device");
        if (session_ != nullptr && ImGui::CollapsingHeader("Network", ImGuiTreeNodeFlags_DefaultOpen)) {
            draw_network();
        }
    }
    ImGui::End();
}

void Overlay::draw_network() const {
    const net::NetworkFigures figures = session_->figures();
    round_trip_ms_.draw("Round trip", "ms");
    kilobytes_down_.draw("Down", "kB/s");
    kilobytes_up_.draw("Up", "kB/s");
    text(fmt::format("{} feed, {:.1f}% lost\n{} ticks predicted, inputs {} early\n{} rollbacks, {} corrections\n"
                     "{} desyncs in {} checks",
                     session_->feed() == content::Feed::state ? "state" : "inputs", figures.loss * 100,
                     figures.predicted_ticks, figures.input_lead, figures.rollbacks, figures.corrections,
                     figures.desyncs, figures.hash_checks));
}

void Overlay::select_at(const WorldView& view, render::Vec2 point) {
    float nearest = HUGE_VALF;
    for (const sim::Object& object : view.current->objects) {
        if (!object.exists() || object.level != presenter_->camera_view().level()) {
            continue;
        }
        const render::Rect body = view.body_of(object);
        if (const float distance = length(body.center() - point);
            grown(body, click_reach).contains(point) && distance < nearest) {
            nearest = distance;
            diagrams_.selected = object.key;
        }
    }
}

void Overlay::draw_object_list(const WorldView& view) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##filter", "Filter by type, or click an object", filter_.data(), filter_.size());
    std::vector<const sim::Object*> objects;
    for (const sim::Object& object : view.current->objects) {
        if (object.exists() && mentions(view.game->types[object.type].name, filter_.data())) {
            objects.push_back(&object);
        }
    }
    ImGui::BeginChild("objects", {0, 130}, true);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(objects.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const sim::Object& object = *objects[static_cast<std::size_t>(row)];
            const std::string label = fmt::format("{} {}###{}", sim::object_label(*view.game, object),
                                                  state_of(*view.game, object), object.key);
            if (ImGui::Selectable(label.c_str(), object.key == diagrams_.selected)) {
                diagrams_.selected = object.key;
            }
        }
    }
    ImGui::EndChild();
}

void Overlay::draw_values(const WorldView& view, const Inspected& owner, std::vector<sim::NamedValue> values) const {
    if (!ImGui::BeginTable(owner.kind == Inspected::Kind::object ? "object" : "values", 2, ImGuiTableFlags_RowBg)) {
        return;
    }
    std::ranges::stable_partition(values, &sim::NamedValue::is_variable);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(values.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const sim::NamedValue& value = values[static_cast<std::size_t>(row)];
            ImGui::TableNextRow();
            ImGui::TableNextColumn();
            ImGui::TextColored(value.is_variable ? ImVec4(1, 0.68F, 0.2F, 1) : ImVec4(0.6F, 0.66F, 0.75F, 1), "%s",
                               value.name.c_str());
            ImGui::TableNextColumn();
            if (tools == nullptr || !tools->draw_editor(view, owner, value)) {
                text(printable(value.text));
            }
        }
    }
    ImGui::EndTable();
}

void Overlay::draw_inspector(const WorldView& view) {
    const sim::State& world = *view.current;
    const sim::Game& game = *view.game;
    if (const sim::Object* own = presenter_->first_avatar(view); own != nullptr && !diagrams_.selected) {
        diagrams_.selected = own->key;
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - window_width - window_margin, 72}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({window_width, std::clamp(screen.y - 80, 100.0F, 620.0F)}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Inspector")) {
        draw_object_list(view);
        if (ImGui::CollapsingHeader("World")) {
            draw_values(view, {}, sim::describe_globals(world, game));
        }
        const bool shows_players = ImGui::CollapsingHeader("Players");
        for (const std::uint16_t seat : shows_players ? view.taken_seats() : std::vector<std::uint16_t>()) {
            if (ImGui::TreeNode(std::to_string(seat).c_str(), "%s", view.name_of(seat).c_str())) {
                draw_values(view, {Inspected::Kind::player, seat}, sim::describe_player(world, game, seat));
                ImGui::TreePop();
            }
        }
        const auto selected = std::ranges::find_if(world.objects, [&](const sim::Object& object) {
            return object.exists() && object.key == diagrams_.selected;
        });
        if (selected != world.objects.end()) {
            text(sim::object_label(game, *selected) + "  " + state_of(game, *selected));
            draw_values(view, {Inspected::Kind::object, selected->key}, sim::describe_object(world, game, *selected));
        } else if (diagrams_.selected) {
            text("The selected object has gone.");
        }
    }
    ImGui::End();
}

} // namespace tactus::client
