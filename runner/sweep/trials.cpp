#include "runner/sweep/trials.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/text.hpp"

namespace squall::sweep {
namespace {

// With no fault in force. A command that changes nothing is not tried again.
constexpr int most_attempts = 3;

Value settling_step() {
  return object({{"wait", format_duration(settling_time)}});
}

// Missing resources say it all, without what they would have held.
std::string facts_text(Facts facts) {
  constexpr std::size_t most_shown = 3;
  if (has_resource(facts)) {
    std::erase_if(facts, [](const auto& entry) { return entry.first.kind != Fact::Kind::exists; });
  }
  std::vector<std::string> texts;
  for (const auto& [fact, count] : facts) {
    if (texts.size() <= most_shown)
      texts.push_back(texts.size() < most_shown ? fact.to_text() : "...");
  }
  return join(texts, ", ");
}

// With 0 for those that only the clean run made: a fix is likely to make them.
Value writes_counted(const runner::StepResult& result, const Phase& clean) {
  std::map<std::string, std::int64_t> counts;
  for (const Played& call : clean.calls) {
    if (call.wrote) counts[call.request.operation->call] = 0;
  }
  for (const auto& [operation, count] : result.call_counts) {
    if (operation != nullptr && !operation->read_only) counts[operation->call] = count;
  }
  Value calls;
  for (const auto& [call, count] : counts) calls.set(call, count);
  return calls;
}

// The replacement is refused while the tainted resource holds its name. That is the doing of the
// configuration, whatever the provider does.
bool collides_with_itself(const runner::StepResult& result) {
  const auto is_refused_write = [](const JournalEntry& call) {
    return !call.error.empty() && !call.operation->read_only;
  };
  return fails_creating_before_destroying(result.output) &&
         std::ranges::any_of(result.calls, is_refused_write);
}

}  // namespace

TrialRunner::TrialRunner(const Recording& recording, Player& player, Rehearsal& rehearsal)
    : recording_(recording), player_(player), rehearsal_(rehearsal) {
  for (std::size_t goal = 0; goal < recording.goals.size(); ++goal) {
    const Situation& before = goal == 0 ? recording.start : recording.goals[goal - 1].reached;
    clean_.insert(key_for("apply", goal, before));
    for (const char* command : {"apply", "plan", "destroy"}) {
      clean_.insert(key_for(command, goal, recording.goals[goal].reached));
    }
  }
}

Verdict TrialRunner::run(const Trial& trial) {
  trial_ = &trial;
  has_begun_ = must_wait_ = false;
  passed_through_.clear();
  const Verdict verdict = play_out();
  for (const auto& [key, steps_by_then] : passed_through_) {
    Verdict& future = known_[key] = {verdict.symptom, list()};
    for (std::size_t index = steps_by_then; index < verdict.steps.size(); ++index) {
      future.steps.push(verdict.steps.at(index));
    }
  }
  return verdict;
}

Verdict TrialRunner::play_out() {
  const std::size_t applies = phase().applies_goal() ? phase().goal : phase().goal + 1;
  player_.resume(phase().start, applies);
  situation_ = applies == 0 ? recording_.start : recording_.goals[applies - 1].reached;
  for (const Value& step : trial_->preparation) {
    const runner::StepResult result = player_.play(step);
    if (const Ended ended = outright_ending(result, false)) return *ended;
    situation_.world = rehearsal_.settled(player_.session().snapshot().server);
    situation_.facts = facts_of(situation_.world, recording_.vocabulary);
  }
  if (phase().kind != Phase::Kind::destroy) {
    if (const Ended ended = reach_goal()) return *ended;
  }
  if (const Ended ended = persist_with("destroy")) return *ended;
  return report(leftovers(recording_, situation_), Ending::leak).value_or(Verdict());
}

// Applies until the plan is empty. One more apply to get there is no finding.
TrialRunner::Ended TrialRunner::reach_goal() {
  const bool can_plan = !recording_.goals[phase().goal].drifts;
  if (trial_->lasts && phase().kind == Phase::Kind::refresh && can_plan) {
    if (play_command("plan").exit == 0) return Verdict();
    player_.resume(phase().start, phase().goal + 1);
    has_begun_ = false;
  }
  for (const bool is_last_round : {false, true}) {
    if (Ended ended = persist_with("apply")) return ended;
    if (Ended ended = report(shortfall(recording_, phase().goal, situation_), Ending::silent)) {
      return ended;
    }
    if (Ended ended = recall("plan")) return ended;
    if (!can_plan) break;
    const runner::StepResult plan = play_command("plan");
    if (Ended ended = outright_ending(plan, false)) return ended;
    if (plan.exit == 0) break;
    if (is_last_round) {
      return player_.caught(plan.exit == 2 ? drift_in(plan.output) : stuck_by(plan.output));
    }
  }
  return recall("destroy");
}

// Nothing once the command has succeeded.
TrialRunner::Ended TrialRunner::persist_with(const std::string& command) {
  for (int attempts = 0;;) {
    const bool meets_fault = !has_begun_ && !trial_->lasts && !trial_->script.is_null();
    const std::string before = detail_of(situation_, recording_.vocabulary);
    const runner::StepResult result = play_command(command);
    if (Ended ended = outright_ending(result, meets_fault)) return ended;
    if (result.exit == 0) return std::nullopt;
    if (meets_fault) {
      // It is for the parts to say which of them did it.
      if (!trial_->parts.empty()) return Verdict{{Ending::inconclusive}};
      if (halted_in_order(result)) return Verdict();
      if (Ended ended = recall(command)) return ended;
    } else if (++attempts == most_attempts ||
               detail_of(situation_, recording_.vocabulary) == before) {
      if (collides_with_itself(result)) {
        return Verdict{{Ending::unavoidable,
                        "create_before_destroy replaces a tainted resource whose name is fixed"}};
      }
      return player_.caught(stuck_by(result.output));
    }
  }
}

runner::StepResult TrialRunner::play_command(const std::string& command) {
  if (must_wait_) player_.play(settling_step());
  Value step = object({{"terraform", command}});
  if (!has_begun_ && phase().applies_goal()) step = player_.subject().applies.at(phase().goal);
  if (!has_begun_ || trial_->lasts) step.update(trial_->script);
  if (has_begun_ && trial_->lasts) step.edit("rules").edit_at(0).set("optional", true);
  has_begun_ = true;

  latest_ = player_.play(step);
  const Moment unsettled = player_.session().snapshot().server;
  const Moment world = rehearsal_.settled(unsettled);
  situation_ = {world, facts_of(world, recording_.vocabulary), latest_.state.resources};
  must_wait_ = situation_.facts != facts_of(unsettled, recording_.vocabulary);
  return latest_;
}

// What one step settles, whatever would follow.
TrialRunner::Ended TrialRunner::outright_ending(const runner::StepResult& result,
                                                bool met_fault) const {
  if (const std::string obstacle = obstacle_in(result); !obstacle.empty()) {
    return Verdict{{Ending::inconclusive, obstacle}};
  }
  if (!result.never_fired.empty() && trial_->parts.empty()) return Verdict{{Ending::unreached}};
  const bool may_fail = met_fault && trial_->warrants_error;
  const Value expect = may_fail ? object({{"exit", 1}}) : Value();
  if (const std::optional<Symptom> alarm = alarm_in(result.output)) {
    return player_.caught(*alarm, expect);
  }
  if (result.hung) {
    const std::string text =
        concat("Terraform is still running after ", format_duration(runner::default_step_timeout));
    // Of the faults that are lifted, only a denial lasts for the whole of its step.
    if (met_fault && trial_->fault == "denied") return Verdict{{Ending::inconclusive, text}};
    return player_.caught({Ending::stuck, concat(text, ": ", trial_->title())}, expect);
  }
  if (met_fault && trial_->repeats_blindly) {
    const Facts& wanted = phase().kind == Phase::Kind::destroy
                              ? recording_.end.facts
                              : recording_.goals[phase().goal].reached.facts;
    if (result.exit != 0 || has_resource(beyond(situation_.facts, wanted))) {
      return Verdict{{Ending::unavoidable, "the call takes no idempotency token"}};
    }
  }
  return std::nullopt;
}

// A first apply that reports a refused write, with all that it did make whole and in the state,
// leaves the next one just the rest of the clean run to do.
bool TrialRunner::halted_in_order(const runner::StepResult& result) const {
  if (!trial_->refuses_write || phase().kind != Phase::Kind::create) return false;
  const auto is_reported = [&](const JournalEntry& call) {
    return call.rule.empty() || contains(result.output, call.error);
  };
  const auto is_tainted = [](const Member& each) { return each.value["tainted"].is_true(); };
  if (!std::ranges::all_of(result.calls, is_reported) ||
      std::ranges::any_of(situation_.resources.members(), is_tainted)) {
    return false;
  }
  std::set<std::string> names;
  for_each_leaf(situation_.resources, "",
                [&](Text /*member*/, const Value& leaf) { names.insert(leaf.str()); });
  for (const Record& given : live_records(recording_.start.world)) names.insert(given.id);
  names.erase("");
  return std::ranges::all_of(live_records(situation_.world), [&](const Record& record) {
    return record.type->internal || names.contains(record.id) || names.contains(record.arn);
  });
}

TrialRunner::Ended TrialRunner::report(const Discrepancy& discrepancy, Ending bug) {
  if (discrepancy.lacking.empty() && discrepancy.surplus.empty()) return std::nullopt;
  const std::string text =
      discrepancy.surplus.empty()
          ? concat("the server lacks ", facts_text(discrepancy.lacking))
          : concat("the server is left with ", facts_text(discrepancy.surplus));
  Verdict verdict{{bug, player_.session().secrets().hidden_in(text)}, player_.steps()};
  const Value evidence =
      evidence_step(discrepancy, bug, recording_, player_.subject().scenario, rehearsal_);
  if (evidence.is_null()) {
    // The next best sign: Terraform is content, having written just what it wrote here.
    const Phase& clean =
        bug == Ending::leak ? recording_.phases.back() : recording_.phases[phase().goal];
    const Value checks = object({{"exit", 0}, {"calls", writes_counted(latest_, clean)}});
    verdict.steps.edit_at(verdict.steps.size() - 1).set("bugs", object({{name_of(bug), checks}}));
    return verdict;
  }
  if (must_wait_) verdict.steps.push(settling_step());
  verdict.steps.push(evidence);
  return verdict;
}

std::string TrialRunner::key_for(Text next_command, std::size_t goal,
                                 const Situation& situation) const {
  const bool is_update = next_command == "apply" && goal > 0;
  return concat(next_command, " ", goal, "\n",
                is_update ? detail_of(situation, recording_.vocabulary) : outline_of(situation));
}

TrialRunner::Ended TrialRunner::recall(Text next_command) {
  const std::string key = key_for(next_command, phase().goal, situation_);
  // What a lasting fault does to later refreshes is for the trial of that phase to find.
  const bool is_fault_done = !trial_->lasts || phase().kind != Phase::Kind::refresh;
  if (is_fault_done && clean_.contains(key)) return Verdict();
  if (trial_->lasts) return std::nullopt;
  const auto known = known_.find(key);
  if (known == known_.end()) {
    passed_through_.emplace_back(key, player_.steps().size());
    return std::nullopt;
  }
  Verdict verdict{known->second.symptom, player_.steps()};
  for (const Value& step : known->second.steps) verdict.steps.push(step);
  return verdict;
}

}  // namespace squall::sweep
