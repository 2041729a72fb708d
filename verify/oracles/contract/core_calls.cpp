#include "verify/oracles/contract/catalogue.hpp"
#include "verify/oracles/contract/structs.hpp"

namespace verify::contract {

void add_core_calls(std::vector<Call>& calls) {
    calls.push_back({CONTRACT_FUNCTION(context_init),
                     {value<known_mode>("mode", 1U), output<Context>("out_context")},
                     nullptr,
                     [](const Call& call, const Outcome& outcome) {
                         return unless_written(outcome,
                                               default_context(call.get<std::uint32_t>("mode")));
                     }});
    calls.push_back({CONTRACT_FUNCTION(context_validate), {context_argument(1)}});
    calls.push_back({CONTRACT_FUNCTION(quat_f64_normalize),
                     {input("quat", Quat{0, 3, 0, 0}, all<finite_real>), output<Quat>("out_quat")},
                     [](const Call& call, Faults& faults) {
                         const auto [w, x, y, z] = call.get<Quat>("quat");
                         if (w == 0 && x == 0 && y == 0 && z == 0) {
                             faults.push_back({MATH_ENGINE_STATUS_DEGENERATE, "quat"});
                         }
                     },
                     nullptr,
                     {{1, 0, 0}}});
}

} // namespace verify::contract
