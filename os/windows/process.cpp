#include "os/process.h"

#include "os/windows/win32.h"

#include <malloc.h>

#include <algorithm>
#include <array>

namespace tactus::os {
namespace {

constexpr DWORD longest_text = 32768; // Of a path or a variable.

/// By the rules of CommandLineToArgvW: backslashes are special only before a quote.
std::wstring as_argument(const std::string& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t unit : to_wide(word)) {
        text.append(unit == L'"' ? backslashes + 1 : 0, L'\\');
        text += unit;
        backslashes = unit == L'\\' ? backslashes + 1 : 0;
    }
    return text.append(backslashes, L'\\') + L'"';
}

/// CreateProcess itself would look in the current folder first.
std::wstring find_program(const std::string& name) {
    const std::wstring folders =
        program_path().parent_path().native() + L';' + to_wide(environment_variable("PATH").value_or(""));
    std::wstring found(longest_text, L'\0');
    found.resize(::SearchPathW(folders.c_str(), to_wide(name).c_str(), L".exe", longest_text, found.data(), nullptr));
    return found;
}

Handle inheritable_copy(HANDLE handle) {
    HANDLE copy = nullptr;
    if (::GetFileType(handle) != FILE_TYPE_UNKNOWN) {
        ::DuplicateHandle(::GetCurrentProcess(), handle, ::GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    }
    return owned(copy);
}

/// It inherits these three streams, and nothing else, such as a socket.
Handle start_with_streams(const std::wstring& program, std::wstring line, const std::array<Handle, 3>& streams) {
    std::array<HANDLE, 3> given{};
    std::ranges::transform(streams, given.begin(), [](const Handle& each) { return each ? raw(each) : nullptr; });
    std::vector<HANDLE> inherited(given.begin(), given.end());
    std::erase(inherited, nullptr);

    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> memory(size);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof(startup),
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = given[0],
                                           .hStdOutput = given[1],
                                           .hStdError = given[2]},
                           .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(memory.data())};
    if (!::InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        return {};
    }
    const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | (::GetConsoleOutputCP() == 0 ? CREATE_NO_WINDOW : 0);
    PROCESS_INFORMATION started{};
    if (::UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                    inherited.size() * sizeof(HANDLE), nullptr, nullptr)) {
        ::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr,
                         &startup.StartupInfo, &started);
    }
    ::DeleteProcThreadAttributeList(startup.lpAttributeList);
    const Handle thread = owned(started.hThread);
    return owned(started.hProcess);
}

} // namespace

std::filesystem::path program_path() {
    std::wstring path(longest_text, L'\0');
    path.resize(::GetModuleFileNameW(nullptr, path.data(), longest_text));
    return path;
}

std::optional<std::string> environment_variable(const std::string& name) {
    std::wstring value(longest_text, L'\0');
    ::SetLastError(ERROR_SUCCESS);
    const DWORD length = ::GetEnvironmentVariableW(to_wide(name).c_str(), value.data(), longest_text);
    if (::GetLastError() == ERROR_ENVVAR_NOT_FOUND || length >= longest_text) {
        return std::nullopt;
    }
    return to_utf8({value.data(), length});
}

std::map<std::string, std::string> environment() {
    std::map<std::string, std::string> variables;
    wchar_t* const block = ::GetEnvironmentStringsW();
    for (std::wstring_view text = block; !text.empty(); text = text.data() + text.size() + 1) {
        if (const std::size_t sign = text.find(L'='); sign != 0 && sign != std::wstring_view::npos) {
            std::wstring name(text.substr(0, sign));
            ::CharUpperW(name.data()); // Names have no letter case here.
            variables.emplace(to_utf8(name), to_utf8(text.substr(sign + 1)));
        }
    }
    ::FreeEnvironmentStringsW(block);
    return variables;
}

void sleep_for(std::chrono::nanoseconds time) {
    if (time.count() <= 0) {
        return;
    }
    constexpr DWORD high_resolution = 0x2; // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
    const Handle timer = owned(::CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
    LARGE_INTEGER due{};
    due.QuadPart = -(time.count() / 100 + 1); // From now, in units of 100 ns.
    if (timer && ::SetWaitableTimer(raw(timer), &due, 0, nullptr, nullptr, FALSE)) {
        ::WaitForSingleObject(raw(timer), INFINITE);
    } else {
        ::Sleep(to_milliseconds(std::chrono::ceil<std::chrono::microseconds>(time)));
    }
}

std::uint64_t raise_open_file_limit() {
    return std::uint64_t{1} << 24U; // Every process may have this many handles.
}

void give_back_free_memory() {
    ::_heapmin();
}

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(std::vector<std::string> words, Output output) {
    const std::wstring program = find_program(words.front());
    HANDLE read_end = nullptr;
    HANDLE write_end = nullptr;
    if (program.empty() || !::CreatePipe(&read_end, &write_end, nullptr, 1U << 20U)) {
        return Error{last_error()};
    }
    Handle ours = owned(write_end);
    const Handle theirs = owned(read_end);
    std::wstring line;
    for (const std::string& word : words) {
        line += (line.empty() ? L"" : L" ") + as_argument(word);
    }
    const Handle nowhere = output == Output::hidden ? open_file("NUL", GENERIC_WRITE, OPEN_EXISTING) : Handle();
    Handle process = start_with_streams(program, std::move(line),
                                        {inheritable_copy(read_end),
                                         inheritable_copy(nowhere ? raw(nowhere) : ::GetStdHandle(STD_OUTPUT_HANDLE)),
                                         inheritable_copy(::GetStdHandle(STD_ERROR_HANDLE))});
    if (!process) {
        return Error{last_error()};
    }
    return std::unique_ptr<ChildProcess>(new ChildProcess(std::move(ours), process.release()));
}

bool ChildProcess::write(std::span<const std::byte> bytes) const {
    return input_ && write_all(input_, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

bool ChildProcess::finish() {
    input_ = {};
    if (id_ == 0) {
        return false;
    }
    const Handle process(std::exchange(id_, 0));
    DWORD status = 1;
    ::WaitForSingleObject(raw(process), INFINITE);
    ::GetExitCodeProcess(raw(process), &status);
    return status == 0;
}

} // namespace tactus::os
