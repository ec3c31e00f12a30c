#include "net/session/known_servers.h"

#include "content/pack/pack.h"
#include "content/text/unicode.h"
#include "os/files.h"

#include <sstream>

namespace tactus::net {
namespace {

Result<std::string> read_list(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::exists(file, ignored) ? os::read_file_contents(file, 16 * os::mebibyte) : std::string();
}

std::optional<std::string> key_in(const std::string& list, const std::string& name) {
    const std::string start = content::fold_case(name) + ' ';
    std::istringstream lines(list);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(start)) {
            return line.substr(start.size(), 2 * sizeof(Key));
        }
    }
    return std::nullopt;
}

} // namespace

Result<void> check_known_server(const std::filesystem::path& file, const std::string& name, const Key& key) {
    const Result<std::string> list = read_list(file);
    if (!list) {
        return Error{"Cannot check the server's key: " + file.string() + ": " + list.error().message};
    }
    if (key_in(*list, name).value_or(content::to_hex(key)) != content::to_hex(key)) {
        return Error{"The key of " + name + " has changed since you last played there, so this may be an impostor. " +
                     "If its owner did change it, remove its line from " + file.string()};
    }
    return {};
}

Result<void> remember_server(const std::filesystem::path& file, const std::string& name, const Key& key) {
    const Result<std::string> list = read_list(file);
    if (!list) {
        return Error{file.string() + ": " + list.error().message};
    }
    if (key_in(*list, name)) {
        return {};
    }
    // Added at the end, so that two clients at once lose no line.
    const std::string line_break = list->empty() || list->ends_with('\n') ? "" : "\n";
    return os::append_file(file, line_break + content::fold_case(name) + ' ' + content::to_hex(key) + '\n',
                           {.makes_folders = true});
}

} // namespace tactus::net
