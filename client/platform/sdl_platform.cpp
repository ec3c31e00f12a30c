#include "client/platform/backends.h"

#include "client/platform/gamepads.h"
#include "client/platform/imgui_layer.h"
#include "render/draw/device.h"

#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else // Before Dear ImGui 1.89.3.
#include <backends/imgui_impl_sdl.h>
#endif

#include <array>
#include <utility>

namespace tactus::client {
namespace {

using namespace render;

// SDL's scancodes are USB usages too.
static_assert(static_cast<int>(Key::backslash) == SDL_SCANCODE_BACKSLASH);
static_assert(static_cast<int>(Key::keypad_period) == SDL_SCANCODE_KP_PERIOD);
static_assert(static_cast<int>(Key::right_super) == SDL_SCANCODE_RGUI);

KeyEvent key_event(Key key, bool down, bool repeat, unsigned modifiers) {
    return {
        key, down, repeat, (modifiers & KMOD_SHIFT) != 0, (modifiers & KMOD_CTRL) != 0, (modifiers & KMOD_ALT) != 0};
}

Key mouse_key(std::size_t button) {
    constexpr std::array keys = {Key::unknown,     Key::mouse_left, Key::mouse_middle,
                                 Key::mouse_right, Key::mouse_back, Key::mouse_forward};
    return button < keys.size() ? keys[button] : Key::unknown;
}

class SdlPlatform final : public Platform {
public:
    /// Takes over one start of SDL's video subsystem.
    SdlPlatform() = default;
    SdlPlatform(const SdlPlatform&) = delete;
    SdlPlatform& operator=(const SdlPlatform&) = delete;

    ~SdlPlatform() override {
        if (imgui_) {
            ImGui_ImplSDL2_Shutdown();
            imgui_.reset();
        }
        SDL_GL_DeleteContext(context_);
        SDL_DestroyWindow(window_);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    }

    Result<void> open(const WindowSettings& settings) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_DOUBLEBUFFER, 1);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
            SDL_GL_SetAttribute(channel, 8);
        }
        const IVec2 size = settings.size_for_desktop ? settings.size_for_desktop(desktop_size()) : settings.size;
        window_ = SDL_CreateWindow(settings.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                                   size.y, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
        context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
        if (context_ == nullptr) {
            return Error{std::string("cannot open a window with OpenGL 3.3: ") + SDL_GetError()};
        }
        if (const char* missing = load_gl(SDL_GL_GetProcAddress)) {
            return Error{std::string("cannot open a window with OpenGL 3.3: the driver has no ") + missing};
        }
        set_icon(settings.icon);
        keep_on_screen();
        set_vsync(settings.vsync);
        set_fullscreen(settings.fullscreen);
        types_only_in_fields_ = settings.types_only_in_fields;
        (types_only_in_fields_ ? SDL_StopTextInput : SDL_StartTextInput)();
        return {};
    }

    IVec2 window_size() const override {
        IVec2 size;
        SDL_GetWindowSize(window_, &size.x, &size.y);
        return size;
    }

    IVec2 pixel_size() const override {
        IVec2 size;
        SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
        return size;
    }

    std::vector<Event> poll_events() override {
        const bool wants_text = std::exchange(wants_text_, false) || !types_only_in_fields_ ||
                                (imgui_ && imgui_->showing() && ImGui::GetIO().WantTextInput);
        if (!wants_text && SDL_IsTextInputActive() == SDL_TRUE) {
            SDL_StopTextInput();
        } else if (wants_text && SDL_IsTextInputActive() == SDL_FALSE) {
            SDL_StartTextInput();
        }
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (imgui_ && imgui_->showing()) {
                ImGui_ImplSDL2_ProcessEvent(&event);
            }
            translate(event);
        }
        std::vector<Event> events = queue_.take();
        if (imgui_) {
            imgui_->withhold(events);
        }
        return events;
    }

    void swap() override { SDL_GL_SwapWindow(window_); }
    void set_title(const std::string& title) override { SDL_SetWindowTitle(window_, title.c_str()); }
    void resize(IVec2 size) override {
        SDL_SetWindowSize(window_, size.x, size.y);
        keep_on_screen();
    }
    bool fullscreen() const override { return (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0; }
    void set_fullscreen(bool on) override { SDL_SetWindowFullscreen(window_, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0); }
    void set_vsync(bool on) override { SDL_GL_SetSwapInterval(on ? 1 : 0); }
    void set_shows_cursor(bool on) override { SDL_ShowCursor(on ? SDL_ENABLE : SDL_DISABLE); }
    void set_confines_cursor(bool on) override { SDL_SetWindowMouseGrab(window_, on ? SDL_TRUE : SDL_FALSE); }
    std::string clipboard() override {
        const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
        return text ? text.get() : "";
    }

    void set_clipboard(const std::string& text) override { SDL_SetClipboardText(text.c_str()); }

    IVec2 desktop_size() const override {
        SDL_Rect room{};
        const int display = window_ != nullptr ? SDL_GetWindowDisplayIndex(window_) : 0;
        return SDL_GetDisplayUsableBounds(display, &room) == 0 ? IVec2{room.w, room.h} : Platform::desktop_size();
    }

    char32_t character_on(Key key) const override {
        const SDL_Keycode code = key < Key::mouse_left ? SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key)) : 0;
        return (code & SDLK_SCANCODE_MASK) == 0 ? static_cast<char32_t>(code) : 0;
    }

    void edit_text(const TextEntry& entry) override {
        wants_text_ = true;
        if (std::exchange(text_area_, entry.area) != entry.area) {
            SDL_Rect area{static_cast<int>(entry.area.x), static_cast<int>(entry.area.y),
                          static_cast<int>(entry.area.width), static_cast<int>(entry.area.height)};
            SDL_SetTextInputRect(&area);
        }
    }

    void begin_imgui(float seconds) override {
        if (!imgui_) {
            imgui_.emplace();
            ImGui_ImplSDL2_InitForOpenGL(window_, context_);
        }
        imgui_->begin(seconds, [] { ImGui_ImplSDL2_NewFrame(); });
    }
    void end_imgui() override { imgui_->end(); }

private:
    /// At 150% or 200% a window may be larger than the screen, and Windows would leave its title bar out of reach.
    void keep_on_screen() {
        SDL_Rect room{};
        int title_bar = 0;
        if (std::string_view(SDL_GetCurrentVideoDriver()) == "windows" && !fullscreen() &&
            SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window_), &room) == 0 &&
            SDL_GetWindowBordersSize(window_, &title_bar, nullptr, nullptr, nullptr) == 0 &&
            (window_size().x > room.w || window_size().y + 2 * title_bar > room.h)) {
            SDL_MaximizeWindow(window_);
        }
    }

    void set_icon(Image icon) {
        const auto [width, height] = icon.size();
        if (width > 0) {
            SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(icon.pixels().data(), width, height, 32,
                                                                      width * 4, SDL_PIXELFORMAT_RGBA32);
            SDL_SetWindowIcon(window_, surface);
            SDL_FreeSurface(surface);
        }
    }

    void translate_key(const SDL_KeyboardEvent& event) {
        const SDL_Scancode code = event.keysym.scancode;
        queue_.push_key(key_event(code <= SDL_SCANCODE_RGUI ? static_cast<Key>(code) : Key::unknown,
                                  event.type == SDL_KEYDOWN, event.repeat != 0, event.keysym.mod));
    }

    void translate_finger(const SDL_TouchFingerEvent& finger, TouchPhase phase) {
        // Fingers on a laptop's pad are not places on the screen.
        if (SDL_GetTouchDeviceType(finger.touchId) <= SDL_TOUCH_DEVICE_DIRECT) {
            queue_.push(TouchEvent{phase, finger.fingerId, Vec2{finger.x, finger.y} * to_float(window_size())});
        }
    }

    void translate(const SDL_Event& event) {
        switch (event.type) {
        case SDL_QUIT:
            return queue_.push(QuitEvent{});
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED ||
                event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
                queue_.set_focus(event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED);
            }
            return;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            return translate_key(event.key);
        case SDL_TEXTINPUT:
            return queue_.push_text(event.text.text);
        case SDL_TEXTEDITING:
            return queue_.push(CompositionEvent{event.edit.text});
        case SDL_TEXTEDITING_EXT:
            queue_.push(CompositionEvent{event.editExt.text});
            return SDL_free(event.editExt.text);
        case SDL_MOUSEMOTION:
            // SDL echoes the first finger as a mouse, which only ImGui needs.
            if (event.motion.which != SDL_TOUCH_MOUSEID) {
                queue_.move_mouse(to_float(IVec2{event.motion.x, event.motion.y}));
            }
            return;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.which != SDL_TOUCH_MOUSEID) {
                queue_.move_mouse(to_float(IVec2{event.button.x, event.button.y}));
                queue_.push_key(key_event(mouse_key(event.button.button), event.type == SDL_MOUSEBUTTONDOWN, false,
                                          SDL_GetModState()));
            }
            return;
        case SDL_MOUSEWHEEL:
            return queue_.turn_wheel({event.wheel.preciseX, -event.wheel.preciseY});
        case SDL_FINGERDOWN:
            return translate_finger(event.tfinger, TouchPhase::began);
        case SDL_FINGERMOTION:
            return translate_finger(event.tfinger, TouchPhase::moved);
        case SDL_FINGERUP:
            return translate_finger(event.tfinger, TouchPhase::ended);
        default:
            return gamepads_.translate(event, queue_);
        }
    }

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    Gamepads gamepads_;
    EventQueue queue_;
    std::optional<ImguiLayer> imgui_;
    Rect text_area_;
    bool types_only_in_fields_ = false;
    bool wants_text_ = false; ///< Since the last poll.
};

} // namespace

Result<std::unique_ptr<Platform>> open_sdl(const WindowSettings& settings) {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"); // As under GLFW, the click that focuses the window counts.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");         // On Windows too, a window's size is in points.
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return Error{std::string("cannot open a window: ") + SDL_GetError()};
    }
    auto platform = std::make_unique<SdlPlatform>();
    // With no display, SDL quietly settles for a driver whose window nobody can see.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
        return Error{"cannot open a window: there is no display; the offscreen platform needs none"};
    }
    if (const Result<void> opened = platform->open(settings); !opened) {
        return opened.error();
    }
    return std::unique_ptr<Platform>(std::move(platform));
}

} // namespace tactus::client
