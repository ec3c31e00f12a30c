#pragma once

#include "client/app/pages/file_lists.h"
#include "client/app/pages/option_lists.h"

namespace tactus::client {

/// The values and actions that fill in a Request to play, host or join, and open it.
class StartForm {
public:
    StartForm(Pages& pages, FileLists& files, OptionLists& lists);

    /// Empty in a shipped game, or if none is found.
    const std::filesystem::path& game_path();
    /// Adds the game, the players and their name to a request to join, asking for what is missing, and opens it.
    void join(const Request& wanted);
    /// From a code or a link.
    void join_by_invitation(const std::string& text);

private:
    void provide_options(OptionLists& lists);
    void once_named(const std::function<void()>& then);
    void choose_game(const std::function<void()>& then);
    /// Null until the player has asked for the options of a game that is not the scene's.
    const sim::Game* game_of_options() const;
    /// As `--option` takes it.
    std::string& chosen_for(const sim::Option& option);
    void start(Request::Kind kind);
    void open(Request::Kind kind);

    Pages& pages_;
    FileLists& files_;
    std::optional<std::filesystem::path> game_;
    bool has_other_game_ = false; ///< Than the scene's.
    GamePtr loaded_game_;
    std::map<std::string, std::string> options_;

    std::string address_;
    std::string port_ = std::to_string(net::default_port);
    std::string room_;
    std::string password_;
    int players_ = 1;
    int bots_ = 0;
    bool is_open_to_network_ = false;
    bool records_ = false;
    bool watches_ = false;
    std::function<void()> waiting_for_name_;
};

} // namespace tactus::client
