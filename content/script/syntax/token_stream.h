#pragma once

#include "content/script/syntax/lexer.h"
#include "content/script/syntax/tree.h"

namespace tactus::content::script {

/// The parser's place in a list of tokens, and its way of recovering from errors.
class TokenStream {
public:
    /// Every later pass recurses over the tree, so this bounds the stack that they use.
    static constexpr int max_depth = 100;

    /// Counts one level of nesting for as long as it lives. Within round or square brackets, lines do not end.
    class Nesting {
    public:
        explicit Nesting(TokenStream& tokens, bool is_bracket = false);
        ~Nesting();
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

    private:
        TokenStream& tokens_;
        bool was_in_brackets_;
    };

    TokenStream(std::vector<Token> tokens, Reporter& reporter, int depth = 0);

    Reporter& reporter() const { return reporter_; }
    int depth() const { return depth_; }
    /// For an editor, brackets, blocks and values that are yet to be typed count as if they were there.
    bool is_forgiving() const { return reporter_.index != nullptr; }

    const Token& peek(std::size_t ahead = 0) const;
    const Token& previous() const;
    const Token& next();

    /// Whether the next token is this word or symbol.
    bool at(std::string_view text) const { return peek().text == text; }
    /// Whether the next token belongs to the statement so far.
    bool continues() const { return in_brackets_ || !peek().starts_line; }
    bool at_statement_end() const { return peek().starts_line || at(";") || at("}"); }

    bool accept(std::string_view text);
    bool accept_on_line(std::string_view text) { return continues() && accept(text); }
    void expect(std::string_view text);
    /// `what` is for the error: "a state's name".
    syntax::Word word(std::string_view what);
    syntax::Word string(std::string_view what);

    // These report an error and abandon the item that `items` is reading.
    [[noreturn]] void fail(Position at, std::string message);
    [[noreturn]] void fail_expecting(std::string_view what);
    [[noreturn]] static void abandon();

    /// Calls `read` for each item up to a closing brace or the end of the file, and skips the rest of an item that
    /// fails. Items end at a new line, a semicolon or their own closing brace. Returns whether all were read.
    bool items(const std::function<void()>& read, bool allows_commas = false);

    /// Calls `read` for an item that stands alone. Returns whether it was read.
    static bool attempt(const std::function<void()>& read);

    /// As items(), between braces.
    bool braced_items(const std::function<void()>& read, bool allows_commas = false);

private:
    void skip_item(std::size_t first);
    /// The operator that ended a line, if the next line was read as its operand and is not indented as one.
    const Token* dangling_operator() const;

    std::vector<Token> tokens_;
    Reporter& reporter_;
    std::size_t index_ = 0;
    std::optional<std::size_t> item_; ///< The first token of the innermost item that is being read.
    int depth_;
    bool in_brackets_ = false;
};

/// The character that a backslash and `c` stand for in a string, if any.
std::optional<char> unescape(char c);

} // namespace tactus::content::script
