#pragma once

#include "content/game/interface.h"
#include "content/text/toml.h"
#include "sim/game.h"

namespace tactus::content::ui {

inline constexpr std::string_view dropped_fraction_problem =
    "an int divided by an int drops the fraction; write 'a * 1.0 / b' to keep it, or work the int out in a script";

/// What values can refer to, and where their terms go.
struct TermScope {
    /// A name that `each` has given.
    struct Local {
        std::string name;
        Term term;
    };

    const sim::Game& game;
    std::vector<Term>& terms;
    /// If not, names are not reported as unknown: scripts that did not compile may have meant to declare them.
    bool knows_all_names = true;
    std::vector<Local> locals;
    bool has_used_viewer = false;

    Ref add(const Term& term);
    bool is_zero(const Term& term) const;
    /// Whether it is an int divided by an int, which is a mistake where a fraction is wanted.
    bool drops_fraction(const Term& term) const;
};

/// Reads one string of a maker's, such as "player.coins >= world.price[item]". It reports the first mistake at `value`,
/// and after that gives constants.
class TermParser {
public:
    TermParser(TermScope& scope, const TomlValue& value, std::string_view text);

    /// A single value. A bare name may be a member of `like`'s type.
    Term value(const Term& like = {});
    /// The same, but it may be a whole array.
    Term value_or_array();
    /// An int or a fixed.
    Term number();
    /// A value of this type, for `what`. An int will do for a fixed.
    Term value_of(sim::ValueType type, std::string_view what);

    std::string_view peek() const { return token_; }
    /// Takes the next token if it is this one.
    bool accept(std::string_view token);
    void expect(std::string_view token);
    std::string name();
    /// Reports whatever is left over. False if anything was wrong.
    bool finish();

    bool has_failed() const { return has_failed_; }
    Term fail(const std::string& message);
    /// For a name that the scripts should have declared.
    Term fail_to_find(const std::string& message);

    /// An item of an array.
    Term element(Term array, const Term& index);
    static bool is_array(const Term& term) { return term.length > 0 && term.right == none; }

private:
    void advance();
    Term binary(std::size_t level, const Term& like);
    Term combine(Term::Op op, std::string_view sign, Term left, Term right);
    Term unary(const Term& like);
    Term suffixed(const Term& like);
    Term primary(const Term& like);
    Term named(const std::string& word, const Term& like);
    /// The member of whichever enum has one of this name.
    std::optional<Term> bare_member(const std::string& word);
    Term census(Term::Op op);
    Term enum_member(const sim::EnumDef& enumeration);
    Term member(const Term& of, const std::string& word);
    Term player_member(const Term& player, const std::string& word);
    Term object_member(const Term& object, const std::string& word);
    Term variable(Term term, const sim::Variable& variable, std::string_view owner);
    /// Refuses a whole array or vector.
    Term single(const Term& term);
    Term as_fixed(const Term& term);
    std::optional<std::uint16_t> find_type(std::string_view word) const;

    TermScope& scope_;
    const sim::Game& game_;
    const TomlValue& value_;
    std::string_view rest_;
    std::string_view token_;
    std::string last_variable_;
    std::size_t tokens_ = 0;
    bool has_failed_ = false;
};

/// A value as a condition; none if it is absent or `true`.
Ref read_condition(TermScope& scope, const TomlValue& value);

/// A number, or a string that gives an int or a fixed; none if it is absent.
Ref read_quantity(TermScope& scope, const TomlValue& value);

} // namespace tactus::content::ui
