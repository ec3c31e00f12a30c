#pragma once

#include "client/app/core/app.h"
#include "client/ui/page.h"

namespace tactus::client {

/// The first screen, from which everything can be opened.
class TitleScene : public render::Scene {
public:
    explicit TitleScene(App& app);

protected:
    void update(float seconds) override;

private:
    App& app_;
    render::NodePtr logo_;
    std::shared_ptr<render::Label> help_;
    std::shared_ptr<PageStack> pages_;
};

} // namespace tactus::client
