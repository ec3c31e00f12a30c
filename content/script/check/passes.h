#pragma once

#include "content/script/check/symbols.h"

// The checker's passes, in the order that they run. Each goes on after an error.
namespace tactus::content::script {

/// Enters every name, orders the types, and loads their sheets.
void declare_names(Symbols& symbols, const std::deque<syntax::File>& files);

/// Gives each type its states and their blocks, with those that it inherits.
void declare_states(Symbols& symbols);

/// Works out the constants, and the types of variables, fns and messages.
void resolve_declarations(Symbols& symbols);

/// Gives each type and state its handlers and attacks, with those that it inherits.
void declare_reactions(Symbols& symbols);

/// Fills in the game's commands, and checks that each has a handler.
void declare_commands(Symbols& symbols);

/// Checks all code, and fills in the states, handlers, bodies and attacks of the game's types.
void check_types(Symbols& symbols);

/// Gives each call of another object's fn a routine that works through a handle, or reports why it cannot.
void redirect_calls(Symbols& symbols);

/// Reports code that does what it may not where it runs, itself or through a call. Makes the locals of a `run` block
/// private if it reads anything private.
void check_effects(Symbols& symbols);

/// Gives every variable its cells and its initial value.
void lay_out_variables(Symbols& symbols);

/// Fills in the game's options.
void declare_options(Symbols& symbols);

/// Every `goto` that each type can reach, for scripts with no errors.
std::vector<Transition> list_transitions(const Symbols& symbols);

/// Where a local or a parameter that is a struct, an array, a list or a string is changed, and never read afterwards.
std::vector<syntax::Word> list_lost_changes(const Symbols& symbols);

/// The variables and fns that nothing mentions, the states that nothing reaches and the changes that are lost, for
/// scripts with no errors.
std::vector<UnusedName> list_unused(const Symbols& symbols, const std::deque<syntax::File>& files);

/// Completes the reporter's Index, which has the names' uses already.
void index_declarations(Symbols& symbols, const std::deque<syntax::File>& files);

} // namespace tactus::content::script
