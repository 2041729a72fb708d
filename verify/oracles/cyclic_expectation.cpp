#include "verify/oracles/cyclic_expectation.hpp"

#include "verify/oracles/cyclic.hpp"

#include <algorithm>
#include <cmath>

namespace verify {
namespace {

using reference::cyclic::Arc;
using reference::cyclic::Exact;
using reference::cyclic::World;

/// Says whether a jump at some distance is near enough for either side to be right.
class Slack {
  public:
    Slack(const World& world, std::span<const double> input)
        : world_(world),
          distance_(cyclic_tolerance_ulps * cyclic_ulp(input[input.size() - 2], input.back())),
          whole_numbers_(std::all_of(input.begin(), input.end(), [](double x) {
              return std::fabs(x) < 0x1p50 && x == std::trunc(x);
          })) {}

    bool covers(const Exact& way) const {
        return !whole_numbers_ && abs(world_.shortest(way)) <= distance_;
    }

  private:
    const World& world_;
    Exact distance_;
    bool whole_numbers_;
};

/// The arc once its end has crossed its start: a whole turn for a short one, and the reverse.
Arc across_the_jump(const World& world, const Arc& arc) {
    return {arc.start, arc.length < world.period() / 2 ? world.period() : Exact(0)};
}

CyclicExpectation midpoint(const World& world, const Slack& slack, const Arc& arc) {
    CyclicExpectation expected{{{world.midpoint(arc)}}};
    if (slack.covers(arc.length)) {
        expected.across = {expected.stated->point + world.period() / 2};
    }
    return expected;
}

CyclicExpectation map(const World& world, const Slack& slack, const Exact& value,
                      const Exact& to_in, const Exact& to_out) {
    CyclicExpectation expected{{{world.map(value, to_in, to_out)}}};
    const Exact way = world.way_from_gap(value, to_in, to_out);
    if (slack.covers(way)) {
        expected.across = {way >= 0 ? to_in : to_out};
    }
    return expected;
}

CyclicExpectation nearest_limit(const World& world, const Slack& slack, const Exact& value,
                                const Exact& to_in, const Exact& to_out) {
    const Exact lead = world.lead_of_to_in(value, to_in, to_out);
    CyclicExpectation expected{{{lead >= 0 ? to_in : to_out}}};
    // A step towards the tie changes both distances, and so the lead by twice its length.
    if (slack.covers(lead / 2)) {
        expected.across = {lead >= 0 ? to_out : to_in};
    }
    return expected;
}

CyclicExpectation remap(const World& world, const Slack& slack, const Exact& value,
                        const Arc& source, const Arc& target) {
    CyclicExpectation expected{.source_nearly_empty = slack.covers(source.length)};
    if (source.length == 0) {
        return expected;
    }
    const auto onto = [&](const Arc& arc) {
        return CyclicAnswer{world.remap(value, source, arc), world.steeper_slope(source, arc)};
    };
    expected.stated = onto(target);
    if (slack.covers(target.length)) {
        expected.across = onto(across_the_jump(world, target));
    }
    return expected;
}

} // namespace

CyclicExpectation expect_cyclic(const World& world, Cyclic function, std::span<const double> in) {
    switch (function) {
    case Cyclic::bound:
    case Cyclic::wrap:
        return {{{in[0]}}};
    case Cyclic::difference:
        return {{{world.difference(in[0], in[1])}}};
    case Cyclic::midpoint:
        return midpoint(world, {world, in}, world.arc(in[0], in[1]));
    case Cyclic::map:
        return map(world, {world, in}, in[0], in[1], in[2]);
    case Cyclic::nearest_limit:
        return nearest_limit(world, {world, in}, in[0], in[1], in[2]);
    case Cyclic::remap:
        break;
    }
    return remap(world, {world, in}, in[0], world.arc(in[1], in[2]), world.arc(in[3], in[4]));
}

} // namespace verify
