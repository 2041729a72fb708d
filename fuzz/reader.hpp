// Turns a fuzzer's bytes into choices and numbers, and a violation into a crash.
#pragma once

#include "verify/framework/findings.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>

namespace fuzz {

/// Reads zeros once the bytes run out.
class Reader {
  public:
    Reader(const std::uint8_t* data, std::size_t size) : bytes_(data, size) {}

    bool has_more() const { return !bytes_.empty(); }

    template <class T>
    T take() {
        T value{};
        const std::size_t size = std::min(sizeof value, bytes_.size());
        std::copy_n(bytes_.begin(), size, reinterpret_cast<std::uint8_t*>(&value));
        bytes_ = bytes_.subspan(size);
        return value;
    }

    std::size_t below(std::size_t count) {
        return (count <= 256 ? take<std::uint8_t>() : take<std::uint16_t>()) % count;
    }

    template <class Choices>
    const auto& pick(const Choices& choices) {
        return std::data(choices)[below(std::size(choices))];
    }

    /// Any double at all, or one akin to `relative`, as cancellation and thresholds need.
    double real(double relative) {
        switch (below(6)) {
        case 0:
            return take<double>();
        case 1:
            return take<std::int8_t>() / 4.0;
        case 2:
            return std::ldexp(relative, take<std::int16_t>() % 2100);
        case 3:
            return std::ldexp(take<std::int8_t>(), take<std::int8_t>());
        case 4:
            return -relative;
        default:
            return std::bit_cast<double>(std::bit_cast<std::uint64_t>(relative) +
                                         static_cast<std::uint64_t>(take<std::int8_t>()));
        }
    }

    /// Changes values one at a time, for as long as the bytes last.
    void rewrite(std::span<double> values) {
        while (has_more()) {
            const std::size_t index = below(values.size());
            values[index] = real(pick(values));
        }
    }

  private:
    std::span<const std::uint8_t> bytes_;
};

/// `describe()` says which case it was.
template <class Describe>
void require_none(const verify::Violations& violations, Describe describe) {
    if (!violations.text().empty()) {
        std::fprintf(stderr, "%s%s\n", violations.text().c_str(), describe().c_str());
        std::abort();
    }
}

inline std::string hexadecimal(std::span<const double> values) {
    std::string text;
    for (const double value : values) {
        char digits[32];
        std::snprintf(digits, sizeof digits, " %a", value);
        text += digits;
    }
    return text;
}

} // namespace fuzz
