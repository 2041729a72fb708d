#include "verify/audit/schema.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "reference/model/line.hpp"
#include "reference/model/names.hpp"
#include "verify/report/wording.hpp"

namespace verify::audit {
namespace {

using reference::model::lower_case;
using reference::model::Names;
using reference::model::plain_name;
using reference::model::quoted_name;

/// "x" for "# x (m)", "x [m]" and "x(t)", and "x'" for "dx/dt".
std::string bare_name(const std::string& cell) {
    std::string name = cell.substr(std::min(cell.find_first_not_of("#% "), cell.size()));
    name = plain_name(name.substr(
        0, name.ends_with(')') || name.ends_with(']') ? name.find_first_of("([") : name.npos));
    const std::string lower = lower_case(name);
    return lower.starts_with('d') && lower.ends_with("/dt") && name.size() > 4
               ? name.substr(1, name.size() - 4) + '\''
               : name;
}

class HeaderReader {
  public:
    explicit HeaderReader(const std::vector<sheets::Column>& wanted) {
        for (const sheets::Column& column : wanted) {
            if (!all_.empty()) {
                names_.add(column.name, all_.size());
            }
            all_.push_back(column.name);
        }
    }

    sheets::Heading operator()(std::size_t row, const sheets::Cells& cells) const {
        sheets::Heading heading{{.positions = std::vector<std::optional<std::size_t>>(all_.size()),
                                 .names = all_,
                                 .full_width = cells.size()}};
        sheets::Layout& layout = heading.layout;
        std::vector<std::string> ignored;
        for (std::size_t position = 0; position < cells.size(); ++position) {
            const std::string& cell = cells[position];
            if (cell.empty()) {
                continue;
            }
            layout.named_width = position + 1;
            const std::optional<std::size_t> index = index_of(cell);
            if (index && layout.positions[*index]) {
                heading.fault =
                    fmt::format("{} comes again in column {}", layout.place(row, *index),
                                sheets::letters_of(position));
            } else if (index) {
                layout.positions[*index] = position;
                ++heading.found;
            } else if (names_.is_ambiguous(bare_name(cell))) {
                heading.fault =
                    fmt::format("row {}, column {}: {}", row, sheets::letters_of(position),
                                names_.complaint(bare_name(cell), "name"));
            } else {
                ignored.push_back(quoted_name(cell));
            }
        }
        heading.complete = layout.positions[0] && heading.found > 1;
        if (!heading.complete && heading.fault.empty()) {
            heading.fault =
                fmt::format("the header in row {} has {}", row,
                            layout.positions[0] ? "none of the model's columns: " +
                                                      some_of({all_.begin() + 1, all_.end()}, 12)
                                                : "no column t or time");
        }
        if (!ignored.empty()) {
            heading.notice =
                "Ignored, since the model has no such name: " + some_of(ignored, 12) + '.';
        }
        return heading;
    }

  private:
    /// A name of the model, such as T, comes before another spelling of the time.
    std::optional<std::size_t> index_of(const std::string& cell) const {
        for (const std::string& name : {plain_name(cell), bare_name(cell)}) {
            if (const auto index = names_.find(name); index && name != "t") {
                return index;
            }
            if (lower_case(name) == "t" || lower_case(name) == "time") {
                return 0;
            }
        }
        return std::nullopt;
    }

    std::vector<std::string> all_;
    Names names_;
};

} // namespace

sheets::Schema schema_of(const reference::model::Model& model) {
    std::vector<sheets::Column> wanted{{"t"}};
    for (const auto* items : {&model.states(), &model.outputs()}) {
        for (const reference::model::Item& item : *items) {
            wanted.push_back({item.name, NAN});
        }
    }
    return {.wanted = wanted,
            .read = HeaderReader(wanted),
            .looked_for = fmt::format("the time or a state; begin the file with a row such as t,{}",
                                      wanted[1].name),
            .may_have_units = true,
            .may_have_comments = true,
            .separators = ",;\t| "};
}

} // namespace verify::audit
