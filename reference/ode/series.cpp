#include "reference/ode/series.hpp"

#include <algorithm>
#include <utility>

#include "reference/ode/operations.hpp"
#include "reference/ode/point.hpp"

namespace reference::ode {
namespace {

using Kind = Term::Kind;

bool is_switch(const Operation& operation) {
    return operation.kind == Kind::sign || operation.kind == Kind::floor;
}

} // namespace

Number number_of(const Term& constant) {
    return numbers_of({&constant, 1}).front();
}

Numbers numbers_of(std::span<const Term> constants) {
    return Series(constants).values(0, {});
}

Wide value_of(const Term& constant) {
    return widen(number_of(constant));
}

std::vector<Wide> values_of(std::span<const Term> constants) {
    return widen(numbers_of(constants));
}

std::vector<Wide> values_at(std::span<const Term> terms, const Term& time,
                            std::span<const Term> state) {
    return widen(Series(terms).values(number_of(time), numbers_of(state)));
}

std::vector<std::vector<Wide>> series_at(const System& system, const Term& time,
                                         std::span<const Term> state, std::size_t order) {
    std::vector<std::vector<Wide>> rows(order + 1);
    for (const Polynomial& p :
         Series(system).solution(number_of(time), numbers_of(state), 1, order)) {
        for (std::size_t k = 0; k <= order; ++k) {
            rows[k].push_back(widen(p[k]));
        }
    }
    return rows;
}

Series::Series(std::span<const Term> outputs) : tape_(outputs) {
    for (std::size_t i = 0; i < tape_.operations.size(); ++i) {
        const Operation& operation = tape_.operations[i];
        if (is_switch(operation) && tape_.operations[operation.left].varies()) {
            switches_.push_back({.operation = i});
        }
        has_switch_ = has_switch_ || is_switch(operation);
    }
}

Numbers Series::values(const Number& time, const Numbers& state) {
    return evaluate_tape(time, state, false);
}

Numbers Series::held_values(const Number& time, const Numbers& state) {
    return evaluate_tape(time, state, true);
}

Numbers Series::evaluate_tape(const Number& time, const Numbers& state, bool held) {
    const bool tracks_noise = has_switch_ || !noise_.empty();
    auto next_switch = switches_.begin();
    for (Operation& c : tape_.operations) {
        if (c.kind == Kind::variable) {
            c.series[0] = c.left == 0 ? time : state.at(c.left - 1);
            if (tracks_noise) {
                c.noise = noise_.empty() ? rounding() * c.series[0].size() : noise_[c.left];
            }
            continue;
        }
        if (c.pace == Operation::Pace::constant || (held && !c.varies())) {
            continue;
        }
        const Operation& a = tape_.operations[c.left];
        const Operation& b = tape_.operations[c.right];
        if (is_switch(c) && a.varies()) {
            choose_side(*next_switch++);
            continue;
        }
        compute_value(c, a, b);
        if (const int side =
                held && c.kind == Kind::max ? tape_.operations[c.by_left].series[0].sign() : 0) {
            c.series[0] = (side > 0 ? a : b).series[0];
        }
        if (tracks_noise) {
            compute_noise(c, a, b);
        }
        work_ += c.has_helper() && c.kind != Kind::max ? 64 : 4;
    }
    Numbers result;
    result.reserve(tape_.outputs.size());
    for (const std::size_t output : tape_.outputs) {
        result.push_back(tape_.operations[output].series[0]);
    }
    return result;
}

void Series::choose_side(Switch& of) {
    Operation& c = tape_.operations[of.operation];
    const Operation& a = tape_.operations[c.left];
    if (c.kind == Kind::floor) {
        mpfr_round(of.level.raw(), a.series[0].raw());
    }
    const Number guard = a.series[0] - of.level;
    of.band = band_of(a.noise, of.slack);
    of.on_surface = guard.size() <= of.band;
    of.side = of.on_surface ? of.wanted : guard.sign();
    c.series[0] = c.kind == Kind::floor ? of.level - (of.side < 0 ? 1 : 0) : Number(of.side);
    if (mpfr_nan_p(a.series[0].raw()) != 0) {
        c.series[0] = a.series[0];
    }
}

const Number& Series::coefficient(const Operation& operation, std::size_t k) const {
    return k == 0 || operation.varies() ? operation.series[k] : zero_;
}

/// Adds a[j] b[k - j] for first <= j < last, times j if weighted. The solver spends its time here,
/// so the loop calls MPFR in place. A zero of `a` counts even against an infinite slope, so a root
/// of something that stays 0 stays 0.
void Series::add_products(Number& sum, const Operation& a, const Operation& b, std::size_t k,
                          std::size_t first, std::size_t last, bool weighted) {
    last = a.varies() ? last : std::min<std::size_t>(last, 1);
    for (std::size_t j = b.varies() ? first : std::max(first, k); j < last; ++j) {
        if (weighted && mpfr_zero_p(a.series[j].raw())) {
            continue;
        }
        mpfr_mul(product_.raw(), a.series[j].raw(), b.series[k - j].raw(), MPFR_RNDN);
        if (weighted) {
            mpfr_mul_ui(product_.raw(), product_.raw(), j, MPFR_RNDN);
        }
        mpfr_add(sum.raw(), sum.raw(), product_.raw(), MPFR_RNDN);
        work_ += weighted ? 1.5 : 1;
    }
}

void Series::expand(Operation& operation, std::size_t k) {
    const Operation& a = tape_.operations[operation.left];
    const Operation& b = tape_.operations[operation.right];
    Number& c = operation.series[k];
    mpfr_set_zero(c.raw(), 1);
    ++work_;
    switch (operation.kind) {
    case Kind::add:
        mpfr_add(c.raw(), coefficient(a, k).raw(), coefficient(b, k).raw(), MPFR_RNDN);
        break;
    case Kind::subtract:
        mpfr_sub(c.raw(), coefficient(a, k).raw(), coefficient(b, k).raw(), MPFR_RNDN);
        break;
    case Kind::multiply:
        add_products(c, a, b, k, 0, k + 1);
        break;
    case Kind::divide: // From a = b c.
        add_products(c, operation, b, k, 0, k);
        mpfr_sub(c.raw(), coefficient(a, k).raw(), c.raw(), MPFR_RNDN);
        mpfr_div(c.raw(), c.raw(), b.series[0].raw(), MPFR_RNDN);
        break;
    case Kind::sqrt: // From a = c c.
        add_products(c, operation, operation, k, 1, k);
        mpfr_sub(c.raw(), a.series[k].raw(), c.raw(), MPFR_RNDN);
        if (c.sign() != 0) {
            mpfr_div(c.raw(), c.raw(), operation.series[0].raw(), MPFR_RNDN);
            mpfr_div_2ui(c.raw(), c.raw(), 1, MPFR_RNDN);
        }
        break;
    case Kind::max: {
        const int side = tape_.operations[operation.by_left].series[0].sign();
        c = coefficient(side > 0 || (side == 0 && a.series[0] > b.series[0]) ? a : b, k);
        break;
    }
    case Kind::when:
        c = a.series[0].sign() == 0 ? zero_ : coefficient(b, k);
        break;
    default: // From the chain rule.
        add_products(c, a, tape_.operations[operation.by_left], k, 1, k + 1, true);
        if (operation.kind == Kind::power || operation.kind == Kind::atan2) {
            add_products(c, b, tape_.operations[operation.by_right], k, 1, k + 1, true);
        }
        mpfr_div_ui(c.raw(), c.raw(), k, MPFR_RNDN);
    }
}

void Series::expand_all(std::size_t k, const Expansion& y, int direction) {
    for (Operation& operation : tape_.operations) {
        if (operation.kind == Kind::variable && operation.left == 0) {
            operation.series[k] = k == 1 ? direction : 0;
        } else if (operation.kind == Kind::variable) {
            operation.series[k] = y[operation.left - 1][k];
        } else if (operation.varies()) {
            expand(operation, k);
        }
    }
}

void Series::follow(const Number& time, const Expansion& y, int direction) {
    values(time, evaluate(y, 0));
    for (std::size_t k = 1; k <= order_; ++k) {
        expand_all(k, y, direction);
    }
}

// y' = f gives coefficient k of y from coefficient k - 1 of f.
Expansion Series::solution(const Number& time, const Numbers& state, int direction,
                           std::size_t order) {
    order_ = order;
    for (Operation& operation : tape_.operations) {
        operation.series.resize(operation.varies() ? order + 1 : 1);
    }
    values(time, state);
    Expansion y(state.size(), Polynomial(order + 1));
    for (std::size_t i = 0; i < state.size(); ++i) {
        y[i][0] = state[i];
    }
    for (std::size_t k = 1; k <= order; ++k) {
        for (std::size_t i = 0; i < state.size(); ++i) {
            mpfr_div_si(y[i][k].raw(), coefficient(tape_.operations[tape_.outputs[i]], k - 1).raw(),
                        direction * static_cast<long>(k), MPFR_RNDN);
        }
        expand_all(k, y, direction);
    }
    return y;
}

Polynomial Series::series_of(std::size_t operation) const {
    Polynomial p = tape_.operations[operation].series;
    p.resize(order_ + 1);
    return p;
}

Polynomial Series::guard(const Switch& of) const {
    Polynomial p = series_of(tape_.operations[of.operation].left);
    p[0] = p[0] - of.level;
    return p;
}

} // namespace reference::ode
