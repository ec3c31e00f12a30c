#pragma once

#include "content/script/check/code/expression_checker.h"
#include "content/script/screen/screen_code.h"

#include <memory>

namespace tactus::content::script {

/// One of the client's values, lists or groups of values.
struct ClientPath {
    std::string name;
    std::vector<Value> rows;                        ///< Of the lists that it is in: first those that are checked,
    std::vector<const syntax::Expression*> indices; ///< and then the rest.
    bool is_item = false;                           ///< Of the list of this name.
};

/// A name that `each` has given.
struct ScreenLocal {
    std::string name;
    Value value;
    std::optional<ClientPath> path;
    std::uint32_t temporaries = 0; ///< The value may use those below this number.
};

/// What an `each` goes over.
struct ScreenRange {
    Value item;
    std::optional<ClientPath> path;
    Value from;   ///< Of `a..b`.
    Value length; ///< Of anything else but the players.
    bool is_over_players = false;
    bool is_indexed = false;
};

/// Adds to the scripts' expressions what only screens have: `world.`, the viewer and their avatar, what the client
/// knows, and looser conditions and indices. Those names come before any that a script declares.
class ScreenChecker final : private ExpressionChecker::Dialect {
public:
    using Locals = std::vector<std::shared_ptr<const ScreenLocal>>;

    ScreenChecker(Symbols& symbols, ScreenCode& code, const Locals& locals);

    void declare(const ui::ClientValue& value);

    /// Before each value.
    void begin();
    Value check(const syntax::Expression& source) { return core_.check(source); }
    Value condition(const syntax::Expression& source) override;
    Value require(const syntax::Expression& source, Type type, std::string_view what);
    Value cell_of(Value whole, std::uint32_t cell);
    /// `source` follows `in`, and the repeat keeps its number or its player in `first_slot`.
    ScreenRange range(const syntax::Expression& source, std::uint8_t first_slot, bool is_start);

    Value slot(std::uint8_t number, Type type);
    std::shared_ptr<const ScreenLocal> bind(std::string name, Value value, std::optional<ClientPath> path = {});
    std::string describe(Type type) const;
    Type type_of(sim::ValueType type) const;

private:
    // screen_checker.cpp
    Value dispatch(const syntax::Expression& source, Expectation expected) override;
    Value meaning(const syntax::Expression& source, Expectation expected);
    /// As a script would take it, with these values in place of its operands.
    Value with_operands(const syntax::Expression& source, std::vector<Value> operands, Expectation expected = {});
    Value index(const syntax::Expression& source);
    Value logical(const syntax::Expression& source);
    Value order(const syntax::Expression& source);
    Value equality(const syntax::Expression& source);
    Value filled_string(const syntax::Expression& source, Expectation expected);

    // screen_names.cpp
    Value name(const syntax::Expression& source, Expectation expected);
    std::optional<Value> expected_name(const syntax::Word& word, Type type);
    std::optional<Value> screen_name(const syntax::Word& word);
    std::optional<Value> bare_member(const syntax::Word& word);
    std::optional<Value> misspelled(const syntax::Word& word, Type expected);
    Value member(const syntax::Expression& source, Expectation expected);
    Value world_variable(const syntax::Word& word);
    std::optional<Value> player_fact(const Value& player, const syntax::Word& word);
    std::optional<Value> census(const syntax::Expression& source);
    Value subject(std::uint16_t type);
    std::optional<std::uint16_t> find_placeable(std::string_view word) const;
    /// Whether it is a name that no `each` has given.
    bool is_bare(const syntax::Expression& source) const;

    // client_names.cpp
    std::optional<ClientPath> client_path(const syntax::Expression& source) const;
    bool is_list(const ClientPath& path) const;
    /// False after a mistake.
    bool check_indices(ClientPath& path);
    Value client_value(ClientPath path, Position at);

    Symbols& symbols_;
    const sim::Game& game_;
    ScreenCode& code_;
    const Locals& locals_;
    syntax::Function nothing_;
    Definition definition_{.code = &nothing_, .purpose = Purpose::screen};
    ExpressionChecker core_;
    /// The first words of a name are a group, which has no kind.
    std::map<std::string, std::optional<ui::ClientValue::Kind>, std::less<>> client_values_;
};

} // namespace tactus::content::script
