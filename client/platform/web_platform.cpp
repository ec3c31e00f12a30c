#include "client/platform/backends.h"

#include "client/platform/gamepads.h"

#include <emscripten/em_js.h>
#include <emscripten/html5.h>

#include <map>
#include <utility>

// The page owns the canvas and hears the browser's events: see client/web/page. It is `Module.page` here, and calls the
// `page_` functions at the end.

// clang-format off
EM_JS_DEPS(web_platform, "$UTF8ToString");
EM_JS(int, page_width, (), { return Module.page.size().width; })
EM_JS(int, page_height, (), { return Module.page.size().height; })
EM_JS(bool, page_is_fullscreen, (), { return Module.page.isFullscreen(); })
EM_JS(void, page_set_fullscreen, (bool on), { Module.page.setFullscreen(Boolean(on)); })
EM_JS(void, page_show_cursor, (bool on), { Module.page.showCursor(Boolean(on)); })
EM_JS(bool, page_prefers_touch, (), { return Module.page.prefersTouch(); })
EM_JS(void, page_offer_file, (const char* path), { Module.page.offerFile(UTF8ToString(path)); })
EM_JS(void, page_open_text, (const char* title, const char* text, int most, bool secret), {
    Module.page.openText(UTF8ToString(title), UTF8ToString(text), most, Boolean(secret));
})
EM_JS(void, page_close_text, (), { Module.page.closeText(); })
EM_JS(void, page_set_clipboard, (const char* text), { navigator.clipboard?.writeText(UTF8ToString(text)).catch(() => {}); })
// clang-format on

namespace tactus::client {
namespace {

using namespace render;

constexpr const char* canvas_selector = "#canvas";

/// What the page has said since the last frame.
struct PageNews {
    EventQueue queue;
    bool has_lost_context = false;
    std::map<Key, char32_t> layout; ///< As far as the page has learnt it.
};

PageNews& page_news() {
    static PageNews news;
    return news;
}

class WebPlatform final : public Platform {
public:
    explicit WebPlatform(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context) : context_(context) {}

    IVec2 window_size() const override { return {page_width(), page_height()}; }

    IVec2 pixel_size() const override {
        IVec2 size;
        emscripten_webgl_get_drawing_buffer_size(context_, &size.x, &size.y);
        return size;
    }

    bool has_context() const override {
        return !page_news().has_lost_context && !emscripten_is_webgl_context_lost(context_);
    }

    std::vector<Event> poll_events() override {
        EventQueue& queue = page_news().queue;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            gamepads_.translate(event, queue);
        }
        std::vector<Event> events = queue.take();
        for (const Event& event : events) {
            note_device(event);
        }
        return events;
    }

    /// The browser shows the canvas when the frame returns.
    void swap() override {
        if (!has_context()) {
            page_news().has_lost_context = emscripten_is_webgl_context_lost(context_);
        }
        if (!std::exchange(wants_text_, false)) {
            page_close_text();
        }
    }

    /// A gamepad has keys on the screen instead.
    void edit_text(const TextEntry& entry) override {
        wants_text_ = !uses_pad_;
        if (wants_text_) {
            page_open_text(entry.title.c_str(), entry.text.c_str(), static_cast<int>(entry.max_characters),
                           entry.is_secret);
        }
    }

    // The page has the game's title, whatever a replay calls itself. The browser chooses the size and the pace.
    void set_title(const std::string& /*title*/) override {}
    void resize(IVec2 /*size*/) override {}
    void set_vsync(bool /*on*/) override {}

    bool fullscreen() const override { return page_is_fullscreen(); }
    void set_fullscreen(bool on) override { page_set_fullscreen(on); }
    void set_shows_cursor(bool on) override { page_show_cursor(on); }
    void set_clipboard(const std::string& text) override { page_set_clipboard(text.c_str()); }
    char32_t character_on(Key key) const override { return page_news().layout[key]; }
    bool is_page() const override { return true; }
    bool prefers_touch() const override { return page_prefers_touch(); }

    bool offer_file(const std::filesystem::path& file) override {
        page_offer_file(file.c_str());
        return true;
    }

    // Dear ImGui would add a tenth to the download, so a page has none, and nothing calls these.
    void begin_imgui(float /*seconds*/) override {}
    void end_imgui() override {}

private:
    void note_device(const Event& event) {
        if (std::holds_alternative<PadButtonEvent>(event)) {
            uses_pad_ = true;
        } else if (std::holds_alternative<KeyEvent>(event) || std::holds_alternative<TouchEvent>(event)) {
            uses_pad_ = false;
        }
    }

    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context_;
    Gamepads gamepads_;
    bool wants_text_ = false; ///< In this frame.
    bool uses_pad_ = false;
};

} // namespace

Result<std::unique_ptr<Platform>> open_web() {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = false;
    wanted.depth = false;
    wanted.antialias = false;
    wanted.enableExtensionsByDefault = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(canvas_selector, &wanted);
    if (context == 0 || emscripten_webgl_make_context_current(context) != EMSCRIPTEN_RESULT_SUCCESS) {
        return Error{"This game needs WebGL2, which the browser would not start."};
    }
    return std::unique_ptr<Platform>(std::make_unique<WebPlatform>(context));
}

// Positions are CSS pixels from the canvas's top left. Names are those of render/input/keys.h.
extern "C" {

[[gnu::used]] void page_key(const char* name, bool down, bool repeat, bool shift, bool ctrl, bool alt) {
    page_news().queue.push_key({key_named(name).value_or(Key::unknown), down, repeat, shift, ctrl, alt});
}

[[gnu::used]] void page_key_mark(const char* name, unsigned character) {
    page_news().layout[key_named(name).value_or(Key::unknown)] = character;
}

[[gnu::used]] void page_text(const char* text) {
    page_news().queue.push_text(text);
}

[[gnu::used]] void page_mouse(float x, float y) {
    page_news().queue.move_mouse({x, y});
}

[[gnu::used]] void page_wheel(float right, float down) {
    page_news().queue.turn_wheel({right, down});
}

[[gnu::used]] void page_touch(int phase, unsigned finger, float x, float y) {
    page_news().queue.push(TouchEvent{static_cast<TouchPhase>(phase), finger, {x, y}});
}

[[gnu::used]] void page_focus(bool focused) {
    page_news().queue.set_focus(focused);
}

[[gnu::used]] void page_lose_context() {
    page_news().has_lost_context = true;
}

} // extern "C"

} // namespace tactus::client
