#pragma once

#include "client/source/game_loader.h"
#include "client/source/source.h"
#include "content/save/home_save.h"
#include "net/session/client_session.h"

namespace tactus::client {

/// Lends the player's own save to a session in someone else's room, if its game carries values.
class CarriedSave {
public:
    CarriedSave() = default;
    CarriedSave(const CarriedSave&) = delete;
    CarriedSave& operator=(const CarriedSave&) = delete;
    ~CarriedSave() { static_cast<void>(close()); }

    /// `options` must be for a session that this outlives. `path` is as Request::save.
    void lend_to(net::SessionOptions& options, const std::optional<std::filesystem::path>& path);

    /// Call it every frame. It writes a change at once, but no more than once a second.
    void update(net::Time now);
    void write();
    /// Writes, and lets go of the file.
    Result<void> close();

    std::string failure() const { return home_ ? home_->health().error : ""; }
    std::vector<Source::Message> take_messages() { return std::exchange(messages_, {}); }

private:
    net::Bytes pack(const GamePtr& game, bool with_world);
    void report(const char* key, const std::string& words, const Error& error);

    std::optional<std::filesystem::path> path_;
    GamePtr own_game_;
    GamePtr opened_for_;
    std::unique_ptr<content::HomeSave> home_;
    net::Time next_write_{};
    std::string last_problem_;
    std::vector<Source::Message> messages_;
};

} // namespace tactus::client
