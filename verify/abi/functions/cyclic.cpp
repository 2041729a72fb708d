// The functions of math_engine_cyclic.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Functions Describer::cyclic() {
    const auto in_a_world = [](const std::vector<std::string_view>& names) {
        Arguments arguments;
        for (const std::string_view name : names) {
            arguments.push_back(value(name, real, 45 + 60 * static_cast<double>(arguments.size())));
        }
        return arguments + Arguments{value("lower", real, 0), value("upper", real, 360),
                                     output("out_value", real)};
    };
    return {{ABI_FUNCTION(cyclic_bound_f64), in_a_world({"value"})},
            {ABI_FUNCTION(cyclic_wrap_f64), in_a_world({"value"})},
            {ABI_FUNCTION(cyclic_difference_f64), in_a_world({"from", "to"})},
            {ABI_FUNCTION(cyclic_midpoint_f64), in_a_world({"from", "to"})},
            {ABI_FUNCTION(cyclic_map_f64), in_a_world({"value", "to_in", "to_out"})},
            {ABI_FUNCTION(cyclic_nearest_limit_f64), in_a_world({"value", "to_in", "to_out"})},
            {ABI_FUNCTION(cyclic_remap_f64),
             in_a_world({"value", "from_start", "from_end", "to_start", "to_end"})}};
}

} // namespace verify::abi
