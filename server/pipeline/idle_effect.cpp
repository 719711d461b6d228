#include "pipeline/idle_effect.hpp"

#include "base/text.hpp"

namespace squall {
namespace {

std::size_t items_listed(const Value& answer) {
  std::size_t count = answer.is_list() ? answer.size() : 0;
  for (const Member& member : answer.members()) count += items_listed(member.value);
  return count;
}

bool is_same_answer(const Outcome& one, const Outcome& other) {
  if (!one.error || !other.error) return !one.error && !other.error && one.output == other.output;
  return one.error->code == other.error->code && one.error->message == other.error->message;
}

}  // namespace

std::string why_idle(const Handling& handling, const std::function<const DryRun&()>& plain,
                     const std::function<DryRun()>& ruled) {
  if (!handling.run_handler || handling.delay > 0) return "";
  const DryRun& real = plain();
  const std::optional<ApiError>& error = real.outcome.error;
  if (handling.hide_refusal) return error || real.writes ? "" : "which changed nothing anyway";
  if (handling.stale) {
    return real.writes || !is_same_answer(real.outcome, ruled().outcome)
               ? ""
               : "whose stale answer was the same as the real one";
  }
  if (error) return concat("which failed with ", error->code, " by itself");
  if (handling.page_size > 0 &&
      items_listed(ruled().outcome.output) >= items_listed(real.outcome.output)) {
    return "whose listing fitted in one page";
  }
  if (handling.edit_output && is_same_answer(real.outcome, ruled().outcome)) {
    return "whose answer the patch left as it was";
  }
  return "";
}

}  // namespace squall
