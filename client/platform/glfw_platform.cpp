#include "client/platform/backends.h"

#include "client/platform/gamepads.h"
#include "client/platform/imgui_layer.h"
#include "render/text/utf8.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <array>

namespace tactus::client {
namespace {

using namespace render;

/// Keys that are consecutive in both numberings.
struct KeyRun {
    int first_code;
    Key first_key;
    int count = 1;
};

constexpr auto key_runs = std::to_array<KeyRun>({
    {GLFW_KEY_A, Key::a, 26},
    {GLFW_KEY_1, Key::digit_1, 9},
    {GLFW_KEY_0, Key::digit_0},
    {GLFW_KEY_F1, Key::f1, 12},
    {GLFW_KEY_RIGHT, Key::right, 4},
    {GLFW_KEY_KP_1, Key::keypad_1, 9},
    {GLFW_KEY_KP_0, Key::keypad_0},
    {GLFW_KEY_KP_DECIMAL, Key::keypad_period},
    {GLFW_KEY_KP_DIVIDE, Key::keypad_divide, 5},
    {GLFW_KEY_ENTER, Key::enter},
    {GLFW_KEY_ESCAPE, Key::escape},
    {GLFW_KEY_BACKSPACE, Key::backspace},
    {GLFW_KEY_TAB, Key::tab},
    {GLFW_KEY_SPACE, Key::space},
    {GLFW_KEY_MINUS, Key::minus},
    {GLFW_KEY_EQUAL, Key::equals},
    {GLFW_KEY_LEFT_BRACKET, Key::left_bracket},
    {GLFW_KEY_RIGHT_BRACKET, Key::right_bracket},
    {GLFW_KEY_BACKSLASH, Key::backslash},
    {GLFW_KEY_SEMICOLON, Key::semicolon},
    {GLFW_KEY_APOSTROPHE, Key::apostrophe},
    {GLFW_KEY_GRAVE_ACCENT, Key::grave},
    {GLFW_KEY_COMMA, Key::comma},
    {GLFW_KEY_PERIOD, Key::period, 2},
    {GLFW_KEY_CAPS_LOCK, Key::caps_lock},
    {GLFW_KEY_PRINT_SCREEN, Key::print_screen},
    {GLFW_KEY_SCROLL_LOCK, Key::scroll_lock},
    {GLFW_KEY_NUM_LOCK, Key::num_lock},
    {GLFW_KEY_PAUSE, Key::pause},
    {GLFW_KEY_INSERT, Key::insert},
    {GLFW_KEY_DELETE, Key::del},
    {GLFW_KEY_HOME, Key::home},
    {GLFW_KEY_END, Key::end},
    {GLFW_KEY_PAGE_UP, Key::page_up},
    {GLFW_KEY_PAGE_DOWN, Key::page_down},
    {GLFW_KEY_LEFT_SHIFT, Key::left_shift},
    {GLFW_KEY_LEFT_CONTROL, Key::left_ctrl},
    {GLFW_KEY_LEFT_ALT, Key::left_alt, 2},
    {GLFW_KEY_RIGHT_SHIFT, Key::right_shift},
    {GLFW_KEY_RIGHT_CONTROL, Key::right_ctrl},
    {GLFW_KEY_RIGHT_ALT, Key::right_alt, 2},
    {GLFW_MOUSE_BUTTON_LEFT, Key::mouse_left, 5}, // No key's code is as low as these.
});

KeyEvent key_event(int code, int action, int modifiers) {
    KeyEvent event{.down = action != GLFW_RELEASE,
                   .repeat = action == GLFW_REPEAT,
                   .shift = (modifiers & GLFW_MOD_SHIFT) != 0,
                   .ctrl = (modifiers & GLFW_MOD_CONTROL) != 0,
                   .alt = (modifiers & GLFW_MOD_ALT) != 0};
    for (const KeyRun& run : key_runs) {
        if (code >= run.first_code && code < run.first_code + run.count) {
            event.key = static_cast<Key>(static_cast<int>(run.first_key) + code - run.first_code);
        }
    }
    return event;
}

Error failure(const std::string& what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return {what + ": " + (reason != nullptr ? reason : "GLFW gives no reason")};
}

IVec2 work_area_size() {
    IVec2 size{max_image_side, max_image_side};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &size.x, &size.y);
    }
    return size;
}

class GlfwPlatform final : public Platform {
public:
    /// Takes over the initialised library and the window.
    GlfwPlatform(GLFWwindow* window, const WindowSettings& settings) : window_(window) {
        glfwMakeContextCurrent(window_);
        listen();
        set_vsync(settings.vsync);
        set_fullscreen(settings.fullscreen);
    }
    GlfwPlatform(const GlfwPlatform&) = delete;
    GlfwPlatform& operator=(const GlfwPlatform&) = delete;

    ~GlfwPlatform() override {
        if (imgui_) {
            ImGui_ImplGlfw_Shutdown();
            imgui_.reset();
        }
        glfwTerminate();
    }

    IVec2 window_size() const override {
        IVec2 size;
        glfwGetWindowSize(window_, &size.x, &size.y);
        return size;
    }

    IVec2 pixel_size() const override {
        IVec2 size;
        glfwGetFramebufferSize(window_, &size.x, &size.y);
        return size;
    }

    std::vector<Event> poll_events() override {
        glfwPollEvents();
        hold_cursor_in();
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) { // SDL turns Ctrl+C in the terminal into this.
                queue_.push(QuitEvent{});
            }
            gamepads_.translate(event, queue_);
        }
        std::vector<Event> events = queue_.take();
        if (imgui_) {
            imgui_->withhold(events);
        }
        return events;
    }

    void swap() override { glfwSwapBuffers(window_); }
    void set_title(const std::string& title) override { glfwSetWindowTitle(window_, title.c_str()); }
    void resize(IVec2 size) override { glfwSetWindowSize(window_, std::max(size.x, 1), std::max(size.y, 1)); }
    bool fullscreen() const override { return glfwGetWindowMonitor(window_) != nullptr; }
    void set_vsync(bool on) override { glfwSwapInterval(on ? 1 : 0); }
    void set_shows_cursor(bool on) override {
        glfwSetInputMode(window_, GLFW_CURSOR, on ? GLFW_CURSOR_NORMAL : GLFW_CURSOR_HIDDEN);
    }

    void set_confines_cursor(bool on) override { confines_cursor_ = on; }
    std::string clipboard() override {
        const char* const text = glfwGetClipboardString(window_);
        return text != nullptr ? text : "";
    }

    void set_clipboard(const std::string& text) override { glfwSetClipboardString(window_, text.c_str()); }
    IVec2 desktop_size() const override { return work_area_size(); }

    char32_t character_on(Key key) const override {
        for (const KeyRun& run : key_runs) {
            const int place = static_cast<int>(key) - static_cast<int>(run.first_key);
            if (key < Key::mouse_left && place >= 0 && place < run.count) {
                const char* const name = glfwGetKeyName(run.first_code + place, 0);
                return name != nullptr ? decode_utf8(name)[0] : 0;
            }
        }
        return 0;
    }

    void set_fullscreen(bool on) override {
        GLFWmonitor* monitor = glfwGetPrimaryMonitor();
        const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
        if (on == fullscreen() || mode == nullptr) {
            return;
        }
        if (on) {
            glfwGetWindowPos(window_, &windowed_.x, &windowed_.y);
            glfwGetWindowSize(window_, &windowed_.width, &windowed_.height);
            glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
        } else {
            glfwSetWindowMonitor(window_, nullptr, windowed_.x, windowed_.y, windowed_.width, windowed_.height, 0);
        }
    }

    void begin_imgui(float seconds) override {
        if (!imgui_) {
            imgui_.emplace();
            ImGui_ImplGlfw_InitForOpenGL(window_, false);
        }
        imgui_->begin(seconds, ImGui_ImplGlfw_NewFrame);
    }
    void end_imgui() override { imgui_->end(); }

private:
    static GlfwPlatform& of(GLFWwindow* window) {
        return *static_cast<GlfwPlatform*>(glfwGetWindowUserPointer(window));
    }
    bool imgui_showing() const { return imgui_ && imgui_->showing(); }

    /// GLFW 3.3 can only capture a cursor that it hides.
    void hold_cursor_in() {
        if (!confines_cursor_ || glfwGetWindowAttrib(window_, GLFW_FOCUSED) == GLFW_FALSE) {
            return;
        }
        double x = 0;
        double y = 0;
        glfwGetCursorPos(window_, &x, &y);
        const double inner_x = std::clamp<double>(x, 0, std::max(window_size().x - 1, 0));
        const double inner_y = std::clamp<double>(y, 0, std::max(window_size().y - 1, 0));
        if (inner_x != x || inner_y != y) {
            glfwSetCursorPos(window_, inner_x, inner_y);
        }
    }

    void listen() {
        glfwSetWindowUserPointer(window_, this);
        glfwSetKeyCallback(window_, [](GLFWwindow* window, int code, int scancode, int action, int modifiers) {
            if (of(window).imgui_showing()) {
                ImGui_ImplGlfw_KeyCallback(window, code, scancode, action, modifiers);
            }
            of(window).queue_.push_key(key_event(code, action, modifiers));
        });
        glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
            if (of(window).imgui_showing()) {
                ImGui_ImplGlfw_CharCallback(window, character);
            }
            of(window).queue_.push_text(encode_utf8(std::u32string(1, character)).c_str());
        });
        glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
            if (of(window).imgui_showing()) {
                ImGui_ImplGlfw_MouseButtonCallback(window, button, action, modifiers);
            }
            of(window).queue_.push_key(key_event(button, action, modifiers));
        });
        glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
            if (of(window).imgui_showing()) {
                ImGui_ImplGlfw_ScrollCallback(window, x, y);
            }
            of(window).queue_.turn_wheel({static_cast<float>(-x), static_cast<float>(-y)});
        });
        glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
            of(window).queue_.move_mouse({static_cast<float>(x), static_cast<float>(y)});
        });
        glfwSetWindowFocusCallback(window_,
                                   [](GLFWwindow* window, int focused) { of(window).queue_.set_focus(focused != 0); });
        glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { of(window).queue_.push(QuitEvent{}); });
    }

    GLFWwindow* window_;
    IRect windowed_; ///< Where to return to from full screen.
    bool confines_cursor_ = false;
    Gamepads gamepads_;
    EventQueue queue_;
    std::optional<ImguiLayer> imgui_;
};

} // namespace

Result<std::unique_ptr<Platform>> open_glfw(const WindowSettings& settings) {
    if (glfwInit() == GLFW_FALSE) {
        return failure("cannot open a window on a display");
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    const IVec2 size = settings.size_for_desktop ? settings.size_for_desktop(work_area_size()) : settings.size;
    GLFWwindow* window = glfwCreateWindow(size.x, size.y, settings.title.c_str(), nullptr, nullptr);
    if (window == nullptr) {
        const Error error = failure("cannot open a window with OpenGL 3.3");
        glfwTerminate();
        return error;
    }
    return std::unique_ptr<Platform>(std::make_unique<GlfwPlatform>(window, settings));
}

} // namespace tactus::client
