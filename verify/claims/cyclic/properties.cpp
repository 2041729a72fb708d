// Relations between several cyclic calls. The reference only measures arcs here.
#include "reference/cyclic/world.hpp"
#include "verify/inputs/cyclic.hpp"
#include "verify/oracles/cyclic.hpp"

#include <math_engine/math_engine_core.h>

#include <cmath>

namespace verify::properties_claims {
namespace {

using reference::cyclic::Exact;
using reference::cyclic::World;

/// One accepted call, to be repeated with another first argument.
class Subject {
  public:
    Subject(const Engine& engine, Cyclic function, std::span<const double> input)
        : world(input[input.size() - 2], input.back()), engine_(engine), function_(function),
          input_(input.begin(), input.end()) {}

    /// NaN if the engine refuses.
    double at(double value) {
        input_[0] = value;
        return call(engine_, function_, input_).value;
    }

    /// How far apart two results of the same exact value may be, at a slope of one.
    Exact tolerance() const {
        return 2 * cyclic_tolerance_ulps * cyclic_ulp(input_[input_.size() - 2], input_.back());
    }

    Exact distance(double a, double b) const { return abs(world.shortest(Exact(a) - b)); }

    bool agree(double a, double b, const Exact& slope = 1) const {
        return std::isfinite(a) && std::isfinite(b) && distance(a, b) <= tolerance() * slope;
    }

    /// The steeper slope of remap, or zero if either arc is within rounding of empty.
    Exact slope() const {
        if (function_ != Cyclic::remap) {
            return 1;
        }
        if (agree(input_[1], input_[2]) || agree(input_[3], input_[4])) {
            return 0;
        }
        return world.steeper_slope(world.arc(input_[1], input_[2]),
                                   world.arc(input_[3], input_[4]));
    }

    /// 1 if three points come in forward order, -1 if not, and 0 if two are too close to tell.
    int orientation(const std::array<double, 3>& points, const Exact& slope = 1) const {
        const auto [a, b, c] = points;
        if (agree(a, b, slope) || agree(b, c, slope) || agree(c, a, slope)) {
            return 0;
        }
        return world.arc(a, b).length < world.arc(a, c).length ? 1 : -1;
    }

    const World world;

  private:
    const Engine& engine_;
    Cyclic function_;
    Input input_;
};

bool is_accepted(const Engine& engine, Cyclic function, std::span<const double> input) {
    return is_on_a_circle(input) && call(engine, function, input).status == MATH_ENGINE_STATUS_OK;
}

void judge_idempotent(const Engine& engine, Cyclic function, const Input& input,
                      Findings& findings) {
    if (is_accepted(engine, function, input)) {
        Subject subject(engine, function, input);
        const double once = subject.at(input[0]);
        findings.holds("idempotent", same_bits(subject.at(once), once));
    }
}

void judge_periodic(const Engine& engine, Cyclic function, const Input& input, Findings& findings) {
    if (is_accepted(engine, function, input)) {
        Subject subject(engine, function, input);
        const double turns_removed = std::fmod(input[0], subject.world.period().get_d()); // exact
        findings.holds("periodic", subject.agree(subject.at(input[0]), subject.at(turns_removed)));
    }
}

/// The input is two more values, and then the call.
void judge_order(const Engine& engine, Cyclic function, const Input& input, Findings& findings) {
    const auto arguments = std::span(input).subspan(2);
    if (!is_on_a_circle(input) || !is_accepted(engine, function, arguments)) {
        return;
    }
    Subject subject(engine, function, arguments);
    const std::array images{subject.at(input[0]), subject.at(input[1]), subject.at(input[2])};
    if (!std::isfinite(images[0]) || !std::isfinite(images[1]) || !std::isfinite(images[2])) {
        findings.holds("order", false, "a result is not finite");
        return;
    }
    const Exact slope = subject.slope();
    const int before = subject.orientation({input[0], input[1], input[2]});
    const int after = slope == 0 ? 0 : subject.orientation(images, slope);
    const bool mirrors = function == Cyclic::map && arguments[2] < arguments[1];
    if (before != 0 && after != 0) {
        findings.holds("order", after == (mirrors ? -before : before));
    }
}

void judge_inverse(const Engine& engine, Cyclic function, const Input& in, Findings& findings) {
    if (!is_accepted(engine, function, in)) {
        return;
    }
    Subject there(engine, function, in);
    Subject back(engine, function, std::array{in[0], in[3], in[4], in[1], in[2], in[5], in[6]});
    const Exact slopes = there.slope() * back.slope();
    if (slopes != 0) {
        findings.holds("inverse", there.agree(back.at(there.at(in[0])), in[0], slopes));
    }
}

using Judge = void (*)(const Engine&, Cyclic, const Input&, Findings&);

Study property_study(Cyclic function, const Claim& claim, Judge judge) {
    Study study = cyclic_study(function, "property_" + claim.id);
    study.claims = {claim};
    study.cases = {.quick = 300, .standard = 5'000, .deep = 100'000};
    study.draw = [=](Random& random, std::uint64_t) { return draw_cyclic(random, function); };
    study.judge = [=](const Engine& engine, const Input& input, Findings& findings) {
        judge(engine, function, input, findings);
    };
    return study;
}

Study order_study(Cyclic function) {
    Study study = property_study(
        function,
        {"order", std::string("Three points keep their order round the circle") +
                      (function == Cyclic::map ? ", mirrored when to_out is below to_in." : ".")},
        judge_order);
    study.fields.insert(study.fields.begin(), {"first_other_value", "second_other_value"});
    study.draw = [=](Random& random, std::uint64_t) {
        const CyclicRegion region = random.pick(cyclic_regions());
        Input input = draw_cyclic(random, function, region);
        const CyclicWorld world{input[input.size() - 2], input.back()};
        input.insert(input.begin(), {region.point(random, world), region.point(random, world)});
        return input;
    };
    return study;
}

void add_studies(std::vector<Study>& studies) {
    for (const Cyclic function : {Cyclic::bound, Cyclic::wrap}) {
        studies.push_back(property_study(
            function, {"idempotent", "A second call changes no bit of the first one's result."},
            judge_idempotent));
    }
    for (const Cyclic function : cyclic_functions) {
        studies.push_back(property_study(
            function, {"periodic", "Whole turns in the first argument do not move the result."},
            judge_periodic));
    }
    for (const Cyclic function : {Cyclic::bound, Cyclic::wrap, Cyclic::map, Cyclic::remap}) {
        studies.push_back(order_study(function));
    }
    studies.push_back(property_study(
        Cyclic::remap, {"inverse", "A remap with the two arcs swapped brings the value back."},
        judge_inverse));
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::properties_claims
