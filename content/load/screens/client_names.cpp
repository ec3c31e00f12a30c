#include "content/load/screens/client_names.h"

#include <algorithm>
#include <array>

namespace tactus::content::ui {
namespace offered {

using enum ClientValue::Kind;
constexpr bool settable = true;

constexpr auto values = std::to_array<OfferedValue>({
    // The program and its game.
    {"client.title", string},
    {"client.title_scale", integer},
    {"client.author", string},
    {"client.version", string},
    {"client.shipped", boolean},
    {"client.in_browser", boolean},
    {"client.on_phone", boolean},
    {"client.has_game", boolean},
    {"client.has_seats", boolean},
    {"client.has_options", boolean},
    {"client.has_inspector", boolean},
    {"client.message_title", string},
    {"client.message", string},
    {"client.is_problem", boolean},
    {"client.licence_page", integer, settable},
    {"client.licence_pages", integer},
    {"client.licence_text", string},
    // Settings.
    {"client.name", string, settable},
    {"client.sound_volume", integer, settable},
    {"client.music_volume", integer, settable},
    {"client.input_delay", integer, settable},
    {"client.input_delay_text", string},
    {"client.fullscreen", boolean, settable},
    {"client.vsync", boolean, settable},
    {"client.screen_shake", boolean, settable},
    {"client.scaling", integer, settable},
    {"client.touch_controls", integer, settable},
    {"client.language", integer, settable},
    {"client.language_name", string},
    {"client.languages", list},
    {"client.languages.name", string},
    // Rebinding.
    {"client.controls_game", string},
    {"client.controls_player", integer, settable},
    {"client.controls_device", integer, settable},
    {"client.most_players", integer},
    {"client.controls", list},
    {"client.controls.name", string},
    {"client.controls.keys", string},
    {"client.control_name", string},
    {"client.clash", string},
    {"client.can_swap", boolean},
    {"client.can_share", boolean},
    // Playing, hosting and joining.
    {"client.game_title", string},
    {"client.game_picture", integer},
    {"client.address", string, settable},
    {"client.port", string, settable},
    {"client.room", string, settable},
    {"client.password", string, settable},
    {"client.players", integer, settable},
    {"client.bots", integer, settable},
    {"client.open_to_network", boolean, settable},
    {"client.record", boolean, settable},
    {"client.watch", boolean, settable},
    {"client.servers", list},
    {"client.servers.address", string},
    {"client.options", list},
    {"client.options.name", string},
    {"client.options.text", string},
    {"client.options.index", integer},
    {"client.options.last", integer},
    {"client.options.is_typed", boolean},
    {"client.option_name", string},
    {"client.option_text", string, settable},
    // Files.
    {"client.games", list},
    {"client.games.title", string},
    {"client.games.place", string},
    {"client.games.picture", integer},
    {"client.replays", list},
    {"client.replays.title", string},
    {"client.replays.name", string},
    {"client.replays.duration", string},
    {"client.replays.date", string},
    {"client.folder", string},
    {"client.files", list},
    {"client.files.name", string},
    {"client.files.is_folder", boolean},
    // The match.
    {"client.in_match", boolean},
    {"client.in_replay", boolean},
    {"client.hosted_at", string},
    {"client.players_here", integer, settable},
    {"client.least_players", integer},
    {"client.can_restart", boolean},
    {"client.can_clip", boolean},
    {"client.can_customize", boolean},
    {"client.shows_menu_button", boolean},
    {"client.warning", string},
    {"client.has_slots", boolean},
    {"client.slots", list},
    {"client.slots.is_used", boolean},
    {"client.slots.is_current", boolean},
    {"client.slots.date", string},
    {"client.link_trouble", string},
    {"client.status", string},
    {"client.status_text", string},
    {"client.progress", integer},
    {"client.has_ended", boolean},
    {"client.has_failed", boolean},
    {"client.can_retry", boolean},
    {"client.view_width", integer},
    // The replay viewer.
    {"client.shows_replay_bar", boolean},
    {"client.replay_paused", boolean},
    {"client.replay_first", integer},
    {"client.replay_last", integer},
    {"client.replay_tick", integer, settable},
    {"client.replay_time", string},
    {"client.replay_speed", string},
    {"client.timeline_width", integer},
    {"client.has_cut", boolean},
    {"client.cut_start", integer},
    {"client.cut_end", integer},
    {"client.cut_times", string},
    {"client.can_export", boolean},
    {"client.is_exporting", boolean},
    {"client.marks", list},
    {"client.marks.place", integer},
    {"client.marks.time", string},
    {"client.marks.name", string},
    {"client.watching", string},
    {"client.seats", list},
    {"client.seats.name", string},
    {"client.seats.is_followed", boolean},
    // Chat and notices.
    {"client.chat", string, settable},
    {"client.team_chat", boolean, settable},
    {"client.has_teams", boolean},
    {"client.chat_lift", integer},
    {"client.messages", list},
    {"client.messages.text", string},
    {"client.messages.is_team", boolean},
    {"client.messages.is_problem", boolean},
    {"client.messages.opacity", integer},
    {"client.chat_log", list},
    {"client.chat_log.text", string},
    {"client.chat_log.is_team", boolean},
    {"client.speakers", list},
    {"client.speakers.name", string},
    {"client.speakers.is_muted", boolean},
    // Keys on the screen.
    {"client.needs_keys", boolean},
    {"client.typed", string},
    {"client.keys", list},
    {"client.keys.label", string},
});

constexpr auto actions = std::to_array<OfferedAction>({
    {"play"},
    {"host"},
    {"join"},
    {"accept_name"},
    {"pick_server", "client.servers"},
    {"edit_options"},
    {"set_option", "client.options", true},
    {"type_option", "client.options"},
    {"choose_game"},
    {"choose_replay"},
    {"browse"},
    {"pick_game", "client.games"},
    {"pick_replay", "client.replays"},
    {"pick_file", "client.files"},
    {"rebind", "client.controls"},
    {"add_binding", "client.controls"},
    {"unbind"},
    {"swap_binding"},
    {"move_binding"},
    {"share_binding"},
    {"reset_controls"},
    {"agree"},
    {"report"},
    {"show_scores"},
    {"save_clip"},
    {"restart"},
    {"start_menu"},
    {"title_menu"},
    {"quit"},
    {"retry"},
    {"load_slot", "client.slots"},
    {"erase_slot", "client.slots"},
    {"play_or_pause"},
    {"next_speed"},
    {"step_back"},
    {"step_on"},
    {"jump_back"},
    {"jump_on"},
    {"last_mark"},
    {"next_mark"},
    {"cut_from_here"},
    {"cut_to_here"},
    {"save_cut"},
    {"save_screenshot"},
    {"export_video"},
    {"go_to_mark", "client.marks"},
    {"follow", "client.seats"},
    {"say"},
    {"mute", "client.speakers", true},
    {"type_key", "client.keys"},
    {"type_space"},
    {"erase_key"},
    {"shift_keys"},
    {"finish_typing"},
    {"cancel_typing"},
});

} // namespace offered

std::span<const OfferedValue> offered_values() {
    return offered::values;
}

std::span<const OfferedAction> offered_actions() {
    return offered::actions;
}

const OfferedValue* find_settable(std::string_view name) {
    const std::span<const OfferedValue> all = offered_values();
    const auto found = std::ranges::find(all, name, &OfferedValue::name);
    return found != all.end() && found->is_settable ? &*found : nullptr;
}

const Names& menu_names() {
    static const Names names{"title",        "play",    "host",         "join",       "servers",      "name",
                             "options",      "option",  "games",        "replays",    "folder",       "settings",
                             "controls",     "capture", "clash",        "about",      "licences",     "message",
                             "question",     "pause",   "replay_help",  "replay_bar", "replay_tools", "replay_players",
                             "replay_marks", "slots",   "save_problem", "status",     "chat",         "mute",
                             "keyboard",     "overlay"};
    return names;
}

const Names& theme_names() {
    static const Names names{"panel", "button", "title", "note", "error", "message"};
    return names;
}

} // namespace tactus::content::ui
