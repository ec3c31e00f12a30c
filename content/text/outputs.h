#pragma once

#include "base/result.h"

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace tactus::content {

/// A file that a program has been told to write.
struct Output {
    enum class Kind : std::uint8_t {
        pack,
        replay,
        scenario, ///< As `replay export` writes one.
        trace,
        junit,
        graph,
        stacks, ///< As `profile` folds them.
        image,  ///< PNG.
        video,
        kept, ///< Read before it is written, as a save or a ban list is: its own reader refuses other kinds.
    };

    std::string flag;           ///< Such as "--record".
    std::filesystem::path path; ///< Empty if the flag was not given.
    Kind kind = Kind::kept;
};

/// Call it before anything is written. It refuses an output that would replace a file of another kind, one of `inputs`,
/// or another output, whichever links lead there. An input may be empty, or a game's folder. Missing and empty files
/// pass, and so do pipes, devices and standard streams, which are written to and never replaced.
Result<void> check_outputs(const std::vector<Output>& outputs, const std::vector<std::filesystem::path>& inputs = {});

} // namespace tactus::content
