#include "net/inputs/difference.h"

#include "sim/canonical/describe.h"
#include "sim/canonical/records.h"

#include <algorithm>
#include <optional>

namespace tactus::net {
namespace {

using Difference = std::optional<std::string>;

std::string phrase(const std::string& subject, std::string_view field, const std::string& ours,
                   const std::string& theirs) {
    return subject + " has " + std::string(field) + " = " + ours + " here, and " + theirs + " on the server.";
}

Difference compare_values(const std::string& subject, const std::vector<sim::NamedValue>& ours,
                          const std::vector<sim::NamedValue>& theirs) {
    const auto [our, their] = std::ranges::mismatch(
        ours, theirs, [](const auto& a, const auto& b) { return a.name == b.name && a.text == b.text; });
    if (our == ours.end() && their == theirs.end()) {
        return std::nullopt;
    }
    if (our == ours.end() || their == theirs.end() || our->name != their->name) {
        return subject + " differs at " + (our == ours.end() ? their : our)->name + ".";
    }
    return phrase(subject, our->name, our->text, their->text);
}

const sim::Object* object_in(const sim::State& world, std::size_t slot) {
    return slot < world.objects.size() && world.objects[slot].exists() ? &world.objects[slot] : nullptr;
}

Difference compare_slot(const sim::State& ours, const sim::State& theirs, const sim::Game& game, std::size_t slot) {
    const sim::Object* our = object_in(ours, slot);
    const sim::Object* their = object_in(theirs, slot);
    if (our == nullptr || their == nullptr || our->key != their->key || our->type != their->type) {
        const auto label = [&](const sim::Object* object) {
            return object == nullptr ? "none" : sim::object_label(game, *object);
        };
        return our == their ? Difference() : phrase("slot " + std::to_string(slot), "object", label(our), label(their));
    }
    std::vector<sim::Cell> our_record;
    std::vector<sim::Cell> their_record;
    sim::object_record(ours, game, *our, our_record);
    sim::object_record(theirs, game, *their, their_record);
    const auto [our_cell, their_cell] = std::ranges::mismatch(our_record, their_record);
    if (our_cell == our_record.end()) {
        return std::nullopt;
    }
    const std::string label = sim::object_label(game, *our);
    if (Difference named =
            compare_values(label, sim::describe_object(ours, game, *our), sim::describe_object(theirs, game, *their))) {
        return named;
    }
    const auto cell = static_cast<std::size_t>(our_cell - our_record.begin());
    return phrase(label, cell < sim::field_count ? sim::fields()[cell].name : "a script's position",
                  std::to_string(*our_cell), std::to_string(*their_cell));
}

} // namespace

std::string first_difference(const sim::State& ours, const sim::State& theirs, const sim::Game& game) {
    Difference found;
    for (std::size_t slot = 0; !found && slot < std::max(ours.objects.size(), theirs.objects.size()); ++slot) {
        found = compare_slot(ours, theirs, game, slot);
    }
    for (std::size_t seat = 0; !found && seat < ours.players.size(); ++seat) {
        found = compare_values("player " + std::to_string(seat), sim::describe_player(ours, game, seat),
                               sim::describe_player(theirs, game, seat));
    }
    if (!found) {
        found = compare_values("the world", sim::describe_globals(ours, game), sim::describe_globals(theirs, game));
    }
    return "At tick " + std::to_string(theirs.tick) + ", " + found.value_or("no object or variable differs.");
}

} // namespace tactus::net
