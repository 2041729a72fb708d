// The samples as an SVG file. Their units differ, so each state and output has a panel of its own.
#pragma once

#include "program/problem.hpp"
#include "program/trace.hpp"

namespace program {

class Chart {
  public:
    /// Throws if `path` cannot be written, so that no run is wasted. It changes no file.
    Chart(std::string path, std::string title, const Model& model);

    void add(const Row& row);

    /// After at least one sample. `note` stands under the title.
    void save(std::string_view note) const;

  private:
    struct Panel {
        std::string name;
        bool is_output;
        std::size_t index;
        Trace trace{};
    };

    std::string path_;
    std::string title_;
    std::vector<Panel> panels_;
    double earliest_ = HUGE_VAL;
    double latest_ = -HUGE_VAL;
};

} // namespace program
