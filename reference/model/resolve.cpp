// Finds what each name means, and refuses cycles, values that are not constant, and formulas that
// would be too long or too deep. Nothing is expanded to learn that.
#include <algorithm>
#include <map>
#include <utility>

#include "reference/model/names.hpp"
#include "reference/model/syntax.hpp"

namespace reference::model {
namespace {

void refuse_unsupported_call(const Token& call) {
    static const std::map<std::string_view, const char*> features{
        {"delay", "delays"},          {"del_shft", "delays"},
        {"ran", "noise terms (ran)"}, {"normal", "noise terms (normal)"},
        {"sum", "sums over arrays"},  {"shift", "arrays (shift)"},
        {"ishift", "arrays (ishift)"}};
    if (const auto found = features.find(lower_case(call.text)); found != features.end()) {
        refuse_feature(call.place, found->second);
    }
}

class Resolver {
  public:
    explicit Resolver(Syntax& syntax)
        : syntax_(syntax), definitions_(syntax.definitions), costs_(definitions_.size()) {}

    void run() {
        declare();
        for (Definition& definition : definitions_) {
            bind(definition.formula, definition.arguments);
        }
        for (Equation& equation : syntax_.initial_values) {
            attach_initial_value(equation);
        }
        for (EventLine& event : syntax_.events) {
            bind_event(event);
        }
        if (std::ranges::count(definitions_, Kind::state, &Definition::kind) == 0) {
            throw Refusal({1, 1}, "the model has no state; write one as x' = ...");
        }
        sort();
        for (const Definition& definition : definitions_) {
            if (definition.kind != Kind::function) {
                count(definition.formula,
                      definition.kind == Kind::parameter || definition.kind == Kind::constant);
                count(definition.initial, true);
            }
        }
        for (const EventLine& event : syntax_.events) {
            count(event.formula, false);
            for (const Equation& assignment : event.assignments) {
                count(assignment.formula, false);
            }
        }
    }

  private:
    using Kind = Definition::Kind;

    /// Of a formula with its calls expanded.
    struct Cost {
        std::size_t length = 0;
        std::size_t calls_deep = 0;
        const Token* varying = nullptr; ///< Its first token that depends on a state or the time.
    };

    [[noreturn]] void refuse_second(const Definition& second, std::size_t first) const {
        throw Refusal(second.place, quoted_name(second.name) + " is already defined on line " +
                                        std::to_string(definitions_[first].place.line));
    }

    void declare() {
        Names outputs;
        for (std::size_t i = 0; i < definitions_.size(); ++i) {
            const Definition& one = definitions_[i];
            if (one.kind == Kind::function ? builtin_function(one.name) != nullptr
                                           : one.name == "t") {
                throw Refusal(one.place,
                              quoted_name(one.name) + " is built in, and cannot be defined");
            }
            Names& names = one.kind == Kind::function ? functions_
                           : one.kind == Kind::output ? outputs
                                                      : values_;
            if (!names.add(one.name, i)) {
                refuse_second(one, *names.exactly(one.name));
            }
        }
        for (std::size_t i = 0; i < definitions_.size(); ++i) {
            if (const Definition& one = definitions_[i];
                one.kind == Kind::output && !values_.add(one.name, i)) {
                if (const std::size_t other = *values_.exactly(one.name);
                    definitions_[other].kind == Kind::state) {
                    refuse_second(definitions_[std::max(i, other)], std::min(i, other));
                }
            }
        }
    }

    void bind(Formula& formula, const std::vector<std::string>& argument_list = {}) const {
        Names arguments;
        for (std::size_t i = 0; i < argument_list.size(); ++i) {
            arguments.add(argument_list[i], i);
        }
        for (Token& token : formula) {
            if (token.kind == Token::Kind::name) {
                bind_name(token, arguments);
            } else if (token.kind == Token::Kind::call) {
                bind_call(token);
            }
        }
    }

    void bind_name(Token& token, const Names& arguments) const {
        const auto binds = [&](Token::Kind kind, std::optional<std::size_t> index) {
            token.kind = index ? kind : token.kind;
            token.index = index.value_or(0);
            return index.has_value();
        };
        const auto binds_builtin = [&](const std::string& name) {
            token.kind = name == "t" ? Token::Kind::time : Token::Kind::pi;
            return name == "t" || name == "pi" || name == "π";
        };
        const std::string& name = token.text;
        // Beside a "Pi" of the model's own, "PI" could mean that or the constant.
        const bool is_ambiguous =
            values_.is_ambiguous(name) ||
            (lower_case(name) == "pi" && values_.find(name) && !values_.exactly("pi"));
        if (binds(Token::Kind::argument, arguments.exactly(name)) ||
            binds(Token::Kind::definition, values_.exactly(name)) || binds_builtin(name) ||
            binds(Token::Kind::argument, arguments.find(name)) ||
            (!is_ambiguous && binds(Token::Kind::definition, values_.find(name))) ||
            (!is_ambiguous && binds_builtin(lower_case(name)))) {
            return;
        }
        if (const auto function = functions_.find(name);
            function && definitions_[*function].arguments.size() == 1 &&
            lower_case(definitions_[*function].arguments[0]) == "t") {
            refuse_feature(token.place,
                           "Volterra variables, functions of t that are read without a call,");
        }
        if (name.ends_with('\'') && values_.find(name.substr(0, name.find('\'')))) {
            throw Refusal(token.place, quoted_name(name) +
                                           " is unknown: a prime belongs to a name "
                                           "only for the rate of a second-order state");
        }
        throw Refusal(token.place, values_.complaint(name, "name"));
    }

    void bind_call(Token& call) const {
        call.builtin = builtin_function(call.text);
        const std::optional<std::size_t> own = functions_.find(call.text);
        if (call.builtin == nullptr && !own) {
            refuse_unsupported_call(call);
            Names all = functions_;
            for (const Builtin& builtin : builtin_functions()) {
                all.add(std::string(builtin.name), definitions_.size());
            }
            throw Refusal(call.place, all.complaint(call.text, "function"));
        }
        const std::size_t arity = own ? definitions_[*own].arguments.size() : call.builtin->arity;
        if (call.arity != arity) {
            throw Refusal(call.place, quoted_name(call.text) + " takes " + std::to_string(arity) +
                                          (arity == 1 ? " argument, not " : " arguments, not ") +
                                          std::to_string(call.arity));
        }
        call.kind = own ? Token::Kind::call : Token::Kind::builtin;
        call.index = own.value_or(0);
    }

    Definition& bind_state(Token& name, bool in_global) {
        bind_name(name, {});
        const bool is_defined = name.kind == Token::Kind::definition;
        if (is_defined && in_global && definitions_[name.index].kind == Kind::parameter) {
            throw Refusal(name.place,
                          "a global cannot assign to the parameter " + quoted_name(name.text) +
                              "; make it a state whose rate is 0",
                          Refusal::Kind::unsupported);
        }
        if (!is_defined || definitions_[name.index].kind != Kind::state) {
            throw Refusal(name.place, quoted_name(name.text) + " is not a state");
        }
        return definitions_[name.index];
    }

    void attach_initial_value(Equation& equation) {
        Definition& state = bind_state(equation.state, false);
        if (!state.initial.empty()) {
            throw Refusal(equation.state.place, quoted_name(state.name) +
                                                    " already has an initial value on line " +
                                                    std::to_string(state.initial[0].place.line));
        }
        bind(equation.formula);
        state.initial = std::move(equation.formula);
        state.radius = equation.radius;
    }

    void bind_event(EventLine& event) {
        if (!event.name.empty() && !events_.add(event.name, 0)) {
            throw Refusal(event.place, "two events are named " + quoted_name(event.name));
        }
        if (const Token& last = event.formula.back();
            last.builtin != nullptr && last.builtin->gives_truth) {
            throw Refusal(last.place,
                          "an event is a zero and not a comparison; write x - 1, not x > 1");
        }
        bind(event.formula);
        for (Equation& assignment : event.assignments) {
            bind_state(assignment.state, true);
            bind(assignment.formula);
        }
    }

    static bool refers(const Token& token) {
        return token.kind == Token::Kind::definition || token.kind == Token::Kind::call;
    }

    /// Depth first, with a stack of its own, since a chain of names may be as long as the text.
    void sort() {
        enum class Mark { unseen, open, done };
        std::vector<Mark> marks(definitions_.size());
        std::vector<std::pair<std::size_t, std::size_t>> open; // A definition, and its next token.
        const auto enter = [&](std::size_t index) {
            if (marks[index] == Mark::unseen) {
                marks[index] = Mark::open;
                open.emplace_back(index, 0);
            }
        };
        for (std::size_t root = 0; root < definitions_.size(); ++root) {
            for (enter(root); !open.empty();) {
                const std::size_t index = open.back().first;
                const Definition& one = definitions_[index];
                if (one.kind == Kind::state || open.back().second == one.formula.size()) {
                    costs_[index] = one.kind == Kind::state ? Cost{.varying = one.formula.data()}
                                                            : cost_of(one.formula);
                    marks[index] = Mark::done;
                    syntax_.order.push_back(index);
                    open.pop_back();
                } else if (const Token& token = one.formula[open.back().second++]; refers(token)) {
                    if (marks[token.index] == Mark::open) {
                        throw Refusal(token.place, quoted_name(token.text) + " depends on itself");
                    }
                    enter(token.index);
                }
            }
        }
    }

    Cost cost_of(const Formula& formula) const {
        Cost cost{.length = formula.size()};
        for (const Token& token : formula) {
            if (token.kind == Token::Kind::call) {
                const Cost& body = costs_[token.index];
                cost.length = std::min(cost.length + body.length, largest_expansion + 1);
                cost.calls_deep = std::max(cost.calls_deep, body.calls_deep + 1);
                if (cost.calls_deep > deepest_nesting) {
                    throw Refusal(token.place, "calls of functions are nested more than 200 deep",
                                  Refusal::Kind::too_large);
                }
            }
            if (cost.varying == nullptr &&
                (token.kind == Token::Kind::time ||
                 (refers(token) && costs_[token.index].varying != nullptr))) {
                cost.varying = &token;
            }
        }
        return cost;
    }

    void count(const Formula& formula, bool must_be_constant) {
        const Cost cost = cost_of(formula);
        if (must_be_constant && cost.varying != nullptr) {
            throw Refusal(cost.varying->place,
                          "an initial value, a parameter or a constant cannot depend on " +
                              quoted_name(cost.varying->text) + ", which changes in time");
        }
        if ((length_ += cost.length) > largest_expansion) {
            refuse_as_too_long(formula.front().place);
        }
    }

    Syntax& syntax_;
    std::vector<Definition>& definitions_;
    std::vector<Cost> costs_;
    Names values_, functions_, events_;
    std::size_t length_ = 0;
};

} // namespace

void resolve(Syntax& syntax) {
    Resolver(syntax).run();
}

} // namespace reference::model
