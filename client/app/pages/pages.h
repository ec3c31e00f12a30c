#pragma once

#include "client/app/core/app.h"
#include "client/present/screens/menu_stack.h"

namespace tactus::client {

/// A scene's menus, with what all of their values and actions have in common. The screens are in content/menus.
class Pages : public MenuStack {
public:
    App& app;
    // Of the scene. Each may be null.
    const Request* request = nullptr;
    MatchSource* match = nullptr;
    /// Takes a command, and the actions on the scene: `menu`, `leave`, and adding or removing a player.
    std::function<void(const PendingAction&)> on_scene_action;

    /// Also takes what the game's own screens ask for.
    void perform(const PendingAction& action) override;

    // Titles and questions are keys of the menus' wording.
    void tell(const std::string& title, const std::string& text, bool is_problem = true, const char* menu = "message");
    void ask(const std::string& title, const std::string& question, std::function<void()> agreed);
    /// Calls `leave` at once, unless that would end the match for others; then it asks first.
    void confirm_leaving(const std::function<void()>& leave);

    /// Opens a request in place of the scene, or says why it cannot. `prepare` runs once the save has been let go.
    void start(const Request& next, const std::function<Result<void>()>& prepare = {});

    /// Takes the languages that the settings ask for.
    void choose_languages();
    /// Those that the player can choose from: the game's, or else the menus'.
    const WidgetContext& speaker();

protected:
    explicit Pages(App& owner);
    void update(float seconds) override;

private:
    struct Dialog {
        std::string title;
        std::string text;
        bool is_problem = false;
        std::function<void()> agreed;
    };

    void open_dialog(Dialog dialog, const char* menu);
    bool trusts(const WidgetContext* context);

    std::vector<Dialog> dialogs_; ///< For each that is open, after a blank one.
    std::uint32_t settings_revision_ = 0;
};

/// The start of a message, short enough for a page.
std::string abridged(std::string_view message);

/// When a file was last written, as "2025-01-31 18:05" in local time. Empty if that is not known.
std::string date_of(const std::filesystem::path& file);

} // namespace tactus::client
