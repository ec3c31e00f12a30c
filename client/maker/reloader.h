#pragma once

#include "client/app/core/app.h"
#include "client/source/match_source.h"

namespace tactus::client {

/// When a watched game is saved, it replaces the scene with one of the new game, in the same state of play. If the game
/// has errors, it shows them over the old one, which goes on.
class Reloader : public render::Node {
public:
    /// `request` has a watcher. `app`, `match` and `problem` must outlive it.
    Reloader(App& app, Request request, MatchSource& match, std::string& problem);

protected:
    void update(float seconds) override;

private:
    Result<void> reload();

    App& app_;
    Request request_;
    MatchSource& match_;
    std::string& problem_;
};

} // namespace tactus::client
