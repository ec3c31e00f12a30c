#pragma once

#include "base/result.h"
#include "render/draw/image.h"
#include "render/scene/surface.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace tactus::client {

enum class PlatformKind : std::uint8_t { sdl, glfw, offscreen };

struct WindowSettings {
    std::string title = "Tactus";
    render::IVec2 size{1280, 720}; ///< Points.
    bool fullscreen = false;
    bool vsync = true;
    render::Image icon; ///< Empty for the system's.
    /// If set, it gives the size in place of `size`, from Platform::desktop_size(). Offscreen it is not asked.
    std::function<render::IVec2(render::IVec2 desktop)> size_for_desktop;
    /// Text is typed only in frames with a call of edit_text(). An input method takes the letter keys while it is.
    bool types_only_in_fields = false;
};

/// A window with its GL context and its input devices; or, offscreen, a pair of framebuffers and no input.
/// One may exist at a time. Of the events that no node consumes, F11 and Alt+Enter switch full screen.
class Platform : public render::Surface {
public:
    virtual void set_title(const std::string& title) = 0;
    /// In points. A window may take a few frames, or refuse.
    virtual void resize(render::IVec2 size) = 0;
    virtual bool fullscreen() const = 0;
    virtual void set_fullscreen(bool on) = 0;
    virtual void set_vsync(bool on) = 0;
    /// The mouse's arrow, over the window.
    virtual void set_shows_cursor(bool on) = 0;
    /// Keeps the mouse within the window, while that has the focus. A page cannot.
    virtual void set_confines_cursor(bool /*on*/) {}
    /// The points that windows may cover on its display.
    virtual render::IVec2 desktop_size() const { return {render::max_image_side, render::max_image_side}; }
    /// What a key types in the user's layout, or 0 if that is not known.
    virtual char32_t character_on(render::Key /*key*/) const { return 0; }

    /// Whether this is a web page, which cannot host, join or quit, and may be closed without notice.
    virtual bool is_page() const { return false; }
    /// Whether the device is played by touch, as a phone is.
    virtual bool prefers_touch() const { return false; }
    /// In a page, hands a file to the player as a download, and removes it. False where the player can find the file.
    virtual bool offer_file(const std::filesystem::path& /*file*/) { return false; }

    /// The back buffer, so call it between drawing and swap.
    render::Image read_pixels() const;

    /// Starts a Dear ImGui frame, making ImGui's context on first use. Call ImGui, then end_imgui, in the Director's
    /// overlay. While frames have one, presses and typing that ImGui wants are kept from the scene.
    virtual void begin_imgui(float seconds) = 0;
    virtual void end_imgui() = 0;

    void on_unhandled(const render::Event& event) override;
};

/// The error says what is missing, such as a display or OpenGL 3.3.
Result<std::unique_ptr<Platform>> open_platform(PlatformKind kind, const WindowSettings& settings = {});

} // namespace tactus::client
