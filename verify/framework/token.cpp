#include "verify/framework/token.hpp"

#include "verify/framework/hash.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>

namespace verify {
namespace {

constexpr std::string_view version_prefix = "v1:";
constexpr std::size_t digits_per_word = 16;

std::string hex_digits(std::uint64_t word) {
    std::string digits;
    do {
        digits += "0123456789abcdef"[word >> 60];
        word <<= 4;
    } while (word != 0);
    return digits;
}

double parse_bits(std::string_view digits) {
    std::uint64_t word = 0;
    const char* end = digits.data() + digits.size();
    if (digits.empty() || digits.size() > digits_per_word ||
        std::from_chars(digits.data(), end, word, 16).ptr != end) {
        throw std::runtime_error("'" + std::string(digits) + "' in the token is not a double");
    }
    return std::bit_cast<double>(word << 4 * (digits_per_word - digits.size()));
}

std::string check_digits(std::string_view body) {
    return hex_digits(hash_of(body) | 1).substr(0, 4);
}

std::string in_quotes(std::string_view word) {
    std::string text = "'";
    for (const char c : word) {
        text += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return text + '\'';
}

} // namespace

std::string shell_word(std::string_view word) {
    const auto plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_.,:/=+-").find(static_cast<char>(c)) != std::string_view::npos;
    };
    return !word.empty() && std::ranges::all_of(word, plain) ? std::string(word) : in_quotes(word);
}

std::string encode(const Case& replayable) {
    std::string body = std::string(version_prefix) + replayable.study + ':';
    for (const double value : replayable.input) {
        body += body.back() == ':' ? "" : ",";
        body += hex_digits(std::bit_cast<std::uint64_t>(value));
    }
    return body + ':' + check_digits(body);
}

Case decode(std::string_view token) {
    if (!token.starts_with(version_prefix)) {
        throw std::runtime_error("this verifier reads tokens that begin with 'v1:', as printed "
                                 "after 'replay' in a failure or a report");
    }
    std::string_view body = token.substr(0, token.rfind(':'));
    const std::size_t study_end = body.find(':', version_prefix.size());
    if (study_end == body.npos || token.substr(body.size() + 1) != check_digits(body)) {
        throw std::runtime_error("the token is cut short or mistyped: its check digits are wrong");
    }
    Case replayable{std::string(body.substr(0, study_end).substr(version_prefix.size())), {}};
    for (body.remove_prefix(study_end + 1); !body.empty();) {
        const std::string_view digits = body.substr(0, body.find(','));
        replayable.input.push_back(parse_bits(digits));
        body.remove_prefix(std::min(body.size(), digits.size() + 1));
    }
    return replayable;
}

std::string replay_command(std::string_view token, std::string_view engine, Tiers tiers) {
    std::string command = "math-engine-verify replay " + shell_word(token);
    command += tiers == Tiers::contract_only ? " --contract-only" : "";
    return engine.empty() ? command : command + " --engine " + in_quotes(engine);
}

} // namespace verify
