#include "cli/dap/evaluator.h"

#include "base/parse_number.h"
#include "base/trim.h"
#include "sim/script/machine.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli::dap {
namespace {

constexpr std::size_t label_digits = 8;
constexpr std::size_t most_compiled = 64;

bool is_in_name(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || byte == '_' || (byte >= '0' && byte <= '9') ||
           (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

bool mentions(std::string_view text, std::string_view name) {
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        const std::size_t end = at + name.size();
        if ((at == 0 || !is_in_name(text[at - 1])) && (end == text.size() || !is_in_name(text[end]))) {
            return true;
        }
    }
    return false;
}

/// Of the first '#' that is not in a string.
std::size_t find_label_sign(std::string_view text) {
    bool is_in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '#' && !is_in_string) {
            return at;
        }
        is_in_string = is_in_string != (text[at] == '"');
        at += text[at] == '\\' ? 1U : 0U;
    }
    return std::string_view::npos;
}

sim::Cell handle_of_label(const sim::State& world, std::uint16_t type, std::uint32_t key) {
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        if (const sim::Object& object = world.objects[slot];
            object.exists() && object.type == type && object.key >> 32U == key) {
            return id_of(world, slot).cell();
        }
    }
    return 0;
}

} // namespace

Evaluator::Evaluator(sim::Game game, const content::KeptScripts& scripts, const CodeMap& map)
    : game_(std::move(game)), shared_composites_(game_.composites.size()), scripts_(scripts), map_(map) {
    game_.composites = map.composites();
}

Result<Evaluator::Prepared> Evaluator::prepare(std::string text, bool is_condition, CodePlace place,
                                               std::uint16_t type) {
    if (!scripts_.has_scripts()) {
        return Error{"expressions need the scripts that this match was played with"};
    }
    Prepared prepared;
    content::ExpressionSource source{.is_condition = is_condition, .type = type, .function = place.function};
    std::string key = fmt::format("{} {}", is_condition, type);
    text = std::string(trimmed(text));
    for (std::size_t sign = find_label_sign(text); sign != std::string::npos; sign = find_label_sign(text)) {
        std::size_t start = sign;
        while (start > 0 && (is_in_name(text[start - 1]) || text[start - 1] == '.')) { // A package's type has a dot.
            --start;
        }
        const std::string digits = text.substr(sign + 1, label_digits);
        const auto named = std::ranges::find(game_.types, text.substr(start, sign - start), &sim::ObjectType::name);
        const std::optional<std::uint32_t> number = parse_number<std::uint32_t>(digits, 16);
        if (named == game_.types.end() || !number || digits.size() != label_digits) {
            return Error{"an object's label is its type, '#' and 8 hex digits, as in Hero#1f3a09c2"};
        }
        const std::size_t end = sign + 1 + label_digits;
        const bool is_filter =
            is_condition && start == 0 && (end == text.size() || text.substr(end).starts_with(" and "));
        const auto labelled = static_cast<std::uint16_t>(named - game_.types.begin());
        source.handles.push_back({fmt::format("label_{}_", prepared.labels.size()), labelled});
        prepared.labels.emplace_back(labelled, *number);
        key += fmt::format(" #{}", labelled);
        text.replace(start, end - start, (is_filter ? "self == " : "") + source.handles.back().name);
    }
    if (place.statement != no_statement) {
        const MappedStatement& statement = map_.at(place);
        source.scope = statement.scope;
        for (std::uint32_t index = 0; index < statement.locals.size(); ++index) {
            if (const sim::Variable& local = statement.locals[index].variable; mentions(text, local.name)) {
                prepared.locals.push_back(index);
                key += fmt::format(" {}:{}", local.name, spell_type({game_, local}));
            }
        }
    }
    key += '\n' + text;
    auto found = compiled_.find(key);
    if (found == compiled_.end()) {
        if (compiled_.size() == most_compiled) {
            compiled_.clear();
        }
        source.text = std::move(text);
        source.locals = prepared.locals;
        Result<content::CompiledExpression> expression = scripts_.compile(source);
        found =
            compiled_.emplace(key, expression ? Result<Code>(Code{std::move(*expression)}) : expression.error()).first;
    }
    if (!found->second) {
        return found->second.error();
    }
    prepared.code = &*found->second;
    if (!prepared.code->routines) {
        prepared.code->routines = std::make_shared<const sim::Routines>(prepared.code->expression.program);
    }
    return prepared;
}

void Evaluator::exchange_program(Code& code) {
    std::swap(game_.program, code.expression.program);
    std::swap(game_.composites, code.expression.composites);
    std::swap(game_.routines, code.routines);
}

Result<Evaluator::Answer> Evaluator::run(const std::string& text, bool is_condition, const Context& context) {
    const sim::State& world = context.world;
    const sim::Object* object = find(world, context.frame.object);
    const Result<Prepared> prepared =
        prepare(text, is_condition, context.frame.place, object != nullptr ? object->type : sim::no_index);
    if (!prepared) {
        return prepared.error();
    }
    if (world.levels.empty() || game_.types.empty()) {
        return Error{"the match has not started yet"};
    }
    sim::Workspace& work = workspace_.get();
    work.reset(world);
    work.current_hit = context.hit;
    for (const std::uint32_t index : prepared->locals) {
        const std::vector<sim::Cell>& cells = context.frame.locals[index];
        work.long_messages.insert(work.long_messages.end(), cells.begin(), cells.end());
    }
    for (const auto& [type, key] : prepared->labels) {
        work.long_messages.push_back(handle_of_label(world, type, key));
    }
    const content::CompiledExpression& expression = prepared->code->expression;
    std::vector<sim::Cell>& large_result = work.frames.back();
    large_result.assign(expression.result.cells(), 0);
    work.registers[0] = sim::Reference{sim::Space::messages}.cell();
    work.registers[1] = sim::Reference{sim::Space::frame, sim::limits::call_depth}.cell();

    // It runs as a bot does: on a copy of the object, with the world only to be read.
    sim::Object self = object != nullptr ? *object : sim::Object{.level = world.home};
    const std::span<const sim::Cell> own =
        object != nullptr ? cells_of(world, game_, *object) : std::span<const sim::Cell>();
    std::vector<sim::Cell> memory(own.begin(), own.end());
    sim::Report report;
    sim::Controls controls;
    std::vector<sim::Input> commands;
    exchange_program(*prepared->code);
    const bool has_finished =
        sim::Machine({world, game_, work}, report, self, memory, controls, commands)
            .evaluate(object != nullptr ? context.frame.object.slot : sim::no_slot, expression.function);
    Answer answer;
    if (has_finished) {
        const std::size_t count = expression.result.cells();
        const std::span<const sim::Cell> cells =
            std::span(count > sim::limits::message_cells ? large_result : work.registers).first(count);
        answer.value = {text,
                        text,
                        {game_, expression.result},
                        std::make_shared<const std::vector<sim::Cell>>(cells.begin(), cells.end()),
                        expression.owner};
        answer.text = show(*answer.value, world);
    }
    exchange_program(*prepared->code);
    if (!has_finished) {
        return Error{report.faults.empty() ? "this has no value here" : report.faults.front().message};
    }
    // Its composites past the game's are its own, and have other numbers in game().
    if (const sim::ValueType type = expression.result.type;
        sim::is_composite(type.kind) && type.detail >= shared_composites_) {
        answer.value.reset();
    }
    return answer;
}

Result<Evaluator::Answer> Evaluator::evaluate(const std::string& text, const Context& context) {
    return run(text, false, context);
}

Result<bool> Evaluator::test(const std::string& condition, const Context& context) {
    const Result<Answer> answer = run(condition, true, context);
    return answer ? Result<bool>(answer->value->cells->front() != 0) : answer.error();
}

Result<void> Evaluator::check(const std::string& condition, CodePlace place, std::uint16_t type) {
    const Result<Prepared> prepared = prepare(condition, true, place, type);
    return prepared ? Result<void>() : prepared.error();
}

} // namespace tactus::cli::dap
