#pragma once

#include "content/game/name_index.h"
#include "content/script/syntax/tree.h"
#include "content/script/typed/build.h"
#include "content/text/csv.h"

#include <array>
#include <map>
#include <set>

namespace tactus::content::script {

/// What a place in the code wants. It lets a bare name or a string be understood, and does not convert anything.
struct Expectation {
    Type type;
    std::string_view role; ///< The parameter's name, which for a Name says what sort it must be.
};

struct Parameter {
    std::string name;
    Type type;
    std::optional<Value> fallback;
    std::optional<Position> at; ///< Where a script declares it.
};

struct Signature {
    std::vector<Parameter> parameters;
    Type result;
};

/// Of its parameters together.
inline std::uint64_t cells_of(const Signature& signature) {
    std::uint64_t cells = 0;
    for (const Parameter& parameter : signature.parameters) {
        cells += parameter.type.cells();
    }
    return cells;
}

/// A fn, handler, block or message, as declared.
struct Definition {
    const syntax::Function* code = nullptr;
    std::string name;               ///< "Stand.tick"
    std::uint16_t owner = no_index; ///< The type that declares it.
    const Definition* overridden = nullptr;
    Signature signature;
    Purpose purpose = Purpose::general;
    bool is_run = false;
    bool is_fn = false;
    bool is_packed = false; ///< As in Routine.
};

/// What it overrides, at the end of the line; or else itself.
const Definition& oldest(const Definition& definition);

struct Constant {
    const syntax::Binding* binding = nullptr;
    std::uint16_t owner = no_index;
    Constant* overridden = nullptr;
    /// For each type that has used it, as a child can override the constants that it is made from. Empty while it is
    /// being worked out.
    std::map<std::uint16_t, std::optional<Value>> values;
};

/// It is laid out when it is first needed, as its fields may be sized by constants, and constants may be structs.
struct StructInfo {
    const syntax::Struct* source = nullptr;
    std::optional<Type> type;
    Signature signature; ///< Of `Slot(...)`.
    bool is_begun = false;
};

/// The constant columns of an enum, which are likewise worked out when first needed.
struct EnumInfo {
    const syntax::Enum* source = nullptr;
    std::optional<CsvTable> table;
    std::uint32_t table_file = 0;
    Signature columns;
    std::vector<std::vector<Cell>> cells; ///< By column. Empty after an error.
    bool is_begun = false;
    bool is_done = false;
};

/// Its members, where they are written: in its table or in its script.
std::vector<syntax::Word> member_words(const EnumInfo& info);

/// What a maker's name stands for: one of the pointers, or else a type or an enum.
struct Symbol {
    Position at;
    Variable* variable = nullptr;
    Constant* constant = nullptr;
    Definition* function = nullptr;
    std::uint16_t type = no_index;
    std::uint16_t enumeration = no_index;
    StructInfo* structure = nullptr;
};

using Scope = std::map<std::string, Symbol, std::less<>>;

/// A variable, and a declaration that gives it an initial value.
struct Slot {
    Variable* variable = nullptr;
    const syntax::Binding* binding = nullptr;
};

struct HandlerInfo {
    sim::Event event = sim::Event::spawn;
    std::uint32_t filter = sim::Handler::any;
    const Definition* definition = nullptr;
};

/// The handlers and attacks of a type or a state, with those that it inherits.
struct ReactionsInfo {
    struct Attack {
        const syntax::Attack* source = nullptr;
        std::uint16_t owner = no_index;
    };

    std::vector<HandlerInfo> handlers;
    std::vector<Attack> attacks; ///< The oldest ancestor's first.
};

struct StateInfo : ReactionsInfo {
    std::string name;
    std::uint16_t parent = no_index;
    const syntax::State* source = nullptr;                        ///< Null if this type only inherits it.
    std::map<std::string, const Definition*, std::less<>> blocks; ///< By keyword.
};

/// An object, bot or match type, with all that it inherits. Its index is that of its entry in Game::types.
struct ObjectInfo : ReactionsInfo {
    const syntax::Object* source = nullptr;
    Scope members;
    std::vector<Slot> variables; ///< Only those that it adds or gives a new value.
    std::vector<Variable*> hidden;
    std::vector<StateInfo> states; ///< A parent's keep their indices.
    bool has_broken_sheet = false;

    std::optional<std::uint16_t> find_state(std::string_view name) const;
};

/// Where code is being checked. Inherited code sees the names of the type that declares it, and gets the fns,
/// constants, actions and states of the type that it is compiled for.
struct Context {
    std::uint16_t scope = no_index;
    std::uint16_t instance = no_index;
};

enum class FramePart : std::uint8_t { point, event, attack_box };

/// All that the scripts declare, and the routines made from it.
struct Symbols {
    struct Instance {
        const Definition* definition = nullptr;
        std::uint32_t routine = 0;
    };

    const ScriptSources& sources;
    sim::Game& game;
    Reporter& reporter;
    std::uint32_t standard_file = 0; ///< Its names are apart, so that neither it nor a game breaks the other.

    Scope globals;
    Scope standard;
    std::vector<std::string> unimported; ///< The standard library's names, if no file imports it.
    Scope player_members;
    Scope level_members;
    std::vector<Slot> world_variables;
    std::vector<Slot> player_variables;
    std::vector<Slot> level_variables;
    std::vector<ObjectInfo> objects;
    std::vector<Definition> messages;          ///< And commands, whose first parameter is the player.
    std::map<Position, std::size_t> text_uses; ///< Indices in Game::texts.

    std::deque<Variable> variables;
    std::deque<Constant> constants;
    std::deque<Definition> definitions;
    std::deque<StructInfo> structs;
    std::deque<EnumInfo> enums; ///< As in Game::enums.
    std::deque<Shape> shapes;   ///< As in Game::composites.
    std::map<std::array<std::uint32_t, 6>, Type> interned_types;
    std::optional<Type> stream_type;
    std::map<std::pair<const Definition*, std::uint16_t>, bool> waiting; ///< Whether a fn waits, in a type.

    std::deque<Routine> routines;
    std::map<std::pair<const Definition*, std::uint16_t>, std::uint32_t> instances;
    std::deque<Instance> unchecked;
    static constexpr int max_depth = 200;
    int depth = 0; ///< Of expressions being checked, through every constant that they name.

    // What is worked out once, as each of thousands of lines may ask for it.
    mutable std::map<const void*, NameIndex> name_indices;
    mutable std::map<std::pair<std::uint16_t, FramePart>, std::vector<std::string>> frame_name_lists;
    Interner interner;

    /// For a list that no longer changes: the levels, the sounds, a type's states, a sheet's actions.
    const NameIndex& index_names(const auto& items) const {
        const auto found = name_indices.find(items.data());
        return (found != name_indices.end() ? found : name_indices.emplace(items.data(), names_of(items)).first)
            ->second;
    }

    /// The index of a definition's routine for a type. Its body is checked later, when it leaves `unchecked`.
    std::uint32_t instantiate(const Definition& definition, std::uint16_t type);
    /// A variable for the compiler's own use, which an ancestor of the type may have already.
    const Variable& hidden_variable(std::uint16_t owner, const std::string& name, Type type);

    const Symbol* find_global(const syntax::Word& name) const;
    /// An object type by name; no_index for `Object`.
    std::optional<std::uint16_t> find_type(const syntax::Word& name) const;
    std::optional<std::uint16_t> require_type(const syntax::Word& name);

    /// Tells the reporter's Index, if it has one, what a name means.
    void mention(const syntax::Word& name, Position declaration) const;
    /// Where a state of a type, a member of an enum or a field of a struct is first declared.
    std::optional<Position> state_position(std::uint16_t type, std::string_view name) const;
    std::optional<Position> member_position(std::uint16_t enumeration, std::string_view name) const;
    std::optional<Position> field_position(Type type, std::string_view name) const;

    std::uint16_t type_count() const { return static_cast<std::uint16_t>(game.types.size()); }
    /// A type and its ancestors, the oldest first.
    std::vector<std::uint16_t> lineage(std::uint16_t type) const;
    /// A type and all that derive from it.
    std::vector<std::uint16_t> family(std::uint16_t type) const;
    /// Whether a type, or one that derives from it, stands so. Known once the bodies are.
    bool may_have_stance(std::uint16_t type, sim::Stance stance) const;
    const sim::Animation* sheet_of(std::uint16_t type) const;
    /// From the sheets of a type's family. Null if one of those could not be read.
    const NameIndex* frame_names(std::uint16_t type, FramePart part) const;

    // composites.cpp. Those with a position report a type that is too large there, and give the error type.
    Type array_of(Type element, std::uint64_t length, Position at, std::uint16_t index_enum = no_index);
    Type list_type(Type element, std::uint64_t capacity, Position at);
    Type string_type(std::uint32_t characters, Position at);
    /// `fields` give their names, types and defaults.
    Type struct_type(const syntax::Word& name, const std::vector<Parameter>& fields);
    /// The engine's struct for a stream of random numbers.
    Type stream(Position at);
    /// The whole of a type, as the game describes it.
    sim::ValueType stored(Type type, Position at = {});
    /// Whether `test` holds for each plain kind in a type.
    bool is_made_of(Type type, bool (*test)(ValueKind)) const;

    /// As a script would write it.
    std::string spell(Type type) const;
    /// "an int", "a vec".
    std::string describe(Type type) const;
    /// "approach(value: fixed, target: fixed, step: fixed)"
    std::string usage(std::string_view name, const Signature& signature) const;
};

const Symbol* find(const Scope& scope, std::string_view name);

/// "no action 'wlak'; did you mean 'walk'?". Without a near one, it lists a few.
std::string missing_name(std::string_view what, std::string_view name, const std::vector<std::string_view>& known);

/// "from 1 to 9"
std::string spell_range(const sim::Argument& argument);
/// Reports a constant that is outside an argument's bounds.
void check_range(Symbols& symbols, const sim::Argument& argument, const Value& value, Position at);

/// The type that a word such as `int` or `Player` names.
std::optional<Type> find_basic_type(std::string_view name);
std::vector<std::string_view> basic_type_names();
std::string_view basic_type_name(ValueKind kind);

} // namespace tactus::content::script
