#include "content/script/check/passes.h"
#include "content/script/syntax/lexer.h"

#include <algorithm>

// It goes by where names are written, and not by the checked code, which lacks whatever a constant rules out or is
// folded into. So a name that could be a use counts as one.
namespace tactus::content::script {
namespace {

/// From a declaration's name to the end of its block.
struct Stretch {
    Position start;
    Position end;

    bool holds(Position at) const { return start <= at && at < end; }
};

struct Mention {
    Position at;
    bool follows_dot = false;
    bool is_asked_about = false; ///< As in `state == Idle`, which does not lead there.
};

class UnusedLister {
public:
    UnusedLister(const Symbols& symbols, const std::deque<syntax::File>& files) : symbols_(symbols), files_(files) {}

    std::vector<UnusedName> list() {
        for_each_declaration([&](const syntax::Word& name, auto...) { declared_.insert(name.at); });
        for (std::uint16_t type = 0; type < symbols_.type_count(); ++type) {
            for (const syntax::State& state : symbols_.objects[type].source->states) {
                declared_.insert({state.name.at, state.parent ? state.parent.at : state.name.at});
            }
        }
        for (std::uint32_t file = 0; file < files_.size(); ++file) {
            read(symbols_.reporter.files()[file].text.text(), {file, 0});
        }
        for (std::uint16_t type = 0; type < symbols_.type_count(); ++type) {
            const Stretch stretch = stretch_of(symbols_.objects[type].source->name);
            objects_.emplace(stretch.end, std::pair(stretch, root_of(type)));
            families_[root_of(type)].push_back(type);
        }
        for_each_declaration([&](const syntax::Word& name, UnusedName::Kind kind, std::uint16_t owner, bool is_saved) {
            if (!is_saved && !is_used(name, kind, owner)) {
                add(name, kind);
            }
        });
        for (const auto& [name, scope] : locals_) {
            const std::vector<Mention>& all = mentions_[name.text];
            const auto later = std::ranges::upper_bound(all, name.at, {}, &Mention::at);
            const auto use = std::find_if(later, all.end(), [](const Mention& one) { return !one.follows_dot; });
            if (use == all.end() || use->at > ends_[scope]) {
                add(name, UnusedName::Kind::local);
            }
        }
        for (const auto& [root, family] : families_) {
            add_unreached(family);
        }
        for (const syntax::Word& name : list_lost_changes(symbols_)) {
            add(name, UnusedName::Kind::lost_change);
        }
        std::vector<UnusedName> unused;
        unused.reserve(found_.size());
        for (auto& [at, name] : found_) {
            unused.push_back(std::move(name));
        }
        return unused;
    }

private:
    void for_each_declaration(const auto& visit) const {
        const auto visit_all = [&](const auto& variables, const auto& functions, std::uint16_t owner) {
            for (const syntax::Binding& variable : variables) {
                visit(variable.name, UnusedName::Kind::variable, owner, variable.is_saved);
            }
            for (const syntax::Function& function : functions) {
                visit(function.name, UnusedName::Kind::function, owner, false);
            }
        };
        const std::vector<syntax::Function> none;
        for (const syntax::File& file : files_) {
            visit_all(file.world_variables, file.functions, no_index);
            visit_all(file.player_variables, none, no_index);
            visit_all(file.level_variables, none, no_index);
        }
        for (std::uint16_t type = 0; type < symbols_.type_count(); ++type) {
            visit_all(symbols_.objects[type].source->variables, symbols_.objects[type].source->functions, type);
        }
    }

    void read(std::string_view text, Position start) {
        const std::vector<Token> tokens = tokenize(text, start);
        std::vector<Position> open;
        for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
            const Token& token = tokens[i];
            const auto before = [&](std::size_t count) { return i >= count ? tokens[i - count].text : ""; };
            if (token.text == "{") {
                open.push_back(token.at);
            } else if (token.text == "}" && !open.empty()) {
                ends_[open.back()] = token.at;
                open.pop_back();
            } else if (token.kind == Token::Kind::string) {
                read_holes(token);
            } else if (token.kind == Token::Kind::word && !declared_.contains(token.at)) {
                const bool starts_statement =
                    i >= 2 && (tokens[i - 1].starts_line || before(2) == "{" || before(2) == "}" || before(2) == ";");
                if ((before(1) == "let" || before(1) == "var") && starts_statement && !token.starts_line &&
                    !open.empty()) {
                    locals_.emplace_back(syntax::Word{std::string(token.text), token.at}, open.back());
                } else {
                    const bool is_asked = before(1) == "==" || before(1) == "!=" || before(2) == "in_state";
                    mentions_[token.text].push_back({token.at, before(1) == ".", is_asked});
                }
            }
        }
    }

    void read_holes(const Token& string) {
        for (std::uint32_t i = 0; i < string.text.size(); ++i) {
            const auto size = static_cast<std::uint32_t>(string.text[i] == '{' ? hole_size(string.text.substr(i)) : 0);
            if (size != 0) {
                read(string.text.substr(i + 1, size - 2), {string.at.file, string.at.offset + i + 1});
                i += size - 1;
            }
        }
    }

    Stretch stretch_of(const syntax::Word& name) const {
        const auto block = ends_.lower_bound(name.at);
        return {name.at, block == ends_.end() ? name.at : block->second};
    }

    std::uint16_t root_of(std::uint16_t type) const { return symbols_.lineage(type).front(); }

    bool is_in_family(Position at, std::uint16_t type) const {
        const auto object = objects_.lower_bound(at);
        return object != objects_.end() && object->second.first.holds(at) && object->second.second == root_of(type);
    }

    bool is_used(const syntax::Word& name, UnusedName::Kind kind, std::uint16_t owner) {
        const Stretch own = kind == UnusedName::Kind::function ? stretch_of(name) : Stretch{};
        return std::ranges::any_of(mentions_[name.text], [&](const Mention& mention) {
            return !own.holds(mention.at) &&
                   (owner == no_index || mention.follows_dot || is_in_family(mention.at, owner));
        });
    }

    /// A state counts as reached if any of the types that descend from one parent reaches it.
    void add_unreached(const std::vector<std::uint16_t>& family) {
        std::map<Position, std::pair<Stretch, std::string_view>> states; // By their ends.
        std::multimap<std::string_view, std::string_view> ways;          // From "" for outside every state.
        for (const std::uint16_t type : family) {
            const ObjectInfo& object = symbols_.objects[type];
            for (const syntax::State& state : object.source->states) {
                const Stretch stretch = stretch_of(state.name);
                states.emplace(stretch.end, std::pair(stretch, std::string_view(state.name.text)));
                ways.emplace(state.name.text, state.parent.text);
            }
            if (const std::uint16_t start = symbols_.game.types[type].first_state; start != no_index) {
                ways.emplace("", object.states[start].name);
            }
        }
        std::set<std::string_view> names;
        for (const auto& [end, state] : states) {
            names.insert(state.second);
        }
        for (const std::string_view name : names) {
            for (const Mention& mention : mentions_[name]) {
                if (!mention.is_asked_about && is_in_family(mention.at, family[0])) {
                    const auto from = states.lower_bound(mention.at);
                    const bool is_in_state = from != states.end() && from->second.first.holds(mention.at);
                    ways.emplace(is_in_state ? from->second.second : "", name);
                }
            }
        }
        for (std::vector<std::string_view> ahead = {""}; !ahead.empty();) {
            const auto [first, last] = ways.equal_range(ahead.back());
            ahead.pop_back();
            for (auto way = first; way != last; ++way) {
                if (names.erase(way->second) != 0) {
                    ahead.push_back(way->second);
                }
            }
        }
        for (const auto& [end, state] : states) {
            if (names.contains(state.second)) {
                add({std::string(state.second), state.first.start}, UnusedName::Kind::state);
            }
        }
    }

    /// What is imported is a library, of which a game need not use all.
    void add(const syntax::Word& name, UnusedName::Kind kind) {
        const ScriptFile& file = symbols_.reporter.files()[name.at.file];
        const std::vector<ScriptFile>& own = symbols_.sources.files;
        if (!name.text.starts_with('_') && std::ranges::find(own, file.name, &ScriptFile::name) != own.end()) {
            const Location where = symbols_.reporter.locate(name.at);
            found_.emplace(name.at, UnusedName{kind, name.text, where, std::string(file.text.line(where.line))});
        }
    }

    const Symbols& symbols_;
    const std::deque<syntax::File>& files_;
    std::set<Position> declared_;
    std::map<std::string_view, std::vector<Mention>> mentions_;     ///< Each in order.
    std::map<Position, Position> ends_;                             ///< Of blocks, by their opening braces.
    std::vector<std::pair<syntax::Word, Position>> locals_;         ///< With their blocks.
    std::map<Position, std::pair<Stretch, std::uint16_t>> objects_; ///< By their ends, with their oldest ancestors.
    std::map<std::uint16_t, std::vector<std::uint16_t>> families_;
    std::map<Position, UnusedName> found_;
};

} // namespace

std::vector<UnusedName> list_unused(const Symbols& symbols, const std::deque<syntax::File>& files) {
    return UnusedLister(symbols, files).list();
}

} // namespace tactus::content::script
