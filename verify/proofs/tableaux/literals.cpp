#include "verify/proofs/tableaux/literals.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>
#include <stdexcept>

namespace verify::proofs {
namespace {

mpq_class decimal(const std::string& text) {
    const std::size_t e = text.find('e');
    std::string digits = text.substr(0, e);
    long exponent = e == std::string::npos ? 0 : std::stol(text.substr(e + 1));
    if (const std::size_t point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        exponent -= static_cast<long>(digits.size() - point);
    }
    const mpq_class significand(digits, 10);
    const mpq_class power("1" + std::string(static_cast<std::size_t>(std::labs(exponent)), '0'),
                          10);
    return exponent < 0 ? mpq_class(significand / power) : mpq_class(significand * power);
}

Row read_row(const std::string& text, std::size_t columns) {
    Row row;
    std::istringstream elements(text);
    for (std::string element; std::getline(elements, element, ',');) {
        const std::size_t slash = element.find('/');
        row.push_back(decimal(element.substr(0, slash)));
        if (slash != std::string::npos) {
            row.back() /= decimal(element.substr(slash + 1));
        }
    }
    row.resize(columns);
    return row;
}

} // namespace

Matrix read_literals(const std::string& source, const std::string& name, std::size_t columns) {
    const std::size_t start = source.find("double " + name + "[");
    if (start == std::string::npos) {
        throw std::runtime_error("the header has no array named " + name);
    }
    std::string text = source.substr(start, source.find(';', start) - start);
    std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });

    Matrix rows;
    for (std::size_t open = 0; (open = text.find('{', open)) != std::string::npos;) {
        const std::size_t next = text.find_first_of("{}", ++open);
        if (text.at(next) == '}') {
            rows.push_back(read_row(text.substr(open, next - open), columns));
        }
    }
    return rows;
}

bool is_nearest(double value, const mpq_class& exact) {
    const auto distance = [&](double x) -> mpq_class { return abs(mpq_class(x) - exact); };
    return distance(value) <= distance(std::nextafter(value, HUGE_VAL)) &&
           distance(value) <= distance(std::nextafter(value, -HUGE_VAL));
}

} // namespace verify::proofs
