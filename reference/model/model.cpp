#include "reference/model/model.hpp"

#include <cstdlib>
#include <map>
#include <numbers>
#include <utility>

#include "reference/model/names.hpp"
#include "reference/model/syntax.hpp"

namespace reference::model {
namespace {

/// Turns formulas into terms, given those of the definitions that they read.
struct Translator {
    const Syntax& syntax;
    Decimals decimals;
    std::vector<Term> values = std::vector<Term>(syntax.definitions.size());

    Term number(const std::string& digits) const {
        return digits.empty()                ? Term()
               : decimals == Decimals::exact ? Term::decimal(digits)
                                             : Term(std::strtod(digits.c_str(), nullptr));
    }

    Term term(const Formula& formula, const Term* arguments = nullptr) const {
        std::vector<Term> stack;
        const auto replace_last = [&](std::size_t count, const auto& apply) {
            const Term result = apply(stack.data() + (stack.size() - count));
            stack.resize(stack.size() - count, result);
            stack.push_back(result);
        };
        for (const Token& token : formula) {
            switch (token.kind) {
            case Token::Kind::number:
                stack.push_back(number(token.text));
                break;
            case Token::Kind::builtin:
                replace_last(token.builtin->arity, token.builtin->apply);
                break;
            case Token::Kind::call:
                replace_last(token.arity, [&](const Term* operands) {
                    return term(syntax.definitions[token.index].formula, operands);
                });
                break;
            case Token::Kind::argument:
                stack.push_back(arguments[token.index]);
                break;
            case Token::Kind::time:
                stack.push_back(Term::time());
                break;
            case Token::Kind::pi:
                stack.push_back(decimals == Decimals::exact ? Term::pi() : std::numbers::pi);
                break;
            default:
                stack.push_back(values[token.index]);
            }
        }
        return stack.empty() ? Term() : stack.back();
    }

    /// A later assignment sees the states that earlier ones changed, and the formulas from before.
    std::vector<ode::Assignment> assignments(const std::vector<Equation>& equations) {
        std::map<std::size_t, Term> components;
        for (const Equation& equation : equations) {
            components.emplace(equation.state.index, values[equation.state.index]);
            values[equation.state.index] = term(equation.formula);
        }
        std::vector<ode::Assignment> list;
        list.reserve(components.size());
        for (const auto& [index, component] : components) {
            list.push_back(
                {component.node().variable - 1, std::exchange(values[index], component)});
        }
        return list;
    }
};

std::shared_ptr<const Syntax> read_syntax(std::string_view text) {
    const auto syntax = std::make_shared<Syntax>(parse(text));
    resolve(*syntax);
    return syntax;
}

} // namespace

struct Model::Source {
    std::shared_ptr<const Syntax> syntax;
    Decimals decimals;
    std::map<std::size_t, Term> settings{}; ///< By the index of the definition.
};

Model::Model(std::string_view text, Decimals decimals)
    : Model(std::make_shared<const Source>(Source{read_syntax(text), decimals})) {}

Model::Model(std::shared_ptr<const Source> source) : source_(std::move(source)) {
    using Kind = Definition::Kind;
    const Syntax& syntax = *source_->syntax;
    const std::vector<Definition>& definitions = syntax.definitions;
    Translator translate{syntax, source_->decimals};
    const auto set_or = [&](std::size_t index, const Formula& formula) {
        const auto setting = source_->settings.find(index);
        return setting != source_->settings.end() ? setting->second : translate.term(formula);
    };

    for (std::size_t i = 0, component = 0; i < definitions.size(); ++i) {
        if (definitions[i].kind == Kind::state) {
            translate.values[i] = Term::component(component++);
        }
    }
    for (const std::size_t i : syntax.order) {
        if (definitions[i].kind != Kind::state && definitions[i].kind != Kind::function) {
            translate.values[i] = set_or(i, definitions[i].formula);
        }
    }
    for (std::size_t i = 0; i < definitions.size(); ++i) {
        const Definition& one = definitions[i];
        Item item{one.name, one.place.line, translate.values[i], translate.number(one.radius)};
        if (one.kind == Kind::state) {
            item.value = problem_.start.emplace_back(set_or(i, one.initial));
            problem_.rates.push_back(translate.term(one.formula));
            states_.push_back(std::move(item));
        } else if (one.kind == Kind::parameter) {
            parameters_.push_back(std::move(item));
        } else if (one.kind == Kind::output) {
            problem_.outputs.push_back(item.value);
            outputs_.push_back(std::move(item));
        }
    }
    for (const EventLine& event : syntax.events) {
        const Term formula = translate.term(event.formula);
        events_.push_back({event.name.empty() ? "global" : event.name, event.place.line, formula});
        problem_.events.push_back(
            {formula, event.direction, event.stops, translate.assignments(event.assignments)});
    }

    const bool backward = syntax.spacing.starts_with('-');
    const Term total = translate.number(syntax.total);
    duration_ = backward ? -total : total;
    sample_spacing_ = translate.number(syntax.spacing.substr(backward ? 1 : 0));
    problem_.start_time = translate.number(syntax.start);
    problem_.end_time = problem_.start_time + duration_;
}

Model Model::with(std::string_view name, const Term& value) const {
    Names settable;
    const std::vector<Definition>& definitions = source_->syntax->definitions;
    for (std::size_t i = 0; i < definitions.size(); ++i) {
        if (definitions[i].kind == Definition::Kind::state ||
            definitions[i].kind == Definition::Kind::parameter) {
            settable.add(definitions[i].name, i);
        }
    }
    const std::string plain = plain_name(name);
    const std::optional<std::size_t> index = settable.find(plain);
    if (!index) {
        throw Refusal({}, settable.complaint(plain, "parameter or state"));
    }
    const auto changed = std::make_shared<Source>(*source_);
    changed->settings.insert_or_assign(*index, value);
    return Model(changed);
}

} // namespace reference::model
