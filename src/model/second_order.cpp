#include "model/second_order.hpp"

#include <algorithm>

namespace math_engine::model {

SecondOrder::SecondOrder(const Problem& problem, Allotment& memory)
    : coordinates{problem.width() / 2, nullptr, nullptr, nullptr}, problem_(problem),
      tape_(problem.tape), places_(memory.take<std::size_t, 8>(problem.width())),
      roles_(memory.take<Role>(tape_.state_count)),
      partners_(memory.take<std::uint32_t>(tape_.state_count)),
      velocities_read_(memory.take<std::uint32_t>(tape_.rates_end)) {}

Status SecondOrder::find(Diagnostic* diagnostic) {
    assign_roles();
    pair_states();
    for (std::uint32_t i = 0; i < tape_.state_count; ++i) {
        if (partners_[i] == none) {
            return refuse(i,
                          {name_of(i), " is not of second order; a symplectic method needs each "
                                       "state in x''=..., or in a pair x'=v and v'=..."},
                          diagnostic);
        }
    }
    trace_velocities();
    std::size_t* place = places_;
    for (std::uint32_t x = 0; x < tape_.state_count; ++x) {
        if (roles_[x] != Role::position) {
            continue;
        }
        const std::uint32_t v = partners_[x];
        if (const std::uint32_t read = velocities_read_[tape_.states()[v].value]; read != none) {
            return refuse(v,
                          {"the acceleration of ", name_of(x), " reads the velocity ",
                           name_of(read), ", which a symplectic method does not allow"},
                          diagnostic);
        }
        for (std::size_t first = 0; first < problem_.width(); first += tape_.state_count) {
            place[coordinates.count] = first + v;
            *place++ = first + x;
        }
    }
    coordinates.places = places_;
    return ok;
}

std::uint32_t SecondOrder::rate_of(std::uint32_t state) const {
    const std::uint32_t other = tape_.states()[state].value - first_state_slot;
    return other < tape_.state_count && other != state ? other : none;
}

Name SecondOrder::name_of(std::uint32_t state) const {
    return Name::of(tape_.names + tape_.states()[state].name);
}

Status SecondOrder::refuse(std::uint32_t state, Sentence cause, Diagnostic* diagnostic) const {
    if (diagnostic != nullptr) {
        Source{nullptr, nullptr, diagnostic}.describe(nullptr, cause);
        diagnostic->line = tape_.states()[state].line;
    }
    return fail(MATH_ENGINE_STATUS_UNSUPPORTED,
                "a symplectic method needs a model of the form x'' = a(t, x); "
                "math_engine_model_check_second_order_f64 names the state that is not");
}

void SecondOrder::assign_roles() {
    std::fill_n(roles_, tape_.state_count, Role::unknown);
    std::fill_n(partners_, tape_.state_count, none);
    // A line x''=... has said which is which.
    for (std::uint32_t v = 1; v < tape_.state_count; ++v) {
        if (const Name name = name_of(v); name[name.size() - 1] == '\'') {
            roles_[v - 1] = Role::position;
            roles_[v] = Role::velocity;
            partners_[v - 1] = v;
            partners_[v] = v - 1;
        }
    }
    for (std::uint32_t i = 0; i < tape_.state_count; ++i) {
        follow_rates(i);
    }
}

/// An acceleration may be a bare position, as in v'=y, so roles alternate along a path of rates. It
/// ends at a velocity, at a state with a role, or in a cycle, which is entered at a position.
void SecondOrder::follow_rates(std::uint32_t start) {
    std::uint32_t end = start;
    while (roles_[end] == Role::unknown && rate_of(end) != none) {
        roles_[end] = Role::on_path;
        end = rate_of(end);
    }
    if (roles_[end] < Role::position) {
        roles_[end] = roles_[end] == Role::on_path ? Role::position : Role::velocity;
    }
    const auto assign_from = [&](std::uint32_t state, bool is_position) {
        for (; roles_[state] == Role::on_path; state = rate_of(state), is_position = !is_position) {
            roles_[state] = is_position ? Role::position : Role::velocity;
        }
    };
    bool is_position = roles_[end] == Role::position;
    for (std::uint32_t state = start; state != end; state = rate_of(state)) {
        is_position = !is_position;
    }
    assign_from(start, is_position);
    if (rate_of(end) != none) {
        assign_from(rate_of(end), false); // The rest of a cycle.
    }
}

void SecondOrder::pair_states() {
    for (std::uint32_t x = 0; x < tape_.state_count; ++x) {
        const std::uint32_t v = rate_of(x);
        if (roles_[x] == Role::position && roles_[v] == Role::velocity && partners_[v] == none) {
            partners_[x] = v;
            partners_[v] = x;
        }
    }
}

void SecondOrder::trace_velocities() {
    std::fill_n(velocities_read_, tape_.constants_end, none);
    for (std::uint32_t i = 0; i < tape_.state_count; ++i) {
        velocities_read_[first_state_slot + i] = roles_[i] == Role::velocity ? i : none;
    }
    for (Slot slot = tape_.constants_end; slot < tape_.rates_end; ++slot) {
        const Instruction& instruction = tape_.instructions[slot];
        const Slot operands[] = {instruction.a, instruction.b, instruction.c};
        std::uint32_t read = none;
        for (int k = 0; k < operand_count(instruction.operation); ++k) {
            read = std::min(read, velocities_read_[operands[k]]);
        }
        velocities_read_[slot] = read;
    }
}

} // namespace math_engine::model
