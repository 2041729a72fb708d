// Runs each formula on a stack of nodes, with the calls of functions expanded.
#include "model/compiler/constants.hpp"
#include "model/compiler/lowering.hpp"
#include "model/compiler/passes.hpp"

namespace math_engine::model {
namespace {

class Translator {
  public:
    Translator(const Syntax& syntax, Slot* stack, Translation& translation)
        : syntax_(syntax), graph_(translation.graph), meanings_(translation.meanings),
          header_(translation.header), top_(stack) {}

    Status run(const Order& order) {
        MATH_ENGINE_TRY(number_items());
        for (const std::uint32_t index : order.definitions) {
            MATH_ENGINE_TRY(define(index));
        }
        // These may be read by no formula, and read any.
        for (std::uint32_t index = 0; index < syntax_.definitions.size(); ++index) {
            const Role role = syntax_.definitions[index].role;
            MATH_ENGINE_TRY(role == Role::state   ? finish_state(index)
                            : role == Role::event ? assign(index)
                                                  : ok);
        }
        return ok;
    }

  private:
    /// The time and the states become the first nodes, as they are the first slots.
    Status number_items() {
        std::uint32_t* const counts[] = {&header_.state_count, &header_.parameter_count,
                                         &header_.output_count, &header_.event_count};
        graph_.node(Operation::variable, time_slot);
        std::uint32_t item = 0;
        for (const Role role : {Role::state, Role::parameter, Role::output, Role::event}) {
            for (std::size_t index = 0; index < syntax_.definitions.size(); ++index) {
                if (syntax_.definitions[index].role != role) {
                    continue;
                }
                MATH_ENGINE_TRY(graph_.check_room());
                meanings_[index].current =
                    role == Role::state ? graph_.node(Operation::variable, first_state_slot + item)
                                        : 0;
                meanings_[index].item = item++;
                ++*counts[static_cast<std::size_t>(role)];
            }
        }
        return ok;
    }

    Status define(std::uint32_t index) {
        const Definition& definition = syntax_.definitions[index];
        Meaning& meaning = meanings_[index];
        const Role role = definition.role;
        if (role == Role::function || role == Role::argument || role == Role::assignment) {
            return ok;
        }
        MATH_ENGINE_TRY(graph_.check_room());
        if (definition.begin != definition.end) {
            MATH_ENGINE_TRY(push(definition));
            meaning.value = *--top_;
        } else {
            meaning.value = role == Role::state  ? meanings_[index + 1].current
                            : role == Role::time ? time_slot
                                                 : graph_.literal(constants::pi);
        }
        if (role == Role::parameter) {
            meaning.value = graph_.node(Operation::input, meaning.value, meaning.item);
        }
        meaning.current = role == Role::state ? meaning.current : meaning.value;
        return ok;
    }

    Status finish_state(std::uint32_t index) {
        MATH_ENGINE_TRY(graph_.check_room());
        const std::uint32_t initial = syntax_.definitions[index].partner;
        const Slot value = initial != nowhere ? meanings_[initial].value : graph_.literal({});
        meanings_[index].initial = graph_.node(Operation::input, value, meanings_[index].item);
        return ok;
    }

    /// Each assignment reads the new values of those before it, so that one run gives them all.
    Status assign(std::uint32_t event) {
        const std::uint32_t end = event + 1 + syntax_.definitions[event].member_count;
        for (std::uint32_t index = event + 1; index < end; ++index) {
            const Definition& assignment = syntax_.definitions[index];
            MATH_ENGINE_TRY(push(assignment));
            meanings_[assignment.partner].current = meanings_[index].value = *--top_;
            ++header_.assignment_count;
        }
        for (std::uint32_t index = event + 1; index < end; ++index) {
            Meaning& state = meanings_[syntax_.definitions[index].partner];
            state.current = first_state_slot + state.item;
        }
        return ok;
    }

    /// No function calls itself, so each of its arguments has one meaning at a time.
    Status push(const Definition& definition) {
        for (const Term& term : syntax_.terms_of(definition)) {
            MATH_ENGINE_TRY(graph_.check_room());
            top_ -= term.operand_count;
            if (term.kind == Term::Kind::call) {
                for (std::uint32_t i = 0; i < term.operand_count; ++i) {
                    meanings_[term.definition + 1 + i].current = top_[i];
                }
                MATH_ENGINE_TRY(push(syntax_.definitions[term.definition]));
                continue;
            }
            *top_ = term.kind == Term::Kind::number ? graph_.literal(term.number)
                    : term.kind == Term::Kind::value
                        ? meanings_[term.definition].current
                        : lower(term.primitive, {top_, term.operand_count}, graph_);
            ++top_;
        }
        return ok;
    }

    const Syntax& syntax_;
    Graph& graph_;
    Meaning* meanings_;
    Header& header_;
    Slot* top_;
};

} // namespace

Status translate(const Syntax& syntax, const Order& order, Arena& arena, Translation& out) {
    Slot* stack = nullptr;
    MATH_ENGINE_TRY(arena.take(syntax.terms.size(), stack));
    MATH_ENGINE_TRY(arena.take(syntax.definitions.size(), out.meanings));
    const std::size_t most_nodes =
        Graph::nodes_of_a_primitive * (order.expanded_terms + syntax.definitions.size());
    MATH_ENGINE_TRY(out.graph.allocate(arena, most_nodes, tape_bytes_of_a_node + sizeof(Item)));
    return Translator(syntax, stack, out).run(order);
}

} // namespace math_engine::model
