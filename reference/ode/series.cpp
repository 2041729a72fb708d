#include "reference/ode/series.hpp"

#include <utility>

namespace reference::ode {
namespace {

using Kind = Term::Kind;

/// The sum of a[j] b[k - j] for first <= j < last. The solver spends its time here, so the loop
/// calls MPFR in place and makes no temporaries.
Number convolve(const Numbers& a, const Numbers& b, std::size_t k, std::size_t first,
                std::size_t last) {
    Number sum;
    Number product;
    for (std::size_t j = first; j < last; ++j) {
        mpfr_mul(product.raw(), a[j].raw(), b[k - j].raw(), MPFR_RNDN);
        mpfr_add(sum.raw(), sum.raw(), product.raw(), MPFR_RNDN);
    }
    return sum;
}

/// The kth coefficient of the integral of a' b, for k > 0.
Number chain(const Numbers& a, const Numbers& b, std::size_t k) {
    Number sum;
    for (std::size_t j = 1; j <= k; ++j) {
        sum += a[j] * b[k - j] * static_cast<double>(j);
    }
    return sum / static_cast<double>(k);
}

/// Whether a is above b at small positive offsets, as far as orders 0 to k tell.
bool leads(const Numbers& a, const Numbers& b, std::size_t k) {
    std::size_t j = 0;
    while (j < k && a[j] == b[j]) {
        ++j;
    }
    return a[j] > b[j];
}

} // namespace

Number number_of(const Term& constant) {
    return Series({&constant, 1}).values(0, {}).front();
}

Wide value_of(const Term& constant) {
    return widen(number_of(constant));
}

std::vector<Wide> values_of(std::span<const Term> constants) {
    return widen(Series(constants).values(0, {}));
}

Series::Series(std::span<const Term> outputs, std::size_t highest_order) {
    std::unordered_map<const Term::Node*, std::size_t> compiled;
    for (const Term& output : outputs) {
        outputs_.push_back(compile(output.node(), highest_order, compiled));
    }
}

std::size_t Series::compile(const Term::Node& node, std::size_t highest_order,
                            std::unordered_map<const Term::Node*, std::size_t>& compiled) {
    if (const auto known = compiled.find(&node); known != compiled.end()) {
        return known->second;
    }
    Operation operation{.kind = node.kind, .series = Numbers(highest_order + 1)};
    if (node.kind == Kind::number) {
        operation.series[0] = node.number;
    } else if (node.kind == Kind::decimal) {
        operation.series[0] = Number::decimal(node.digits);
    } else if (node.kind == Kind::variable) {
        operation.left = node.variable;
        operation.constant = false;
    } else {
        operation.left = compile(*node.left, highest_order, compiled);
        operation.right = compile(*node.right, highest_order, compiled);
        operation.constant =
            operations_[operation.left].constant && operations_[operation.right].constant;
        if (node.kind == Kind::sin || node.kind == Kind::cos) {
            operation.companion = operation.series;
        }
        if (operation.constant) {
            expand(operation, 0);
        }
    }
    operations_.push_back(std::move(operation));
    return compiled[&node] = operations_.size() - 1;
}

void Series::expand(Operation& operation, std::size_t k) {
    const Operation& left = operations_[operation.left];
    const Operation& right = operations_[operation.right];
    const Numbers& a = left.series;
    const Numbers& b = right.series;
    Numbers& c = operation.series;
    switch (operation.kind) {
    case Kind::add:
        c[k] = a[k] + b[k];
        break;
    case Kind::subtract:
        c[k] = a[k] - b[k];
        break;
    case Kind::multiply: // All of a constant's series but its first term is zero.
        c[k] = convolve(a, b, k, right.constant ? k : 0, left.constant ? 1 : k + 1);
        break;
    case Kind::divide: // From a = b c.
        c[k] = (a[k] - convolve(c, b, k, right.constant ? k : 0, k)) / b[0];
        break;
    case Kind::max:
        c[k] = leads(a, b, k) ? a[k] : b[k];
        break;
    case Kind::sqrt: // From a = c c.
        c[k] = k == 0 ? sqrt(a[0]) : (a[k] - convolve(c, c, k, 1, k)) / (2 * c[0]);
        break;
    case Kind::exp: // From c' = a' c.
        c[k] = k == 0 ? exp(a[0]) : chain(a, c, k);
        break;
    default: {
        Numbers& sine = operation.kind == Kind::sin ? c : operation.companion;
        Numbers& cosine = operation.kind == Kind::sin ? operation.companion : c;
        sine[k] = k == 0 ? sin(a[0]) : chain(a, cosine, k);
        cosine[k] = k == 0 ? cos(a[0]) : -chain(a, sine, k);
    }
    }
}

Numbers Series::coefficients(std::size_t k, const Number& time, const Numbers& state) {
    for (Operation& operation : operations_) {
        if (operation.kind == Kind::variable) {
            operation.series[k] = operation.left == 0 ? time : state.at(operation.left - 1);
        } else if (!operation.constant) {
            expand(operation, k);
        }
    }
    Numbers result;
    result.reserve(outputs_.size());
    for (const std::size_t output : outputs_) {
        result.push_back(operations_[output].series[k]);
    }
    return result;
}

std::vector<Polynomial> Series::switches() const {
    std::vector<Polynomial> differences;
    for (const Operation& operation : operations_) {
        if (operation.kind == Kind::max && !operation.constant) {
            differences.push_back(operations_[operation.left].series +
                                  -1 * operations_[operation.right].series);
        }
    }
    return differences;
}

} // namespace reference::ode
