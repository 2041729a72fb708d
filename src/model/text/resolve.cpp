// Ties each name in a model to its definition.
#include "model/text/symbols.hpp"

#include <utility>

namespace math_engine::model {
namespace {

bool is_value(Role role) {
    return role == Role::state || role == Role::parameter || role == Role::constant ||
           role == Role::formula || role == Role::output || role >= Role::time;
}

class Resolver {
  public:
    Resolver(const Source& source, const Syntax& syntax)
        : source_(source), syntax_(syntax), definitions_(syntax.definitions) {}

    Status run(Arena& arena) {
        MATH_ENGINE_TRY(symbols_.allocate(definitions_, arena));
        for (const auto pass : {&Resolver::declare, &Resolver::declare_last, &Resolver::resolve}) {
            for (std::uint32_t index = 0; index < definitions_.size(); ++index) {
                MATH_ENGINE_TRY((this->*pass)(index));
            }
        }
        return has_state_ ? ok
                          : source_.mistake(source_.begin, {"the model has no state; define one "
                                                            "with a line such as x' = -x"});
    }

  private:
    [[nodiscard]] Status defined_twice(const Name& name) const {
        return source_.mistake(name.letters, {name, " is already defined"});
    }

    Status add(std::uint32_t scope, std::uint32_t index) {
        return symbols_.add(scope, index) == nowhere ? ok : defined_twice(definitions_[index].name);
    }

    Status declare(std::uint32_t index) {
        Definition& definition = definitions_[index];
        const Name& name = definition.name;
        if (definition.role == Role::function) {
            for (Definition& argument : definitions_.subspan(index + 1, definition.member_count)) {
                argument.partner = index;
            }
            return find_built_in(name) == nullptr
                       ? add(scopes::functions, index)
                       : source_.mistake(name.letters, {name, " is a built-in function"});
        }
        if (definition.role == Role::argument) {
            return add(definition.partner, index);
        }
        if (definition.role == Role::event) {
            return definition.flags == MATH_ENGINE_MODEL_ITEM_ASSIGNS ? ok
                                                                      : add(scopes::events, index);
        }
        if (!is_value(definition.role) || definition.role == Role::pi) {
            return ok;
        }
        if (definition.role != Role::time && same(name, Name::of("t"), Spelling::exact)) {
            return source_.mistake(name.letters, {name, " is the time, and cannot be defined"});
        }
        has_state_ = has_state_ || definition.role == Role::state;
        return add(definition.role == Role::output ? scopes::outputs : scopes::values, index);
    }

    /// An output or pi is a value only if no other has its name.
    Status declare_last(std::uint32_t index) {
        const Definition& definition = definitions_[index];
        if (definition.role != Role::output && definition.role != Role::pi) {
            return ok;
        }
        const std::uint32_t other = symbols_.add(scopes::values, index);
        const bool repeats_column = definition.role == Role::output && other != nowhere &&
                                    definitions_[other].role == Role::state;
        return repeats_column ? defined_twice(definition.name) : ok;
    }

    Status resolve(std::uint32_t index) {
        Definition& definition = definitions_[index];
        if (definition.role == Role::initial || definition.role == Role::assignment) {
            MATH_ENGINE_TRY(find_state(index));
        }
        const std::uint32_t arguments = definition.role == Role::function ? index : scopes::values;
        for (Term& term : syntax_.terms_of(definition)) {
            if (term.kind == Term::Kind::value) {
                MATH_ENGINE_TRY(find_value(term.name, arguments, term.definition));
            } else if (term.kind == Term::Kind::call) {
                MATH_ENGINE_TRY(find_function(term));
            }
        }
        return ok;
    }

    [[nodiscard]] Match match(const Name& name, std::uint32_t inner, std::uint32_t outer) const {
        for (const Spelling spelling : {Spelling::exact, Spelling::any_case}) {
            for (const std::uint32_t scope : {inner, outer}) {
                if (const Match found = symbols_.find(scope, name, spelling);
                    found.definition != nowhere) {
                    return found;
                }
            }
        }
        return {};
    }

    [[nodiscard]] std::uint32_t match(const Name& name, std::uint32_t scope) const {
        return match(name, scope, scope).definition;
    }

    Status accept(const Name& name, const Match& found, std::uint32_t& out) const {
        out = found.definition;
        return found.rival == nowhere
                   ? ok
                   : source_.mistake(name.letters, {name, " could mean ", definitions_[out].name,
                                                    " or ", definitions_[found.rival].name});
    }

    Status find_value(const Name& name, std::uint32_t arguments, std::uint32_t& out) const {
        const Match found = match(name, arguments, scopes::values);
        return found.definition != nowhere ? accept(name, found, out)
                                           : unknown_value(name, arguments);
    }

    [[nodiscard]] Status unknown_value(const Name& name, std::uint32_t arguments) const {
        const std::uint32_t function = match(name, scopes::functions);
        if (function != nowhere && definitions_[function].member_count == 1 &&
            definitions_[function + 1].name.is("t")) {
            // To XPPAUT, u(t) = ... defines a variable.
            return source_.unsupported(name.letters, features::volterra);
        }
        if (function != nowhere || find_built_in(name) != nullptr) {
            return source_.mistake(name.letters,
                                   {name, " is a function, and needs arguments in parentheses"});
        }
        const Name stem{name.letters, name.length};
        if (match(stem, scopes::values) != nowhere) {
            return source_.mistake(name.letters, {"unknown name ", name,
                                                  "; only a state of second "
                                                  "order has a rate that can be read, and only its "
                                                  "first. The nearest name is ",
                                                  stem});
        }
        Nearest nearest(name);
        for (const Definition& definition : definitions_) {
            if (is_value(definition.role) ||
                (definition.role == Role::argument && definition.partner == arguments)) {
                nearest.offer(definition.name);
            }
        }
        return source_.mistake(name.letters,
                               {"unknown name ", name, "; the nearest is ", nearest.best});
    }

    Status find_function(Term& call) const {
        const Name& name = call.name;
        const Match found = match(name, scopes::functions, scopes::functions);
        if (found.definition == nowhere) {
            return unknown_function(name);
        }
        MATH_ENGINE_TRY(accept(name, found, call.definition));
        const std::uint32_t wanted = definitions_[call.definition].member_count;
        return call.operand_count == wanted
                   ? ok
                   : source_.mistake(name.letters, {name, call.operand_count < wanted
                                                              ? " is given too few arguments"
                                                              : " is given too many arguments"});
    }

    [[nodiscard]] Status unknown_function(const Name& name) const {
        struct Refused {
            const char* function;
            const char* features;
        };
        static constexpr Refused refused[] = {
            {"delay", "delays"},         {"del_shft", "delays"},       {"ran", features::noise},
            {"normal", features::noise}, {"poisson", features::noise}, {"sum", features::arrays},
            {"shift", features::arrays}, {"ishift", features::arrays},
        };
        for (const auto& [function, features] : refused) {
            if (name.is(function)) {
                return source_.unsupported(name.letters, features);
            }
        }
        if (match(name, scopes::values) != nowhere) {
            return source_.mistake(name.letters,
                                   {name, " is no function; write \"*\" for a product"});
        }
        Nearest nearest(name);
        for (const Definition& definition : definitions_) {
            if (definition.role == Role::function) {
                nearest.offer(definition.name);
            }
        }
        for (const BuiltIn& built_in : built_in_functions()) {
            nearest.offer(Name::of(built_in.name));
        }
        return source_.mistake(name.letters,
                               {"unknown function ", name, "; the nearest is ", nearest.best});
    }

    Status find_state(std::uint32_t index) {
        Definition& definition = definitions_[index];
        const Name& name = definition.name;
        MATH_ENGINE_TRY(find_value(name, scopes::values, definition.partner));
        Definition& state = definitions_[definition.partner];
        if (state.role == Role::parameter && definition.role == Role::assignment) {
            return source_.unsupported(name.letters, "assignments to parameters (make it a state "
                                                     "whose rate is 0)");
        }
        if (state.role != Role::state) {
            return source_.mistake(name.letters, {name, " is no state"});
        }
        if (definition.role == Role::initial && std::exchange(state.partner, index) != nowhere) {
            return source_.mistake(name.letters, {name, " already has an initial value"});
        }
        return ok;
    }

    const Source& source_;
    const Syntax& syntax_;
    std::span<Definition> definitions_;
    Symbols symbols_;
    bool has_state_ = false;
};

} // namespace

Status resolve(const Source& source, Arena& arena, Syntax& syntax) {
    return Resolver(source, syntax).run(arena);
}

} // namespace math_engine::model
