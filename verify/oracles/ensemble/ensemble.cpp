#include "verify/oracles/ensemble/ensemble.hpp"

#include <cstring>

namespace verify::ensemble {

Written::Written(std::size_t member_count) : member_count_(member_count) {
    add<Status>(Array::statuses);
}

std::span<const std::byte> Written::bytes(Array array, std::size_t member) const {
    const Column& column = columns_.at(static_cast<std::size_t>(array));
    return std::span(column.bytes).subspan(member * column.stride, column.stride);
}

Status Written::status(std::size_t member) const {
    Status status = ok;
    std::memcpy(&status, bytes(Array::statuses, member).data(), sizeof status);
    return status;
}

bool Written::is_untouched(Array array, std::size_t member) const {
    const auto own = bytes(array, member);
    return own.empty() ||
           (own[0] == garbage && std::memcmp(own.data(), own.data() + 1, own.size() - 1) == 0);
}

bool Written::agrees_with(const Written& other, Array array, std::size_t member) const {
    const auto own = bytes(array, member);
    return own.empty() ||
           std::memcmp(own.data(), other.bytes(array, member).data(), own.size()) == 0;
}

Range Ensemble::range(std::uint32_t flags) const {
    auto all = abi::versioned<Range>();
    all.flags = flags;
    all.count = size;
    return all;
}

} // namespace verify::ensemble
