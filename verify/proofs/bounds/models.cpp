// The rules bound a kernel's distance from its own formula. This checks that the formula is the
// model: without its roundings, the trace agrees with the reference to 900 bits at random points.
#include "reference/ball.hpp"
#include "reference/motion/aerodynamic.hpp"
#include "reference/motion/legacy_scale.hpp"
#include "reference/motion/linear.hpp"
#include "reference/motion/spin_decay.hpp"
#include "reference/motion/steering.hpp"
#include "verify/proofs/bounds/kernels.hpp"
#include "verify/proofs/driver/obligation.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <random>
#include <set>

namespace verify::proofs::bounds {
namespace {

using reference::Ball;
using reference::Vector;
using Point = std::vector<double>;
using Values = std::vector<Ball>;
using Model = Values (*)(const Point&);

constexpr int point_count = 400;

Ball apply(const Node& node, const Ball& a, const Ball& b) {
    switch (node.op) {
    case Op::constant:
        return node.constant;
    case Op::add:
        return a + b;
    case Op::multiply:
        return a * b;
    case Op::divide:
        return a / b;
    case Op::root:
        return sqrt(a);
    case Op::negate:
        return -a;
    case Op::absolute:
        return abs(a);
    case Op::minimum:
        return min(a, b);
    case Op::maximum:
        return max(a, b);
    case Op::decay:
        return exp(-a);
    default:
        return a;
    }
}

/// The answer in real arithmetic, or nothing if the point takes another path.
std::optional<Values> follow(const Trace& trace, const Point& point) {
    Values nodes{0.0};
    auto next_input = point.begin();
    const auto value_of = [&](NodeId id) {
        while (nodes.size() <= id) {
            const Node& node = trace.nodes[nodes.size()];
            nodes.push_back(node.op == Op::input ? Ball(*next_input++)
                                                 : apply(node, nodes[node.a], nodes[node.b]));
        }
        return nodes[id];
    };
    for (const Comparison& guard : trace.comparisons) {
        if ((value_of(guard.left) < value_of(guard.right)) != guard.answer) {
            return std::nullopt;
        }
    }
    Values answer;
    for (const Claim& claim : trace.claims) {
        if (claim.kind == Claim::answer) {
            answer.push_back(value_of(claim.value));
        }
    }
    return answer;
}

/// Many coordinates are 0, so that the degenerate paths are taken too.
Point draw(const Trace& trace, std::mt19937_64& random) {
    Point point;
    for (const Node& node : trace.nodes) {
        if (node.op == Op::input) {
            const double size = static_cast<double>((random() >> 11) + 1) * 0x1p-51;
            const bool zero = node.sign != Sign::positive && random() % 3 == 0;
            point.push_back(zero ? 0
                                 : (node.sign == Sign::any && random() % 2 == 0 ? -size : size));
        }
    }
    return point;
}

// A kernel lists its inputs in the order of the reference's struct, and then the zero tolerance or
// the interval.
template <class Fields>
Fields read(const Point& point, std::size_t first = 0) {
    Fields fields{};
    std::memcpy(&fields, &point[first], sizeof fields);
    return fields;
}

Values join(std::initializer_list<Vector<Ball>> vectors, const Values& scalars = {}) {
    Values values;
    for (const Vector<Ball>& v : vectors) {
        values.insert(values.end(), {v.x, v.y, v.z});
    }
    values.insert(values.end(), scalars.begin(), scalars.end());
    return values;
}

using Body = reference::Kinematics<double>;

Values linear(const Point& p) {
    const auto end = reference::linear_motion<Ball>(read<Body>(p), p.back());
    return join({end.position, end.velocity});
}

Values relative(const Point& p) {
    const auto end = reference::relative_motion<Ball>(read<Body>(p), read<Body>(p, 9), p.back());
    return join({end.position, end.velocity, end.acceleration});
}

Values aerodynamic(const Point& p) {
    const auto load = reference::aerodynamic_load<Ball>(read<reference::BodyInFlow>(p), p.back());
    return join({load.force, load.acceleration, load.magnus},
                {load.drag_magnitude, load.lift_magnitude});
}

Values spin_decay(const Point& p) {
    const auto end = reference::spin_decay<Ball>(read<reference::DecayingSpin>(p));
    return join({end.spin}, {end.retention});
}

Values legacy_scale(const Point& p) {
    return {reference::legacy_scale<Ball>(read<reference::LegacyCurve>(p), p.back()).clamped};
}

Values spring(const Point& p) {
    return join({reference::spring<Ball>(read<reference::Pursuit>(p), p.back()).acceleration});
}

Values avoidance(const Point& p) {
    return join({reference::avoidance<Ball>(read<reference::Pursuit>(p), p.back()).acceleration});
}

Values encirclement(const Point& p) {
    const auto pursuit = read<reference::Pursuit>(p);
    const reference::Symbols<Ball> s(pursuit, p.back());
    const bool drifts = norm(s.w()) > max(Ball(p.back()), 0x1p-40) * max(Ball(1), norm(s.v));
    const auto tangent = drifts ? reference::Tangent::of_motion : reference::Tangent::fallback;
    return join({reference::encirclement<Ball>(pursuit, p.back(), tangent).acceleration});
}

struct Agreement {
    int agreed = 0;
    int differed = 0;
    std::set<const Trace*> paths;
};

Agreement compare(const TracedKernel& kernel, Model model, double model_scale) {
    const reference::WorkingPrecision precision(1024);
    const auto agree = [&](const Ball& traced, const Ball& expected) {
        return abs(traced - expected * model_scale) < Ball(0x1p-900);
    };
    std::mt19937_64 random(1);
    Agreement agreement;
    for (int i = 0; i < point_count; ++i) {
        Point point = draw(kernel.in_words.front(), random);
        point.back() /= 8; // As a zero tolerance, it must be below 1.
        for (const auto* paths : {&kernel.in_words, &kernel.in_double_words}) {
            for (const Trace& trace : *paths) {
                const std::optional<Values> answer = follow(trace, point);
                if (answer && trace.answered) {
                    const Values expected = model(point);
                    const bool same = std::equal(answer->begin(), answer->end(), expected.begin(),
                                                 expected.end(), agree);
                    ++(same ? agreement.agreed : agreement.differed);
                    agreement.paths.insert(&trace);
                }
            }
        }
    }
    return agreement;
}

Obligation is_model(const std::string& name, Model model) {
    const TracedKernel& kernel = traced_kernel(name);
    const auto matches = [&kernel, model](double model_scale) {
        return native([&kernel, model, model_scale](std::ostream& remarks) {
            const Agreement agreement = compare(kernel, model, model_scale);
            remarks << agreement.agreed << " agreed and " << agreement.differed << " differed, on "
                    << agreement.paths.size() << " paths\n";
            return agreement.differed == 0;
        });
    };
    return {"bounds.model." + name,
            "Without its roundings, the kernel agrees with the reference to 900 bits at " +
                std::to_string(point_count) + " random points.",
            matches(1), matches(1 + 0x1p-52), native([&kernel, model](std::ostream& /*remarks*/) {
                return compare(kernel, model, 1).agreed >= point_count;
            })};
}

std::vector<Obligation> obligations() {
    return {is_model("linear", linear),
            is_model("relative", relative),
            is_model("aerodynamic", aerodynamic),
            is_model("spin_decay", spin_decay),
            is_model("legacy_scale", legacy_scale),
            is_model("spring", spring),
            is_model("avoidance", avoidance),
            is_model("encirclement", encirclement)};
}

const Registration registration(obligations);

} // namespace
} // namespace verify::proofs::bounds
