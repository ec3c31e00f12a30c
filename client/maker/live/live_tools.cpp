#include "client/maker/live/live_tools.h"

#include "base/printable.h"
#include "client/app/pages/pages.h"
#include "client/maker/live/ghost.h"
#include "client/present/presenter.h"
#include "content/load/folder_watcher.h"

#include <fmt/format.h>
#include <imgui.h>

#include <chrono>
#include <cstdio>

namespace tactus::client {
namespace {

using render::Key;

constexpr float slowest_speed = 0.125F;

/// There is little room on the screen, and the maker knows where the game is.
std::string without_folder(std::string text, const std::filesystem::path& game) {
    const std::string folder = (game / "").string();
    for (std::size_t at = 0; at != std::string::npos; at = text.find('\n', at + 1)) {
        const std::size_t start = at == 0 ? 0 : at + 1;
        text.erase(start, text.compare(start, folder.size(), folder) == 0 ? folder.size() : 0);
    }
    return text;
}

} // namespace

LiveTools::LiveTools(GameLoader loader, Request request, MatchSource& match, std::string& banner)
    : loader_(std::move(loader)), request_(std::move(request)), match_(match), banner_(banner), time_(match, request_) {
}

void LiveTools::on_exit() {
    debugger_.reset();
}

void LiveTools::advance(float seconds, bool is_overlay_open) {
    is_overlay_open_ = is_overlay_open;
    for (const std::function<void()>& action : std::exchange(due_, {})) {
        action();
    }
    if (request_.watcher && request_.watcher->has_changed(seconds)) {
        reload_problem_.clear();
        if (const Result<void> reloaded = reload(); !reloaded) {
            std::fprintf(stderr, "%s\n", reloaded.error().message.c_str());
            reload_problem_ = "Not reloaded:\n" + abridged(without_folder(reloaded.error().message, request_.path));
        }
    }
    if (request_.watcher && !request_.is_online()) {
        if (!debugger_) { // Not before, since after Restart the last scene had the socket.
            debugger_ = std::make_unique<DebuggerLink>(request_.path, time_);
        }
        debugger_->serve();
    }
    replay_.advance(seconds * time_.speed);
    time_.advance(replay_.view() ? 0 : seconds);
    if (const std::optional<WorldView> replayed = replay_.view()) {
        match_.shown_instead = replayed;
    }
    if (!request_.is_online()) {
        replay_.follow(time_.history(), match_.session().seats());
    }
    banner_ = reload_problem_.empty() && !is_overlay_open ? time_text() : reload_problem_;
}

Result<void> LiveTools::reload() {
    const auto began = std::chrono::steady_clock::now();
    const Result<GamePtr> game = loader_.load(request_);
    if (!game) {
        return game.error();
    }
    replay_.stop();
    if (!request_.is_online()) {
        replay_.keep(time_.history());
    }
    const Result<std::string> note = time_.reload(*game);
    if (!note) {
        return Error{request_.path.string() + ": " + note.error().message};
    }
    const auto took = std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - began);
    match_.announce(fmt::format("Reloaded in {} ms{}", took.count(), *note));
    return {};
}

void LiveTools::replay_input() {
    replay_.keep(time_.history());
    if (!replay_.start(match_.game())) {
        match_.announce("There is no input to replay yet: play a little first.");
    }
}

bool LiveTools::obey(Key key, bool is_shifted) {
    const std::uint64_t stride = is_shifted ? match_.game()->logic.tick_rate : 1;
    if (key == Key::f4) {
        time_.speed = time_.speed > slowest_speed ? time_.speed / 2 : 1;
    } else if (key == Key::f5) {
        replay_input();
    } else if (key == Key::f6 && time_.is_paused()) {
        replay_.stop();
        time_.resume();
    } else if (key == Key::f6 || key == Key::f7) {
        replay_.stop();
        time_.pause();
        time_.show(time_.tick() - std::min(time_.tick(), key == Key::f7 ? stride : 0));
    } else if (key == Key::f8) {
        replay_.stop();
        for (std::uint64_t count = 0; count < stride; ++count) {
            time_.step();
        }
    } else {
        return false;
    }
    return true;
}

bool LiveTools::on_key(const render::KeyEvent& key) {
    // Someone who is only playing must not lose their save to a stray key.
    const bool is_making = (request_.watcher || is_overlay_open_) && !request_.is_online() && match_.view();
    const bool repeats = key.key == Key::f7 || key.key == Key::f8;
    return is_making && key.down && !key.alt && (!key.repeat || repeats) && obey(key.key, key.shift);
}

std::string LiveTools::time_text() const {
    if (replay_.view()) {
        return "Replaying your input. White is the old path.";
    }
    if (time_.is_paused()) {
        return fmt::format("Paused at tick {}. F6 plays on from here.", time_.tick());
    }
    return time_.speed < 1 ? fmt::format("At 1/{} speed (F4).", 1 / time_.speed) : "";
}

void LiveTools::draw(render::Renderer& renderer) {
    if (presenter != nullptr && presenter->has_shown()) {
        draw_ghosts(renderer, *this, presenter->camera_view(), replay_);
    }
}

void LiveTools::draw_windows() {
    if (!request_.is_online()) {
        draw_time_window();
    }
    if (time_.history().has_begun()) {
        profile_.draw(time_.history(), time_.tick());
    }
}

void LiveTools::draw_time_window() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y - 8}, ImGuiCond_FirstUseEver, {0.5F, 1});
    if (ImGui::Begin("Time", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        const auto button = [this](const std::string& label, Key key) {
            if (ImGui::Button(label.c_str())) {
                due_.emplace_back([this, key] { obey(key, false); });
            }
        };
        button("< F7", Key::f7);
        ImGui::SameLine();
        button(time_.is_paused() ? "Play  F6###pause" : "Pause F6###pause", Key::f6);
        ImGui::SameLine();
        button("F8 >", Key::f8);
        ImGui::SameLine();
        button(fmt::format("1/{} F4###speed", 1 / time_.speed), Key::f4);
        ImGui::SameLine();
        button("Replay F5", Key::f5);
        ImU64 tick = time_.tick();
        const ImU64 first = time_.first_tick();
        const ImU64 last = time_.last_tick();
        ImGui::SetNextItemWidth(-1);
        if (ImGui::SliderScalar("##tick", ImGuiDataType_U64, &tick, &first, &last, "tick %llu")) {
            due_.emplace_back([this, tick] {
                replay_.stop();
                time_.show(tick);
            });
        }
    }
    ImGui::End();
}

bool LiveTools::draw_editor(const WorldView& view, const Inspected& owner, const sim::NamedValue& value) {
    if (request_.is_online() || replay_.view() || !looks_editable(owner, value)) {
        return false;
    }
    constexpr std::size_t room_to_type = 256;
    const auto waiting = std::ranges::find_if(
        time_.waiting_edits(), [&](const ValueEdit& edit) { return edit.owner == owner && edit.name == value.name; });
    const bool is_waiting = waiting != time_.waiting_edits().end();
    std::string text = is_waiting ? waiting->text : value.text;
    text.resize(text.size() + room_to_type);

    ImGui::PushID(fmt::format("{} {}", owner.id, value.name).c_str());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 0}); // As high as the rows that are only text.
    ImGui::PushStyleColor(ImGuiCol_FrameBg,
                          is_waiting ? ImVec4(0.55F, 0.33F, 0, 1) : ImVec4(0.16F, 0.29F, 0.48F, 0.4F));
    ImGui::SetNextItemWidth(-1);
    if (ImGui::InputText("", text.data(), text.size(),
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        text.resize(text.find('\0'));
        if (Result<ValueEdit> edit =
                parse_edit(*view.current, *view.game, owner, value.name, text, time_.waiting_edits())) {
            due_.emplace_back([this, chosen = std::move(*edit)] { time_.edit(chosen); });
        } else {
            edit_problem_ = printable(edit.error().message);
            ImGui::OpenPopup("problem");
        }
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    if (is_waiting && ImGui::IsItemHovered()) {
        ImGui::SetTooltip("It takes effect on the next tick.");
    }
    if (ImGui::BeginPopup("problem")) {
        ImGui::PushTextWrapPos(ImGui::GetFontSize() * 24);
        ImGui::TextColored({1, 0.45F, 0.4F, 1}, "%s", edit_problem_.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndPopup();
    }
    ImGui::PopID();
    return true;
}

} // namespace tactus::client
