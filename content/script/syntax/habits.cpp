#include "content/script/syntax/habits.h"

#include <algorithm>
#include <initializer_list>

namespace tactus::content::script {
namespace {

struct Habit {
    std::string_view spellings; ///< With a space between each two.
    std::string_view advice;
};

std::string_view advice_among(std::initializer_list<Habit> habits, std::string_view spelling) {
    for (const Habit& habit : habits) {
        for (std::string_view rest = habit.spellings; !rest.empty();) {
            const std::string_view one = rest.substr(0, rest.find(' '));
            if (one == spelling) {
                return habit.advice;
            }
            rest.remove_prefix(std::min(one.size() + 1, rest.size()));
        }
    }
    return {};
}

constexpr Habit printing{"print println printf puts echo console trace Debug",
                         "write 'log', with the values in its text: log \"x is {x}\""};
constexpr Habit pausing{"sleep delay await yield", "write 'wait 30' or 'wait until ...', in a 'run' block"};
constexpr Habit raising{"throw raise", "write 'assert false, \"why\"'"};

} // namespace

std::size_t foreign_sign_size(std::string_view text) {
    for (const std::string_view sign : {"===", "!==", "&&", "||", "//", "/*", "++", "**", "<>", "~=", ":=", "::"}) {
        if (text.starts_with(sign)) {
            return sign.size();
        }
    }
    if (!text.starts_with("--")) {
        return 0;
    }
    // Before an operand, it is two minus signs.
    const std::size_t next = text.find_first_not_of(" \t", 2);
    return next == std::string_view::npos || std::string_view("\n;})]#").find(text[next]) != std::string_view::npos ? 2
                                                                                                                    : 0;
}

std::string_view advice_for_sign(std::string_view sign) {
    return advice_among({{"&&", "write 'and'"},
                         {"||", "write 'or'"},
                         {"!", "write 'not'"},
                         {"//", "a comment starts with '#', and '/' already divides two ints to an int"},
                         {"/*", "a comment starts with '#', and ends with its line"},
                         {"++", "write '+= 1'"},
                         {"--", "write '-= 1'"},
                         {"**", "write 'pow(a, b)'"},
                         {"===", "write '=='"},
                         {"!== <> ~=", "write '!='"},
                         {":=", "write 'let name = value'"},
                         {"::", "write '.'"},
                         {"?", "write 'if condition then a else b'"},
                         {"' `", "text goes between double quotes"},
                         {"\u201C \u201D", "text goes between straight double quotes"}},
                        sign);
}

std::string_view advice_for_item(const Token& first, const Token& second) {
    if (first.text == "-" && second.text == "-") {
        return "a comment starts with '#', and to count down, write '-= 1'";
    }
    if (first.text == "for" && second.text == "(") {
        return "a loop is written 'for i in 0..n { ... }' or 'for item in items { ... }'";
    }
    const bool names_variable = second.text.ends_with('=') || second.text == "." || second.text == "[";
    const bool names_function = second.text == "(" && !first.text.starts_with("el");
    if (names_variable || names_function) {
        return {};
    }
    return advice_among(
        {printing,
         pausing,
         raising,
         {"elif elseif elsif", "write 'else if'"},
         {"unless", "write 'if not'"},
         {"function def func fun void sub proc", "write 'fn', as in: fn twice(n: int) -> int { return 2 * n }"},
         {"class actor entity", "write 'object' for what is in the world, or 'struct' for a value"},
         {"extends", "a parent follows the object's name, as in: object Beetle : Enemy { ... }"},
         {"local auto val int float double bool string",
          "a variable is declared as in 'var count = 0' or 'var speed: fixed'"},
         {"global static", "a variable that all objects share is a 'world var', at the top level"},
         {"public pub export", "leave it out, as every script sees every name"},
         {"include require using use", "every file in scripts/ is compiled; for another, write 'import \"file.tac\"'"},
         {"foreach", "write 'for item in items { ... }'"},
         {"do repeat loop", "write 'while true { ... }', and 'break' to leave it"},
         {"case", "each arm of a 'switch' is a value and a block, as in: wand { ... }"},
         {"try catch except", "there are no exceptions; a fault ends only the script that made it"}},
        first.text);
}

std::string_view advice_for_name(std::string_view name) {
    return advice_among({printing,
                         pausing,
                         raising,
                         {"log", "'log' takes a text and no brackets, as in: log \"x is {x}\""},
                         {"null nil None NULL nullptr undefined", "write 'none'"},
                         {"True TRUE", "write 'true'"},
                         {"False FALSE", "write 'false'"},
                         {"this", "write 'self'"},
                         {"len", "write 'items.length'"},
                         {"range", "write 'for i in 0..n'"},
                         {"float double", "write 'fixed'"},
                         {"new instantiate Instantiate", "write 'spawn(Type, position)'"},
                         {"Math math Mathf", "leave it out, as in 'abs(x)' or 'sqrt(x)'"},
                         {"Vector2 vec2 Vec2", "a vec is written (x, y)"},
                         {"delta dt deltaTime", "every tick is as long as any other, so speeds are in pixels per tick"},
                         {"pass", "a block may be empty"},
                         {"end", "a block ends with '}'"}},
                        name);
}

std::string_view advice_for_member(std::string_view name) {
    return advice_among({{"len size count Length Count", "write 'length'"},
                         {"empty is_empty isEmpty", "write 'length == 0'"},
                         {"append add Add push_back", "a list has 'push'"},
                         {"includes has Contains", "a list has 'contains'"}},
                        name);
}

} // namespace tactus::content::script
