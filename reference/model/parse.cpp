// The kinds of line.
#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <utility>

#include "reference/model/names.hpp"
#include "reference/model/syntax.hpp"

namespace reference::model {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

void refuse_unsupported_line(const std::string& keyword, Place place) {
    static const std::map<std::string_view, const char*> features{
        {"wiener", "noise terms (wiener)"},
        {"markov", "Markov variables"},
        {"volterra", "Volterra variables"},
        {"volt", "Volterra variables"},
        {"table", "tables"},
        {"tabular", "tables"},
        {"special", "arrays (special)"},
        {"solve", "algebraic equations (solve)"},
        {"solv", "algebraic equations (solve)"},
        {"export", "calls of external code (export)"},
        {"options", "options files"},
        {"option", "options files"}};
    if (const auto found = features.find(keyword); found != features.end()) {
        refuse_feature(place, found->second);
    }
}

class LineParser {
  public:
    LineParser(Line line, Syntax& syntax, std::size_t& room)
        : line_(std::move(line)), syntax_(syntax), room_(room) {}

    /// False at `done`.
    bool parse() {
        const Place place = line_.place();
        bool goes_on = true;
        if (line_.take(U"@")) {
            options();
        } else if (line_.take(U"!")) {
            const Token name = take_name();
            define(Kind::constant, name, right_side());
        } else if (line_.take(U"%")) {
            refuse_feature(place, "arrays");
        } else if (line_.peek() == '0' && line_.take_number() == "0" && line_.peek() == '=') {
            refuse_feature(place, "algebraic equations");
        } else if (line_.place().column != place.column) {
            throw Refusal(place, "a line cannot begin with a number");
        } else if (!line_.at_end()) {
            goes_on = named_line(take_name(true));
        }
        if (!line_.at_end()) {
            line_.expected("an operator or the end of the line");
        }
        return goes_on;
    }

  private:
    using Kind = Definition::Kind;

    Token take_name(bool primed = false) {
        Token name{Token::Kind::name, line_.place()};
        name.text = primed ? line_.take_primed_name() : line_.take_name();
        if (name.text.empty()) {
            line_.expected("a name");
        }
        return name;
    }

    Formula right_side() {
        line_.expect(U"=");
        return take_formula(line_, room_);
    }

    Definition& define(Kind kind, const Token& name, Formula formula) {
        return syntax_.definitions.emplace_back(
            Definition{kind, name.text, name.place, std::move(formula)});
    }

    bool named_line(Token name) {
        const std::string word = lower_case(name.text);
        if (line_.peek() == '(') {
            function_or_initial_value(name);
        } else if (word.ends_with('\'')) {
            rate(std::move(name));
        } else if (line_.peek() == '=') {
            define(Kind::formula, name, right_side());
        } else if (word.size() > 1 && word[0] == 'd' && line_.take(U"/")) {
            if (!line_.take_keyword("dt")) {
                line_.expected("\"dt\"");
            }
            std::string_view state = std::string_view(name.text).substr(1);
            if (std::size_t lines = 0; Line(state, lines).take_name().empty()) {
                throw Refusal(name.place, "a name must stand between \"d\" and \"/dt\"");
            }
            rate({name.kind, {name.place.line, name.place.column + 1}, name.text.substr(1) + "'"});
        } else if (is_one_of(word, {"done", "d"})) {
            return false;
        } else {
            keyword_line(word, name);
        }
        return true;
    }

    void keyword_line(const std::string& word, const Token& name) {
        refuse_unsupported_line(word, name.place);
        if (is_one_of(word, {"init", "i"})) {
            entries(Kind::state);
        } else if (is_one_of(word, {"par", "p", "param", "params"})) {
            entries(Kind::parameter);
        } else if (is_one_of(word, {"number", "num"})) {
            entries(Kind::constant);
        } else if (word == "aux") {
            output();
        } else if (word == "event" || word == "stop") {
            event(word == "stop");
        } else if (word == "global") {
            global(name.place);
        } else if (is_one_of(word, {"set", "b", "bdry", "bndry", "only"})) {
            line_.skip_rest();
        } else if (line_.peek() == '[') {
            line_.expected("\"=\"");
        } else {
            throw Refusal(name.place,
                          quoted_name(name.text) + " is no keyword, and no \"=\" follows");
        }
    }

    void rate(Token name) {
        const std::size_t order = name.text.size() - name.text.find('\'');
        if (order > 2) {
            throw Refusal(name.place, "a state is of the first or the second order");
        }
        name.text.resize(name.text.size() - order);
        if (order == 2) {
            const Token speed{name.kind, name.place, name.text + "'"};
            define(Kind::state, name, {speed});
            name = speed;
        }
        define(Kind::state, name, right_side());
    }

    bool take_time_zero() {
        const std::size_t start = line_.position;
        const bool found = line_.take(U"(") && line_.take_number() == "0" && line_.take(U")");
        line_.position = found ? line_.position : start;
        return found;
    }

    void function_or_initial_value(const Token& name) {
        if (take_time_zero()) {
            line_.expect(U"=");
            syntax_.initial_values.push_back(uncertain_value(name));
            return;
        }
        line_.expect(U"(");
        if (name.text.ends_with('\'')) {
            line_.expected("\"0)\"");
        }
        std::vector<std::string> arguments;
        Names seen;
        while (arguments.empty() || !line_.take(U")")) {
            if (!arguments.empty() && !line_.take(U",")) {
                line_.expected("\",\" or \")\"");
            }
            const Token argument = take_name();
            if (lower_case(argument.text) == "t" && line_.peek() == '+') {
                refuse_feature(name.place, "maps");
            }
            if (!seen.add(argument.text, 0)) {
                throw Refusal(argument.place,
                              "two arguments are named " + quoted_name(argument.text));
            }
            arguments.push_back(argument.text);
        }
        define(Kind::function, name, right_side()).arguments = std::move(arguments);
    }

    Equation uncertain_value(const Token& name) {
        const std::size_t start = line_.position;
        const Token value{Token::Kind::number, line_.place(), line_.take_signed_number()};
        if (!value.text.empty() && (line_.take(U"+-") || line_.take(U"±"))) {
            const std::string radius = line_.take_number();
            if (radius.empty()) {
                line_.expected("a number as the radius");
            }
            return {name, {value}, radius};
        }
        line_.position = start;
        return {name, take_formula(line_, room_, true)};
    }

    bool is_at_separator() { return line_.at_end() || line_.after_space() || line_.peek() == ','; }

    void expect_separator() {
        if (!is_at_separator()) {
            line_.expected("an operator, a comma or a space");
        }
    }

    void entries(Kind kind) {
        while (true) {
            while (line_.take(U",")) {
            }
            if (line_.at_end()) {
                return;
            }
            Equation entry{take_name(kind == Kind::state)};
            if (kind == Kind::state && take_time_zero() && line_.peek() != '=') {
                line_.expected("\"=\"");
            }
            if (!line_.take(U"=")) {
                if (lower_case(entry.state.text) == "pi" || entry.state.text == "π") {
                    throw Refusal(entry.state.place, "pi alone is no entry; a product needs \"*\"");
                }
                entry.formula = {{Token::Kind::number, entry.state.place, "0"}};
            } else if (kind == Kind::constant) {
                entry.formula = take_formula(line_, room_);
            } else {
                entry = uncertain_value(entry.state);
            }
            expect_separator();
            if (kind == Kind::state) {
                syntax_.initial_values.push_back(std::move(entry));
            } else {
                define(kind, entry.state, std::move(entry.formula)).radius = entry.radius;
            }
        }
    }

    void output() {
        const Token name{Token::Kind::name, line_.place(), line_.take_until(U"=[")};
        if (name.text.empty()) {
            line_.expected("a name");
        }
        define(Kind::output, name, right_side());
    }

    void event(bool stops) {
        const Token name = take_name();
        line_.expect(U":");
        EventLine event{name.text, name.place, take_formula(line_, room_)};
        event.stops = stops;
        event.direction = line_.take_keyword("rising")    ? ode::Direction::rising
                          : line_.take_keyword("falling") ? ode::Direction::falling
                                                          : ode::Direction::either;
        syntax_.events.push_back(std::move(event));
    }

    void global(Place place) {
        const Place sign_place = line_.place();
        const std::string sign = line_.take_signed_number();
        const double direction = std::strtod(sign.c_str(), nullptr);
        if (sign.empty() || (direction != 0 && std::abs(direction) != 1)) {
            throw Refusal(sign_place, "the sign of a global is 1, -1 or 0");
        }
        const bool braced = line_.take(U"{");
        EventLine event{"", place, take_formula(line_, room_),
                        static_cast<ode::Direction>(static_cast<int>(direction))};
        if (braced) {
            line_.expect(U"}");
        }
        line_.expect(U"{");
        while (!line_.take(U"}")) {
            if (!line_.take(U";")) {
                event.assignments.push_back({take_name(true), right_side()});
                if (line_.peek() != ';' && line_.peek() != '}') {
                    line_.expected("\";\" or \"}\"");
                }
            }
        }
        syntax_.events.push_back(std::move(event));
    }

    void options() {
        while (!line_.at_end()) {
            if (line_.take(U",")) {
                continue;
            }
            const Place place = line_.place();
            const std::string name = lower_case(take_name(true).text);
            if (line_.take(U"==") || !line_.take(U"=")) {
                throw Refusal(place, "an option has the form NAME=VALUE");
            }
            if (is_one_of(name, {"total", "t0", "dt"})) {
                numeric_option(name);
            } else if (const std::string value = lower_case(line_.take_until(U" ,"));
                       is_one_of(name, {"meth", "method"}) &&
                       (value.starts_with('d') || value.starts_with('v'))) {
                refuse_feature(place,
                               value[0] == 'd' ? "maps (meth=discrete)" : "Volterra equations");
            }
            expect_separator();
        }
    }

    void numeric_option(const std::string& name) {
        const Place place = line_.place();
        const std::string value = line_.take_signed_number();
        if (value.empty() || !is_at_separator()) {
            throw Refusal(place, "the option " + name + " takes a number");
        }
        if (name == "dt" && std::strtod(value.c_str(), nullptr) == 0) {
            throw Refusal(place, "the option dt cannot be 0");
        }
        if (name == "total" && std::strtod(value.c_str(), nullptr) < 0) {
            throw Refusal(place,
                          "the option total cannot be negative; a negative dt runs backward");
        }
        (name == "total" ? syntax_.total : name == "t0" ? syntax_.start : syntax_.spacing) = value;
    }

    Line line_;
    Syntax& syntax_;
    std::size_t& room_;
};

} // namespace

Syntax parse(std::string_view text) {
    if (text.size() > longest_text) {
        throw Refusal({1, 1}, "the text is longer than 16 MiB", Refusal::Kind::too_large);
    }
    text.remove_prefix(text.starts_with("\ufeff") ? 3 : 0);
    Syntax syntax;
    std::size_t room = largest_expansion;
    for (std::size_t lines = 0;
         !text.empty() && LineParser(Line(text, lines), syntax, room).parse();) {
    }
    return syntax;
}

} // namespace reference::model
