#pragma once

#include "client/present/widgets/element.h"

namespace tactus::client {

/// A table of the players, with the columns that the game declares. It sits in the middle of its parent, and
/// has the menus' theme.
class Scoreboard : public render::Node {
public:
    /// When not all fit, the leaders and the `own` seats are shown.
    void show(const WidgetContext& context, const WorldView& view, std::span<const std::uint16_t> own);

protected:
    void draw(render::Renderer& renderer) override;

private:
    struct Row {
        std::vector<std::string> cells;
        bool is_own = false;
        friend bool operator==(const Row&, const Row&) = default;
    };

    void take_theme(const Subject& subject);
    void lay_out(const std::string& title);

    ui::Widget panel_widget_;
    std::shared_ptr<Element> panel_;
    render::FontPtr font_;
    render::Color ink_;
    render::Color accent_;
    float margin_ = 0;
    float row_height_ = 0;
    std::vector<Row> rows_; ///< The headings come first.
};

/// The players, in the scoreboard's order.
std::vector<Subject> ranked_players(const WidgetContext& context, const WorldView& view);

} // namespace tactus::client
