#pragma once

// How the systems differ, where code outside os/ has to know.

namespace tactus::os {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

#ifdef __EMSCRIPTEN__
inline constexpr bool is_web = true;
#else
inline constexpr bool is_web = false;
#endif

/// Whether `A.png` and `a.png` are one file.
inline constexpr bool ignores_letter_case = is_windows;

} // namespace tactus::os
