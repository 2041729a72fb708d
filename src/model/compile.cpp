// The entry points that compile a model and describe it.
#include "core/disjoint.hpp"
#include "core/float_environment.hpp"
#include "model/compiler/passes.hpp"

using namespace math_engine;
using namespace math_engine::model;

namespace {

Status check_diagnostic(const Diagnostic* diagnostic) {
    return diagnostic == nullptr ? ok : check_versioned<"diagnostic">(diagnostic);
}

Status compile(const char* text, std::size_t text_length, std::uint64_t* memory,
               std::size_t memory_count, Diagnostic* diagnostic, std::size_t* out_model_count) {
    MATH_ENGINE_TRY(check_text<"text">(text, text_length));
    MATH_ENGINE_TRY(check_pointer<"memory">(memory));
    MATH_ENGINE_TRY(check_diagnostic(diagnostic));
    MATH_ENGINE_TRY(check_pointer<"out_model_count">(out_model_count));
    MATH_ENGINE_TRY(check_disjoint({buffer<"text">(text, text_length)},
                                   {buffer<"memory">(memory, memory_count),
                                    optional_buffer<"diagnostic">(diagnostic),
                                    buffer<"out_model_count">(out_model_count)}));

    const Source source{text, text + text_length, diagnostic};
    Arena arena(memory, memory_count);
    Syntax syntax;
    Order order;
    Translation translation;
    std::span<std::uint64_t> tape;
    MATH_ENGINE_TRY(parse(source, arena, syntax));
    MATH_ENGINE_TRY(resolve(source, arena, syntax));
    MATH_ENGINE_TRY(put_in_order(source, syntax, arena, order));
    MATH_ENGINE_TRY(translate(syntax, order, arena, translation));
    MATH_ENGINE_TRY(write_tape(syntax, translation, arena, tape));

    std::memmove(memory, tape.data(), tape.size_bytes());
    memory[0] = seal_of_tape(memory, tape.size());
    *out_model_count = tape.size();
    return ok;
}

Status find_input(const Tape& tape, const Source& source, std::size_t& out) {
    const Token token = Lexer(source).token;
    const Name typed{source.begin, static_cast<std::uint32_t>(source.end - source.begin)};
    const bool is_name = token.kind == kinds::name && Lexer(source).peek().kind == end_of_text;
    const Name wanted = is_name ? token.text : typed;
    const auto name_of = [&](std::size_t i) { return Name::of(tape.names + tape.items[i].name); };
    const std::size_t count = tape.input_count();
    const auto find = [&](std::size_t from, Spelling spelling) {
        while (from < count && !same(name_of(from), wanted, spelling)) {
            ++from;
        }
        return from;
    };
    out = find(0, Spelling::exact);
    if (out < count) {
        return ok;
    }
    out = find(0, Spelling::any_case);
    if (out == count) {
        Nearest nearest(wanted);
        for (std::size_t i = 0; i < count; ++i) {
            nearest.offer(name_of(i));
        }
        source.describe(source.begin,
                        {wanted, " is no parameter or state; the nearest is ", nearest.best});
    } else if (const std::size_t rival = find(out + 1, Spelling::any_case); rival < count) {
        source.describe(source.begin,
                        {wanted, " could mean ", name_of(out), " or ", name_of(rival)});
    } else {
        return ok;
    }
    return fail(MATH_ENGINE_STATUS_INVALID_ARGUMENT,
                "name must be that of one state or parameter of the model");
}

} // namespace

Status math_engine_model_diagnostic_init(Diagnostic* out_diagnostic) {
    return init_versioned<"out_diagnostic">(out_diagnostic);
}

Status math_engine_model_info_init(math_engine_model_info_t* out_info) {
    return init_versioned<"out_info">(out_info);
}

Status math_engine_model_compile(const char* text, size_t text_length, uint64_t* memory,
                                 size_t memory_count, Diagnostic* diagnostic,
                                 size_t* out_model_count) {
    return with_default_arithmetic<compile>(text, text_length, memory, memory_count, diagnostic,
                                            out_model_count);
}

Status math_engine_model_describe(const uint64_t* model, size_t model_count,
                                  math_engine_model_info_t* out_info) {
    Tape tape;
    MATH_ENGINE_TRY(open_tape<"model">(model, model_count, tape));
    MATH_ENGINE_TRY(check_versioned<"out_info">(out_info));
    MATH_ENGINE_TRY(
        check_disjoint(buffer<"model">(model, model_count), buffer<"out_info">(out_info)));
    auto info = versioned<math_engine_model_info_t>();
    info.state_count = tape.state_count;
    info.parameter_count = tape.parameter_count;
    info.output_count = tape.output_count;
    info.event_count = tape.event_count;
    info.switch_count = tape.switch_count;
    info.operation_count = tape.slot_count - tape.constants_begin();
    info.start_time = tape.start_time.hi;
    info.duration = tape.duration.hi;
    info.sample_spacing = tape.sample_spacing;
    *out_info = info;
    return ok;
}

Status math_engine_model_items(const uint64_t* model, size_t model_count, size_t item_count,
                               math_engine_model_item_t* out_items) {
    Tape tape;
    MATH_ENGINE_TRY(open_tape<"model">(model, model_count, tape));
    MATH_ENGINE_REQUIRE(item_count == tape.item_count(), INVALID_SIZE,
                        "item_count must be the number of states, parameters, outputs and events");
    MATH_ENGINE_TRY(check_pointer<"out_items">(out_items));
    MATH_ENGINE_TRY(check_disjoint(buffer<"model">(model, model_count),
                                   buffer<"out_items">(out_items, item_count)));
    std::uint32_t kind = MATH_ENGINE_MODEL_STATE;
    for (const auto items : {tape.states(), tape.parameters(), tape.outputs(), tape.events()}) {
        for (const Item& item : items) {
            *out_items++ = {tape.names + item.name, item.radius, kind, item.flags, item.line,
                            item.direction};
        }
        ++kind;
    }
    return ok;
}

Status math_engine_model_find(const uint64_t* model, size_t model_count, const char* name,
                              size_t name_length, Diagnostic* diagnostic, size_t* out_item) {
    Tape tape;
    MATH_ENGINE_TRY(open_tape<"model">(model, model_count, tape));
    MATH_ENGINE_TRY(check_text<"name">(name, name_length));
    MATH_ENGINE_TRY(check_diagnostic(diagnostic));
    MATH_ENGINE_TRY(check_pointer<"out_item">(out_item));
    MATH_ENGINE_TRY(
        check_disjoint({buffer<"model">(model, model_count), buffer<"name">(name, name_length)},
                       {optional_buffer<"diagnostic">(diagnostic), buffer<"out_item">(out_item)}));
    std::size_t item = 0;
    MATH_ENGINE_TRY(find_input(tape, {name, name + name_length, diagnostic}, item));
    *out_item = item;
    return ok;
}
