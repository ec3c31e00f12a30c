#include "cli/scenario/scenario.h"

#include "base/parse_number.h"
#include "cli/common/command.h"
#include "content/game/bot_choice.h"
#include "content/save/values.h"
#include "content/text/paths.h"
#include "content/text/suggest.h"
#include "content/text/unicode.h"
#include "sim/game.h"
#include "sim/input.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>

namespace tactus::cli {
namespace {

using Word = Scenario::Word;
using Step = Scenario::Step;

constexpr std::string_view blanks = " \t";
constexpr std::uint64_t max_ticks = 1'000'000'000;

/// Hands out the words of one line, and reports its first mistake.
class LineReader {
public:
    LineReader(const Scenario& scenario, int number, content::Diagnostics& diagnostics)
        : scenario_(scenario), diagnostics_(diagnostics), number_(number), line_(scenario.source.line(number)) {
        skip(0);
    }

    bool at_end() const { return next_ == line_.size() || line_[next_] == '#'; }
    std::string_view peek() const { return line_.substr(next_, line_.find_first_of(blanks, next_) - next_); }

    /// It may start with `#`.
    Word any_word() { return take(peek().size()); }

    /// `name=value`, with blanks only inside brackets or quotes.
    Word setting() { return take(content::value_size(line_.substr(next_), blanks)); }

    Word word(std::string_view what) {
        expect_more(what);
        return take(at_end() ? 0 : peek().size());
    }

    bool accept(std::string_view text) {
        const bool is_next = peek() == text;
        skip(is_next ? text.size() : 0);
        return is_next;
    }

    /// The rest of the line, up to a comment: a `#` that follows a blank, outside quotes.
    Word rest(std::string_view what, bool has_escapes = true) {
        expect_more(what);
        std::size_t end = next_;
        bool is_quoted = false;
        for (std::size_t at = next_; at < line_.size(); ++at) {
            is_quoted = is_quoted != (line_[at] == '"');
            if (line_[at] == '#' && !is_quoted && at > end) {
                break;
            }
            at += has_escapes && is_quoted && line_[at] == '\\' && at + 1 < line_.size() ? 1U : 0U;
            end = blanks.find(line_[at]) == std::string_view::npos ? at + 1 : end;
        }
        return take(end - next_);
    }

    /// The same for a path or a name, which may be in quotes. Two quotes in those stand for one.
    Word name(std::string_view what) {
        Word written = rest(what, false);
        if (written.text.size() >= 2 && written.text.starts_with('"') && written.text.ends_with('"')) {
            std::string text;
            for (std::size_t at = 1; at + 1 < written.text.size(); at += written.text[at] == '"' ? 2U : 1U) {
                text += written.text[at];
            }
            written.text = std::move(text);
        }
        return written;
    }

    template <typename Number>
    Number number(std::string_view what, Number least = std::numeric_limits<Number>::min(),
                  Number most = std::numeric_limits<Number>::max()) {
        const Word digits = word(what);
        const std::optional<Number> value = parse_number<Number>(digits.text);
        if (!value || *value < least || *value > most) {
            fail(digits, fmt::format("expected {}, from {} to {}, but found '{}'", what, least, most, digits.text));
            return least;
        }
        return *value;
    }

    void fail(const Word& where, std::string message) {
        if (!has_failed_) {
            scenario_.report(where, std::move(message), diagnostics_);
        }
        has_failed_ = true;
    }

    void finish() {
        if (!at_end()) {
            const Word extra = any_word();
            fail(extra, fmt::format("expected the end of the line, but found '{}'", extra.text));
        }
    }

private:
    void expect_more(std::string_view what) {
        if (at_end()) {
            fail(take(0), fmt::format("expected {}", what));
        }
    }

    void skip(std::size_t bytes) {
        const std::size_t end = std::min(line_.find_first_not_of(blanks, next_ + bytes), line_.size());
        for (; next_ < end; ++column_) {
            next_ += content::first_character(line_.substr(next_)).size;
        }
    }

    Word take(std::size_t bytes) {
        Word taken{std::string(line_.substr(next_, bytes)), number_, column_};
        skip(bytes);
        return taken;
    }

    const Scenario& scenario_;
    content::Diagnostics& diagnostics_;
    int number_;
    std::string_view line_;
    std::size_t next_ = 0;
    int column_ = 1;
    bool has_failed_ = false;
};

class Parser {
public:
    Parser(Scenario& scenario, content::Diagnostics& diagnostics)
        : scenario_(scenario), diagnostics_(diagnostics),
          line_count_(scenario.source.locate(scenario.source.text().size()).line) {}

    void parse() {
        for (number_ = 1; number_ <= line_count_; ++number_) {
            LineReader line(scenario_, number_, diagnostics_);
            if (!line.at_end()) {
                statement(line);
                line.finish();
            }
        }
        if (!scenario_.map.empty() && !scenario_.level.text.empty()) {
            scenario_.report(scenario_.level, "a scenario has a level or a map, not both", diagnostics_);
        }
        if (!scenario_.keys.empty() && !settings_.contains("map")) {
            scenario_.report(scenario_.keys[0].character, "a key is for a map, and there is none", diagnostics_);
        }
    }

private:
    void statement(LineReader& line) {
        if (line.peek() == "let") {
            scenario_.lets.push_back(line.rest("a statement"));
            return;
        }
        Word verb = line.any_word();
        Step step{.at = verb};
        if (verb.text == "player") {
            step.seat = line.number<std::uint16_t>("a player", 1, sim::limits::players) - 1;
            verb = line.word("what the player does");
        } else if (setting(verb, line)) {
            return;
        }
        if (!input(verb.text, step, line) && !timing(verb.text, step, line)) {
            const std::string hint = content::did_you_mean(
                verb.text,
                {"game",   "level", "seed",   "players", "map",    "key",   "let",   "player", "hold",  "release",
                 "press",  "stick", "look",   "aim",     "join",   "leave", "enter", "wait",   "at",    "expect",
                 "within", "by",    "always", "send",    "option", "load",  "lag",   "bots",   "sample"});
            line.fail(verb, fmt::format("unexpected '{}'{}", verb.text,
                                        hint.empty() ? "; expected a step such as hold, press, wait or expect" : hint));
        }
    }

    bool setting(const Word& verb, LineReader& line) {
        if (verb.text == "key") {
            Scenario::Key key{line.any_word(), line.word("a character, then a tile kind or an object type")};
            while (!line.at_end()) {
                key.settings.push_back(line.setting());
            }
            scenario_.keys.push_back(std::move(key));
            return true;
        }
        if (verb.text == "game") {
            scenario_.game = line.name("the game's folder");
        } else if (verb.text == "level") {
            scenario_.level = line.name("a level's name, or a map file");
        } else if (verb.text == "seed") {
            scenario_.seed = line.number<std::uint64_t>("a seed");
        } else if (verb.text == "players") {
            scenario_.players = line.number<std::uint16_t>("a number of players", 0, sim::limits::players);
            scenario_.players_at = verb;
        } else if (verb.text == "bots") {
            scenario_.bots_at = line.rest("a number of bots, or their names or difficulties");
            if (Result<std::vector<std::string>> choices = content::parse_bot_choices(scenario_.bots_at.text)) {
                scenario_.bot_choices = std::move(choices).value();
            } else {
                line.fail(scenario_.bots_at, choices.error().message);
            }
            scenario_.bots = static_cast<std::uint16_t>(scenario_.bot_choices.size());
            scenario_.players_at = verb;
        } else if (verb.text == "map") {
            map(verb, line);
        } else {
            return false;
        }
        if (!settings_.insert(verb.text).second) {
            line.fail(verb, fmt::format("there is already a '{}' line", verb.text));
        }
        return true;
    }

    /// The lines up to one that says `end`. Afterwards `number_` is past the last line if there is none.
    std::vector<Word> block() {
        std::vector<Word> lines;
        while (++number_ <= line_count_ && LineReader(scenario_, number_, diagnostics_).peek() != "end") {
            lines.push_back({std::string(scenario_.source.line(number_)), number_});
        }
        return lines;
    }

    void load(Step& step, LineReader& line) {
        const bool is_inline = line.at_end();
        step.words.push_back(is_inline ? step.at : line.name("a save file"));
        if (is_inline) {
            std::ranges::move(block(), std::back_inserter(step.words));
            if (number_ > line_count_ || step.words.size() == 1) {
                line.fail(step.at, "expected a save file, or a save's lines and then one that says 'end'");
            }
        }
        add(step, Step::Kind::load);
    }

    void map(const Word& verb, LineReader& line) {
        std::vector<Word>& rows = scenario_.map = block();
        std::size_t indent = std::string::npos;
        for (const Word& row : rows) {
            indent = std::min(indent, row.text.find_first_not_of(blanks));
        }
        if (number_ > line_count_ || indent == std::string::npos) {
            line.fail(verb, "expected the map's rows, and then a line that says 'end'");
            return;
        }
        for (Word& row : rows) {
            row.text.erase(0, indent).erase(row.text.find_last_not_of(blanks) + 1);
            row.column = static_cast<int>(indent) + 1;
        }
    }

    void add(Step step, Step::Kind kind, std::uint64_t number = 0) {
        step.kind = kind;
        step.number = number;
        scenario_.steps.push_back(std::move(step));
    }

    static std::uint64_t duration(LineReader& line) {
        const auto ticks = line.number<std::uint64_t>("a number of ticks", 0, max_ticks);
        line.accept(line.peek() == "tick" ? "tick" : "ticks");
        return ticks;
    }

    static std::uint64_t moment(LineReader& line) {
        line.accept("tick");
        return line.number<std::uint64_t>("a tick", 0, max_ticks);
    }

    void buttons(std::string_view verb, Step& step, LineReader& line) {
        while (!line.at_end() && line.peek() != "for") {
            step.words.push_back(line.any_word());
        }
        if (verb == "release") {
            add(step, Step::Kind::release);
            return;
        }
        if (step.words.empty()) {
            line.fail(line.any_word(), "expected a button or a direction");
        }
        if (verb == "press") {
            add(step, Step::Kind::lift);
        }
        add(step, Step::Kind::hold);
        if (const bool is_timed = line.accept("for"); is_timed || verb == "press") {
            add(step, Step::Kind::wait, is_timed ? duration(line) : 1);
            add(step, Step::Kind::release);
        }
    }

    bool input(std::string_view verb, Step& step, LineReader& line) {
        if (verb == "hold" || verb == "press" || verb == "release") {
            buttons(verb, step, line);
        } else if (verb == "stick" || verb == "look") {
            step.x = line.number<std::int32_t>("x", -sim::Controls::axis_max, sim::Controls::axis_max);
            step.y = line.number<std::int32_t>("y", -sim::Controls::axis_max, sim::Controls::axis_max);
            add(step, verb == "stick" ? Step::Kind::stick : Step::Kind::look);
        } else if (verb == "aim") {
            step.x = line.number<std::int32_t>("x");
            step.y = line.number<std::int32_t>("y");
            add(step, Step::Kind::aim);
        } else if (verb == "bot" || verb == "person") {
            add(step, Step::Kind::stand_in, verb == "bot" ? 1 : 0);
        } else if (verb == "owner" || verb == "guest") {
            add(step, Step::Kind::owner, verb == "owner" ? 1 : 0);
        } else if (verb == "join") {
            step.x = line.accept("bot") ? 1 : line.accept("owner") ? std::int32_t{sim::Input::joins_as_owner} : 0;
            add(step, Step::Kind::join, line.at_end() ? step.seat + 1U : line.number<std::uint64_t>("an identity"));
        } else if (verb == "sample") {
            add(step, Step::Kind::sample);
        } else if (verb == "leave") {
            add(step, Step::Kind::leave);
        } else if (verb == "lag") {
            add(step, Step::Kind::lag, duration(line));
        } else if (verb == "send" || verb == "option") {
            step.words.push_back(line.rest(verb == "send" ? "a command, such as Buy(potion, 1)" : "NAME=VALUE"));
            add(step, verb == "send" ? Step::Kind::command : Step::Kind::option);
        } else if (verb == "load") {
            load(step, line);
        } else if (verb == "enter") {
            step.words.push_back(line.name("a level's name"));
            add(step, Step::Kind::enter);
        } else {
            return false;
        }
        return true;
    }

    void condition(Step& step, Step::Kind kind, std::uint64_t number, LineReader& line) {
        step.condition = scenario_.conditions.size();
        scenario_.conditions.push_back(line.rest("a condition"));
        add(step, kind, number);
    }

    bool timing(std::string_view verb, Step& step, LineReader& line) {
        if (verb == "wait") {
            add(step, Step::Kind::wait, duration(line));
        } else if (verb == "at") {
            add(step, Step::Kind::wait_for_tick, moment(line));
            if (line.accept("expect")) {
                condition(step, Step::Kind::expect_within, 0, line);
            }
        } else if (verb == "expect" || verb == "always") {
            condition(step, verb == "expect" ? Step::Kind::expect_within : Step::Kind::always, 0, line);
        } else if (verb == "within" || verb == "by") {
            const std::uint64_t limit = verb == "by" ? moment(line) : duration(line);
            if (!line.accept("expect")) {
                line.fail(line.any_word(), "expected 'expect', and then a condition");
            }
            condition(step, verb == "by" ? Step::Kind::expect_by : Step::Kind::expect_within, limit, line);
        } else {
            return false;
        }
        return true;
    }

    Scenario& scenario_;
    content::Diagnostics& diagnostics_;
    int line_count_;
    int number_ = 0;
    std::set<std::string> settings_;
};

} // namespace

std::filesystem::path Scenario::path_to(const Word& file) const {
    std::string written = file.text;
    std::ranges::replace(written, '\\', '/');
    std::filesystem::path found = content::in_any_case(folder(), written);
    if (found != folder() / written) {
        print_note(to_string(content::Diagnostic{
            content::Severity::warning, locate(file),
            fmt::format("'{}' differs in letter case from the file; using '{}'", file.text, found.string())}));
    }
    return found;
}

std::optional<Scenario> parse_scenario(content::SourceText source, content::Diagnostics& diagnostics) {
    Scenario scenario{std::move(source)};
    const std::size_t errors_before = diagnostics.error_count();
    Parser(scenario, diagnostics).parse();
    if (diagnostics.error_count() > errors_before) {
        return std::nullopt;
    }
    return scenario;
}

std::optional<Scenario> read_scenario(const std::filesystem::path& path, content::Diagnostics& diagnostics) {
    std::optional<content::SourceText> source = content::read_text(path, diagnostics, max_scenario_bytes);
    std::optional<Scenario> scenario = source ? parse_scenario(std::move(*source), diagnostics) : std::nullopt;
    if (scenario && scenario->steps.empty()) {
        diagnostics.error({path.string()}, "it has no steps; expected lines such as 'hold right for 40'");
        return std::nullopt;
    }
    return scenario;
}

} // namespace tactus::cli
