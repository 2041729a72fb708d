// Checks that no two of a call's buffers overlap, and names the two that do.
#pragma once

#include "core/checks.hpp"

#include <initializer_list>

namespace math_engine {

template <Text Name>
struct Buffer {
    const void* start;
    std::size_t bytes;
};

/// `count` objects. An impossibly long array overlaps everything.
template <Text Name, class T>
inline Buffer<Name> buffer(const T* start, std::size_t count = 1) {
    return {start, count <= SIZE_MAX / sizeof(T) ? count * sizeof(T) : SIZE_MAX};
}

template <Text Name, class T>
inline Buffer<Name> optional_buffer(const T* start, std::size_t count = 1) {
    return start != nullptr && count != 0 ? buffer<Name>(start, count) : Buffer<Name>{};
}

template <Text A, Text B>
inline Status check_pair_disjoint(Buffer<A> a, Buffer<B> b) {
    MATH_ENGINE_REQUIRE(!overlap(a.start, a.bytes, b.start, b.bytes), INVALID_ARGUMENT,
                        message<B + " must not overlap " + A.letters>);
    return ok;
}

template <class First, class... Rest>
[[gnu::always_inline]] inline Status check_disjoint([[maybe_unused]] First first, Rest... rest) {
    if constexpr (sizeof...(Rest) == 0) {
        return ok;
    } else {
        Status status = ok;
        const bool apart = ((status = check_pair_disjoint(first, rest), status == ok) && ...);
        return apart ? check_disjoint(rest...) : status;
    }
}

/// For a call with so many buffers that a message for each pair would be too much. Those that are
/// only read may overlap one another.
struct ListedBuffer {
    const void* start;
    std::size_t bytes;
    const char* complaint;

    template <Text Name>
    ListedBuffer(Buffer<Name> named)
        : start(named.start), bytes(named.bytes),
          complaint(
              message<Name + " must not overlap another array or struct that the call writes">) {}
};

inline Status check_disjoint(std::initializer_list<ListedBuffer> read,
                             std::initializer_list<ListedBuffer> written) {
    for (const ListedBuffer& output : written) {
        for (const auto& list : {read, written}) {
            for (const ListedBuffer& other : list) {
                MATH_ENGINE_REQUIRE(
                    &other == &output || output.bytes == 0 || other.bytes == 0 ||
                        !overlap(output.start, output.bytes, other.start, other.bytes),
                    INVALID_ARGUMENT, other.complaint);
            }
        }
    }
    return ok;
}

} // namespace math_engine
