// A depth-first search with a stack of its own, since a chain of definitions may be long.
#include "model/compiler/passes.hpp"

#include <algorithm>

namespace math_engine::model {
namespace {

struct Visit {
    enum : std::uint32_t { unseen, open, closed } phase;
    std::uint32_t next_term;
    std::uint32_t reader;         ///< The definition that the search goes back to.
    std::uint32_t expanded_terms; ///< With its calls expanded; at most one past the limit.
    std::uint32_t call_depth;
    bool varies; ///< It reads a state or the time, however indirectly.
};

constexpr std::uint32_t most_terms = MATH_ENGINE_MODEL_MAX_EXPANSION;

class Search {
  public:
    Search(const Source& source, const Syntax& syntax, Visit* visits, Order& order)
        : source_(source), syntax_(syntax), visits_(visits), order_(order) {}

    Status from(std::uint32_t root) {
        if (visits_[root].phase == Visit::closed) {
            return ok;
        }
        open(root, nowhere);
        for (std::uint32_t index = root; index != nowhere;) {
            Visit& visit = visits_[index];
            if (visit.next_term == syntax_.definitions[index].end) {
                MATH_ENGINE_TRY(close(index));
                index = visit.reader;
                continue;
            }
            const Term& term = syntax_.terms[visit.next_term];
            if (!reads_formula(term) || visits_[term.definition].phase == Visit::closed) {
                MATH_ENGINE_TRY(pass(term, visit));
            } else if (visits_[term.definition].phase == Visit::open) {
                return cycle(term, index);
            } else {
                open(term.definition, index);
                index = term.definition;
            }
        }
        return ok;
    }

  private:
    /// A state's name reads the state, and not its rate.
    [[nodiscard]] bool reads_formula(const Term& term) const {
        return term.definition != nowhere &&
               syntax_.definitions[term.definition].role != Role::state;
    }

    void open(std::uint32_t index, std::uint32_t reader) {
        visits_[index] = {Visit::open, syntax_.definitions[index].begin,
                          reader,      0,
                          0,           syntax_.definitions[index].role == Role::time};
    }

    Status pass(const Term& term, Visit& visit) const {
        const Visit callee = term.kind == Term::Kind::call ? visits_[term.definition] : Visit{};
        ++visit.next_term;
        visit.varies = visit.varies || (reads_formula(term) ? visits_[term.definition].varies
                                                            : term.definition != nowhere);
        visit.expanded_terms =
            std::min(visit.expanded_terms + 1 + callee.expanded_terms, most_terms + 1);
        if (term.kind == Term::Kind::call) {
            visit.call_depth = std::max(visit.call_depth, callee.call_depth + 1);
        }
        return visit.call_depth <= MATH_ENGINE_MODEL_MAX_DEPTH
                   ? ok
                   : source_.past_limit(term.name.letters,
                                        "calls of functions are nested more than 200 deep");
    }

    Status close(std::uint32_t index) {
        const Definition& definition = syntax_.definitions[index];
        const Role role = definition.role;
        if (visits_[index].varies &&
            (role == Role::parameter || role == Role::constant || role == Role::initial)) {
            return source_.mistake(
                definition.name.letters,
                {role == Role::initial ? "the initial value of " : "the value of ", definition.name,
                 " must not depend on a state or on the time"});
        }
        visits_[index].phase = Visit::closed;
        order_.definitions[closed_++] = index;
        order_.expanded_terms +=
            definition.role == Role::function ? 0 : visits_[index].expanded_terms;
        return order_.expanded_terms <= most_terms
                   ? ok
                   : source_.past_limit(definition.name.letters,
                                        "with every call expanded, the formulas have more than "
                                        "8388608 numbers, names and operators");
    }

    [[nodiscard]] Status cycle(const Term& term, std::uint32_t reader) const {
        const Name& name = syntax_.definitions[term.definition].name;
        return term.definition == reader
                   ? source_.mistake(term.name.letters, {"a cycle: ", name, " depends on itself"})
                   : source_.mistake(term.name.letters,
                                     {"a cycle: ", name, " depends on itself through ",
                                      syntax_.definitions[reader].name});
    }

    const Source& source_;
    const Syntax& syntax_;
    Visit* visits_;
    Order& order_;
    std::size_t closed_ = 0;
};

} // namespace

Status put_in_order(const Source& source, const Syntax& syntax, Arena& arena, Order& out) {
    const std::size_t count = syntax.definitions.size();
    Visit* visits = nullptr;
    std::uint32_t* order = nullptr;
    MATH_ENGINE_TRY(arena.take(count, visits));
    MATH_ENGINE_TRY(arena.take(count, order));
    std::fill_n(visits, count, Visit{});
    out.definitions = {order, count};
    Search search(source, syntax, visits, out);
    for (std::uint32_t index = 0; index < count; ++index) {
        MATH_ENGINE_TRY(search.from(index));
    }
    return ok;
}

} // namespace math_engine::model
