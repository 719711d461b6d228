#pragma once

#include "runner/session/session.hpp"
#include "runner/sweep/facts.hpp"
#include "runner/sweep/subject.hpp"
#include "runner/sweep/symptoms.hpp"

namespace squall::sweep {

// How a run ended, and the steps of a scenario that shows it.
struct Verdict {
  Symptom symptom;
  Value steps;
};

// Performs steps in a session, and keeps them as a scenario would have them. So what is written
// for a finding is what was tried.
class Player {
 public:
  Player(const Subject& subject, runner::Session& session) : subject_(subject), session_(session) {}

  // Goes back to where the subject's first `applies` had been made.
  void resume(const runner::Session::Snapshot& snapshot, std::size_t applies);
  // Secrets are hidden in the output.
  runner::StepResult play(const Value& step);

  const Subject& subject() const { return subject_; }
  runner::Session& session() { return session_; }
  const Value& steps() const { return steps_; }
  std::size_t commands() const { return commands_; }

  // The verdict that the latest step showed the bug, where `expect` would have been right.
  Verdict caught(const Symptom& symptom, const Value& expect = {}) const;

 private:
  const Subject& subject_;
  runner::Session& session_;
  Value steps_ = list();
  bool hung_ = false;
  std::size_t commands_ = 0;
};

// Why nothing can be concluded from a step; "" if something can.
std::string obstacle_in(const runner::StepResult& result);

}  // namespace squall::sweep
