#include "content/script/check/code/expression_checker.h"
#include "content/script/check/passes.h"
#include "content/script/index.h"
#include "content/script/syntax/lexer.h"
#include "content/script/syntax/packages.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace tactus::content::script {
namespace {

using syntax::Word;

constexpr std::size_t max_types = 8192;
constexpr std::size_t max_ancestors = 32;
constexpr std::size_t max_layers = 32;

std::string_view sort_of(const Symbol& symbol) {
    if (symbol.variable != nullptr) {
        return "var";
    }
    return symbol.constant != nullptr ? "const" : "fn";
}

class NameDeclarer {
public:
    explicit NameDeclarer(Symbols& symbols) : symbols_(symbols), game_(symbols.game), reporter_(symbols.reporter) {}

    void declare(const std::deque<syntax::File>& files) {
        if (game_.layers.empty()) {
            game_.layers.emplace_back("default");
        }
        for (std::uint32_t index = 0; index < files.size(); ++index) {
            globals(files[index], index == symbols_.standard_file ? symbols_.standard : symbols_.globals);
        }
        if (std::ranges::none_of(files, &syntax::File::imports_standard)) {
            for (const auto& entry : std::exchange(symbols_.standard, {})) {
                symbols_.unimported.push_back(entry.first);
            }
        }
        order_types();
        for (std::uint16_t type = 0; type < symbols_.type_count(); ++type) {
            members(type);
            sheet(type);
        }
    }

private:
    /// False if the scope has the name already.
    bool enter(Scope& scope, const Word& name, Symbol symbol) {
        symbol.at = name.at;
        const auto [entry, is_new] = scope.emplace(name.text, symbol);
        if (!is_new) {
            const auto [first, second] = std::minmax(entry->second.at, name.at);
            reporter_.error(second, fmt::format("'{}' is already declared at {}", name.text, reporter_.cite(first)));
        }
        return is_new;
    }

    Variable* variable(const syntax::Binding& binding, Storage storage) {
        return &symbols_.variables.emplace_back(
            Variable{binding.name.text, error_type, storage, binding.is_private, binding.is_saved});
    }

    void globals(const syntax::File& file, Scope& scope) {
        for (const Word& layer : file.layers) {
            if (reporter_.index != nullptr) {
                reporter_.index->layers.emplace(layer.text, layer.at);
            }
            if (std::ranges::find(game_.layers, layer.text) != game_.layers.end()) {
                continue;
            }
            if (game_.layers.size() == max_layers) {
                reporter_.error(layer.at, fmt::format("a game can have {} layers, 'default' included", max_layers));
                break;
            }
            game_.layers.push_back(layer.text);
        }
        for (const syntax::Enum& declared : file.enums) {
            enumeration(declared, scope);
        }
        for (const syntax::Struct& declared : file.structs) {
            enter(scope, declared.name, {.structure = &symbols_.structs.emplace_back(StructInfo{&declared})});
        }
        for (const syntax::Binding& binding : file.constants) {
            enter(scope, binding.name, {.constant = &symbols_.constants.emplace_back(Constant{&binding})});
        }
        for (const syntax::Binding& binding : file.world_variables) {
            if (Variable* added = variable(binding, Storage::world); enter(scope, binding.name, {.variable = added})) {
                symbols_.world_variables.push_back({added, &binding});
            }
        }
        for (const syntax::Binding& binding : file.player_variables) {
            if (Variable* added = variable(binding, Storage::player);
                enter(symbols_.player_members, binding.name, {.variable = added})) {
                symbols_.player_variables.push_back({added, &binding});
            }
        }
        for (const syntax::Binding& binding : file.level_variables) {
            if (Variable* added = variable(binding, Storage::level);
                enter(symbols_.level_members, binding.name, {.variable = added})) {
                symbols_.level_variables.push_back({added, &binding});
            }
        }
        for (const syntax::Function& code : file.functions) {
            enter(scope, code.name,
                  {.function = &symbols_.definitions.emplace_back(
                       Definition{.code = &code, .name = code.name.text, .is_fn = true})});
        }
        for (const syntax::Function& message : file.messages) {
            if (enter(message_names_, message.name, {})) {
                game_.messages.push_back(message.name.text);
                symbols_.messages.push_back({.code = &message});
            }
        }
        for (const syntax::Object& object : file.objects) {
            if (has_room(objects_.size(), object.name) &&
                enter(type_names_, object.name, {.type = static_cast<std::uint16_t>(objects_.size())})) {
                objects_.push_back(&object);
            }
        }
    }

    bool has_room(std::size_t count, const Word& name) {
        if (count >= max_types) {
            reporter_.error(name.at, fmt::format("a game can have {} object types, and as many enums", max_types));
        }
        return count < max_types;
    }

    void enumeration(const syntax::Enum& declared, Scope& scope) {
        if (!has_room(game_.enums.size(), declared.name) ||
            !enter(scope, declared.name, {.enumeration = static_cast<std::uint16_t>(game_.enums.size())})) {
            return;
        }
        sim::EnumDef& added = game_.enums.emplace_back(sim::EnumDef{declared.name.text});
        EnumInfo& info = symbols_.enums.emplace_back(EnumInfo{&declared});
        std::vector<Word> members = declared.table ? read_table(info) : std::vector<Word>();
        for (const syntax::Expression& member : declared.members) {
            members.push_back(member.word);
        }
        Scope seen;
        for (const Word& member : members) {
            if (enter(seen, member, {})) {
                added.members.push_back(member.text);
            }
        }
        if (added.members.empty() && (!declared.table || info.table)) {
            reporter_.error(declared.name.at, "an enum needs at least one member");
        }
    }

    /// Gives the names of its rows.
    std::vector<Word> read_table(EnumInfo& info) {
        const Word& path = info.source->table;
        std::string name = path.text;
        std::ranges::replace(name, '\\', '/');
        name = std::filesystem::path(name).lexically_normal().generic_string();
        if (name.starts_with('/') || name.starts_with("../") || name.find(':') != std::string::npos) {
            reporter_.error(path.at,
                            fmt::format("'{}' is outside the game's folder, where a table's path starts", path.text));
            return {};
        }
        if (const std::string_view package = package_of(reporter_, path.at); !package.empty()) {
            name = fmt::format("{}:{}", package, name);
        }
        if (!symbols_.sources.read_import) {
            reporter_.error(path.at, fmt::format("no table '{}'", name));
            return {};
        }
        std::optional<SourceText> text = symbols_.sources.read_import(name, reporter_.locate(path.at));
        if (text) {
            std::vector<std::string> columns;
            columns.reserve(info.source->columns.size());
            for (const syntax::Binding& column : info.source->columns) {
                columns.push_back(column.name.text);
            }
            info.table_file = reporter_.add({name, std::move(*text)});
            game_.program.files.push_back(name);
            info.table = CsvTable::read(reporter_.files()[info.table_file].text, columns, reporter_.others());
        }
        if (!info.table) {
            reporter_.fail();
            return {};
        }
        std::vector<Word> members;
        for (const CsvRow& row : info.table->rows()) {
            const Position at{info.table_file, static_cast<std::uint32_t>(row.name.offset)};
            if (const Token first = tokenize(row.name.text, at)[0];
                first.kind != Token::Kind::word || first.text != row.name.text) {
                reporter_.error(
                    at, fmt::format(
                            "'{}' cannot name a member; a name is letters, digits and '_', and starts with no digit",
                            printable(row.name.text)));
            }
            members.push_back({row.name.text, at});
        }
        return members;
    }

    /// Numbers the types in the order of their declarations, except that parents come first.
    void order_types() {
        indices_.assign(objects_.size(), no_index);
        for (std::size_t declared = 0; declared < objects_.size(); ++declared) {
            add_type(static_cast<std::uint16_t>(declared));
        }
        for (std::size_t declared = objects_.size(); declared-- > 0;) {
            const sim::Role role = objects_[declared]->role;
            game_.bot_type = role == sim::Role::bot ? indices_[declared] : game_.bot_type;
            game_.match_type = role == sim::Role::match ? indices_[declared] : game_.match_type;
        }
    }

    std::uint16_t add_type(std::uint16_t declared) {
        if (indices_[declared] == no_index) {
            const syntax::Object& object = *objects_[declared];
            descendants_.push_back(declared);
            const std::uint16_t parent = parent_of(object);
            descendants_.pop_back();
            indices_[declared] = static_cast<std::uint16_t>(game_.types.size());
            game_.types.push_back({.name = object.name.text, .role = object.role, .parent = parent});
            symbols_.objects.emplace_back().source = &object;
            enter(symbols_.globals, object.name, {.type = indices_[declared]});
        }
        return indices_[declared];
    }

    std::uint16_t parent_of(const syntax::Object& object) {
        const Word& name = object.parent;
        const Symbol* parent = find(type_names_, full_name(reporter_, name.text, name.at));
        if (!name || (parent == nullptr && name.text == "Object")) {
            return no_index;
        }
        if (parent == nullptr) {
            std::vector<std::string_view> known;
            for (const auto& entry : type_names_) {
                known.emplace_back(entry.first);
            }
            reporter_.error(name.at, missing_name("object type", name.text, known));
        } else if (objects_[parent->type]->role != object.role) {
            reporter_.error(name.at, "an object inherits from an object, and a bot from a bot");
        } else if (std::ranges::find(descendants_, parent->type) != descendants_.end()) {
            reporter_.error(name.at, fmt::format("'{}' inherits from itself", object.name.text));
        } else if (descendants_.size() > max_ancestors ||
                   symbols_.lineage(add_type(parent->type)).size() > max_ancestors) {
            reporter_.error(name.at, fmt::format("a type can have {} ancestors", max_ancestors));
        } else {
            return indices_[parent->type];
        }
        return no_index;
    }

    void members(std::uint16_t type) {
        ObjectInfo& object = symbols_.objects[type];
        const std::uint16_t parent = game_.types[type].parent;
        object.members = parent == no_index ? Scope{} : symbols_.objects[parent].members;
        Scope own;
        // Gives the inherited member of the same sort, or an empty one; nothing if the name cannot be used.
        const auto claim = [&](const Word& name, std::string_view sort) -> std::optional<Symbol> {
            const Symbol* inherited = find(object.members, name.text);
            if (!enter(own, name, {})) {
                return std::nullopt;
            }
            if (inherited != nullptr && sort_of(*inherited) != sort) {
                reporter_.error(name.at, fmt::format("'{}' is inherited as a {}, from {}", name.text,
                                                     sort_of(*inherited), reporter_.cite(inherited->at)));
                return std::nullopt;
            }
            return inherited != nullptr ? *inherited : Symbol{name.at};
        };
        for (const syntax::Binding& binding : object.source->variables) {
            if (std::optional<Symbol> symbol = claim(binding.name, "var")) {
                symbol->variable = symbol->variable != nullptr ? symbol->variable : variable(binding, Storage::own);
                object.variables.push_back({symbol->variable, &binding});
                object.members[binding.name.text] = *symbol;
            }
        }
        for (const syntax::Binding& binding : object.source->constants) {
            if (std::optional<Symbol> symbol = claim(binding.name, "const")) {
                symbol->constant = &symbols_.constants.emplace_back(Constant{&binding, type, symbol->constant});
                object.members[binding.name.text] = *symbol;
            }
        }
        for (const syntax::Function& code : object.source->functions) {
            if (std::optional<Symbol> symbol = claim(code.name, "fn")) {
                symbol->function =
                    &symbols_.definitions.emplace_back(Definition{&code, code.name.text, type, symbol->function});
                symbol->function->is_fn = true;
                object.members[code.name.text] = *symbol;
            }
        }
    }

    void sheet(std::uint16_t type) {
        ObjectInfo& object = symbols_.objects[type];
        const Word& path = object.source->sheet;
        const std::uint16_t parent = game_.types[type].parent;
        if (!path) {
            game_.types[type].animation = parent == no_index ? no_index : game_.types[parent].animation;
            object.has_broken_sheet = parent != no_index && symbols_.objects[parent].has_broken_sheet;
            return;
        }
        const auto [entry, is_new] = sheets_.try_emplace(path.text);
        if (object.source->role != sim::Role::object) {
            reporter_.error(path.at, "only an object has a sheet");
        } else if (!symbols_.sources.load_sheet) {
            reporter_.error(path.at, fmt::format("no sheet '{}'", path.text));
        } else if (is_new) {
            entry->second = symbols_.sources.load_sheet(path.text, reporter_.locate(path.at));
        }
        game_.types[type].animation = entry->second.value_or(no_index);
        if (!entry->second) {
            object.has_broken_sheet = true;
            reporter_.fail();
        }
    }

    Symbols& symbols_;
    sim::Game& game_;
    Reporter& reporter_;
    Scope message_names_;
    Scope type_names_; ///< With indices in `objects_`.
    std::vector<const syntax::Object*> objects_;
    std::vector<std::uint16_t> indices_;     ///< In Game::types, for each of `objects_`.
    std::vector<std::uint16_t> descendants_; ///< Those that are waiting for their parents to be numbered.
    std::map<std::string, std::optional<std::uint16_t>> sheets_;
};

} // namespace

void declare_names(Symbols& symbols, const std::deque<syntax::File>& files) {
    NameDeclarer(symbols).declare(files);
}

} // namespace tactus::content::script
