#include "model/tape.hpp"

#include "ode/seal.hpp"

namespace math_engine::model {

std::uint64_t seal_of_tape(const std::uint64_t* words, std::size_t count) {
    // Every call checks it, and two chains of products run side by side.
    ode::Seal front;
    ode::Seal back;
    for (std::size_t i = 1; 2 * i <= count; ++i) {
        front.mix({words[i]});
        back.mix({words[count - i]});
    }
    // The chains may end in one word. A change to it would cancel if they were simply combined.
    ode::Seal both;
    both.mix({front.value(), back.value()});
    return both.value();
}

Tape view_tape(const std::uint64_t* words) {
    Tape tape;
    Header& header = tape;
    std::memcpy(static_cast<void*>(&header), words, sizeof header);
    const TapeLayout layout(header);
    const auto* const bytes = reinterpret_cast<const char*>(words);
    tape.items = {reinterpret_cast<const Item*>(bytes + layout.items), header.item_count()};
    tape.instructions = reinterpret_cast<const Instruction*>(bytes + layout.instructions);
    tape.assignments = reinterpret_cast<const Assignment*>(bytes + layout.assignments);
    tape.switches = reinterpret_cast<const Slot*>(bytes + layout.switches);
    tape.names = bytes + layout.names;
    return tape;
}

} // namespace math_engine::model
