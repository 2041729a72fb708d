#include "verify/report/charts/charts.hpp"
#include "verify/report/wording.hpp"

#include <array>

namespace verify {
namespace {

constexpr double left = 150;
constexpr double right = svg::width - 78;
constexpr double top = 26;
constexpr double bar_pitch = 26;

struct Band {
    int last_bin;
    const char* colour;
    const char* name;
    bool dark;
};

constexpr std::array bands{Band{ulp_bins.zero(), "#0a2f5c", "exact", true},
                           Band{-1, "#1f6aad", "up to ½ ulp", true},
                           Band{0, "#7db4dd", "up to 1", false},
                           Band{2, "#d3e5f3", "up to 4", false},
                           Band{10, "#f6c667", "up to 1,024", false},
                           Band{ulp_bins.highest, "#c9600a", "more", true}};

std::string bar(const Histogram& ulps, double y) {
    std::string shapes;
    double from = 0;
    for (const Band& band : bands) {
        const double to = 1 - share_above(ulps, band.last_bin);
        const svg::Box part{left + from * (right - left), y + 3, left + to * (right - left),
                            y + bar_pitch - 3};
        if (to > from) {
            shapes += svg::rectangle(part, band.colour);
        }
        if (to - from > 0.11) {
            shapes += svg::text({(part.left + part.right) / 2, y + 17},
                                std::to_string(static_cast<int>(100 * (to - from))) + '%', "middle",
                                band.dark ? "#fff" : svg::ink);
        }
        from = to;
    }
    return shapes;
}

} // namespace

Picture draw_ulps(const std::string& subject, const Accuracy& accuracy) {
    std::string shapes =
        svg::text({left - 8, top - 8}, "input region", "end", svg::faint_ink) +
        svg::text({left, top - 8}, "share of results, by size of error", "start", svg::faint_ink) +
        svg::text({right + 8, top - 8}, "worst (ulp)", "start", svg::faint_ink);
    double y = top;
    for (const auto& [region, spread] : accuracy.regions) {
        const bool too_long = svg::character_width * static_cast<double>(region.size()) > left;
        shapes += svg::text({left - 8, y + 17}, region, "end", svg::ink,
                            too_long ? R"(textLength="138" lengthAdjust="spacingAndGlyphs")" : "");
        shapes += bar(spread.ulps, y) + svg::text({right + 8, y + 17}, rounded(spread.worst));
        y += bar_pitch;
    }
    svg::Legend legend(y);
    for (const Band& band : bands) {
        legend.add_swatch(band.name, band.colour);
    }
    return {subject + ": errors by input region",
            "An ulp is the gap between neighbouring doubles, so ½ ulp is the best that rounding "
            "can promise.",
            legend.bottom(), shapes + legend.shapes()};
}

} // namespace verify
