// Writes the trees of formulas.hpp as text.
#include "verify/inputs/formulas.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

namespace verify {
namespace {

enum Binding { either, both, comparing, adding, multiplying, signing, raising, primary };

Binding binding_of(const Formula& formula) {
    static const std::map<std::string, Binding> operators{
        {"|", either},    {"&", both},       {"<", comparing},   {"<=", comparing},
        {">", comparing}, {">=", comparing}, {"==", comparing},  {"!=", comparing},
        {"+", adding},    {"-", adding},     {"*", multiplying}, {"/", multiplying},
        {"^", raising}};
    const auto found = operators.find(formula.word);
    if (found == operators.end()) {
        return primary;
    }
    return formula.operands.size() == 1 ? signing : found->second;
}

/// Without a source of randomness, it takes the first of each choice.
class Speller {
  public:
    explicit Speller(Random* random = nullptr) : random_(random) {}

    std::string text(const RandomModel& model) {
        line_end_ = one_of({"\n", "\r\n", "\r"});
        std::string text = one_of({"", "\xef\xbb\xbf"});
        for (const Definition& definition : model) {
            text +=
                one_of({"", "", "\t", line_end_, "\" A title" + line_end_, "#\xff" + line_end_});
            text += line(definition);
            text += one_of({"", " ", " # x' = 1 \\"}) + line_end_;
        }
        return text + one_of({"", "done", "D" + line_end_ + "x' = ("});
    }

    std::string formula(const Formula& it, int least = either) {
        const std::string text = bare(it);
        return binding_of(it) < least || chance(0.05) ? "(" + text + ")" : text;
    }

  private:
    bool chance(double probability) { return random_ != nullptr && random_->chance(probability); }

    std::string one_of(const std::vector<std::string>& choices) {
        return random_ == nullptr ? choices[0] : random_->pick(choices);
    }

    std::string spaced(const std::string& sign) {
        const std::string space = one_of({"", " ", " ", "\t", "\u00a0", "\u2009"});
        return space + sign + space + (chance(0.02) ? "\\" + line_end_ : "");
    }

    /// As a word processor or a hurried hand might have it.
    std::string word(std::string text) {
        static const std::map<std::string, std::vector<std::string>> variants{
            {"-", {"-", "−", "–"}},
            {"*", {"*", "×", "·"}},
            {"/", {"/", "÷"}},
            {"^", {"^", "**"}},
            {"<=", {"<=", "≤"}},
            {">=", {">=", "≥"}},
            {"!=", {"!=", "≠"}},
            {"pi", {"pi", "π"}},
            {"x'", {"x'", "x’", "x′"}},
            {"ln", {"ln", "log"}},
            {"2", {"2", "2.0", "20e-1", ".02E+2"}}};
        if (const auto found = variants.find(text); found != variants.end()) {
            text = one_of(found->second);
        }
        if (text != "g" && chance(0.2)) { // G is another name.
            for (char& c : text) {
                c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
            }
        }
        return text;
    }

    std::string bare(const Formula& it) {
        const std::vector<Formula>& operands = it.operands;
        const std::string head = word(it.word);
        const Binding binding = binding_of(it);
        if (binding == signing) {
            return head + formula(operands[0], signing);
        }
        if (binding != primary) {
            const bool chains = binding != comparing && binding != raising;
            const bool signed_exponent = binding == raising && binding_of(operands[1]) == signing &&
                                         binding_of(operands[1].operands[0]) == primary;
            std::string text = formula(operands[0], chains ? binding : binding + 1);
            text += spaced(head);
            return text + formula(operands[1], signed_exponent ? signing : binding + 1);
        }
        std::string text = head;
        for (std::size_t i = 0; i < operands.size(); ++i) {
            if (i == 0) {
                text += "(";
            } else {
                text += it.word == "if" ? ")" + word(i == 1 ? "then" : "else") + "(" : spaced(",");
            }
            text += formula(operands[i]);
        }
        return operands.empty() ? text : text + ")";
    }

    std::string left_side(const Definition& it) {
        using Kind = Definition::Kind;
        const std::string& name = it.name;
        switch (it.kind) {
        case Kind::parameter:
            return word(one_of({"par", "p", "param", "params"})) + " " + name;
        case Kind::constant:
            return word(one_of({"number", "num"})) + " " + name;
        case Kind::derived:
            return "!" + name;
        case Kind::initial:
            return one_of({name + "(0)", "init " + name, "I " + name});
        case Kind::rate:
            return name == "x'" ? one_of({"x''", "x″", "x’’", "x\""})
                                : one_of({name + "'", name + "′", "d" + name + "/dt"});
        case Kind::function:
            return fmt::format("{}({})", name, fmt::join(it.arguments, ", "));
        case Kind::output:
            return word("aux") + " " + name;
        case Kind::formula:
            break;
        }
        return name;
    }

    std::string line(const Definition& definition) {
        std::string text = left_side(definition);
        text += spaced("=");
        return text + formula(definition.formula);
    }

    Random* random_;
    std::string line_end_;
};

} // namespace

std::string text_of(const Formula& formula) {
    return Speller().formula(formula);
}

std::string text_of(const RandomModel& model) {
    return Speller().text(model);
}

std::string respelled(RandomModel model, Random& random) {
    for (std::size_t count = model.size(); count > 1; --count) {
        std::swap(model[count - 1], model[random.below(count)]);
    }
    return Speller(&random).text(model);
}

} // namespace verify
