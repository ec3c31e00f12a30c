#pragma once

#include "base/assert.h"

#include <optional>
#include <string>
#include <utility>

namespace tactus {

/// Why something failed, in words for a user: the cause, and what would have been accepted.
struct Error {
    std::string message;
};

/// A value, or the reason why there is none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(const T& value) : value_(value) {}
    Result(T&& value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }

    T& value() & {
        TACTUS_ASSERT(value_.has_value());
        return *value_;
    }
    const T& value() const& {
        TACTUS_ASSERT(value_.has_value());
        return *value_;
    }
    T value() && { return std::move(value()); }

    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

    const Error& error() const {
        TACTUS_ASSERT(!value_.has_value());
        return error_;
    }

private:
    std::optional<T> value_;
    Error error_;
};

/// Success (`return {};`), or the reason for failure.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_.has_value(); }

    const Error& error() const {
        TACTUS_ASSERT(error_.has_value());
        return *error_;
    }

private:
    std::optional<Error> error_;
};

} // namespace tactus
