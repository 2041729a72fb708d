#include "ode/implicit/jacobian.hpp"

#include "model/system.hpp"

namespace math_engine::ode::implicit {

Status Jacobian::evaluate(double length) {
    const array::Rate& rate = trial_.rate;
    const double time = min(max(trial_.time_at(0), rate.earliest), rate.latest);
    memory_.age = Age::missing;
    std::fill_n(elements_, pattern_.count(), 0);
    if (plan_.jacobian != nullptr) {
        MATH_ENGINE_TRY(check_callback_status<"jacobian.function">(rate.budget.traps.call(
            plan_.jacobian, time, trial_.origin, rate.count, plan_.user_data, elements_)));
    } else if (plan_.system != nullptr) {
        differentiate(time);
    } else {
        MATH_ENGINE_TRY(take_differences(time, length));
    }
    tidy();
    memory_.age = Age::fresh;
    memory_.factored_length = 0;
    ++counts_.jacobians;
    return ok;
}

/// Those from `first` on that are a band's width apart, by `element(row, column)`.
template <class Element>
void Jacobian::write_columns(std::size_t first, const Element& element) {
    const Band band = pattern_.band;
    for (std::size_t j = first; j < band.size; j += band.width()) {
        for (std::size_t i = band.first_row(j); i < band.end_of_column(j); ++i) {
            row(i)[j] = element(i, j);
        }
    }
}

void Jacobian::differentiate(double time) {
    const Band band = pattern_.band;
    model::System& system = *plan_.system;
    double* const direction = trial_.stage;
    system.evaluate_slope(time, trial_.origin, direction);
    for (std::size_t first = 0; first < band.width(); ++first) {
        std::fill_n(direction, band.size, 0);
        for (std::size_t j = first; j < band.size; j += band.width()) {
            direction[j] = 1;
        }
        system.differentiate({0, direction, model::no_item}, system.tape.rates_end);
        write_columns(first, [&](std::size_t i, std::size_t /*j*/) {
            return system.derivative(system.tape.states()[i].value);
        });
    }
}

/// A state moves by 2^-26 of itself. One near 0 needs a larger move for the change to show beside
/// the rounding of the other states' terms, and the tolerances say how its unit compares to theirs.
Status Jacobian::take_differences(double time, double length) {
    const Band band = pattern_.band;
    const double* const origin = trial_.origin;
    double* const moved = trial_.stage;
    double* const base = trial_.slopes[1];
    double* const nearby = trial_.slopes[2];
    double largest = 0;
    double sharpness = 0;
    for (std::size_t i = 0; i < band.size; ++i) {
        const double size = min(abs(origin[i]) + length * abs(trial_.slopes[0][i]), DBL_MAX);
        largest = max(largest, size);
        sharpness = max(sharpness, size / trial_.allowance(i, size));
    }
    const auto rate_at_moved = [&](double* out) {
        std::fill_n(out, band.size, unwritten);
        return trial_.rate.evaluate(time, moved, out);
    };

    std::copy_n(origin, band.size, moved);
    MATH_ENGINE_TRY(rate_at_moved(base));
    for (std::size_t first = 0; first < band.width(); ++first) {
        std::copy_n(origin, band.size, moved);
        for (std::size_t j = first; j < band.size; j += band.width()) {
            const double size = abs(origin[j]);
            const double others = min(sharpness * trial_.allowance(j, size), largest);
            const double move = max(max(0x1p-26 * size, 0x1p-42 * others), DBL_MIN);
            // Away from 0, where most domains end.
            moved[j] = origin[j] < 0 ? -min(size + move, DBL_MAX) : min(size + move, DBL_MAX);
        }
        MATH_ENGINE_TRY(rate_at_moved(nearby));
        write_columns(first, [&](std::size_t i, std::size_t j) {
            return (nearby[i] - base[i]) / (moved[j] - origin[j]);
        });
    }
    return ok;
}

/// An element that is not finite, as that of a square root at 0, is left for the iteration to do
/// without. So is the column of a constant, such as a mode: elimination would mix rounding into it.
void Jacobian::tidy() {
    const Band band = pattern_.band;
    Band nonzeros{band.size, 0, 0};
    for (std::size_t i = 0; i < band.size; ++i) {
        double* const elements = row(i);
        bool is_constant = trial_.slopes[0][i] == 0;
        for (std::size_t j = band.first_column(i); j < band.end_of_row(i); ++j) {
            if (!all_finite(elements[j])) [[unlikely]] {
                elements[j] = 0;
            } else if (elements[j] != 0) {
                is_constant = false;
                nonzeros.lower = std::max(nonzeros.lower, i - std::min(i, j));
                nonzeros.upper = std::max(nonzeros.upper, j - std::min(i, j));
            }
        }
        for (std::size_t k = band.first_row(i); is_constant && k < band.end_of_column(i); ++k) {
            row(k)[i] = 0;
        }
    }
    memory_.size = nonzeros.size;
    memory_.lower = nonzeros.lower;
    memory_.upper = nonzeros.upper;
}

/// By the power method, from a vector with no pattern. The growth is taken over an even number of
/// products, in which an oscillation's two units cancel.
double Jacobian::spectral_radius() const {
    constexpr int products = 8;
    const Band band = nonzeros();
    double* vector = trial_.slopes[1];
    double* product = trial_.slopes[2];
    for (std::size_t i = 0; i < band.size; ++i) {
        vector[i] = 0x1p-31 * static_cast<std::int32_t>((i + 1) * (i + 1) * 0x9e3779b9U);
    }
    double radius = 1;
    double size = 1;
    for (int k = 0; k < products; ++k) {
        const double scale = 1 / size;
        size = DBL_MIN;
        for (std::size_t i = 0; i < band.size; ++i) {
            double sum = 0;
            for (std::size_t j = band.first_column(i); j < band.end_of_row(i); ++j) {
                sum += row(i)[j] * (scale * vector[j]);
            }
            product[i] = sum;
            size = min(max(abs(sum), size), DBL_MAX);
        }
        std::swap(vector, product);
        radius *= k < products - 4 ? 1 : sqrt(sqrt(size));
    }
    return radius;
}

} // namespace math_engine::ode::implicit
