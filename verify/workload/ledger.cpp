#include "verify/workload/ledger.hpp"

namespace verify::workload {

void Ledger::enter_text(const char* name, std::string_view text) {
    open(name);
    latest_->successes += 1;
    add(hash_of(text));
}

void Ledger::open(const char* name) {
    latest_ = &entries[name];
    latest_->calls += 1;
}

void Ledger::close(math_engine_status_t status) {
    add(status);
    if (status == MATH_ENGINE_STATUS_OK) {
        latest_->successes += 1;
        return;
    }
    Ledger& ledger = *this;
    Entry* const failed = latest_;
    ledger.enter_text("math_engine_last_error_message", FUNCTION(math_engine_last_error_message)());
    ledger.enter_text("math_engine_status_name", FUNCTION(math_engine_status_name)(status));
    latest_ = failed;
}

} // namespace verify::workload
