#include "server/host/watched_game.h"

#include "content/load/open.h"

#include <cmath>
#include <utility>

namespace tactus::server {

std::shared_ptr<const content::LoadedGame> WatchedGame::latest() const {
    const std::scoped_lock lock(mutex_);
    return latest_;
}

Result<const WatchedGame*> WatchedGames::add(const RoomSettings& room) {
    if (!settings_.watches) {
        return static_cast<const WatchedGame*>(nullptr);
    }
    std::vector<std::filesystem::path> written{settings_.any_room.save, settings_.record_folder};
    for (const auto& [name, each] : settings_.rooms) {
        written.emplace_back(each.save);
    }
    WatchedGame& game = games_.try_emplace({room.game, room.level}, room, std::move(written)).first->second;
    const auto say = [this](const std::string& text) { logger_.report(LogLevel::error, text); };
    if (!game.watcher_.wait_until_sound(room.level, settings_.seconds.value_or(HUGE_VAL), say)) {
        return Error{room.game + ": the game was not mended in time"};
    }
    return &std::as_const(game);
}

bool WatchedGames::poll(net::Time now) {
    const auto seconds = static_cast<float>(net::to_seconds(now - std::exchange(polled_at_, now)));
    bool has_news = false;
    for (auto& [source, game] : games_) {
        if (!game.watcher_.has_changed(seconds)) {
            continue;
        }
        content::Diagnostics diagnostics;
        std::optional<content::LoadedGame> loaded = content::load_game(game.path_, {.level = game.level_}, diagnostics);
        const std::string problems = content::to_error(diagnostics).message;
        if (!loaded) {
            logger_.report(LogLevel::error, problems + "\nThe game was not reloaded, and plays on as it was.");
            continue;
        }
        if (!problems.empty()) {
            logger_.report(LogLevel::warning, problems);
        }
        const std::scoped_lock lock(game.mutex_);
        game.latest_ = std::make_shared<const content::LoadedGame>(std::move(*loaded));
        has_news = true;
    }
    return has_news;
}

} // namespace tactus::server
