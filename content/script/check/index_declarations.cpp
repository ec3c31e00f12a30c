#include "content/script/check/passes.h"
#include "content/script/index.h"
#include "content/script/syntax/packages.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

using Sort = Index::Sort;

class DeclarationIndexer {
public:
    explicit DeclarationIndexer(Symbols& symbols) : symbols_(symbols), index_(*symbols.reporter.index) {}

    void run(const std::deque<syntax::File>& files) {
        for (const syntax::File& file : files) {
            for (const syntax::Word& layer : file.layers) {
                const auto first = index_.layers.find(layer.text);
                add(Sort::layer, layer, "layers " + layer.text).first =
                    first == index_.layers.end() ? layer.at : first->second;
            }
        }
        add_enums();
        add_structs();
        for (std::uint16_t type = 0; type < symbols_.type_count(); ++type) {
            add_type(type);
        }
        for (std::uint16_t type = 0; type < symbols_.type_count(); ++type) { // After all that a save can name.
            add_variables(symbols_.objects[type].variables, "var", type);
        }
        add_variables(symbols_.world_variables, "world var", no_index);
        add_variables(symbols_.player_variables, "player var", no_index);
        add_variables(symbols_.level_variables, "level var", no_index);
        for (const Constant& constant : symbols_.constants) {
            add_constant(constant);
        }
        for (const Definition& definition : symbols_.definitions) {
            if (definition.is_fn) {
                add_function(definition, Sort::function, "fn");
            }
        }
        for (const Definition& message : symbols_.messages) {
            add_function(message, Sort::message, message.code->is_command ? "command" : "message");
        }
    }

private:
    Index::Declaration& add(Sort sort, const syntax::Word& name, std::string heading,
                            std::optional<Position> parent = std::nullopt) {
        return index_.declarations[name.at] = {sort, name.text, std::move(heading), name.at, parent};
    }

    std::optional<Position> position_of(std::uint16_t type) const {
        return type == no_index ? std::nullopt : std::optional(symbols_.objects[type].source->name.at);
    }

    std::string typed(const std::string& name, Type type) const {
        return type.is_error() ? name : fmt::format("{}: {}", name, symbols_.spell(type));
    }

    void add_fields(const Signature& signature, Position parent) {
        for (const Parameter& field : signature.parameters) {
            add(Sort::field, {field.name, *field.at}, typed(field.name, field.type), parent);
        }
    }

    void add_enums() {
        for (const EnumInfo& info : symbols_.enums) {
            const syntax::Word& name = info.source->name;
            add(Sort::enumeration, name, "enum " + name.text);
            add_fields(info.columns, name.at);
            for (const syntax::Word& member : member_words(info)) {
                add(Sort::member, member, name.text + "." + member.text, name.at);
            }
        }
    }

    void add_structs() {
        for (const StructInfo& info : symbols_.structs) {
            const syntax::Word& name = info.source->name;
            add(Sort::structure, name, "struct " + symbols_.usage(name.text, info.signature));
            add_fields(info.signature, name.at);
        }
    }

    void add_type(std::uint16_t type) {
        const ObjectInfo& object = symbols_.objects[type];
        const syntax::Object& source = *object.source;
        const std::string heading = fmt::format("{} {}{}{}", source.role == sim::Role::bot ? "bot" : "object",
                                                source.name.text, source.parent ? " : " : "", source.parent.text);
        add(Sort::type, source.name, source.role == sim::Role::match ? "match" : heading);
        if (const std::optional<Position> parent = position_of(symbols_.game.types[type].parent)) {
            symbols_.mention(source.parent, *parent);
        }
        mention_state(type, source.start);
        add_handlers(source, source.name.at);
        for (const syntax::State& state : source.states) {
            add(Sort::state, state.name,
                fmt::format("state {}{}{}", state.name.text, state.parent ? " : " : "", state.parent.text),
                source.name.at)
                .first = symbols_.state_position(type, state.name.text).value_or(state.name.at);
            mention_state(type, state.parent);
            add_handlers(state, state.name.at);
            for (const syntax::Function& block : state.blocks) {
                add(Sort::handler, block.name, block.name.text, state.name.at);
            }
        }
    }

    void mention_state(std::uint16_t type, const syntax::Word& name) {
        if (const std::optional<Position> state = symbols_.state_position(type, name.text)) {
            symbols_.mention(name, *state);
        }
    }

    void add_handlers(const syntax::Reactions& reactions, Position parent) {
        const std::vector<std::string>& messages = symbols_.game.messages;
        for (const syntax::Handler& handler : reactions.handlers) {
            const syntax::Word& name = handler.function.name;
            std::string heading = name.text;
            if (handler.kind != syntax::Handler::Kind::invariant) {
                heading.insert(0, handler.kind == syntax::Handler::Kind::on ? "on " : "allow ");
            }
            add(Sort::handler, name, heading + (handler.filter ? " " + handler.filter.text : ""), parent);
            const auto message = std::ranges::find(messages, full_name(symbols_.reporter, name.text, name.at));
            if (handler.kind == syntax::Handler::Kind::on && message != messages.end()) {
                symbols_.mention(name,
                                 symbols_.messages[static_cast<std::size_t>(message - messages.begin())].code->name.at);
            }
        }
    }

    void add_variables(const std::vector<Slot>& slots, std::string_view keyword, std::uint16_t owner) {
        for (const Slot& slot : slots) {
            const Variable& variable = *slot.variable;
            const syntax::Word& name = slot.binding->name;
            const bool is_option = slot.binding->is_option;
            const std::string heading =
                fmt::format("{}{}{} {}", variable.is_saved ? "saved " : "", variable.is_private ? "private " : "",
                            is_option ? "option" : keyword, typed(name.text, variable.type));
            Index::Declaration& added =
                add(is_option ? Sort::option : Sort::variable, name, heading, position_of(owner));
            added.first = owner == no_index ? name.at : find(symbols_.objects[owner].members, name.text)->at;
            added.is_in_saves = variable.is_saved;
            if (variable.is_saved) {
                mark_saved(variable.type);
            }
        }
    }

    void mark_saved(Position declaration) {
        if (const auto found = index_.declarations.find(declaration); found != index_.declarations.end()) {
            found->second.is_in_saves = true;
        }
    }

    void mark_saved_members(std::uint16_t enumeration) {
        if (saved_enums_.insert(enumeration).second) {
            for (const syntax::Word& member : member_words(symbols_.enums[enumeration])) {
                mark_saved(member.at);
            }
        }
    }

    /// A save names members, fields and object types.
    void mark_saved(Type type) {
        if (type.index_enum != no_index) {
            mark_saved_members(type.index_enum);
        }
        if (type.kind == ValueKind::enumeration) {
            mark_saved_members(type.detail);
        } else if (type.kind == ValueKind::type) {
            for (const ObjectInfo& object : symbols_.objects) {
                mark_saved(object.source->name.at);
            }
        } else if (type.shape != nullptr && saved_shapes_.insert(type.shape).second) {
            mark_saved(type.shape->element);
            for (const Shape::Field& field : type.shape->fields) {
                mark_saved(field.type);
                if (const std::optional<Position> at = symbols_.field_position(type, field.name)) {
                    mark_saved(*at);
                }
            }
        }
    }

    void add_constant(const Constant& constant) {
        const syntax::Binding& binding = *constant.binding;
        const auto value = constant.values.find(constant.owner);
        const Type type = value != constant.values.end() && value->second ? value->second->type : error_type;
        std::string heading = "const " + typed(binding.name.text, type);
        if (const Position start = binding.value->start; binding.value->end > start.offset) {
            const std::string& text = symbols_.reporter.files()[start.file].text.text();
            heading += " = " + text.substr(start.offset, binding.value->end - start.offset);
        }
        const Constant* first = &constant;
        while (first->overridden != nullptr) {
            first = first->overridden;
        }
        add(Sort::constant, binding.name, heading, position_of(constant.owner)).first = first->binding->name.at;
    }

    void add_function(const Definition& definition, Sort sort, std::string_view keyword) {
        const syntax::Word& name = definition.code->name;
        const Signature& signature = definition.signature;
        const syntax::Function& first = *oldest(definition).code;
        const std::string result = signature.result == Type{} ? "" : " -> " + symbols_.spell(signature.result);
        add(sort, name, fmt::format("{} {}{}", keyword, symbols_.usage(name.text, signature), result),
            position_of(definition.owner))
            .first = first.name.at;
        for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
            if (const Parameter& parameter = signature.parameters[i]; parameter.at) {
                const bool is_inherited = definition.overridden != nullptr && i < first.parameters.size();
                add(Sort::parameter, {parameter.name, *parameter.at}, typed(parameter.name, parameter.type), name.at)
                    .first = is_inherited ? first.parameters[i].name.at : *parameter.at;
            }
        }
    }

    Symbols& symbols_;
    Index& index_;
    std::set<std::uint16_t> saved_enums_;
    std::set<const Shape*> saved_shapes_;
};

} // namespace

void index_declarations(Symbols& symbols, const std::deque<syntax::File>& files) {
    Index& index = *symbols.reporter.index;
    DeclarationIndexer(symbols).run(files);
    index.files.assign(symbols.reporter.files().begin(), symbols.reporter.files().end());
    for (std::uint32_t file = 0; file < index.files.size(); ++file) {
        const bool is_package_table = index.files[file].name.find(':') != std::string::npos;
        if (file == symbols.standard_file || is_package_table || !package_of(symbols.reporter, {file, 0}).empty()) {
            index.borrowed_files.insert(file);
        }
    }
}

} // namespace tactus::content::script
