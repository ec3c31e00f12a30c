#pragma once

#include "content/game/client_values.h"
#include "content/game/interface.h"
#include "content/text/toml.h"

#include <memory>
#include <set>

// Compiles the values and conditions that a maker writes in screens, with the scripts' own compiler.

namespace tactus::content::script {
class ScreenChecker;
class ScreenCode;
class TokenStream;
struct ScreenLocal;
struct Symbols;
struct Value;
} // namespace tactus::content::script

namespace tactus::content::ui {

inline constexpr std::string_view dropped_fraction_problem =
    "an int divided by an int drops the fraction; write 'a * 1.0 / b' to keep it, or 'int(a / b)' to drop it";

/// What values can refer to, and where their terms and code go. The game's logic is left as it was.
class TermScope {
public:
    /// If the scripts did not compile, only mistakes of grammar are reported, and no code is made.
    TermScope(script::Symbols& symbols, bool scripts_compiled, Interface& interface);
    ~TermScope();
    TermScope(const TermScope&) = delete;
    TermScope& operator=(const TermScope&) = delete;

    void declare(const ClientValue& value);
    /// Names the next of a subject's locals, and returns its slot.
    std::uint8_t add_local(const std::string& name, sim::ValueType type);

    Ref add(const Term& term);
    /// Of two conditions, either of which may be `none`.
    Ref both(Ref first, Ref second);
    Ref focused();
    Ref disabled();

    /// Makes the code of all the terms, whose files must still be open. Later values have only their grammar checked.
    void finish();

    std::vector<Term>& terms;
    std::vector<std::shared_ptr<const script::ScreenLocal>> locals; ///< By slot.
    /// Quantities that are an int divided by an int, which is a mistake where a fraction is wanted.
    std::set<Ref> int_divisions;
    bool has_used_viewer = false;

private:
    friend class TermParser;

    std::unique_ptr<script::ScreenCode> code_;
    std::unique_ptr<script::ScreenChecker> checker_;
    Ref focused_ = none;
    Ref disabled_ = none;
};

/// Reads one string of a maker's, in which values may stand among other words, as in "Buy(item, price(item))". It
/// reports the first mistake at `value`, and after that gives constants.
class TermParser {
public:
    TermParser(TermScope& scope, const TomlValue& value, std::string_view text);
    ~TermParser();
    TermParser(const TermParser&) = delete;
    TermParser& operator=(const TermParser&) = delete;

    /// A single value.
    Term value();
    Term condition();
    /// An int or a fixed.
    Term number();
    /// A value of this type, for `what`. An int will do for a fixed.
    Term value_of(sim::ValueType type, std::string_view what);
    /// The same, as a term for each of its cells.
    std::vector<Term> cells_of(sim::ValueType type, std::string_view what);
    /// All of an `each`, such as "i, item in player.bag". It adds two locals to the scope.
    Repeat repeat();
    /// Of the last number.
    bool is_int_division() const { return is_int_division_; }

    std::string_view peek() const;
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

private:
    template <typename Check>
    script::Value read(Check check);
    script::Value read_as(sim::ValueType type, std::string_view what);
    Term term_of(script::Value value);

    TermScope& scope_;
    script::ScreenCode& code_;
    script::ScreenChecker& checker_;
    std::uint32_t file_;
    std::unique_ptr<script::TokenStream> tokens_;
    std::string_view written_; ///< The last value that was read.
    bool is_int_division_ = false;
    bool has_failed_ = false;
};

/// A value as a condition; none if it is absent or `true`.
Ref read_condition(TermScope& scope, const TomlValue& value);

/// A number, or a string that gives an int or a fixed; none if it is absent.
Ref read_quantity(TermScope& scope, const TomlValue& value);

} // namespace tactus::content::ui
