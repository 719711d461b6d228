#pragma once

#include <set>
#include <string>

#include "runner/report/markup.hpp"

namespace squall::runner {

// One run of the HTML report: a bar to scale, then each step with its calls, statuses and skips.
// `parted` are the calls to mark. Each has the id that `call_anchor` gives.
Markup timeline_markup(const Value& run, const std::string& run_anchor,
                       const std::set<const Value*>& parted);

std::string call_anchor(const std::string& run_anchor, const Value& call);

// Its name and subjects; its status and error; the rule or lifecycle that acted on it, if any.
Markup call_markup(const Value& call);
Markup answer_markup(const Value& call);
Markup fault_markup(const Value& call);

// How a step ended and was judged.
Markup ending_markup(const Value& step);

}  // namespace squall::runner
