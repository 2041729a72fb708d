// Every function, by the version that added it.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

const std::vector<Function>& functions() {
    static const Functions all = [] {
        const Describer abi;
        const std::pair<Version, Functions> versions[] = {
            {{1, 0},
             abi.core() + abi.motion() + abi.dynamics() + abi.forces() + abi.trajectory() +
                 abi.batch() + Describer::cyclic()},
            {{1, 1}, abi.trajectory_events() + abi.ode()},
            {{1, 2},
             abi.model() + abi.substeps() + Describer::second_order_ode() + abi.inertial() +
                 abi.stiff_ode() + abi.certified()},
            {{1, 3}, abi.model_ensemble() + abi.body_ensemble()}};
        Functions described;
        for (const auto& [version, added] : versions) {
            for (Function function : added) {
                function.since = version;
                described.push_back(with_pointers(function));
            }
        }
        return described;
    }();
    return all;
}

} // namespace verify::abi
