// Moves numbers between a structure of arrays and the structs that kernels and single calls take.
#pragma once

#include "numeric/lanes.hpp"
#include "rigid/body.hpp"

namespace math_engine::batch {

// The shapes of an argument, whether it is made of numbers, of lanes or of arrays.

template <class T>
concept HasAxes = requires(T vector) {
    vector.z;
};

template <class T>
concept HasScalarPart = requires(T quaternion) {
    quaternion.w;
};

/// Calls `visit` on the matching parts of scalars, vectors or quaternions.
template <class Visit, class First, class... Rest>
inline void for_each_part(Visit&& visit, First& first, Rest&... rest) {
    if constexpr (HasScalarPart<First>) {
        visit(first.w, rest.w...);
    }
    if constexpr (HasAxes<First>) {
        visit(first.x, rest.x...);
        visit(first.y, rest.y...);
        visit(first.z, rest.z...);
    } else {
        visit(first, rest...);
    }
}

/// As in core/checks.hpp: zero stays zero whatever finite number multiplies it.
template <class L>
inline L zero_if_finite(const Vec3<L>& v) {
    return 0.0 * v.x * v.y * v.z;
}

template <class L>
inline L zero_if_finite(const Vec3<L>& a, const Vec3<L>& b, const Vec3<L>& c) {
    const Vec3<L> zeros =
        each([](const L& x, const L& y, const L& z) { return x * 0.0 * y * z; }, a, b, c);
    return zeros.x * zeros.y * zeros.z;
}

/// Body `index` and, for lanes, those that follow it.
struct At {
    std::size_t index;

    template <class Arrays, class Numbers>
    void read(const Arrays& arrays, Numbers& numbers) const {
        for_each_part([&](const double* array, auto& number) { get(array, number); }, arrays,
                      numbers);
    }

    /// A number whose array is NULL stays as it is.
    template <class Arrays, class Numbers>
    void read_given(const Arrays& arrays, Numbers& numbers) const {
        for_each_part(
            [&](const double* array, auto& number) {
                if (array != nullptr) {
                    get(array, number);
                }
            },
            arrays, numbers);
    }

    /// A number whose array is NULL is the shared one, in every lane.
    template <class Arrays, class Shared, class Numbers>
    void read_or_share(const Arrays& arrays, const Shared& shared, Numbers& numbers) const {
        for_each_part(
            [&]<class L>(const double* array, double common, L& lanes) {
                lanes = array != nullptr ? L::load(array + index) : L(common);
            },
            arrays, shared, numbers);
    }

    template <class Arrays, class Numbers>
    void write(Arrays& arrays, const Numbers& numbers) const {
        for_each_part([&](double* array, const auto& number) { put(array, number); }, arrays,
                      numbers);
    }

    /// Passes over the arrays that are NULL.
    template <class Arrays, class Numbers>
    void write_wanted(const Arrays& arrays, const Numbers& numbers) const {
        for_each_part(
            [&](double* array, const auto& number) {
                if (array != nullptr) {
                    put(array, number);
                }
            },
            arrays, numbers);
    }

  private:
    void get(const double* array, double& number) const { number = array[index]; }
    void put(double* array, double number) const { array[index] = number; }

    template <std::size_t Width>
    void get(const double* array, Lanes<Width>& lanes) const {
        lanes = Lanes<Width>::load(array + index);
    }

    template <std::size_t Width>
    void put(double* array, const Lanes<Width>& lanes) const {
        lanes.store(array + index);
    }
};

} // namespace math_engine::batch
