#pragma once

#include "cli/common/json.h"
#include "cli/dap/debugger.h"

namespace tactus::cli::dap {

/// The tree of variables that an editor shows at one stop, by the protocol's reference numbers.
class Scopes {
public:
    explicit Scopes(const Debugger& debugger) : debugger_(debugger) {}

    /// An array of the protocol's Scopes.
    Json scopes_of(const Frame& frame);
    /// An array of its Variables. Of elements, at most `count` from `first` on.
    Result<Json> variables(std::uint64_t reference, std::uint32_t first, std::uint32_t count);
    /// Adds a value's type, its reference and its number of elements to a Variable or a result.
    void describe(const Value& value, Json& json);

    /// One of those that variables() lists. Its name is then a whole path.
    std::optional<Value> find(std::uint64_t reference, const std::string& name) const;
    /// By a path such as `player.bag[2].count`.
    std::optional<Value> find(const Frame& frame, const std::string& path) const;

private:
    /// The values of a scope, or else one value to open.
    struct Node {
        std::vector<Value> values;
        bool is_scope = false;
    };

    std::vector<std::pair<std::string, std::vector<Value>>> groups_of(const Frame& frame) const;
    std::optional<Value> part_named(const Value& whole, const std::string& name) const;

    const Debugger& debugger_;
    std::vector<Node> nodes_; ///< A reference is an index plus 1.
};

} // namespace tactus::cli::dap
