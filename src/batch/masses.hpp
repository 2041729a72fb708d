// The mass properties of a batch, some shared and some in arrays.
#pragma once

#include "batch/arguments.hpp"
#include "batch/footprint.hpp"
#include "inertial/mass.hpp"

namespace math_engine::batch {

using AbiMasses = math_engine_batch_mass_properties_f64_t;

inline Status check_masses(const AbiMasses* properties) {
    MATH_ENGINE_TRY(check_header<"properties">(properties));
    MATH_ENGINE_REQUIRE(properties->shared != nullptr, INVALID_ARGUMENT,
                        "properties.shared must point to mass properties");
    return inertial::check_mass(properties->shared);
}

/// Copies of the structs, which a callback is then free to change.
class Masses {
  public:
    explicit Masses(const AbiMasses& checked) : arrays_(checked), shared_(*checked.shared) {}

    void add_to(Footprint& footprint) const {
        for_each_field([&](const auto& field) { footprint.may_read(field); }, arrays_);
    }

    [[nodiscard]] bool are_all_shared() const {
        Footprint footprint(0, 1);
        add_to(footprint);
        return footprint.reads_nothing();
    }

    [[nodiscard]] inertial::AbiMass of_body(At at) const {
        inertial::AbiMass own = shared_;
        for_each_field([&](auto&... field) { at.read_given(field...); }, arrays_, own);
        return own;
    }

    template <class L>
    [[nodiscard]] inertial::Mass<L> of_group(At at) const {
        inertial::Mass<L> own;
        for_each_field([&](auto&... field) { at.read_or_share(field...); }, arrays_, shared_, own);
        return own;
    }

    /// Of a group that ends early, where lanes would read past the arrays.
    template <class L>
    [[nodiscard]] inertial::Mass<L> of_ragged_group(At at, std::size_t count) const {
        inertial::Mass<L> group = of_shared<L>();
        for (std::size_t lane = 0; lane < count; ++lane) {
            const inertial::AbiMass own = of_body(At{at.index + lane});
            const auto put = [&](double number, L& lanes) { lanes.doubles[lane] = number; };
            for_each_field([&](auto&... field) { for_each_part(put, field...); }, own, group);
        }
        return group;
    }

    template <class L>
    [[nodiscard]] inertial::Mass<L> of_shared() const {
        inertial::Mass<L> group;
        const auto fill = [](double number, L& lanes) { lanes = L(number); };
        for_each_field([&](auto&... field) { for_each_part(fill, field...); }, shared_, group);
        return group;
    }

  private:
    template <class Visit, class... Mass>
    static void for_each_field(Visit visit, Mass&... m) {
        visit(m.mass_kg...);
        visit(m.principal_moments_kg_m2...);
        visit(m.principal_axes...);
    }

    AbiMasses arrays_;
    inertial::AbiMass shared_;
};

} // namespace math_engine::batch
