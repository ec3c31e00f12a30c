#include "server/operate/environment.h"

#include "content/text/diagnostics.h"
#include "content/text/suggest.h"

#include <algorithm>
#include <regex>

namespace tactus::server {
namespace {

/// Kubernetes gives each pod variables for every Service in its namespace, such as one called tactus or tactus-metrics.
bool is_service_link(const std::string& name, const std::string& value) {
    static const std::regex always(R"(\w+_(SERVICE_(HOST|PORT(_\w+)?)|PORT_\d+_(TCP|UDP|SCTP)(_(PROTO|PORT|ADDR))?))");
    const bool is_url = value.starts_with("tcp://") || value.starts_with("udp://") || value.starts_with("sctp://");
    return (name.ends_with("_PORT") && is_url) || std::regex_match(name, always);
}

bool is_meant_for_the_server(const std::string& name) {
    // By custom these say where a program is installed, and CMake reads two of them.
    static const std::regex of_the_installation("TACTUS_(BIN|DIR|HOME|ROOT|VERSION)", std::regex::icase);
    static const std::regex prefixed("TACTUS.+", std::regex::icase);
    static const std::regex guard("([A-Z]+)_(PASSWORD_FILE|TICKET_KEY)");
    if (std::smatch parts; std::regex_match(name, parts, guard)) {
        return !content::did_you_mean(parts.str(1), {"TACTUS"}).empty();
    }
    return std::regex_match(name, prefixed) && !std::regex_match(name, of_the_installation);
}

} // namespace

Result<Variables> server_variables(const Variables& environment, const std::vector<std::string>& known) {
    constexpr std::size_t longest_name = 256; // std::regex takes stack for each character.
    Variables variables;
    for (const auto& [name, value] : environment) {
        if (name.size() > longest_name || is_service_link(name, value)) {
            continue;
        }
        if (std::ranges::count(known, name) != 0) {
            variables.emplace(name, value);
        } else if (is_meant_for_the_server(name)) { // Its value may be a password, and so is not shown.
            const std::string hint = content::did_you_mean(name, known);
            return Error{content::printable(name) + ": the environment has this variable, but the server has no such " +
                         "setting" + (hint.empty() ? "; unset it, or see `tactus-server --help`" : hint)};
        }
    }
    return variables;
}

} // namespace tactus::server
