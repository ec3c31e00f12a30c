#pragma once

#include "content/game/client_values.h"
#include "render/draw/texture.h"
#include "render/ui/text_field.h"

#include <concepts>
#include <functional>
#include <map>

namespace tactus::client {

/// What the client offers to screens, by the names in content/load/screens/client_names.cpp, without "client.".
class ClientValues {
public:
    /// An int, a bool or a string.
    struct Datum {
        template <std::integral Number>
        Datum(Number number) : answer(static_cast<std::int64_t>(number)) {}
        Datum(std::string text) : answer(std::move(text)) {}

        content::ui::ClientAnswer answer;
    };
    using Changed = std::function<void()>;
    /// An action that reaches files or the network is only for a game that the player has chosen to run.
    enum class Trust : bool { any_game, own_games };

    /// A list's value is its length.
    void provide(const std::string& name, std::function<Datum()> get, std::function<void(std::int64_t)> set = {});
    /// `name` is "list.column". It is asked only for rows that the list has.
    void provide_column(const std::string& name, std::function<Datum(std::size_t row)> get);
    // Each variable must outlive this. A number that is set is held within its range.
    void bind(const std::string& name, int& number, int min, int max, const Changed& changed = {});
    void bind(const std::string& name, bool& flag, const Changed& changed = {});
    void bind(const std::string& name, std::string& text, const Changed& changed = {});

    void handle(const std::string& name, std::function<void()> action, Trust trust = Trust::any_game);
    /// It is called only for rows that `list` has.
    void handle_row(const std::string& name, const std::string& list,
                    std::function<void(std::size_t row, std::int64_t value)> action, Trust trust = Trust::any_game);

    // These take names as a screen writes them, and ignore any that is unknown.
    content::ui::ClientAnswer get(std::string_view name, std::size_t row = 0) const;
    void set(std::string_view name, std::int64_t number);
    void set_text(const std::string& name, const std::string& text);
    void perform(std::string_view name, std::span<const sim::Cell> arguments = {}, bool is_trusted = true);
    bool has_value(std::string_view name) const { return values_.contains(name); }
    bool has_action(std::string_view name) const { return actions_.contains(name); }

    /// Gives the number, from 1, by which a screen shows it.
    std::size_t add_picture(render::TexturePtr picture);
    /// Null for a number that is none's.
    render::TexturePtr picture(std::int64_t number) const;

    std::weak_ptr<render::TextField> editor; ///< Of the field that is being edited, on any screen.
    std::vector<std::string> history;        ///< What was entered in fields that keep one, oldest first.

private:
    struct Value {
        std::function<Datum()> get;
        std::function<Datum(std::size_t)> get_row;
        std::function<void(std::int64_t)> set;
        std::function<void(const std::string&)> set_text;
    };
    struct Action {
        std::function<void()> plain;
        std::function<void(std::size_t, std::int64_t)> on_row;
        std::string list;
        Trust trust = Trust::any_game;
    };

    bool has_row(std::string_view list, std::size_t row) const;

    std::map<std::string, Value, std::less<>> values_;
    std::map<std::string, Action, std::less<>> actions_;
    std::map<std::string, std::string, std::less<>> own_fields_; ///< A game's "field.name" strings.
    std::vector<render::TexturePtr> pictures_;
};

} // namespace tactus::client
