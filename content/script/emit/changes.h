#pragma once

#include "content/script/typed/tree.h"

#include <deque>
#include <map>
#include <set>

namespace tactus::content::script {

/// Knows which routines can change a variable. A large value is passed where it lies, unless that could happen before
/// it has been used.
class Changes {
public:
    explicit Changes(const std::deque<Routine>& routines);

    /// Whether evaluating `value`, with all that it calls, can change a part of `place`.
    bool by_value(const Value& value, const Value& place);
    bool by_routine(std::uint32_t routine, const Value& place);

private:
    void note(std::uint32_t routine, const Value& value);

    std::vector<std::vector<std::uint32_t>> callers_;
    std::map<const Variable*, std::vector<std::uint32_t>> direct_;
    std::vector<std::uint32_t> erasers_; ///< Those that can give saved variables their first values.
    std::map<const Variable*, std::set<std::uint32_t>> reached_;
};

} // namespace tactus::content::script
