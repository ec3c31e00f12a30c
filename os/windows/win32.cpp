#include "os/windows/win32.h"

#include "os/real_path.h"

#include <algorithm>
#include <array>
#include <climits>

namespace tactus::os {

namespace fs = std::filesystem;

namespace {

constexpr std::wstring_view verbatim_prefix = LR"(\\?\)";
constexpr std::wstring_view verbatim_share_prefix = LR"(\\?\UNC\)";

std::wstring full_path(const wchar_t* path) {
    std::wstring full(::GetFullPathNameW(path, 0, nullptr, nullptr), L'\0');
    const DWORD length = ::GetFullPathNameW(path, static_cast<DWORD>(full.size()), full.data(), nullptr);
    full.resize(length < full.size() ? length : 0);
    return full;
}

bool make_folder(const fs::path& folder) {
    const std::wstring name = system_path(folder);
    const auto is_there = [&] {
        const std::optional<WIN32_FILE_ATTRIBUTE_DATA> found = attributes_of(name);
        return found && (found->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    };
    if (folder.empty() || is_there()) {
        return true;
    }
    if (folder.has_relative_path() && !make_folder(folder.parent_path())) {
        return false;
    }
    // Another process may have just made it.
    return ::CreateDirectoryW(name.c_str(), nullptr) || (::GetLastError() == ERROR_ALREADY_EXISTS && is_there());
}

OVERLAPPED locked_byte() {
    OVERLAPPED place{};
    place.OffsetHigh = 0x40000000;
    return place;
}

} // namespace

Handle::~Handle() {
    if (*this) {
        const DWORD code = ::GetLastError(); // The caller may be about to report it.
        ::CloseHandle(raw(*this));
        ::SetLastError(code);
    }
}

std::wstring to_wide(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    const int size = static_cast<int>(utf8.size());
    wide.resize(static_cast<std::size_t>(::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size)));
    return wide;
}

std::string to_utf8(std::wstring_view wide) {
    std::string utf8(3 * wide.size(), '\0');
    const int size = static_cast<int>(wide.size());
    utf8.resize(static_cast<std::size_t>(
        ::WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, utf8.data(), 3 * size, nullptr, nullptr)));
    return utf8;
}

std::string last_error() {
    const DWORD code = ::GetLastError();
    std::array<wchar_t, 512> text{};
    const DWORD length =
        ::FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                         nullptr, code, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
    std::string words = to_utf8({text.data(), length});
    words.erase(words.find_last_not_of(". \r\n") + 1);
    return words.empty() ? "Windows error " + std::to_string(code) : words;
}

DWORD to_milliseconds(std::chrono::microseconds time) {
    return static_cast<DWORD>(
        std::clamp<std::int64_t>(std::chrono::ceil<std::chrono::milliseconds>(time).count(), 0, INT_MAX));
}

bool is_device(std::wstring_view system_form) {
    return system_form.starts_with(LR"(\\.\)");
}

std::wstring system_path(const wchar_t* path) {
    const std::wstring_view given = path;
    if (given.empty() || given.starts_with(verbatim_prefix) || is_device(given)) {
        return path;
    }
    std::wstring full = full_path(path);
    if (is_device(full)) {
        if (given.find_first_of(L"/\\.") == std::wstring_view::npos) {
            return full;
        }
        full = full_path((std::wstring(given) + LR"(\x)").c_str()); // Only the last part can name a device.
        full.resize(full.size() - std::min<std::size_t>(full.size(), 2));
    }
    if (full.empty() || is_device(full) || full.starts_with(verbatim_prefix)) {
        return full;
    }
    if (full.starts_with(LR"(\\)")) {
        full.replace(0, 2, verbatim_share_prefix);
    } else {
        full.insert(0, verbatim_prefix);
    }
    return full;
}

Handle open_file(const fs::path& path, DWORD access, DWORD disposition, SECURITY_ATTRIBUTES* security) {
    // Only with that flag can a folder be opened.
    return owned(::CreateFileW(system_path(path).c_str(), access, share_all, security, disposition,
                               disposition == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL,
                               nullptr));
}

std::optional<WIN32_FILE_ATTRIBUTE_DATA> attributes_of(const std::wstring& path) {
    WIN32_FILE_ATTRIBUTE_DATA data{};
    if (!::GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data)) {
        return std::nullopt;
    }
    if ((data.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        return data;
    }
    const Handle file = open_file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION target{};
    if (!file || !::GetFileInformationByHandle(raw(file), &target)) {
        return std::nullopt;
    }
    return WIN32_FILE_ATTRIBUTE_DATA{target.dwFileAttributes, target.ftCreationTime, target.ftLastAccessTime,
                                     target.ftLastWriteTime,  target.nFileSizeHigh,  target.nFileSizeLow};
}

std::chrono::nanoseconds unix_time(const FILETIME& time) {
    constexpr std::int64_t ticks_before_1970 = 116'444'736'000'000'000; // Of 100 ns, from 1601.
    constexpr std::int64_t max_ticks = INT64_MAX / 100;
    const auto ticks = static_cast<std::int64_t>(join_halves(time.dwHighDateTime, time.dwLowDateTime) & INT64_MAX);
    return std::chrono::nanoseconds(std::clamp<std::int64_t>(ticks - ticks_before_1970, 0, max_ticks) * 100);
}

bool try_lock(const Handle& file) {
    OVERLAPPED place = locked_byte();
    return ::LockFileEx(raw(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place);
}

void unlock(const Handle& file) {
    OVERLAPPED place = locked_byte();
    ::UnlockFileEx(raw(file), 0, 1, 0, &place);
}

bool may_be_in_use() {
    // Access is also denied to a file that is open and is to be replaced, or has been deleted.
    const DWORD code = ::GetLastError();
    return code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION || code == ERROR_ACCESS_DENIED ||
           code == ERROR_USER_MAPPED_FILE;
}

bool write_all(const Handle& file, std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        DWORD count = 0;
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 24U));
        if (!::WriteFile(raw(file), bytes.data(), size, &count, nullptr)) {
            return false;
        }
        bytes = bytes.subspan(count);
    }
    return true;
}

bool make_folder_of(const fs::path& file) {
    return make_folder(file.parent_path());
}

void sync_folder_of(const fs::path& file) {
    if (const Handle folder = open_file(file.parent_path() / ".", GENERIC_WRITE, OPEN_EXISTING)) {
        ::FlushFileBuffers(raw(folder));
    }
}

std::optional<fs::path> real_path(const fs::path& path) {
    const Handle file = open_file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file) {
        return std::nullopt;
    }
    std::wstring real(::GetFinalPathNameByHandleW(raw(file), nullptr, 0, 0), L'\0');
    real.resize(::GetFinalPathNameByHandleW(raw(file), real.data(), static_cast<DWORD>(real.size()), 0));
    if (real.starts_with(verbatim_share_prefix)) {
        return LR"(\\)" + real.substr(verbatim_share_prefix.size());
    }
    if (real.starts_with(verbatim_prefix)) {
        return real.substr(verbatim_prefix.size());
    }
    std::error_code error; // Some drives, such as RAM disks, give no final name.
    const fs::path whole = fs::canonical(path, error);
    return error ? std::nullopt : std::optional(whole);
}

fs::path follow_links(fs::path path) {
    const DWORD attributes = ::GetFileAttributesW(system_path(path).c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        return path;
    }
    return real_path(path).value_or(path);
}

} // namespace tactus::os
