// The functions of math_engine_core.h.
#include "verify/abi/functions/describer.hpp"

namespace verify::abi {

Functions Describer::core() const {
    return {{ABI_FUNCTION(context_init),
             {value("mode", known_mode, 1), output("out_context", "context")}},
            {ABI_FUNCTION(context_validate), {context}},
            {"status_name", nullptr, {value("status", any_status, 0)}},
            {"last_error_message", nullptr, {}},
            {"version_string", nullptr, {}},
            {"build_info", nullptr, {}},
            {ABI_FUNCTION(quat_f64_normalize),
             {input("quat", "quat_f64", {0, 3, 0, 0}).may_lie_in("out_quat"),
              output("out_quat", "quat_f64")}}};
}

} // namespace verify::abi
