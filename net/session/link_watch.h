#pragma once

#include "net/session/client_session.h"

namespace tactus::net {

/// Judges a link from its last half second, and keeps a verdict long enough to be read.
class LinkWatch {
public:
    /// `delay` is how far behind the server's news is, beyond what a perfect link would leave. `loss` is a share.
    void update(Time now, Time delay, float loss) {
        constexpr Time tolerated_delay = std::chrono::milliseconds(250);
        constexpr float tolerated_loss = 0.2F;
        constexpr Time shown_for = std::chrono::seconds(2);
        if (loss > tolerated_loss || delay > tolerated_delay) {
            trouble_ = loss > tolerated_loss ? LinkTrouble::loss : LinkTrouble::lag;
            until_ = now + shown_for;
        } else if (now > until_) {
            trouble_ = LinkTrouble::none;
        }
    }

    LinkTrouble trouble() const { return trouble_; }

private:
    LinkTrouble trouble_ = LinkTrouble::none;
    Time until_{};
};

} // namespace tactus::net
