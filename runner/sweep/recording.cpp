#include "runner/sweep/recording.hpp"

#include <array>

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/report/words.hpp"
#include "runner/verdict/output_text.hpp"
#include "scenario/undeclared.hpp"

namespace squall::sweep {
namespace {

class Recorder {
 public:
  Recorder(Player& player, Rehearsal& rehearsal) : player_(player), rehearsal_(rehearsal) {}

  Recording record() {
    recording_.start = present();
    if (!record_applies() || !record_destroy()) recording_.phases.clear();
    // Only now is the vocabulary whole.
    std::vector situations{&recording_.start, &recording_.end};
    for (Goal& goal : recording_.goals) situations.push_back(&goal.reached);
    for (Situation* situation : situations) {
      if (situation->world) situation->facts = facts_of(situation->world, recording_.vocabulary);
    }
    return recording_;
  }

 private:
  Situation present() {
    return {.world = rehearsal_.settled(player_.session().snapshot().server),
            .resources = latest_.state.resources};
  }

  Phase run(Phase::Kind kind, std::size_t goal, const Value& step) {
    Phase phase{kind, goal, player_.session().snapshot()};
    player_.resume(phase.start, phase.applies_goal() ? goal : goal + 1);
    latest_ = player_.play(step);
    if (const std::string obstacle = obstacle_in(latest_); !obstacle.empty()) {
      throw runner::SetupError(concat("this configuration cannot be swept: ", obstacle));
    }
    phase.calls = rehearsal_.replay(phase.start.server, latest_.calls);
    for (const Played& call : phase.calls) {
      if (call.wrote && phase.applies_goal()) {
        learn_words(recording_.vocabulary, call.request.params);
      }
    }
    return phase;
  }

  // Always false, for the run is over.
  bool note_failure() {
    const Symptom symptom = alarm_in(latest_.output).value_or(stuck_by(latest_.output));
    recording_.findings.push_back(player_.caught(symptom));
    return false;
  }

  std::string advice_to_declare() {
    std::vector<std::string> lines;
    player_.session().with_emulator([&](Emulator& emulator) { lines = emulator.undeclared(); });
    if (lines.empty()) return "";
    const std::string& folder = player_.subject().folder;
    const std::string& file = player_.subject().scenario.file;
    std::vector<std::string> arguments{file.empty() ? folder : file};
    arguments.insert(arguments.end(), lines.begin(), lines.end());
    return concat("\n", file.empty() ? "`squall new` gives the folder a scenario. " : "",
                  declaring_advice(lines, arguments));
  }

  bool record_applies() {
    Phase refresh;
    for (const Value& apply : player_.subject().applies) {
      const std::size_t goal = recording_.goals.size();
      recording_.phases.push_back(
          run(goal == 0 ? Phase::Kind::create : Phase::Kind::update, goal, apply));
      if (alarm_in(latest_.output)) return note_failure();
      if (latest_.exit != 0) {
        throw runner::SetupError(concat(
            "`terraform apply` fails with no fault, so there is nothing to sweep:\n",
            runner::indented(runner::relevant_part(latest_.output), "  "), advice_to_declare()));
      }
      const Situation reached = present();
      refresh = run(Phase::Kind::refresh, goal, object({{"terraform", "plan"}}));
      const bool drifts = latest_.exit == 2;
      if (latest_.exit != 0 && !drifts) return note_failure();
      recording_.goals.push_back({reached, refresh.calls, drifts});
      if (drifts) look_into_drift(refresh.start, apply);
    }
    recording_.phases.push_back(refresh);
    return true;
  }

  // A second apply may empty the plan. The recording goes on as if none had been made.
  void look_into_drift(const runner::Session::Snapshot& applied, const Value& apply) {
    if (player_.play(apply.without({"vars"})).exit == 0) {
      const runner::StepResult plan = player_.play(object({{"terraform", "plan"}}));
      if (plan.exit == 2) recording_.findings.push_back(player_.caught(drift_in(plan.output)));
    }
    player_.session().restore(applied);
  }

  bool record_destroy() {
    recording_.phases.push_back(
        run(Phase::Kind::destroy, recording_.goals.size() - 1, object({{"terraform", "destroy"}})));
    recording_.end = present();
    if (latest_.exit == 0) return true;
    if (!contains(latest_.output, "prevent_destroy")) return note_failure();
    throw runner::SetupError("a sweep must destroy what it creates: take out `prevent_destroy`");
  }

  Player& player_;
  Rehearsal& rehearsal_;
  Recording recording_;
  runner::StepResult latest_;
};

}  // namespace

const char* Phase::name() const {
  constexpr std::array names{"create", "update", "refresh", "destroy"};
  return names.at(static_cast<std::size_t>(kind));
}

Recording record_clean_run(Player& player, Rehearsal& rehearsal) {
  return Recorder(player, rehearsal).record();
}

// The SDK ends such a name with the time and a counter. The `random` provider is the other source.
bool has_made_up_names(const Recording& recording) {
  for (const Goal& goal : recording.goals) {
    for (const auto& [address, attributes] : goal.reached.resources.members()) {
      const std::string names = to_json(attributes.pick({"name", "bucket", "arn"}));
      if (matches(R"(.*\d{18}[0-9a-f]{8}.*)", names)) return true;
      if (matches(R"((.*\.)?random_\w+\..*)", address)) return true;
    }
  }
  return false;
}

}  // namespace squall::sweep
