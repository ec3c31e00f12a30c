#pragma once

#include "content/script/sources.h"

#include <compare>
#include <deque>
#include <map>
#include <set>
#include <utility>

namespace tactus::content::script {

struct Position {
    std::uint32_t file = 0;
    std::uint32_t offset = 0; ///< Bytes.

    friend auto operator<=>(Position, Position) = default;
};

class Packages;

/// Holds the files being compiled, and turns errors at positions in them into diagnostics.
class Reporter {
public:
    /// Hides errors for as long as it lives.
    class Silence {
    public:
        explicit Silence(Reporter& reporter, bool is_silent = true);
        ~Silence();
        Silence(const Silence&) = delete;
        Silence& operator=(const Silence&) = delete;

    private:
        Reporter& reporter_;
        bool was_silent_;
    };

    const Packages* packages = nullptr; ///< Says which of the files are a package's.
    Index* index = nullptr;             ///< As in ScriptSources.

    std::uint32_t add(ScriptFile file);
    const std::deque<ScriptFile>& files() const { return files_; }

    Location locate(Position at) const;
    /// "scripts/hero.tac:12", for a message that points at a second place.
    std::string cite(Position at) const;

    /// Only the first error at a position is shown, since inherited code is checked once for each type.
    void error(Position at, std::string message);
    /// For a failure that a callback has reported.
    void fail() { has_failed_ = true; }
    /// For readers of other kinds of file, which place their errors themselves.
    Diagnostics& others() { return others_; }
    bool has_failed() const { return has_failed_ || others_.has_errors(); }

    /// Hands over the errors in the order of their places, which is not that of the passes that found them.
    void report(Diagnostics& diagnostics) const;
    /// For a caller that reports them itself.
    std::map<Position, std::string> take_errors() { return std::exchange(errors_, {}); }

private:
    std::deque<ScriptFile> files_;
    std::map<Position, std::string> errors_;
    Diagnostics others_;
    bool is_silent_ = false;
    bool has_failed_ = false;
};

} // namespace tactus::content::script
