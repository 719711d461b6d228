#include <algorithm>
#include <functional>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/authoring/call_meaning.hpp"
#include "runner/authoring/draft_parts.hpp"

namespace squall::authoring {
namespace {

struct DraftStep {
  const LoggedCommand* command = nullptr;
  std::vector<std::string> rules;
  std::vector<std::string> lifecycles;
  std::string bug_output;
  std::set<std::string> writes;  // "iam update"

  bool has_faults() const { return !rules.empty() || !lifecycles.empty(); }
  bool is(Text name) const { return command->words.front() == name; }
};

DraftStep step_of(const LoggedCommand& command, Scrubber& scrubber) {
  DraftStep step{&command, draft_rules(command.calls, scrubber),
                 draft_lifecycles(command.calls, scrubber), draft_bug_output(command, scrubber)};
  for (const LoggedCall& call : command.calls) {
    if (!is_write(call)) continue;
    step.writes.insert(concat(call.operation->service->name, ' ', verb_of(*call.operation)));
  }
  return step;
}

// People try a failed command again, and the log keeps every try.
bool repeats(const DraftStep& step, const DraftStep& earlier) {
  if (step.bug_output != earlier.bug_output) return false;
  if (!step.has_faults() && !step.bug_output.empty()) return true;
  return step.command->words == earlier.command->words && step.rules == earlier.rules &&
         step.lifecycles == earlier.lifecycles && step.writes == earlier.writes;
}

std::vector<DraftStep> steps_that_matter(const std::vector<LoggedCommand>& commands,
                                         Scrubber& scrubber) {
  std::vector<DraftStep> steps;
  for (const LoggedCommand& command : commands) {
    DraftStep step = step_of(command, scrubber);
    if (!step.has_faults() && step.bug_output.empty() && step.writes.empty()) continue;
    if (steps.empty() || !repeats(step, steps.back())) steps.push_back(std::move(step));
  }
  if (steps.empty()) steps.push_back({&commands.back()});
  return steps;
}

// Where the log does not say, going by what the command did before it created anything.
bool acts_on_existing(const LoggedCommand& command) {
  for (const LoggedCall& call : command.calls) {
    if (!is_write(call)) continue;
    const std::string event = event_of(*call.operation);
    if (one_of(event, {"update", "delete", "set", "untag", "detach", "remove", "disassociate"})) {
      return true;
    }
    if (event == "create") break;
  }
  const auto is_new_resource = [](const LoggedCall& call) {
    return is_write(call) && event_of(*call.operation) == "create" && call.succeeded();
  };
  return matches(R"((?is)(error )?(updating|modifying|deleting)\b.*)", command.failure) &&
         std::none_of(command.calls.begin(), command.calls.end(), is_new_resource);
}

// Whether the log starts with resources that an earlier apply made.
bool needs_earlier_apply(const std::vector<LoggedCommand>& commands,
                         const std::vector<DraftStep>& steps) {
  const auto first_change = std::find_if(
      steps.begin(), steps.end() - 1, [](const DraftStep& step) { return !step.writes.empty(); });
  if (first_change->is("import")) return false;
  if (!first_change->is("apply")) return true;
  const LoggedCommand* command = first_change->command;
  const auto had_resources = [](const LoggedCommand& earlier) {
    return earlier.had_resources.value_or(false);
  };
  return std::any_of(commands.data(), command, had_resources) ||
         command->had_resources.value_or(acts_on_existing(*command));
}

class StepWriter {
 public:
  StepWriter(const std::vector<DraftStep>& steps, bool has_earlier_apply, Scrubber& scrubber)
      : steps_(steps), has_earlier_apply_(has_earlier_apply), scrubber_(scrubber) {}

  Draft write() {
    if (has_earlier_apply_) {
      steps_text_ =
          "  # The log starts with resources in place. This step makes them.\n"
          "  - terraform: apply\n";
    }
    for (const DraftStep& step : steps_) {
      if (!step.bug_output.empty()) last_failed_ = &step;
      if (!step.writes.empty()) last_writing_ = &step;
    }
    for (const DraftStep& step : steps_) write_step(step);
    Draft draft{concat(rules_.empty() ? "" : "\nrules:\n", rules_,
                       lifecycles_.empty() ? "" : "\nlifecycles:\n", lifecycles_, verdict(),
                       "\nsteps:\n", steps_text_)};
    draft.has_faults =
        std::any_of(steps_.begin(), steps_.end(), std::mem_fn(&DraftStep::has_faults));
    if (left_out_ > 0) {
      draft.gaps.push_back(concat("The log has more than a scenario can hold: the last ", left_out_,
                                  " rules, lifecycles and steps are left out."));
    }
    return draft;
  }

 private:
  // Well within a scenario's limit, to leave room for indentation.
  bool has_room_for(std::size_t bytes) {
    constexpr std::size_t most_bytes = 2 << 20;
    bytes_ += bytes;
    if (bytes_ > most_bytes) ++left_out_;
    return bytes_ <= most_bytes;
  }

  std::string items_that_fit(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) {
      if (has_room_for(item.size())) text += item;
    }
    return text;
  }

  void write_section(Text key, Text items) {
    if (!items.empty()) steps_text_ += concat("    ", key, ":\n");
    for (const std::string& line : split(items, '\n')) {
      if (!line.empty()) steps_text_ += concat("    ", line, "\n");
    }
  }

  // At the top, a lifecycle would be used up by an earlier step that causes the same event.
  bool could_meet_earlier(const DraftStep& step) const {
    return std::any_of(step.writes.begin(), step.writes.end(), [&](const std::string& write) {
      const bool follows_create = one_of(after_last(write, ' '), {"Update", "Delete", "Terminate"});
      return earlier_writes_.contains(write) || (has_earlier_apply_ && !follows_create);
    });
  }

  void write_step(const DraftStep& step) {
    constexpr std::size_t step_bytes = 200;
    const bool fits = has_room_for(step_bytes + step.bug_output.size());
    const std::string rules = items_that_fit(step.rules);
    const std::string lifecycles = items_that_fit(step.lifecycles);
    if (!fits) return;
    const bool follows_apply = has_earlier_apply_ || !earlier_writes_.empty();
    steps_text_ += concat("  - terraform: ", arguments_of(*step.command), "\n");
    if (follows_apply && step.is("apply")) {
      steps_text_ += "    # Make the report's change here, as a variable: vars: {name: value}\n";
    }
    // A plan that is applied later has changes.
    if (step.is("plan") && last_writing_ != nullptr && &step < last_writing_) {
      steps_text_ += "    expect: {exit: 2}\n";
    }
    if (steps_.size() == 1 && !has_earlier_apply_) {
      rules_ = rules;
    } else {
      write_section("rules", rules);
    }
    if (could_meet_earlier(step)) {
      write_section("lifecycles", lifecycles);
    } else {
      lifecycles_ += lifecycles;
    }
    earlier_writes_.insert(step.writes.begin(), step.writes.end());
    if (step.bug_output.empty()) return;
    bugs_.push_back(bugs_.empty() ? "reported" : concat("reported-", bugs_.size() + 1));
    steps_text_ += concat("    bugs:\n      ", bugs_.back(),
                          ":\n        exit: 1\n        output:", step.bug_output,
                          &step != &steps_.back() ? "        continue: true\n" : "");
  }

  std::string arguments_of(const LoggedCommand& command) {
    if (command.words.size() == 1) return command.words.front();
    std::vector<std::string> words;
    words.reserve(command.words.size());
    for (const std::string& word : command.words) words.push_back(scrubber_.scalar(word));
    return concat('[', join(words, ", "), ']');
  }

  std::string verdict() const {
    const std::string& release =
        (last_failed_ != nullptr ? *last_failed_ : steps_.back()).command->release;
    if (bugs_.empty()) {
      return concat(release.empty() ? "" : concat("\n# The log is from provider ", release, "."),
                    "\n# It shows no error of Terraform's: say under `bugs` what went wrong.");
    }
    return release.empty() ? ""
                           : concat("\nproviders:\n  ", release, ": [", join(bugs_, ", "), "]\n");
  }

  const std::vector<DraftStep>& steps_;
  bool has_earlier_apply_;
  Scrubber& scrubber_;
  const DraftStep* last_failed_ = nullptr;
  const DraftStep* last_writing_ = nullptr;
  std::set<std::string> earlier_writes_;
  std::vector<std::string> bugs_;
  std::string rules_;
  std::string lifecycles_;
  std::string steps_text_;
  std::size_t bytes_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace

Draft draft_steps(const std::vector<LoggedCommand>& commands, Scrubber& scrubber) {
  const std::vector<DraftStep> steps = steps_that_matter(commands, scrubber);
  return StepWriter(steps, needs_earlier_apply(commands, steps), scrubber).write();
}

}  // namespace squall::authoring
