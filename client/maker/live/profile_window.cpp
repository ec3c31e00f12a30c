#include "client/maker/live/profile_window.h"

#include "sim/step.h"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

namespace tactus::client {
namespace {

constexpr std::uint64_t profiled_seconds = 5;

/// `seconds` picks the time that the rows are ordered by.
void draw_rows(const char* title, const content::Profile& profile, const std::vector<content::ProfileRow>& rows,
               double content::ProfileRow::* seconds) {
    if (!ImGui::BeginTabItem(title)) {
        return;
    }
    if (ImGui::BeginTable("rows", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) {
        ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
        for (const char* heading : {"Share", "us/tick", "Calls"}) {
            ImGui::TableSetupColumn(heading, ImGuiTableColumnFlags_WidthFixed);
        }
        ImGui::TableSetupScrollFreeze(0, 1);
        ImGui::TableHeadersRow();
        for (const content::ProfileRow& row : rows) {
            for (const std::string& text :
                 {row.name, fmt::format("{:.0f}%", profile.seconds > 0 ? 100 * row.*seconds / profile.seconds : 0),
                  fmt::format("{:.1f}", 1e6 * row.*seconds / static_cast<double>(profile.ticks)),
                  std::to_string(row.calls)}) {
                ImGui::TableNextColumn();
                ImGui::TextUnformatted(text.c_str());
            }
        }
        ImGui::EndTable();
    }
    ImGui::EndTabItem();
}

} // namespace

content::Profile profile_recent_play(const RecentPlay& history, std::uint64_t last_tick) {
    const sim::Game& game = history.game()->logic;
    last_tick = std::clamp(last_tick, history.first_tick(), history.last_tick());
    const std::uint64_t ticks = std::min(last_tick - history.first_tick(), profiled_seconds * game.tick_rate);
    sim::World world = history.world_at(last_tick - ticks).value();
    content::Profiler profiler(game);
    while (world.tick < last_tick) {
        sim::step(world, profiler.game(), history.inputs_from(world.tick));
    }
    return profiler.profile();
}

void ProfileWindow::draw(const RecentPlay& history, std::uint64_t tick) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, 40}, ImGuiCond_FirstUseEver, {0.5F, 0});
    ImGui::SetNextWindowSize({320, 240}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowCollapsed(true, ImGuiCond_FirstUseEver);
    if (!ImGui::Begin("Profile")) {
        profile_.reset(); // So that opening it measures afresh.
    } else {
        if (ImGui::Button("Measure again") || !profile_) {
            profile_ = profile_recent_play(history, tick);
        }
        if (profile_->ticks > 0) {
            ImGui::SameLine();
            ImGui::TextUnformatted(fmt::format("{} ticks, {:.1f} us each", profile_->ticks,
                                               1e6 * profile_->seconds / static_cast<double>(profile_->ticks))
                                       .c_str());
        }
        if (profile_->ticks > 0 && ImGui::BeginTabBar("lists")) {
            draw_rows("Code", *profile_, profile_->code, &content::ProfileRow::own_seconds);
            draw_rows("Types", *profile_, profile_->types, &content::ProfileRow::total_seconds);
            draw_rows("States", *profile_, profile_->states, &content::ProfileRow::total_seconds);
            draw_rows("Phases", *profile_, profile_->phases, &content::ProfileRow::total_seconds);
            ImGui::EndTabBar();
        }
    }
    ImGui::End();
}

} // namespace tactus::client
