#pragma once

#include "content/game/client_values.h"
#include "content/game/interface.h"
#include "content/game/questions.h"
#include "content/script/check/symbols.h"
#include "content/text/toml.h"

namespace tactus::content::script {

inline constexpr Type client_string_type{ui::client_string.kind, ui::client_string.detail};

/// Whether it is one thing to show: not a vec, nor made of parts.
bool is_single(Type type);

/// Turns screens' checked values into routines, and those into code that continues the logic's program. Each string of
/// a maker's is one more of the reporter's files, whose errors go to the place of that string.
class ScreenCode {
public:
    /// It sets `is_personal` when a value depends on who is looking.
    ScreenCode(Symbols& symbols, bool scripts_compiled, ui::Code& code, bool& is_personal);

    /// Not if the scripts have errors, nor after finish().
    bool is_compiling() const { return is_compiling_; }
    Reporter& reporter() const { return symbols_.reporter; }
    /// Numbers the temporaries of the value that is being checked.
    Routine& scratch() { return scratch_; }

    /// Returns its file.
    std::uint32_t add_source(const TomlValue& value, std::string_view text);
    std::string_view text_of(std::uint32_t file) const { return reporter().files()[file].text.text(); }
    /// Only the first mistake in a string is reported.
    void blame(std::uint32_t file, const std::string& message);
    /// Passes on what the reporter holds. Returns whether there was anything.
    bool report_errors();
    /// After a value has been checked: checks the fns that it is the first to call, and reports. False on a mistake.
    bool settle(Position at);

    Value ask(ui::Question question, Type type, std::vector<Value> operands = {});
    Value ask_for_client_value(const std::string& name, Type type, std::vector<Value> rows);
    Value quotation(const std::string& text);
    /// From a script's string, and back. What does not fit is cut off.
    Value to_client_string(Value string);
    Value from_client_string(Value string, Type type);
    /// A condition that is false where this one faults.
    Value guarded(Value condition);

    ui::Term term_of(Value value);
    ui::Term both(const ui::Term& first, const ui::Term& second);

    void finish();

private:
    struct Source {
        TomlValue value;
        bool is_blamed = false;
    };
    /// What a routine reads, itself or through calls.
    struct Reach {
        const Variable* secret = nullptr;
        bool is_personal = false;
    };

    std::uint32_t add_routine(Value value);
    Value attempt(std::uint32_t routine);
    void check_reach(const Value& value);
    Reach reach_of(std::uint32_t routine);
    void note(const Value& value, Reach& reach) const;
    std::uint32_t intern(const std::string& text);

    Symbols& symbols_;
    bool is_compiling_;
    ui::Code& code_;
    bool& is_personal_;
    sim::Program logic_; ///< As it was before any screen.
    std::size_t composite_count_;
    std::size_t name_count_;
    std::size_t text_count_;
    std::uint32_t first_file_;
    Routine scratch_;
    std::vector<Source> sources_;
    std::set<const Variable*> secrets_; ///< Private to the world or the match, so no player has them.
    std::map<std::uint32_t, Reach> reaches_;
    std::set<std::uint32_t> attempted_;
    std::map<std::string, std::uint32_t> strings_;
    bool has_failed_ = false;
};

} // namespace tactus::content::script
