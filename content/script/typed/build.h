#pragma once

#include "content/script/typed/tree.h"
#include "sim/world/field.h"

// Makes the nodes of the typed tree, folding whatever is constant. Types are the caller's concern.
namespace tactus::content::script {

/// Moves its arguments into a vector, which a braced list would copy.
template <typename First, typename... Rest>
std::vector<First> list_of(First first, Rest... rest) {
    std::vector<First> list;
    list.reserve(1 + sizeof...(rest));
    list.push_back(std::move(first));
    (list.push_back(std::move(rest)), ...);
    return list;
}

Value make_constant(Type type, Cell cell, Position at);
/// Zero, false, or none.
Value make_default(Type type, Position at);

Value make_local(std::uint32_t id, Type type, Position at);
Value make_variable(const Variable& variable, Position at);
Value make_field(sim::Field field, Type type, Position at);
/// The same variable or field, of another object or of a player.
Value with_subject(Value place, Value subject);

Value make_operation(sim::Op op, Type type, Value operand);
Value make_operation(sim::Op op, Type type, Value left, Value right, bool is_swapped = false);
Value make_type_test(Value handle, std::uint16_t type);
Value make_not(Value condition);
/// `kind` is `all` or `any`.
Value make_logical(Value::Kind kind, std::vector<Value> conditions, Position at);
Value make_choice(Value condition, Value if_true, Value if_false);
Value make_composite(Type type, std::vector<Value> parts, Position at);

/// An array of these elements. Bools are packed.
Value make_array(Type type, std::vector<Value> elements, Position at);
/// `index`, which faults unless it is from 0 to below `count`.
Value make_checked_index(Value index, Value count, Position at);
/// The element of `type` at `index` among `cells`. The index is known to be in range.
Value make_lookup(Type type, std::vector<Cell> cells, Value index);
Value make_reference(Value value, bool is_changed = false, std::uint32_t offset = 0);
Value make_intrinsic(sim::Op op, Type type, std::uint32_t immediate, std::vector<Value> operands, Position at);
/// Whether evaluating it may change a variable or a local.
bool may_change_variables(const Value& value);

/// The result of a call of a builtin, if it is pure and its arguments are constant; or else the call.
/// Nothing if it overflows under these `rules`.
std::optional<Value> fold_builtin(const Value& call, std::uint32_t rules);

/// Some of the cells of a constant or a place.
Value part_of(Value whole, std::uint32_t offset, Type type);

/// Of an array or a list, which is a place or a constant. `index` is known to be in range.
Value element_at(Value items, Value index);
/// The type of the elements of an array or a list, the most that it holds, and how many it has now.
Type element_type(Type items);
std::uint32_t capacity_of(Type items);
Value count_of(const Value& items);

Step make_assignment(Value place, Value value);
Step make_if(Value condition, Steps then);

/// Lets an expression use values more than once while each is evaluated once, in the order given.
class Temporaries {
public:
    explicit Temporaries(Routine& routine) : routine_(routine) {}

    /// A constant or a local that stands for `value`.
    Value hold(Value value);
    /// Takes over what `value` binds, and gives the rest.
    Value unwrap(Value value);
    /// A constant or a place that stands for `value`. If it lies in a variable, it is not copied.
    Value locate(Value value);
    /// The same, but it can be used more than once.
    Value pin(Value value);
    /// Appends a declaration of everything that was held.
    void declare(Steps& steps);
    /// Everything that was held, and then `body`.
    Value around(Value body);
    Step around(Step step);

private:
    Routine& routine_;
    std::vector<std::pair<std::uint32_t, Value>> held_;
};

} // namespace tactus::content::script
