#include "client/present/widgets/scoreboard.h"

#include "client/present/widgets/format_text.h"
#include "client/ui/style.h"
#include "render/draw/renderer.h"

namespace tactus::client {
namespace {

constexpr float least_margin = 9;
constexpr float least_row_height = 13;
constexpr float title_gap = 3;
constexpr float column_gap = 14;
constexpr std::size_t name_column = 1;
constexpr float least_name_width = 90;

ui::Setting themed(ui::ThemeStyle::Part part) {
    return {.property = ui::Property::theme, .value = static_cast<std::int64_t>(part)};
}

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
    const Subject viewer = Subject::of_player(view, context, own.empty() ? std::nullopt : std::optional(own.front()));
    take_theme(viewer);
    std::vector<Row> rows{{{"", heading(context, "menus.player", "Player")}}};
    for (const ui::Scoreboard::Column& column : declared.columns) {
        rows[0].cells.push_back(
            format_text(column.title, Subject::of_player(view, context, std::nullopt)).value_or(""));
    }
    if (context.is_online) {
        rows[0].cells.push_back(heading(context, "menus.ping", "Ping"));
    }

    const std::vector<Subject> players = ranked_players(context, view);
    const float height = parent()->content_size().y - 2 * (row_height_ + margin_) - title_gap - least_margin;
    const auto room = static_cast<std::size_t>(std::max(height / row_height_, 1.0F));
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
    panel_widget_.look = {themed(ui::ThemeStyle::Part::panel),
                          {.property = ui::Property::width, .value = std::lround(content_size().x)},
                          {.property = ui::Property::height, .value = std::lround(content_size().y)}};
    WidgetPass pass;
    panel_->show(viewer, content_size(), pass);
    style::pin(*this, parent()->content_size() * render::Vec2{0.5F, 0.55F}, {0.5F, 0.55F});
}

void Scoreboard::take_theme(const Subject& subject) {
    const ComputedStyle panel({themed(ui::ThemeStyle::Part::panel)}, {}, subject);
    const ComputedStyle title({themed(ui::ThemeStyle::Part::title)}, panel, subject);
    font_ = subject.context->typeface(panel.ref(ui::Property::font)).font;
    ink_ = panel.color(ui::Property::color, render::white);
    accent_ = title.color(ui::Property::color, ink_);
    margin_ = std::ceil(std::max({least_margin, panel.padding().x / 2, panel.padding().y / 2}));
    row_height_ = std::max(least_row_height, std::ceil(font_->line_height()));
}

void Scoreboard::lay_out(const std::string& title) {
    remove_all_children();
    panel_ = std::make_shared<Element>(panel_widget_);
    add_child(panel_, -1);
    const auto add_label = [this](const std::string& text, render::Color ink) {
        auto label = add<render::Label>(font_, text);
        label->set_ink(ink);
        return label;
    };
    const float table_top = margin_ + row_height_ + title_gap;
    float x = margin_;
    for (std::size_t column = 0; column < rows_[0].cells.size(); ++column) {
        std::vector<std::shared_ptr<render::Label>> labels;
        float width = column == name_column ? least_name_width : 0;
        for (const Row& row : rows_) {
            labels.push_back(add_label(row.cells[column], row.is_own ? accent_ : ink_));
            width = std::max(width, labels.back()->content_size().x);
        }
        labels.front()->set_opacity(0.7F);
        const float side = column == name_column ? 0 : 1;
        for (std::size_t row = 0; row < labels.size(); ++row) {
            style::pin(*labels[row], {x + width * side, table_top + row_height_ * (static_cast<float>(row) + 0.5F)},
                       {side, 0.5F});
        }
        x += width + (column == 0 ? column_gap / 2 : column_gap);
    }
    const auto title_label = add_label(title, accent_);
    const float width = std::max(x - column_gap, margin_ + title_label->content_size().x) + margin_;
    set_content_size({std::ceil(width), table_top + row_height_ * static_cast<float>(rows_.size()) + margin_});
    style::pin(*title_label, {width / 2, margin_ + row_height_ / 2}, {0.5F, 0.5F});
}

void Scoreboard::draw(render::Renderer& renderer) {
    constexpr float overhang = 4;
    for (std::size_t row = 1; row < rows_.size(); row += 2) {
        renderer.fill_rect({margin_ - overhang, margin_ + title_gap + row_height_ * static_cast<float>(row + 1),
                            content_size().x - 2 * (margin_ - overhang), row_height_},
                           ink_ * render::Color{.a = 28});
    }
}

} // namespace tactus::client
