#pragma once

#include "client/app/pages/menus.h"

namespace tactus::client {

/// The first screen, from which everything can be opened. A shipped game's is under its own name.
class TitleScene : public render::Scene {
public:
    explicit TitleScene(App& app);

protected:
    void update(float seconds) override;

private:
    std::shared_ptr<Menus> menus_;
};

} // namespace tactus::client
