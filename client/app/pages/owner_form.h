#pragma once

#include "client/app/pages/option_lists.h"

namespace tactus::client {

/// The values and actions of a room's owner.
class OwnerForm {
public:
    OwnerForm(Pages& pages, OptionLists& lists);

private:
    /// What was asked for. It is shown in place of what the room has, until the room has had time to answer.
    struct Wish {
        std::uint32_t number = 0;
        std::string text;
        std::uint64_t until_tick = 0;
    };

    void provide_people();
    void provide_match(OptionLists& lists);
    const net::RoomState& state() const;
    const sim::State* world() const; ///< Null unless a match is being played.
    const sim::Game* logic() const { return world() != nullptr ? &pages_.match->game()->logic : nullptr; }
    /// With a `key`, it is a Wish too.
    void order(const net::Order& wanted, const std::string& key = "");
    const Wish* wish_for(const std::string& key) const;

    Pages& pages_;
    std::map<std::string, Wish> wishes_;
};

} // namespace tactus::client
