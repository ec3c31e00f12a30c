#include "client/app/pages/owner_form.h"

#include "content/save/values.h"

namespace tactus::client {
namespace {

using OrderKind = net::Order::Kind;

} // namespace

OwnerForm::OwnerForm(Pages& pages, OptionLists& lists) : pages_(pages) {
    ClientValues& values = pages.values;
    values.provide("is_owner", [this] { return state().is_own; });
    values.provide("owner", [this] { return state().owner; });
    values.provide("keeps_world", [this] { return state().keeps_world; });
    values.provide("most_bots", [this] { return state().most_bots; });
    values.provide(
        "room_locked",
        [this] { return wish_for("lock") != nullptr ? wish_for("lock")->number != 0 : state().is_locked; },
        [this](std::int64_t is_locked) { order({OrderKind::lock, is_locked != 0 ? 1U : 0U}, "lock"); });
    values.provide(
        "room_bots", [this] { return wish_for("bots") != nullptr ? wish_for("bots")->number : state().bots; },
        [this](std::int64_t count) {
            order({OrderKind::bots, static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, state().most_bots))},
                  "bots");
        });
    provide_people();
    provide_match(lists);
}

const net::RoomState& OwnerForm::state() const {
    static const net::RoomState none;
    return world() != nullptr ? pages_.match->session().room_state() : none;
}

const sim::State* OwnerForm::world() const {
    return pages_.match != nullptr ? pages_.match->session().confirmed() : nullptr;
}

void OwnerForm::order(const net::Order& wanted, const std::string& key) {
    constexpr std::uint64_t seconds_to_answer = 2;
    if (!state().is_own) {
        return;
    }
    pages_.match->session().order(wanted);
    if (!key.empty()) {
        wishes_[key] = {wanted.value, wanted.text, world()->tick + seconds_to_answer * logic()->tick_rate};
    }
}

const OwnerForm::Wish* OwnerForm::wish_for(const std::string& key) const {
    const auto found = wishes_.find(key);
    return found != wishes_.end() && state().is_own && world()->tick < found->second.until_tick ? &found->second
                                                                                                : nullptr;
}

void OwnerForm::provide_people() {
    ClientValues& values = pages_.values;
    values.provide("guests", [this] { return state().guests.size(); });
    values.provide_column("guests.name", [this](std::size_t row) { return state().guests[row].name; });
    values.provide_column("guests.is_spectator", [this](std::size_t row) { return state().guests[row].is_spectator; });
    values.provide("bans", [this] { return state().bans.size(); });
    values.provide_column("bans.name", [this](std::size_t row) { return state().bans[row].name; });
    values.handle_row("kick", "guests", [this](std::size_t row, std::int64_t /*value*/) {
        order({OrderKind::kick, state().guests[row].id});
    });
    values.handle_row("ban", "guests", [this](std::size_t row, std::int64_t /*value*/) {
        order({OrderKind::ban, state().guests[row].id});
    });
    values.handle_row("unban", "bans", [this](std::size_t row, std::int64_t /*value*/) {
        order({OrderKind::unban, state().bans[row].id});
    });
}

void OwnerForm::provide_match(OptionLists& lists) {
    ClientValues& values = pages_.values;
    values.provide("levels", [this] { return logic() != nullptr ? logic()->levels.size() : 0; });
    values.provide_column("levels.name",
                          [this, &lists](std::size_t row) { return lists.name_of_level(logic()->levels[row].name); });
    values.provide_column("levels.is_current", [this](std::size_t row) { return world()->home == row; });
    values.handle_row("go_to_level", "levels", [this](std::size_t row, std::int64_t /*value*/) {
        order({OrderKind::level, static_cast<std::uint32_t>(row)});
        pages_.close_all();
    });
    values.handle("restart_room", [this] {
        if (state().is_own) {
            pages_.ask("restart", "restart_question", [this] {
                order({OrderKind::restart});
                pages_.close_all();
            });
        }
    });
    const auto get = [this](const sim::Option& option) {
        const std::string key = option.value.name + "=";
        return wish_for(key) != nullptr
                   ? wish_for(key)->text.substr(key.size())
                   : content::cell_text(*logic(), option.value.type, world()->world_cells[option.cell]);
    };
    const auto set = [this](const std::string& name, const std::string& value) {
        if (!value.empty()) {
            order({OrderKind::option, 0, name + "=" + value}, name + "=");
        }
    };
    lists.offer("room_option", {.game = [this] { return logic(); }, .get = get, .set = set, .waits_for_typing = true});
}

} // namespace tactus::client
