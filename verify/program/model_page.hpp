#pragma once

// A report on a user's model, on the terminal.

#include "verify/framework/command.hpp"
#include "verify/results/report.hpp"

namespace verify {

/// " --set k=1 --set g=2", for ModelPage::command; empty if the option was not given.
std::string option_as_given(const Arguments& arguments, const std::string& name);

void print_facts(const ModelPage& page);

/// The rows of one section, in aligned columns.
void print_table(const Tally& tally, std::string_view section);

} // namespace verify
