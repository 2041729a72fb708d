#include "verify/proofs/driver/obligation.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace verify::proofs {
namespace {

auto& sources() {
    static std::vector<std::vector<Obligation> (*)()> all;
    return all;
}

bool is_file_name(const std::string& name) {
    return !name.empty() && std::all_of(name.begin(), name.end(), [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '.' || c == '_' || c == '-';
    });
}

} // namespace

Registration::Registration(std::vector<Obligation> (*obligations)()) {
    sources().push_back(obligations);
}

std::vector<Obligation> registered_obligations() {
    std::vector<Obligation> all;
    for (const auto source : sources()) {
        for (Obligation& obligation : source()) {
            all.push_back(std::move(obligation));
        }
    }
    std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!is_file_name(all[i].name) || (i > 0 && all[i].name == all[i - 1].name)) {
            throw std::logic_error("the name '" + all[i].name + "' is malformed or repeated");
        }
    }
    return all;
}

} // namespace verify::proofs
