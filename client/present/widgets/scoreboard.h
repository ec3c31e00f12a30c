#pragma once

#include "client/present/widgets/values.h"
#include "render/text/label.h"

namespace tactus::client {

/// A table of the players, with the columns that the game declares. It sits in the middle of its parent.
class Scoreboard : public render::Node {
public:
    explicit Scoreboard(render::FontPtr font) : font_(std::move(font)) {}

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

    void lay_out(const std::string& title);

    render::FontPtr font_;
    std::vector<Row> rows_; ///< The headings come first.
};

/// The players, in the scoreboard's order.
std::vector<Subject> ranked_players(const WidgetContext& context, const WorldView& view);

} // namespace tactus::client
