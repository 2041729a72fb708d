#include "batch/footprint.hpp"

#include <algorithm>

namespace math_engine::batch {

// A block force checks its arrays at every call. A step gives it outputs that lie side by side, so
// that one comparison with their span clears each array.
inline Status Footprint::check_apart(const Extent& extent, std::size_t count,
                                     const Extent& span) const {
    if (extent.meets(span)) {
        for (std::size_t i = 0; i < count; ++i) {
            MATH_ENGINE_REQUIRE(!extent.meets(written_[i]), INVALID_ARGUMENT, complaints_[i]);
        }
    }
    return ok;
}

Status Footprint::check() const {
    MATH_ENGINE_REQUIRE(missing_ == nullptr, INVALID_ARGUMENT, missing_);
    Extent span{UINTPTR_MAX, 0};
    for (std::size_t i = 0; i < written_count_; ++i) {
        const Extent& extent = written_[i];
        MATH_ENGINE_TRY(check_apart(extent, i, span));
        span = {std::min(span.start, extent.start), std::max(span.end, extent.end)};
    }
    for (std::size_t i = 0; i < read_count_; ++i) {
        MATH_ENGINE_TRY(check_apart(read_[i], written_count_, span));
    }
    return ok;
}

} // namespace math_engine::batch
