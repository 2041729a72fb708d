#include "verify/oracles/contract/staging.hpp"

#include "verify/oracles/contract/message.hpp"

#include <deque>

namespace verify::contract {
namespace {

const GuardedPages& pages_for(std::size_t argument) {
    thread_local std::deque<GuardedPages> pool;
    while (pool.size() <= argument) {
        pool.emplace_back();
    }
    return pool[argument];
}

bool is_in_memory(const Argument& argument) {
    return argument.role != Role::value && argument.role != Role::pointer && !argument.null;
}

/// Repeats or cuts `bytes`.
void stretch(Bytes& bytes, std::size_t size) {
    const std::size_t period = bytes.size();
    bytes.resize(size);
    for (std::size_t i = period; i < size; i += period) {
        std::memcpy(&bytes[i], bytes.data(), std::min(period, size - i));
    }
}

} // namespace

bool is_overstated(const Call& call, const Argument& argument) {
    return argument.count != nullptr && argument.count(call) > largest_argument / argument.stride;
}

std::size_t size_in_memory(const Call& call, const Argument& argument) {
    if (argument.count != nullptr) {
        return std::min(argument.count(call), largest_argument / argument.stride) * argument.stride;
    }
    if (!argument.layout.empty() && argument.layout.front().name == "struct_size") {
        const Word words = std::max<Word>(read(argument.bytes, 0, 4) / sizeof(Word), 1);
        return std::min(words * sizeof(Word), argument.bytes.size());
    }
    return argument.bytes.size();
}

Staging::Staging(Call call, Edge edge)
    : call_(std::move(call)), edge_(edge), places_(call_.arguments.size()) {
    std::vector<Argument>& arguments = call_.arguments;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (is_in_memory(arguments[i])) {
            stretch(arguments[i].bytes, size_in_memory(call_, arguments[i]));
            places_[i] = pages_for(i).against(edge, arguments[i].bytes.size());
        } else if (arguments[i].null) {
            arguments[i].bytes.clear();
        }
    }
    if (call_.placement) {
        const auto [host, guest, offset] = *call_.placement;
        const std::ptrdiff_t low = std::min<std::ptrdiff_t>(offset, 0);
        const std::ptrdiff_t high = std::max(std::ssize(arguments[host].bytes),
                                             offset + std::ssize(arguments[guest].bytes));
        places_[host] = pages_for(host).against(edge, static_cast<std::size_t>(high - low)) - low;
        places_[guest] = places_[host] + offset;
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i].holder.empty()) {
            Bytes& holder = call_[arguments[i].holder].bytes;
            if (arguments[i].held_at < holder.size()) {
                std::memcpy(&holder[arguments[i].held_at], &places_[i], sizeof(void*));
            }
        }
    }
    // Where two overlap, what the engine checks is written last.
    for (const Role role : {Role::scratch, Role::output, Role::record, Role::input}) {
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            if (places_[i] != nullptr && arguments[i].role == role) {
                write(i);
            }
        }
    }
    read_into(call_);
}

void Staging::write(std::size_t argument) {
    const Argument& source = call_.arguments[argument];
    std::size_t meant = source.bytes.size();
    if (source.role == Role::output || source.role == Role::scratch) {
        // As doubles, NaN and a finite number.
        std::memset(places_[argument], edge_ == Edge::start ? 0xff : 0x5a, meant);
        meant = source.layout.empty() ? 0 : source.layout.back().offset + source.layout.back().size;
    }
    std::copy_n(source.bytes.begin(), meant, places_[argument]);
}

void Staging::read_into(Call& call) const {
    for (std::size_t i = 0; i < places_.size(); ++i) {
        if (places_[i] != nullptr) {
            Bytes& bytes = call.arguments[i].bytes;
            std::copy_n(places_[i], bytes.size(), bytes.begin());
        }
    }
}

Outcome Staging::run(const Engine& engine) {
    std::vector<Word> words(places_.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Argument& argument = call_.arguments[i];
        if (is_in_memory(argument)) {
            words[i] = reinterpret_cast<Word>(places_[i]);
        } else if (!argument.null) {
            words[i] = read(argument.bytes, 0, argument.bytes.size());
        }
    }
    earlier_message_ = fail_on_purpose(engine, edge_ == Edge::start ? 1 : 0);
    const Trace& trace = start_script(engine, call_.script);
    const Status status = call_.invoke(engine, words.data());
    Outcome outcome{status, last_message(engine), call_, trace};
    read_into(outcome.after);
    return outcome;
}

} // namespace verify::contract
