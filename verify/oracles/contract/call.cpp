#include "verify/oracles/contract/call.hpp"

namespace verify::contract {

std::size_t Call::index_of(std::string_view name) const {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (arguments[i].name == name) {
            return i;
        }
    }
    throw std::logic_error(std::string(function) + " has no argument " + std::string(name));
}

Word read(const Bytes& bytes, std::size_t offset, std::size_t width) {
    Word word = 0;
    std::memcpy(&word, &bytes[offset], width);
    return word;
}

} // namespace verify::contract
