/* A library of one function, with no version or message. It may have a fault planted. */
#include <math_engine/math_engine_batch.h>

math_engine_status_t math_engine_batch_range_init(size_t first, size_t count,
                                                  math_engine_batch_range_t* out_range) {
    const math_engine_batch_range_t range = {sizeof range, 1, 0, 0, first, count, {0, 0}};
    if (out_range == NULL) {
        return MATH_ENGINE_STATUS_INVALID_ARGUMENT;
    }
#ifdef FAULTY_WHEN
    if (FAULTY_WHEN) {
        out_range->count = count; /* A failure must write nothing. */
        return MATH_ENGINE_STATUS_INVALID_SIZE;
    }
#endif
    if (first > SIZE_MAX / 32 || count == 0 || count > SIZE_MAX / 32) {
        return MATH_ENGINE_STATUS_INVALID_SIZE;
    }
    *out_range = range;
    return MATH_ENGINE_STATUS_OK;
}
