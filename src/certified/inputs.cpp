#include "certified/inputs.hpp"

#include "certified/functions.hpp"
#include "model/primitive.hpp"

namespace math_engine::certified {
namespace {

template <Text Name>
constexpr const char* refusal = message<
    Text("a certified run cannot enclose ") + Name.letters +
    "; it covers + - * /, powers, sqrt, exp, log, sin, cos, tan, atan, sinh, cosh and tanh">;

const char* refusal_of(const Instruction& instruction) {
    using model::Primitive;
    if (instruction.operation == Operation::asin || instruction.operation == Operation::acos) {
        return instruction.operation == Operation::asin ? refusal<"asin"> : refusal<"acos">;
    }
    if (!model::is_sign_or_floor(instruction.operation)) {
        return nullptr;
    }
    struct Named {
        Primitive primitive;
        const char* refusal;
    };
    static constexpr Named switches[] = {
        {Primitive::abs, refusal<"the switch abs">},
        {Primitive::min, refusal<"the switch min">},
        {Primitive::max, refusal<"the switch max">},
        {Primitive::sign, refusal<"the switch sign">},
        {Primitive::heav, refusal<"the switch heav">},
        {Primitive::flr, refusal<"the switch flr">},
        {Primitive::mod, refusal<"the switch mod">},
        {Primitive::atan2, refusal<"atan2">},
    };
    for (const Named& named : switches) {
        if (static_cast<Slot>(named.primitive) == instruction.d) {
            return named.refusal;
        }
    }
    return refusal<"the switch of an if, a comparison, & or |">;
}

Fine apply(Operation operation, const Fine& a, const Fine& b) {
    switch (operation) {
    case Operation::negate:
        return -a;
    case Operation::add:
        return a + b;
    case Operation::subtract:
        return a - b;
    case Operation::multiply:
    case Operation::exponent_slope:
        return a * b;
    case Operation::square:
        return a * a;
    case Operation::divide:
        return a / b;
    case Operation::sqrt:
        return sqrt(a);
    case Operation::exp:
        return exp(a);
    case Operation::log:
        return log(a);
    case Operation::log10:
        return log(a) / log(Fine::exactly(10));
    case Operation::power:
        return pow(a, b);
    case Operation::sin:
        return sincos(a).sin;
    case Operation::cos:
        return sincos(a).cos;
    case Operation::tan: {
        const auto [sin, cos] = sincos(a);
        return sin / cos;
    }
    case Operation::atan:
        return atan(a);
    case Operation::sinh:
        return sinh(a);
    case Operation::cosh:
        return cosh(a);
    case Operation::tanh:
        return tanh(a);
    case Operation::tanh_slope:
        return one - b * b;
    default:
        return Fine::unknown();
    }
}

/// An event that starts on its surface can be decided only if it is exactly there.
bool gives_zero(Operation operation, const Fine& a, const Fine& b) {
    switch (operation) {
    case Operation::multiply:
        return (is_zero(a) && is_known(b)) || (is_zero(b) && is_known(a));
    case Operation::divide:
        return is_zero(a) && sign_of(b) != 0;
    case Operation::square:
    case Operation::sqrt:
    case Operation::sin:
    case Operation::tan:
    case Operation::atan:
    case Operation::sinh:
    case Operation::tanh:
        return is_zero(a);
    default:
        return false;
    }
}

} // namespace

Inputs::Inputs(const Problem& problem, Allotment& memory)
    : problem_(problem), inputs_(memory.take<Input, 24>(problem.tape.input_count())),
      traits_(memory.take<Traits, 16>(problem.tape.slot_count)) {}

void Inputs::apply_settings() {
    const Tape& tape = problem_.tape;
    for (std::size_t item = 0; item < tape.input_count(); ++item) {
        // The text's radius was rounded to nearest.
        const double radius = tape.items[item].radius;
        inputs_[item] = {nullptr, radius > 0 ? radius * upward + least_subnormal : 0, 0};
    }
    for (const Setting& setting : problem_.settings) {
        inputs_[setting.item] = {&setting, is_uncertain(setting.value) ? setting.value.radius : 0,
                                 0};
    }
    const auto number_variables = [this](std::size_t begin, std::size_t end) {
        for (Input& input : std::span(inputs_ + begin, inputs_ + end)) {
            input.variable = input.radius > 0 ? variable_count++ : SIZE_MAX;
        }
    };
    number_variables(tape.state_count, tape.input_count());
    parameter_variable_count = variable_count;
    number_variables(0, tape.state_count);
    for (Slot slot = 0; slot < tape.slot_count; ++slot) {
        traits_[slot] = traits_of(slot);
    }
}

Inputs::Traits Inputs::traits_of(Slot slot) const {
    const Instruction& instruction = problem_.tape.instructions[slot];
    Traits traits{refusal_of(instruction),
                  instruction.operation == Operation::variable && slot != model::time_slot};
    if (instruction.operation == Operation::input) {
        traits.moves = inputs_[instruction.b].radius > 0;
        if (inputs_[instruction.b].setting != nullptr) {
            return traits;
        }
    }
    const Slot operands[] = {instruction.a, instruction.b, instruction.c};
    for (int i = 0; i < operand_count(instruction.operation); ++i) {
        const Traits& operand = traits_[operands[i]];
        traits = {traits.refusal != nullptr ? traits.refusal : operand.refusal,
                  traits.moves || operand.moves};
    }
    return traits;
}

Status Inputs::check_functions() const {
    for (const auto items : {problem_.tape.states(), problem_.tape.events()}) {
        for (const model::Item& item : items) {
            for (const Slot slot : {item.value, item.initial}) {
                MATH_ENGINE_REQUIRE(traits_[slot].refusal == nullptr, UNSUPPORTED,
                                    traits_[slot].refusal);
            }
        }
    }
    return ok;
}

void Inputs::evaluate(Fine* values, Slot begin, Slot end, Over over) const {
    const auto value_of = [&](const Instruction& instruction) -> Fine {
        const auto& [operation, recurrence, a, b, c, d] = instruction;
        if (operation == Operation::literal) {
            return ball_of(instruction.decimal());
        }
        if (operation == Operation::input) {
            const Input& input = inputs_[b];
            Fine centre = input.setting != nullptr ? ball_of(input.setting->value) : values[a];
            centre.radius = input.setting != nullptr && input.radius > 0 ? 0 : centre.radius;
            return over == Over::range ? centre.widened(input.radius) : centre;
        }
        if (operation == Operation::base_slope) {
            return values[c];
        }
        const Fine& second = values[operand_count(operation) > 1 ? b : a];
        return gives_zero(operation, values[a], second) ? Fine::exactly(0)
                                                        : apply(operation, values[a], second);
    };
    for (Slot slot = begin; slot < end; ++slot) {
        values[slot] = value_of(problem_.tape.instructions[slot]);
    }
}

} // namespace math_engine::certified
