#pragma once

#include "base/result.h"

#include <map>
#include <string>
#include <vector>

namespace tactus::server {

using Variables = std::map<std::string, std::string>;

/// Those of `environment` that are among `known`, the server's own. A variable that looks meant for the server and is
/// not one of them is an error, since it may be a misspelling of the one that keeps strangers out.
Result<Variables> server_variables(const Variables& environment, const std::vector<std::string>& known);

} // namespace tactus::server
