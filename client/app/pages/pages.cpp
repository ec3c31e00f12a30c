#include "client/app/pages/pages.h"

#include "client/ui/style.h"
#include "content/menus/menus.h"

#include <chrono>
#include <ctime>

namespace tactus::client {

Pages::Pages(App& owner) : MenuStack(owner.audio()), app(owner), dialogs_(1) {
    values.provide("message_title", [this] { return word(dialogs_.back().title); });
    values.provide("message", [this] { return dialogs_.back().text; });
    values.provide("is_problem", [this] { return dialogs_.back().is_problem; });
    values.handle(
        "agree",
        [this] {
            if (const std::function<void()> agreed = dialogs_.back().agreed; agreed && is_on_top("question")) {
                close_top();
                agreed();
            }
        },
        ClientValues::Trust::own_games);
    choose_languages();
}

const WidgetContext& Pages::speaker() {
    // A shipped game has glyphs only for its own languages.
    const bool is_game = game_context() && (!game_context()->interface().languages.empty() || app.own_game());
    return is_game ? *game_context() : own_context();
}

void Pages::choose_languages() {
    settings_revision_ = app.settings_revision();
    WidgetContext& own = own_context();
    if (&speaker() == &own) {
        own.language = app.own_game() ? 0 : app.language_among(own.interface().languages);
        own.speaks_game_language = true;
        return;
    }
    const std::vector<ui::Language>& languages = game_context()->interface().languages;
    game_context()->language = app.language_among(languages);
    const std::optional<std::size_t> suited =
        languages.empty() ? std::nullopt : content::menu_language_for(languages[game_context()->language].code);
    own.language = suited.value_or(0);
    own.speaks_game_language = suited.has_value();
}

void Pages::update(float seconds) {
    if (settings_revision_ != app.settings_revision()) {
        choose_languages();
    }
    MenuStack::update(seconds);
}

bool Pages::trusts(const WidgetContext* context) {
    // A server or a replay brings its game with it.
    return context == &own_context() || request == nullptr || request->kind == Request::Kind::play ||
           request->kind == Request::Kind::host || game() == app.own_game();
}

void Pages::perform(const PendingAction& action) {
    using Kind = ui::Action::Kind;
    const std::vector<ui::Language>& languages = action.context->interface().languages;
    switch (action.kind) {
    case Kind::language:
        app.choose_language(languages[action.target].code);
        break;
    case Kind::next_language:
        if (!languages.empty()) {
            app.choose_language(languages[(action.context->language + 1) % languages.size()].code);
        }
        break;
    case Kind::settings:
        open("settings");
        break;
    case Kind::controls:
        values.perform("controls");
        break;
    case Kind::open_menu:
        open(action.name);
        break;
    case Kind::set:
        values.set(action.name, action.arguments.front());
        break;
    case Kind::client:
        values.perform(action.name, action.arguments, trusts(action.context));
        break;
    default:
        if (on_scene_action) {
            on_scene_action(action);
        }
    }
}

void Pages::open_dialog(Dialog dialog, const char* menu) {
    const std::size_t before = depth();
    open(menu, [this] { dialogs_.pop_back(); });
    if (depth() > before) {
        dialogs_.push_back(std::move(dialog));
    }
}

void Pages::tell(const std::string& title, const std::string& text, bool is_problem, const char* menu) {
    open_dialog({title, is_problem ? abridged(text) : text, is_problem}, menu);
}

void Pages::ask(const std::string& title, const std::string& question, std::function<void()> agreed) {
    open_dialog({title, word(question), false, std::move(agreed)}, "question");
}

void Pages::confirm_leaving(const std::function<void()>& leave) {
    if (match != nullptr && match->hosted_at() && match->status().phase != net::Phase::ended) {
        ask("end_match", "end_match_question", leave);
    } else {
        leave();
    }
}

void Pages::start(const Request& next, const std::function<Result<void>()>& prepare) {
    const bool needs_save = next.kind == Request::Kind::play || next.kind == Request::Kind::host;
    const char* title = needs_save ? "cannot_start" : "cannot_join";
    title = next.kind == Request::Kind::replay ? "cannot_show_replay" : title;
    const GamePtr played = match != nullptr ? match->game() : nullptr;
    const bool holds_save =
        played && (content::carries_values(*played)
                       ? next.kind != Request::Kind::replay
                       : needs_save && request->kind != Request::Kind::join && played->logic.has_saved_variables);
    if (holds_save) {
        // The match must end to let go of its save, so first make sure that there is a game to follow it.
        if (const Result<GamePtr> loaded = app.options().loader.load(next); !loaded) {
            tell(title, loaded.error().message);
            return;
        }
        if (!app.close_source(*match)) {
            app.show_title(); // Which says what was lost.
            return;
        }
    }
    const Result<void> prepared = prepare ? prepare() : Result<void>();
    const Result<void> opened = prepared ? app.open(next) : prepared;
    if (!opened && holds_save) {
        app.start_problem = opened.error().message;
        if (!app.open(*request)) {
            app.show_title();
        }
    } else if (!opened) {
        tell(title, opened.error().message);
    }
}

std::string abridged(std::string_view message) {
    constexpr std::size_t most_lines = 9;
    constexpr std::size_t line_length = 56;
    std::string kept;
    std::size_t lines = 0;
    while (!message.empty() && lines < most_lines) {
        const std::string_view line = message.substr(0, message.find('\n'));
        message.remove_prefix(std::min(line.size() + 1, message.size()));
        // A source line and the caret under it need a font of fixed width.
        if (!line.starts_with(' ') && !line.starts_with('\t')) {
            const std::string shown = style::shortened(line, line_length * 5);
            kept += (kept.empty() ? "" : "\n") + shown;
            lines += shown.size() / line_length + 1;
        }
    }
    return message.empty() ? kept : kept + "\n...";
}

std::string date_of(const std::filesystem::path& file) {
    using Clock = std::chrono::system_clock;
    std::error_code error;
    const std::filesystem::file_time_type written = last_write_time(file, error);
    if (error) {
        return "";
    }
    const std::time_t time =
        Clock::to_time_t(std::chrono::time_point_cast<Clock::duration>(std::chrono::file_clock::to_sys(written)));
    std::array<char, 32> text{};
    const std::tm* local = std::localtime(&time);
    return {text.data(), local != nullptr ? std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", local) : 0};
}

} // namespace tactus::client
