// Every function, in a file for each header. Replay tokens name an argument by its index and
// leave the rest of the example as it is, so a released entry may only grow at its end.
#pragma once

#include "verify/abi/arguments.hpp"
#include "verify/abi/fresh.hpp"

namespace verify::abi {

using Arguments = std::vector<Argument>;
using Functions = std::vector<Function>;

class Describer {
  public:
    Functions core() const;
    Functions motion() const;
    Functions dynamics() const;
    Functions forces() const;
    Functions trajectory() const;
    Functions batch() const;
    static Functions cyclic();
    Functions trajectory_events() const;
    Functions ode() const;
    Functions model() const;
    Functions substeps() const;
    static Functions second_order_ode();
    Functions inertial() const;
    Functions stiff_ode() const;
    Functions certified() const;
    Functions model_ensemble() const;
    Functions body_ensemble() const;

  private:
    // The arguments that many functions share.
    static constexpr std::string_view state = "motion_state_f64";
    static constexpr std::string_view step_request = "integrator_step_request_f64";
    static constexpr std::string_view step_result = "integrator_step_result_f64";
    static constexpr std::string_view linear = "out_linear_acceleration_mps2";
    static constexpr std::string_view angular = "out_angular_acceleration_radps2";
    static constexpr std::string_view range_end = "range.first + range.count";
    static constexpr Rule any_status{.kind = Kind::status};

    const Argument context = input("context", "context");
    const Argument frame_id = value("frame_id", nonzero, frame);
    const Argument user_data = pointer("user_data", "void").or_null();
    const Argument time = value("local_time_seconds", any_real, 0.5);
    const Argument out_count = output("out_workspace_count", any_size);

    static Arguments workspace(double count) {
        return {Described("workspace", Role::scratch, any_real, {}, 0)
                    .counted_by("workspace_count")
                    .kept_apart(),
                value("workspace_count", any_size, count)};
    }

    /// An input that nothing written may overlap.
    static Described given(Described argument, std::string_view count = {}) {
        return std::move(argument).counted_by(count).kept_apart(Apart::from_written);
    }

    /// The arrays that the fields of a batch's struct point to.
    static Arguments arrays(Role role, std::string_view holder, std::string_view count,
                            const std::vector<std::string_view>& fields);
    /// A text and its length.
    static Arguments text(std::string_view name, std::string_view example, std::string_view count);
    /// A model. Only an engine can make one, so these words stand for damage to its start.
    static Described damage(std::string_view count);
    /// What a projectile points to.
    static Arguments table(bool sampled);
    Arguments trajectory_call(const Arguments& log) const;
    /// What the general solver's options and outputs point to, given the lengths of three arrays.
    static Arguments solver_arrays(std::string_view width, std::string_view samples,
                                   std::string_view event_states);
    /// A problem and its options, of which only the sizes and the method are read.
    static Arguments ode_sizes();
    static Arguments ode_call(const Rule& method);
    static Arguments model_call(const Described& problem, const Arguments& held);
    /// The last four parameters of an ensemble's call.
    static Arguments members_ends(const Argument& states, std::string_view result_type);
};

} // namespace verify::abi
