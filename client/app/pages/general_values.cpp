#include "client/app/pages/general_values.h"

#include "client/source/log.h"
#include "client/ui/ui_layer.h"
#include "content/game/identity.h"

#include <algorithm>

namespace tactus::client {
namespace {

constexpr std::string_view plain_keys = "1234567890qwertyuiopasdfghjkl:zxcvbnm.-_";
constexpr std::string_view shifted_keys = "!@#$%^&*()QWERTYUIOPASDFGHJKL/ZXCVBNM,+?";

/// Whole lines, as many as one text can show.
std::vector<std::string_view> pages_of(std::string_view text) {
    constexpr std::size_t page_bytes = 3000;
    std::vector<std::string_view> pages;
    do {
        const std::size_t line_end = text.size() <= page_bytes ? std::string_view::npos : text.rfind('\n', page_bytes);
        pages.push_back(text.substr(0, line_end == std::string_view::npos ? page_bytes : line_end + 1));
        text.remove_prefix(pages.back().size());
    } while (!text.empty());
    return pages;
}

const content::Identity& own_identity(const App& app) {
    static const content::Identity none;
    return app.own_game() ? content::identity_of(*app.own_game()) : none;
}

void show_report(Pages& pages, const std::string& title, const std::filesystem::path& file) {
    const std::string& author = own_identity(pages.app).author;
    const std::string place = pages.app.platform().offer_file(file)
                                  ? pages.word("in_downloads", {{"file", file.filename().string()}})
                                  : file.string();
    pages.tell(title,
               pages.word("send_report", {{"author", author.empty() ? pages.word("the_maker") : author}}) + "\n\n" +
                   printable(place),
               false);
}

void report(Pages& pages) {
    if (pages.app.reporter() == nullptr) {
        return;
    }
    if (const Result<std::filesystem::path> file = pages.app.reporter()->write_on_request()) {
        log_line("Saved " + file->string());
        show_report(pages, "report_saved", *file);
    } else {
        pages.tell("cannot_save", file.error().message);
    }
}

/// As large as fits.
int title_scale(Pages& pages, const std::string& title) {
    const render::Label label(pages.own_context().typeface(ui::none).font, title);
    const render::Vec2 room{std::min(pages.content_size().x - 20, 300.0F), pages.content_size().y - 175};
    const render::Vec2 size = label.content_size();
    return std::clamp(static_cast<int>(std::min(room.x / std::max(size.x, 1.0F), room.y / std::max(size.y, 1.0F))), 1,
                      5);
}

template <typename Enum>
void bind_choice(Pages& pages, const std::string& name, Enum& choice, Enum last) {
    pages.values.provide(
        name, [&choice] { return static_cast<int>(choice); },
        [&pages, &choice, last](std::int64_t given) {
            choice = static_cast<Enum>(std::clamp<std::int64_t>(given, 0, static_cast<std::int64_t>(last)));
            pages.app.save_settings();
        });
}

void provide_languages(Pages& pages) {
    ClientValues& values = pages.values;
    const auto all = [&pages]() -> const std::vector<ui::Language>& { return pages.speaker().interface().languages; };
    values.provide("languages", [all] { return all().size(); });
    values.provide_column("languages.name", [all](std::size_t row) { return all()[row].name; });
    values.provide("language_name",
                   [all, &pages] { return all().empty() ? "" : all()[pages.speaker().language].name; });
    values.provide(
        "language", [&pages] { return pages.speaker().language; },
        [all, &pages](std::int64_t index) {
            if (index >= 0 && index < std::ssize(all())) {
                pages.app.choose_language(all()[static_cast<std::size_t>(index)].code);
                pages.choose_languages();
            }
        });
}

} // namespace

void provide_about(Pages& pages) {
    ClientValues& values = pages.values;
    App& app = pages.app;
    std::string title = app.own_game() ? app.name() : "TACTUS";
    values.provide("title", [title] { return title; });
    values.provide("title_scale", [&pages, title] { return title_scale(pages, title); });
    values.provide("author", [&app] { return own_identity(app).author; });
    values.provide("version", [&app] { return own_identity(app).version; });
    values.provide("shipped", [&app] { return app.own_game() != nullptr; });
    values.provide("in_browser", [&app] { return app.platform().is_page(); });
    values.provide("on_phone", [is_phone = app.platform().prefers_touch()] { return is_phone; });
    values.provide("has_inspector", [&app] { return app.allows_inspector(); });
    values.provide("has_game", [&pages] { return pages.game() != nullptr; });
    values.provide("has_seats", [&pages] { return pages.game() && pages.game()->logic.max_players > 1; });
    values.provide("has_options", [&pages] { return pages.game() && !pages.game()->logic.options.empty(); });
    values.handle("report", [&pages] { report(pages); });

    struct Licences {
        std::vector<std::string_view> pages;
        int number = 1;
    };
    const auto licences = std::make_shared<Licences>(Licences{pages_of(own_identity(app).licenses)});
    values.bind("licence_page", licences->number, 1, static_cast<int>(licences->pages.size()));
    values.provide("licence_pages", [licences] { return licences->pages.size(); });
    values.provide("licence_text",
                   [licences] { return std::string(licences->pages[static_cast<std::size_t>(licences->number - 1)]); });
}

void provide_settings(Pages& pages) {
    ClientValues& values = pages.values;
    App& app = pages.app;
    UserSettings& settings = app.settings;
    const ClientValues::Changed save = [&app] { app.save_settings(); };
    values.bind("name", settings.name, [&pages, &settings] {
        settings.name = settings.name.empty() ? UserSettings{}.name : settings.name;
        settings.asked_name = true;
        pages.app.save_settings();
        if (pages.match != nullptr) {
            pages.match->set_name(settings.name);
        }
    });
    values.bind("sound_volume", settings.sound_volume, 0, 100, save);
    values.bind("music_volume", settings.music_volume, 0, 100, save);
    values.bind("input_delay", settings.input_delay, -1, 10, save);
    values.provide("input_delay_text", [&pages, &settings] {
        return settings.input_delay < 0 ? pages.word("automatic") : std::to_string(settings.input_delay);
    });
    values.bind("vsync", settings.vsync, save);
    values.bind("screen_shake", settings.screen_shake, save);
    bind_choice(pages, "scaling", settings.scaling, Scaling::fit);
    bind_choice(pages, "touch_controls", settings.touch_controls, TouchMode::off);
    values.provide(
        "fullscreen", [&app] { return app.platform().fullscreen(); },
        [&app](std::int64_t is_on) { app.platform().set_fullscreen(is_on != 0); });
    provide_languages(pages);
}

void provide_keys(Pages& pages) {
    ClientValues& values = pages.values;
    const auto keys = std::make_shared<std::string_view>(plain_keys);
    const auto send = [&values](const render::Event& event) {
        if (const auto editor = values.editor.lock()) {
            editor->on_event(event);
        }
    };
    values.provide("needs_keys", [&pages] {
        // A page gives a finger the phone's own keyboard.
        const MenuStack::LastDevice device = pages.last_device();
        const auto editor = pages.values.editor.lock();
        return editor && editor->selected() &&
               (device == MenuStack::LastDevice::pad ||
                (device == MenuStack::LastDevice::finger && !pages.app.platform().is_page()));
    });
    values.provide("typed", [&values] { return values.editor.expired() ? "" : values.editor.lock()->shown_text(); });
    values.provide("keys", [] { return plain_keys.size(); });
    values.provide_column("keys.label", [keys](std::size_t row) { return std::string(keys->substr(row, 1)); });
    values.handle_row("type_key", "keys", [keys, send](std::size_t row, std::int64_t /*value*/) {
        send(render::TextEvent{std::string(keys->substr(row, 1))});
    });
    values.handle("type_space", [send] { send(render::TextEvent{" "}); });
    values.handle("erase_key", [send] { send(render::KeyEvent{render::Key::backspace}); });
    values.handle("shift_keys", [keys] { *keys = *keys == plain_keys ? shifted_keys : plain_keys; });
    values.handle("finish_typing", [send] { send(render::KeyEvent{render::Key::enter}); });
    values.handle("cancel_typing", [&values] {
        if (const auto editor = values.editor.lock()) {
            editor->set_selected(false);
        }
    });
}

void tell_of_last_crash(Pages& pages) {
    App& app = pages.app;
    if (app.reporter() == nullptr || app.options().is_unattended) {
        return;
    }
    if (const std::filesystem::path file = app.reporter()->unseen_crash(); !file.empty()) {
        app.reporter()->note_crash_seen();
        show_report(pages, "crashed", file);
    }
}

} // namespace tactus::client
