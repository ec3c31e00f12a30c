#include "cli/dap/code_map.h"

#include <algorithm>
#include <tuple>

namespace tactus::cli::dap {
namespace {

std::vector<MappedStatement> statements_by_line(const sim::Function& function) {
    const auto placed = [&](std::uint32_t first, std::uint32_t end, sim::SourceLine line, std::size_t first_call) {
        MappedStatement statement{.first = first, .end = end, .function = function.name, .line = line};
        for (std::size_t index = function.inlined.size(); index-- > first_call;) { // The outermost first.
            if (const sim::InlinedCall& call = function.inlined[index]; call.first <= first && first < call.end) {
                ++statement.depth;
                statement.function = call.name;
            }
        }
        return statement;
    };
    std::vector<MappedStatement> statements;
    for (std::uint32_t index = 0; index < function.lines.size(); ++index) {
        MappedStatement next = placed(index, index + 1, function.lines[index], 0);
        if (index > 0 && statements.back().line.line == next.line.line && statements.back().depth == next.depth) {
            ++statements.back().end;
        } else {
            statements.push_back(std::move(next));
        }
    }
    for (std::size_t index = 0; index < function.inlined.size(); ++index) {
        if (const sim::InlinedCall& call = function.inlined[index]; call.first < call.end) {
            statements.push_back(placed(call.first, call.end, call.call, index + 1));
        }
    }
    std::ranges::stable_sort(statements, {},
                             [](const MappedStatement& each) { return std::pair(each.first, each.depth); });
    return statements;
}

void index_statements(CodeMap::Function& function, std::size_t instructions) {
    function.innermost.assign(instructions, no_statement);
    function.starting.assign(instructions, no_statement);
    std::vector<std::uint32_t> last_at_depth;
    for (std::uint32_t index = 0; index < function.statements.size(); ++index) {
        const MappedStatement& statement = function.statements[index];
        for (std::size_t at = statement.first; at < std::min<std::size_t>(statement.end, instructions); ++at) {
            function.innermost[at] = index;
            function.starting[at] =
                at == statement.first ? std::min(function.starting[at], index) : function.starting[at];
        }
        last_at_depth.resize(statement.depth, no_statement);
        function.callers.push_back(last_at_depth.empty() ? no_statement : last_at_depth.back());
        last_at_depth.push_back(index);
    }
}

} // namespace

CodeMap::CodeMap(const sim::Game& game, const content::KeptScripts& scripts)
    : functions_(game.program.functions.size()), composites_(game.composites) {
    Result<content::script::SourceMap> map = scripts.has_scripts() ? scripts.map() : Error{};
    TACTUS_ASSERT(!scripts.has_scripts() || (map && map->functions.size() == functions_.size()));
    if (map) {
        files_ = std::move(map->files);
        composites_ = std::move(map->composites);
    }
    for (std::size_t index = 0; index < functions_.size(); ++index) {
        const sim::Function& code = game.program.functions[index];
        Function& function = functions_[index];
        function.is_hidden = code.name.starts_with('$');
        if (map) {
            static_cast<content::script::FunctionMap&>(function) = std::move(map->functions[index]);
        } else if (!function.is_hidden) {
            function.statements = statements_by_line(code);
        }
        index_statements(function, code.code.size());
    }
}

std::vector<CodePlace> CodeMap::statements_in(const std::filesystem::path& file) const {
    std::error_code ignored;
    const auto found = std::ranges::find_if(files_, [&](const auto& each) {
        return each.path == file || std::filesystem::equivalent(each.path, file, ignored);
    });
    std::vector<CodePlace> places;
    for (std::uint32_t index = 0; index < functions_.size() && found != files_.end(); ++index) {
        for (std::uint32_t statement = 0; statement < functions_[index].statements.size(); ++statement) {
            if (at({index, statement}).line.file == found - files_.begin()) {
                places.push_back({index, statement});
            }
        }
    }
    std::ranges::sort(places, {},
                      [&](CodePlace place) { return std::tuple(at(place).line.line, at(place).column, place); });
    return places;
}

} // namespace tactus::cli::dap
