#include "batch/footprint.hpp"

namespace math_engine::batch {

Status Footprint::check() const {
    MATH_ENGINE_REQUIRE(missing_ == nullptr, INVALID_ARGUMENT, missing_);
    const auto meets_any = [](const Extent& a, const Extent* others, std::size_t count) {
        for (const Extent* b = others; b != others + count; ++b) {
            if (b->start - a.start < a.bytes || a.start - b->start < b->bytes) {
                return true;
            }
        }
        return false;
    };
    for (std::size_t i = 0; i < written_count_; ++i) {
        MATH_ENGINE_REQUIRE(!meets_any(written_[i], written_, i) &&
                                !meets_any(written_[i], read_, read_count_),
                            INVALID_ARGUMENT, complaints_[i]);
    }
    return ok;
}

} // namespace math_engine::batch
