#pragma once

#include "client/app/pages/start_form.h"
#include "net/session/found_room.h"

namespace tactus::net {
class ServerSurvey;
}

namespace tactus::client {

/// The values and actions for rooms on the game's own servers: opening one, finding one, and inviting others to it.
class OnlineForm {
public:
    OnlineForm(Pages& pages, StartForm& form);

    /// Call it every frame.
    void update();

private:
    void provide_rooms();
    void provide_invitation();
    void start(net::Opening opening);
    void list_rooms();
    std::size_t qr_picture();

    Pages& pages_;
    StartForm& form_;
    std::string typed_code_;
    bool is_public_ = false;

    std::shared_ptr<net::ServerSurvey> survey_; ///< While a screen shows its rooms.
    std::vector<net::FoundRoom> rooms_;
    net::Time rooms_read_at_{};

    std::optional<std::size_t> qr_picture_;
    bool has_copied_ = false;
    bool has_shown_code_ = false;
};

} // namespace tactus::client
