#include "runner/sweep/search.hpp"

#include <unistd.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "runner/report/console.hpp"
#include "runner/report/words.hpp"
#include "runner/sweep/deletions.hpp"
#include "runner/sweep/trials.hpp"
#include "runner/system/interrupt.hpp"
#include "runner/system/supervisor.hpp"
#include "runner/system/workers.hpp"
#include "runner/verdict/step_record.hpp"

namespace squall::sweep {
namespace {

// What a stretch of a job costs, with the programs that it runs.
class Meter {
 public:
  explicit Meter(const Player& player) : player_(player) {}

  Value reading() const {
    return object({{"commands", player_.commands() - commands_},
                   {"seconds", runner::to_seconds(runner::monotonic_millis() - time_)},
                   {"cpu_seconds", runner::to_seconds(runner::cpu_time_spent() - cpu_)}});
  }

 private:
  const Player& player_;
  std::size_t commands_ = player_.commands();
  Millis time_ = runner::monotonic_millis();
  Millis cpu_ = runner::cpu_time_spent();
};

// The places in `trials` of those that one job makes. Each job has a clean run of its own.
std::vector<std::size_t> share_of(const std::vector<Trial>& trials, std::size_t job,
                                  const SweepOptions& options) {
  std::vector<std::size_t> sample(trials.size());
  std::iota(sample.begin(), sample.end(), 0);
  std::ranges::stable_sort(sample, {}, [&](std::size_t index) {
    return stable_hash_text(concat(trials[index].phase, trials[index].title()), options.seed);
  });
  if (options.most_trials > 0) {
    sample.resize(std::min<std::size_t>(sample.size(), options.most_trials));
  }
  std::vector<std::size_t> share;
  for (std::size_t turn = job; turn < sample.size(); turn += options.jobs) {
    share.push_back(sample[turn]);
  }
  std::ranges::sort(share);
  return share;
}

Value result_of(const Verdict& verdict) {
  const Symptom& symptom = verdict.symptom;
  return object({{"kind", name_of(symptom.ending)},
                 {"symptom", symptom.text.empty() ? Value() : Value(symptom.text)},
                 {"steps", is_finding(symptom.ending) ? verdict.steps : Value()}});
}

std::string calls_made(const Recording& recording) {
  std::set<std::string> calls;
  for (const Phase& phase : recording.phases) {
    for (const Played& call : phase.calls) calls.insert(call.request.operation->call);
  }
  return calls.empty() ? "none" : join(std::vector(calls.begin(), calls.end()), ", ");
}

class SearchJob {
 public:
  SearchJob(const Subject& subject, runner::Session& session, const runner::Jobs::Send& send)
      : player_(subject, session), send_(send) {}

  void run(std::size_t job, const TrialFilter& filter, const SweepOptions& options) {
    const Meter meter(player_);
    recording_ = record_clean_run(player_, rehearsal_);
    const Value cost = meter.reading();
    const std::vector<Trial> trials =
        choose_trials(recording_, player_.subject().scenario, filter, rehearsal_);
    if (trials.empty() && recording_.findings.empty()) {
      throw runner::SetupError(
          concat("there is no such fault to try. The clean run's calls: ", calls_made(recording_)));
    }
    const std::vector<std::size_t> share = share_of(trials, job, options);
    if (job == 0) send_clean_run(cost, trials.size());
    send_(object({{"planned", share.size()}}));
    TrialRunner trial_runner(recording_, player_, rehearsal_);
    for (const std::size_t index : share) attempt(trial_runner, trials[index], index);
  }

 private:
  void send_clean_run(Value cost, std::size_t trials) {
    Value leaves = list();
    for (const auto& [fact, count] : beyond(recording_.end.facts, recording_.start.facts)) {
      const bool is_resource = fact.kind == Fact::Kind::exists && !fact.is_internal();
      if (is_resource && !recording_.phases.empty()) leaves.push(fact.type);
    }
    send_(object({{"clean_run", cost.set("leaves", leaves)}, {"possible", trials}}));
    // A configuration may ask for that, and AWS keeps some things of its own accord.
    if (!leaves.empty()) {
      send_(object({{"note", concat("even a clean destroy leaves ", join(leaves, ", "),
                                    ", which therefore counts as no leak")}}));
    }
    for (const Verdict& finding : recording_.findings) {
      const Value result = object({{"call", ""}, {"fault", "none"}, {"trial", "the clean run"}});
      send_(object({{"result", result_of(finding).update(result)}, {"place", -1}}));
    }
  }

  void attempt(TrialRunner& trial_runner, const Trial& trial, std::size_t place) {
    const Meter meter(player_);
    Verdict verdict = trial_runner.run(trial);
    const bool splits = !trial.parts.empty() && verdict.symptom.ending != Ending::passed;
    Value outputs;
    if (!trial.preparation.is_null() && has_made_up_names(recording_)) {
      verdict.steps =
          with_look_ups(verdict.steps, recording_.goals.back().reached.resources, outputs);
    }
    Value result = splits ? object({{"kind", "split"}}) : result_of(verdict);
    result.update(object({{"call", trial.call},
                          {"fault", trial.fault},
                          {"phase", recording_.phases[trial.phase].name()},
                          {"trial", trial.title()},
                          {"outputs", outputs}}));
    if (splits) send_(object({{"added", trial.parts.size()}}));
    send_(object({{"result", result.update(meter.reading())}, {"place", place}}));
    if (!splits) return;
    for (const Trial& part : trial.parts) attempt(trial_runner, part, place);
  }

  Player player_;
  Rehearsal rehearsal_;
  Recording recording_;
  const runner::Jobs::Send& send_;
};

// Gathers what the jobs send, and prints a line for each trial.
class Gatherer {
 public:
  explicit Gatherer(std::int64_t jobs) : jobs_(jobs) {}

  void receive(std::size_t job, const Value& message) {
    if (message.has("error")) throw runner::SetupError(message["error"].str());
    if (message.has("note") && job == 0) runner::print_note(message["note"].str());
    if (message.has("clean_run")) {
      clean_run_ = message["clean_run"];
      runner::print_note(
          concat("the clean run took ", runner::seconds_text(clean_run_["seconds"].number()),
                 ", and gives ", runner::counted(message["possible"].integer(), "trial")));
    }
    possible_ += message["possible"].integer() + message["added"].integer();
    planned_ += message["planned"].integer() + message["added"].integer();
    if (!message.has("result")) return;
    results_.emplace(message["place"].integer(), message["result"]);
    if (message["result"].has("phase")) print_progress(message["result"]);
  }

  Value gathered() const {
    Value results = list();
    for (const auto& [place, result] : results_) results.push(result);
    return object(
        {{"possible_trials", possible_}, {"clean_run", clean_run_}, {"results", results}});
  }

 private:
  void print_progress(const Value& result) {
    ++done_;
    seconds_ += result["seconds"].number();
    const double left = seconds_ / done_ * (planned_ - done_) / jobs_;
    runner::write_all(STDERR_FILENO,
                      concat("[", done_, "/", planned_, ", ", runner::seconds_text(left), " left] ",
                             result["phase"], ": ", result["trial"], ": ", result["kind"], "\n"));
  }

  std::int64_t jobs_;
  std::int64_t possible_ = 0;
  std::int64_t planned_ = 0;
  std::int64_t done_ = 0;
  double seconds_ = 0;
  Value clean_run_;
  std::multimap<std::int64_t, Value> results_;
};

}  // namespace

Value search(const Subject& subject, const runner::Core& core, const TrialFilter& filter,
             const SweepOptions& options) {
  const auto count = static_cast<std::size_t>(options.jobs);
  Gatherer gatherer(options.jobs);
  runner::Jobs jobs{.count = count, .at_once = count};
  jobs.work = [&](std::size_t job, const runner::Jobs::Send& send) {
    const auto notify = [&](const std::string& line) { send(object({{"note", line}})); };
    try {
      runner::Session session(
          subject.scenario,
          {.folder = subject.folder, .core = core, .provider = options.provider, .notify = notify});
      notify("recording a run with no fault");
      SearchJob(subject, session, send).run(job, filter, options);
    } catch (const std::exception& error) {
      send(object({{"error", error.what()}}));
    }
  };
  jobs.on_message = [&](std::size_t job, const Value& message) { gatherer.receive(job, message); };
  jobs.on_exit = [](std::size_t /*job*/, int code) {
    if (code != 0) throw runner::SetupError(concat("the sweep's process ended with code ", code));
  };
  try {
    runner::run_jobs(jobs);
  } catch (const runner::Interrupted&) {
    // The signal stays pending, and ends the sweep once what was found is safe.
  }
  return gatherer.gathered();
}

}  // namespace squall::sweep
