#pragma once

#include "sim/game/value_place.h"
#include "sim/world.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tactus::content {

/// Where two worlds part.
struct Difference {
    std::uint64_t tick = 0;
    std::string object; ///< An object's label, "player 1" or "world".
    std::string field;
    std::string expected;
    std::string actual;
    std::string expected_state; ///< The object's. Empty if it has none, or is not there.
    std::string actual_state;
    std::uint64_t values_tick = 0; ///< When the values were read: `tick`, or else the next keyframe.
};

/// "tick 31: Hero#1f3a09c2 vy: expected -6.5 (in Jump), got -6 (in Jump)"
std::string to_string(const Difference& difference);

/// Compares the worlds of two versions of a game, by objects' keys and by names. A variable or an array's element that
/// only the second has is no difference. Both games must outlive it.
class Comparer {
public:
    Comparer(const sim::Game& expected, const sim::Game& actual);

    /// Players' avatars come first, as the likeliest cause of whatever else differs.
    std::optional<Difference> first_difference(const sim::State& expected, const sim::State& actual);

private:
    struct Side {
        Side(const sim::Game& own, const sim::Game& other);

        std::unique_ptr<const sim::Game> copy; ///< Whose arrays name their elements as the other side's do.
        const sim::Game& game;
        const sim::State* world = nullptr;
        std::vector<const sim::Object*> objects; ///< By key.
        // Of the owner in hand.
        std::span<const sim::Cell> cells;
        std::uint16_t owner = sim::no_index;

        void look_at(const sim::State& state);
        std::string state_of(const sim::Object* object) const;
    };

    /// A variable that both games have.
    struct VariablePair {
        sim::ValuePlace expected;
        sim::ValuePlace actual;
        bool is_same_in_cells = false; ///< It need not be taken apart.
    };
    /// Nothing if the second game lacks one of them.
    using VariablePairs = std::optional<std::vector<VariablePair>>;

    /// For one of the expected game's types.
    struct Counterpart {
        std::uint16_t type = sim::no_index;
        VariablePairs variables;
    };

    VariablePairs pair_up(std::span<const sim::Variable> expected, std::span<const sim::Variable> actual) const;
    bool is_surely_same(const sim::ValuePlace& expected, const sim::ValuePlace& actual) const;
    bool are_surely_same(const VariablePairs& variables, std::span<const sim::Cell> expected,
                         std::span<const sim::Cell> actual);
    bool is_surely_same(const sim::Object& expected, const sim::Object& actual);
    std::optional<Difference> compare_pair(const sim::Object* expected, const sim::Object* actual);
    std::optional<Difference> compare_objects();
    std::optional<Difference> compare_players();
    std::optional<Difference> compare_globals();

    Side expected_;
    Side actual_;
    std::vector<Counterpart> counterparts_;
    VariablePairs world_variables_;
    VariablePairs player_variables_;
};

/// For two worlds of one game whose hashes differ: a named value if one differs, and otherwise some bookkeeping.
Difference explain_hashes(const sim::Game& game, const sim::State& expected, const sim::State& actual);

} // namespace tactus::content
