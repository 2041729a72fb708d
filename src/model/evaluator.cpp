#include "model/evaluator.hpp"

#include "model/derivatives.hpp"
#include "model/values.hpp"
#include "numeric/elementary.hpp"

#include <algorithm>
#include <numbers>

namespace math_engine::model {
namespace {

constexpr double half_turn = std::numbers::pi;

double angle_near(double middle, double height, double across) {
    // Adding 0 turns -0 into 0.
    double angle = elementary::atan2(height + 0, across + 0);
    while (angle < middle - half_turn / 2) {
        angle += half_turn;
    }
    return angle > middle + half_turn / 2 ? angle - half_turn : angle;
}

} // namespace

double apply(Operation operation, double a, double b) {
    using Function = double (*)(double);
    namespace e = elementary;
    static constexpr Function functions[] = {e::exp,  e::log,  e::log10, e::sin,  e::cos,  e::tan,
                                             e::asin, e::acos, e::atan,  e::sinh, e::cosh, e::tanh};
    switch (operation) {
    case Operation::sign:
    case Operation::held_sign:
        return a > 0 ? 1 : a < 0 ? -1 : unless_nan(a, 0.0);
    case Operation::floor:
    case Operation::held_floor:
        return e::floor(a);
    case Operation::power:
        return e::pow(a, b);
    case Operation::angle_in_first:
        return angle_near(half_turn / 4, a, b);
    case Operation::angle_in_second:
        return angle_near(3 * half_turn / 4, a, b);
    case Operation::less:
        return unless_nan(a, a < b ? 1.0 : 0.0);
    case Operation::equal:
        return unless_nan(a, a == b ? 1.0 : 0.0);
    case Operation::tanh_slope: {
        const double sech = 1 / e::cosh(a);
        return sech * sech;
    }
    case Operation::exponent_slope:
        return a == 0 ? 0 : a * b;
    case Operation::base_slope:
        return b == 0 ? 0 : b * e::pow(a, b - 1);
    default:
        return functions[static_cast<int>(operation) - static_cast<int>(Operation::exp)](a);
    }
}

Evaluator::Evaluator(const Problem& problem, Allotment& memory)
    : Problem(problem), replacements_(memory.take(tape.input_count())),
      values_(memory.take(tape.slot_count)), derivatives_(memory.take(tape.slot_count)),
      series_(memory.take(tape.slopes_end * series_stride)),
      derivative_series_(memory.take(sensitivities.empty() ? 0 : tape.rates_end * series_stride)) {}

void Evaluator::evaluate_constants() {
    std::fill_n(replacements_, tape.input_count(), not_a_number);
    for (const Setting& setting : settings) {
        replacements_[setting.item] = setting.value;
    }
    for (std::size_t i = 0; i < varied_items.size(); ++i) {
        replacements_[varied_items[i]] = varied_values[i];
    }
    values_[time_slot] = 0; // An operation with one operand may read it as its second.
    evaluate(tape.constants_begin(), tape.constants_end, nullptr);
}

void Evaluator::write_initial(double* out) {
    for (const Item& state : tape.states()) {
        *out++ = values_[state.initial];
    }
    for (const std::size_t item : sensitivities) {
        differentiate_slots<1>(*this, {values_, derivatives_}, item, tape.constants_end, 0);
        for (const Item& state : tape.states()) {
            *out++ = derivatives_[state.initial];
        }
    }
}

void Evaluator::move_to(double time, const double* state) {
    values_[time_slot] = time;
    std::copy_n(state, tape.state_count, values_ + first_state_slot);
}

void Evaluator::evaluate(Slot begin, Slot end, const double* held) {
    evaluate_slots(tape, begin, end, replacements_, held, values_);
}

bool Evaluator::write_rates(double time, const double* state, const double* held, double* out) {
    evaluate_at(time, state, held, sensitivities.empty() ? tape.rates_end : tape.slopes_end);
    double zero = 0;
    for (const Item& item : tape.states()) {
        zero *= * out++ = values_[item.value];
    }
    for (const std::size_t by : sensitivities) {
        state += tape.state_count;
        differentiate({0, state, by}, tape.rates_end);
        for (const Item& item : tape.states()) {
            zero *= * out++ = derivatives_[item.value];
        }
    }
    return zero == 0;
}

void Evaluator::differentiate(const Direction& direction, Slot end) {
    derivatives_[time_slot] = direction.time;
    std::copy_n(direction.states, tape.state_count, derivatives_ + first_state_slot);
    differentiate_slots<1>(*this, {values_, derivatives_}, direction.item, end, 0);
}

} // namespace math_engine::model
