#include "client/present/widgets/scoreboard.h"

#include "client/present/widgets/format_text.h"
#include "client/ui/style.h"
#include "render/draw/renderer.h"

namespace tactus::client {
namespace {

constexpr float margin = 10;
constexpr float table_top = 24;
constexpr float row_height = 13;
constexpr float column_gap = 14;
constexpr std::size_t name_column = 1;
constexpr float least_name_width = 90;

std::string heading(const WidgetContext& context, std::string_view key, const char* otherwise) {
    return context.menus != nullptr ? context.word(key) : otherwise;
}

std::string ping_of(const WidgetContext& context, const WorldView& view, std::uint16_t seat) {
    if (seat >= view.players.size()) {
        return "";
    }
    return view.players[seat].is_bot ? heading(context, "menus.bot", "bot")
                                     : std::to_string(view.players[seat].ping_ms);
}

} // namespace

std::vector<Subject> ranked_players(const WidgetContext& context, const WorldView& view) {
    std::vector<Subject> players;
    for (const std::uint16_t seat : view.taken_seats()) {
        players.push_back(Subject::of_player(view, context, seat));
    }
    sort_subjects(players, context.interface().scoreboard.sort_by, context.interface().scoreboard.lowest_first);
    return players;
}

void Scoreboard::show(const WidgetContext& context, const WorldView& view, std::span<const std::uint16_t> own) {
    const ui::Scoreboard& declared = context.interface().scoreboard;
    std::vector<Row> rows{{{"", heading(context, "menus.player", "Player")}}};
    for (const ui::Scoreboard::Column& column : declared.columns) {
        rows[0].cells.push_back(
            format_text(column.title, Subject::of_player(view, context, std::nullopt)).value_or(""));
    }
    if (context.is_online) {
        rows[0].cells.push_back(heading(context, "menus.ping", "Ping"));
    }

    const std::vector<Subject> players = ranked_players(context, view);
    const float height = parent()->content_size().y - table_top - 4 * margin;
    const auto room = static_cast<std::size_t>(std::max(height / row_height, 1.0F));
    std::size_t others_left = room - std::min(own.size(), room);
    for (std::size_t rank = 0; rank < players.size(); ++rank) {
        const std::uint16_t seat = players[rank].seat.value_or(0);
        const bool is_own = std::ranges::count(own, seat) > 0;
        if (!is_own && others_left == 0) {
            continue;
        }
        others_left -= is_own ? 0 : 1;
        Row& row = rows.emplace_back(Row{{std::to_string(rank + 1), style::shortened(view.name_of(seat), 24)}, is_own});
        for (const ui::Scoreboard::Column& column : declared.columns) {
            row.cells.push_back(format_text(column.text, players[rank]).value_or("-"));
        }
        if (context.is_online) {
            row.cells.push_back(ping_of(context, view, seat));
        }
    }
    if (rows != rows_) {
        rows_ = std::move(rows);
        lay_out(style::shortened(view.game->name, 28));
    }
    style::pin(*this, parent()->content_size() * render::Vec2{0.5F, 0.55F}, {0.5F, 0.55F});
}

void Scoreboard::lay_out(const std::string& title) {
    remove_all_children();
    float x = margin;
    for (std::size_t column = 0; column < rows_[0].cells.size(); ++column) {
        std::vector<std::shared_ptr<render::Label>> labels;
        float width = column == name_column ? least_name_width : 0;
        for (const Row& row : rows_) {
            const render::Color color = row.is_own ? style::accent : render::white;
            labels.push_back(style::add_label(*this, font_, row.cells[column], labels.empty() ? style::dim : color));
            width = std::max(width, labels.back()->content_size().x);
        }
        const float side = column == name_column ? 0 : 1;
        for (std::size_t row = 0; row < labels.size(); ++row) {
            style::pin(*labels[row], {x + width * side, table_top + row_height * (static_cast<float>(row) + 0.5F)},
                       {side, 0.5F});
        }
        x += width + (column == 0 ? column_gap / 2 : column_gap);
    }
    const auto heading = style::add_label(*this, font_, title, style::accent);
    const float width = std::max(x - column_gap, margin + heading->content_size().x) + margin;
    set_content_size({std::ceil(width), table_top + row_height * static_cast<float>(rows_.size()) + margin - 2});
    style::pin(*heading, {width / 2, 8}, {0.5F, 0});
}

void Scoreboard::draw(render::Renderer& renderer) {
    style::draw_panel(renderer, own_box());
    for (std::size_t row = 1; row < rows_.size(); row += 2) {
        renderer.fill_rect({4, table_top + row_height * static_cast<float>(row), content_size().x - 8, row_height},
                           render::Color::rgb(0x262B44));
    }
}

} // namespace tactus::client
