// The seven cyclic functions behind one signature. An input is a function's arguments in the order
// of its declaration, and so ends with lower and upper.
#pragma once

#include "verify/framework/study.hpp"
#include "verify/oracles/bits.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace verify {

enum class Cyclic { bound, wrap, difference, midpoint, map, nearest_limit, remap };

inline constexpr std::array cyclic_functions{Cyclic::bound,    Cyclic::wrap, Cyclic::difference,
                                             Cyclic::midpoint, Cyclic::map,  Cyclic::nearest_limit,
                                             Cyclic::remap};

const std::string& name_of(Cyclic function);
const std::vector<std::string>& arguments_of(Cyclic function);

/// A study of one function with its id, subject and fields filled in.
Study cyclic_study(Cyclic function, const std::string& name);

std::int32_t call_into(const Engine& engine, Cyclic function, std::span<const double> input,
                       double* out_value);

struct CyclicResult {
    std::int32_t status;
    double value; ///< A NaN of our own unless the engine wrote it.

    bool untouched() const;
};

CyclicResult call(const Engine& engine, Cyclic function, std::span<const double> input);

} // namespace verify
