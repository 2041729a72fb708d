#include "verify/proofs/bounds/kernels.hpp"

#include "motion/aerodynamic.hpp"
#include "motion/legacy_scale.hpp"
#include "motion/linear.hpp"
#include "motion/spin_decay.hpp"
#include "motion/steering.hpp"
#include "verify/proofs/bounds/tracer.hpp"

#include <stdexcept>

namespace verify::proofs::bounds {
namespace {

using namespace math_engine;

// The signs are those that the entry points check for.

Traced any() {
    return input(Sign::any);
}
Traced not_negative() {
    return input(Sign::not_negative);
}
Traced positive() {
    return input(Sign::positive);
}
Vec3<Traced> any_vector() {
    return {any(), any(), any()};
}
Kinematics<Traced> any_body() {
    return {any_vector(), any_vector(), any_vector()};
}

LinearMotion::Input<Traced> linear_input() {
    return {any_body(), not_negative()};
}

RelativeMotion::Input<Traced> relative_input() {
    return {any_body(), any_body(), not_negative()};
}

AerodynamicLoad::Input<Traced> load_input() {
    return {.flow = any_vector(),
            .spin = any_vector(),
            .lift_reference = any_vector(),
            .density = positive(),
            .area = positive(),
            .length = positive(),
            .mass = positive(),
            .drag_coefficient = not_negative(),
            .lift_coefficient = not_negative(),
            .magnus_coefficient = any(),
            .zero_tolerance = not_negative()};
}

SpinDecay::Input<Traced> decay_input() {
    return {.spin = any_vector(), .rate = not_negative(), .interval = not_negative()};
}

LegacyScale::Input<Traced> legacy_input() {
    return {.spin = any_vector(),
            .velocity = any_vector(),
            .max_spin = positive(),
            .max_reduction = not_negative(),
            .max_penalty = not_negative(),
            .minimum_scale = any(),
            .maximum_scale = any(),
            .zero_tolerance = not_negative()};
}

SteeringInput<Traced> steering_input() {
    return {.position = any_vector(),
            .velocity = any_vector(),
            .position_gain = not_negative(),
            .velocity_gain = not_negative(),
            .desired_distance = not_negative(),
            .limit = positive(),
            .zero_tolerance = not_negative()};
}

void claim_answer(Traced value, Traced bound) {
    current_trace().claims.push_back({Claim::answer, value.node, bound.node});
}

template <class Kernel, class T, class MakeInput>
std::vector<Trace> paths(MakeInput make_input) {
    return every_path([make_input] {
        const auto answer = Kernel::template run<T>(make_input());
        current_trace().answered = answer.outcome == Outcome::answered;
        for (const Traced value : answer.values) {
            claim_answer(value, answer.bound);
        }
    });
}

template <class Kernel, class MakeInput>
TracedKernel traced(const std::string& name, MakeInput make_input) {
    return {name, Kernel::window, paths<Kernel, Traced>(make_input),
            paths<Kernel, Pair>(make_input)};
}

} // namespace

const std::vector<TracedKernel>& traced_kernels() {
    static const std::vector<TracedKernel> kernels{
        traced<LinearMotion>("linear", linear_input),
        traced<RelativeMotion>("relative", relative_input),
        traced<AerodynamicLoad>("aerodynamic", load_input),
        traced<SpinDecay>("spin_decay", decay_input),
        traced<LegacyScale>("legacy_scale", legacy_input),
        traced<Spring>("spring", steering_input),
        traced<Avoidance>("avoidance", steering_input),
        traced<Encirclement>("encirclement", steering_input)};
    return kernels;
}

const TracedKernel& traced_kernel(const std::string& name) {
    for (const TracedKernel& kernel : traced_kernels()) {
        if (kernel.name == name) {
            return kernel;
        }
    }
    throw std::invalid_argument("no kernel is named " + name);
}

Trace traced_narrowing() {
    return every_path([] {
               const Enclosure<Traced> wide{any(), not_negative()};
               claim_answer(narrow(wide.value), narrow_radius(wide.radius));
           })
        .front();
}

} // namespace verify::proofs::bounds
