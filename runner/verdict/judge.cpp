#include "runner/verdict/judge.hpp"

#include "base/text.hpp"
#include "runner/verdict/output_text.hpp"
#include "scenario/bindings.hpp"

namespace squall::runner {

namespace {

std::string wanted_count(const CallCount& count) {
  if (!count.max) return concat("at least ", count.min);
  if (count.min == *count.max) return concat(count.min);
  return count.min == 0 ? concat("at most ", *count.max) : concat(count.min, " to ", *count.max);
}

class Examiner {
 public:
  Examiner(const Step& step, const StepResult& result) : step_(step), result_(result) {}

  // One line for each check that does not hold.
  std::vector<std::string> faults_of(const Checks& checks) {
    faults_.clear();
    try {
      check_ending(checks);
      check_output(checks);
      check_calls(checks);
      check_state(substitute(checks.state, result_.bindings));
      if (step_.kind == Step::Kind::call) check_answer(checks);
    } catch (const UnboundName& error) {
      fault(error.what());
      has_unbound_name_ = true;
    }
    return faults_;
  }

  bool has_unbound_name() const { return has_unbound_name_; }

 private:
  template <typename... Pieces>
  void fault(const Pieces&... pieces) {
    faults_.push_back(concat(pieces...));
  }

  void check_ending(const Checks& checks) {
    if (result_.hung && (checks.exit || checks.hangs == false)) {
      fault("it was still running after ",
            format_duration(step_.timeout.value_or(default_step_timeout)));
    } else if (result_.exit && checks.hangs == true) {
      fault("it did not hang: the exit code was ", *result_.exit);
    } else if (result_.exit && checks.exit && *checks.exit != *result_.exit) {
      fault("the exit code was ", *result_.exit, ", not ", *checks.exit);
    }
  }

  void check_output(const Checks& checks) {
    if (checks.output.empty() && checks.not_output.empty()) return;
    if (!words_) words_ = unwrapped(result_.output);
    const auto resolved = [&](const std::string& text) {
      return unwrapped(substitute(text, result_.bindings).to_text());
    };
    for (const std::string& text : checks.output) {
      if (!contains(*words_, resolved(text))) fault("the output lacks \"", resolved(text), "\"");
    }
    for (const std::string& text : checks.not_output) {
      if (contains(*words_, resolved(text))) fault("the output has \"", resolved(text), "\"");
    }
  }

  void check_calls(const Checks& checks) {
    for (const CallCount& wanted : checks.calls) {
      std::int64_t made = 0;
      for (const auto& [operation, count] : result_.call_counts) {
        if (wanted.calls.contains(operation)) made += count;
      }
      if (made >= wanted.min && made <= wanted.max.value_or(made)) continue;
      fault(wanted.calls.text, " was called ", made, made == 1 ? " time" : " times", ", not ",
            wanted_count(wanted));
    }
  }

  void check_state(const Value& wanted) {
    const Value& resources = result_.state.resources;
    std::vector<std::string> addresses;
    for (const Member& resource : resources.members()) addresses.push_back(resource.key);
    for (const auto& [address, pattern] : wanted.members()) {
      if (pattern.is_null()) {
        for (const std::string& present : addresses) {
          if (present == address || present.starts_with(address + "["))
            fault("the state has ", present);
        }
      } else if (!resources.has(address)) {
        fault("the state has no ", address, ".", did_you_mean(address, addresses));
      } else if (const auto mismatch = find_mismatch(pattern, resources[address])) {
        fault("in the state of ", address, ", ", *mismatch);
      }
    }
  }

  void check_answer(const Checks& checks) {
    const std::optional<ApiError>& error = result_.outcome.error;
    if (checks.error && !error)
      return fault("the call succeeded, and did not fail with ", *checks.error);
    if (error && (checks.error ? error->code != *checks.error : !checks.response.is_null())) {
      return fault("the call failed with ", error->code, checks.error ? ", not " : "",
                   checks.error.value_or(""), ": ", error->message);
    }
    if (checks.response.is_null()) return;
    const Value pattern = substitute(checks.response, result_.bindings);
    if (const auto mismatch = find_mismatch(pattern, result_.outcome.output.value_or(object()))) {
      fault("in the response, ", *mismatch);
    }
  }

  const Step& step_;
  const StepResult& result_;
  std::optional<std::string> words_;
  std::vector<std::string> faults_;
  bool has_unbound_name_ = false;
};

// `expect` asks for success unless it says otherwise.
Checks expectation_of(const Step& step) {
  Checks checks = step.expect;
  if (!checks.exit && checks.hangs != true) checks.exit = 0;
  if (!checks.error && checks.response.is_null()) checks.response = object();
  return checks;
}

}  // namespace

Judgement judge(const Step& step, const StepResult& result) {
  Examiner examiner(step, result);
  std::vector<Mismatch> mismatches;
  for (const Bug& bug : step.bugs) {
    mismatches.push_back({bug.name, bug.checks.place, examiner.faults_of(bug.checks)});
    if (mismatches.back().reasons.empty()) return {.bug = &bug};
  }
  const Mismatch expected{"expect", step.expect.place, examiner.faults_of(expectation_of(step))};
  // A bug whose check could not be read has not been ruled out.
  if (expected.reasons.empty() && !examiner.has_unbound_name()) return {};
  if (!expected.reasons.empty()) mismatches.insert(mismatches.begin(), expected);
  return {.mismatches = mismatches};
}

}  // namespace squall::runner
