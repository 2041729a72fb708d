#include "verify/oracles/contract/staging.hpp"

#include "verify/oracles/traps.hpp"

#include <cstring>
#include <sstream>

namespace verify::contract {
namespace {

bool is_in_memory(const Argument& argument) {
    return argument.role != Role::value && argument.role != Role::pointer && !argument.null;
}

/// Repeats or cuts `bytes`.
void stretch(Bytes& bytes, std::size_t size) {
    const std::size_t period = bytes.size();
    bytes.resize(size);
    for (std::size_t i = period; period != 0 && i < size; i += period) {
        std::memcpy(&bytes[i], bytes.data(), std::min(period, size - i));
    }
}

Status first_failure_of(const Call& batch) {
    const std::vector<Status> statuses = elements_of<Status>(batch["out_statuses"]);
    for (Word body = batch.has("range") ? batch.word("range.first") : 0; body < statuses.size();
         ++body) {
        if (statuses[body] != ok) {
            return statuses[body];
        }
    }
    return ok;
}

} // namespace

std::string last_message(const Engine& engine) {
    return engine.has(message_function) ? ENGINE_FUNCTION(engine, math_engine_last_error_message)()
                                        : "";
}

Version version_of(const Engine& engine) {
    Version version;
    if (engine.has("math_engine_version_string")) {
        char point = 0;
        std::istringstream(ENGINE_FUNCTION(engine, math_engine_version_string)()) >>
            version.major >> point >> version.minor;
    }
    return version;
}

std::string fail_on_purpose(const Engine& engine, std::size_t which) {
    // Looking for an absent function is slow, so the answer is kept.
    thread_local std::optional<std::string> library;
    thread_local std::vector<const Function*> present;
    if (library != engine.path()) {
        library = engine.path();
        present.clear();
        for (const Function& function : functions()) {
            if (function.invoke != nullptr && engine.has(function.symbol().c_str())) {
                present.push_back(&function);
            }
        }
    }
    if (!present.empty()) {
        // Every function has a pointer that may not be NULL.
        const Function& chosen = *present[std::min(which, present.size() - 1)];
        chosen.invoke(engine, std::vector<Word>(chosen.arguments.size()).data());
    }
    return last_message(engine);
}

bool is_overstated(const Call& call, const Argument& argument) {
    return !argument.count.empty() &&
           call.length(argument) > call.largest_argument / argument.layout->size;
}

std::size_t size_in_memory(const Call& call, const Argument& argument) {
    const Layout& layout = *argument.layout;
    if (!argument.count.empty()) {
        return std::min(call.length(argument), call.largest_argument / layout.size) * layout.size;
    }
    if (argument.checked != 0 && layout.numbers[0].path == "struct_size" &&
        layout.numbers[0].rule.outside != ok) {
        const Word words = std::max<Word>(read(argument.bytes, 0, any_uint32) / sizeof(Word), 1);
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
            places_[i] = guarded(i, edge, arguments[i].bytes.size());
        } else if (arguments[i].null) {
            arguments[i].bytes.clear();
        }
    }
    if (call_.placement) {
        const auto [host, guest, offset] = *call_.placement;
        const std::ptrdiff_t low = std::min<std::ptrdiff_t>(offset, 0);
        const std::ptrdiff_t high = std::max(std::ssize(arguments[host].bytes),
                                             offset + std::ssize(arguments[guest].bytes));
        places_[host] = guarded(host, edge, static_cast<std::size_t>(high - low)) - low;
        places_[guest] = places_[host] + offset;
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!arguments[i].holder.empty()) {
            abi::write(call_[arguments[i].holder].bytes, arguments[i].held_at, address_of("void"),
                       reinterpret_cast<Word>(places_[i]));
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
    // Only the general solver resumes from its workspace.
    const bool kept = call_.resumes && call_.has("problem");
    if (source.role == Role::output || (source.role == Role::scratch && !kept)) {
        // As doubles, NaN and a finite number.
        std::memset(places_[argument], edge_ == Edge::start ? 0xff : 0x5a, meant);
        meant = source.checked * sizeof(std::uint32_t);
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

Outcome Staging::run(const Engine& engine, bool with_traps) {
    std::vector<Word> words(places_.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        const Argument& argument = call_.arguments[i];
        words[i] = is_in_memory(argument)
                       ? reinterpret_cast<Word>(places_[i])
                       : read(argument.bytes, 0, argument.layout->numbers[0].rule);
    }
    earlier_message_ = fail_on_purpose(engine, edge_ == Edge::start ? 1 : 0);
    const Trace& trace = start_script(engine, call_.script);
    Status status = ok;
    const auto invoke = [&] { status = call_.invoke(engine, words.data()); };
    bool respected_traps = false;
    if (with_traps) {
        respected_traps = traps::are_respected_by(invoke) && (call_.model || !trace.lacked_traps);
    } else {
        invoke();
    }
    Outcome outcome{status, last_message(engine), call_, trace, respected_traps};
    read_into(outcome.after);
    if (status == ok && call_.has("out_statuses")) {
        outcome.status = first_failure_of(outcome.after);
    }
    return outcome;
}

} // namespace verify::contract
