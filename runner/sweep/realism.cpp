#include "runner/sweep/realism.hpp"

#include <algorithm>

#include "base/embedded.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "engine/lifecycle.hpp"

namespace squall::sweep {
namespace {

const Value& realism_table() {
  static const Value table = to_value(parse_yaml(embedded_file("sweep.yaml")));
  return table;
}

bool any_glob_matches(const Value& globs, Text text) {
  return std::any_of(globs.begin(), globs.end(),
                     [&](const Value& glob) { return glob_match(glob, text); });
}

}  // namespace

bool can_be_denied(const OperationModel& operation) {
  return !any_glob_matches(realism_table()["never_denied"], operation.call);
}

bool can_lag(const OperationModel& read) {
  return any_glob_matches(realism_table()["eventually_consistent"], read.call);
}

bool can_be_reordered(const OperationModel& read, Text path) {
  if (read.input->member("SortBy") != nullptr || read.input->member("SortOrder") != nullptr) {
    return false;
  }
  return std::ranges::none_of(realism_table()["ordered"].members(), [&](const Member& entry) {
    return glob_match(entry.key, read.call) && any_glob_matches(entry.value, path);
  });
}

bool takes_token(const OperationModel& write) {
  return std::ranges::any_of(write.input->members, [](const ShapeMember& member) {
    return member.idempotency_token || matches("(Idempotency|Client(Request)?)Token", member.name);
  });
}

bool is_failure(const ResourceType& type, Text status) {
  return !any_glob_matches(realism_table()["health"], status) &&
         std::ranges::any_of(lifecycles_of(type), [&](const Lifecycle* lifecycle) {
           return std::ranges::count(lifecycle->fails, std::string(status)) > 0;
         });
}

}  // namespace squall::sweep
