#pragma once

#include <cstdint>
#include <vector>

#include "runner/sweep/player.hpp"

namespace squall::sweep {

// Where one of the subject's applies leads when nothing goes wrong.
struct Goal {
  Situation reached;
  std::vector<Played> reads;  // of the plan that followed
  bool drifts = false;        // that plan was not empty
};

// A command of the clean run, and so a place for faults.
struct Phase {
  enum class Kind : std::uint8_t { create, update, refresh, destroy };

  Kind kind = Kind::create;
  std::size_t goal = 0;  // that it works towards, or starts from
  runner::Session::Snapshot start;
  std::vector<Played> calls;

  const char* name() const;
  bool applies_goal() const { return kind == Kind::create || kind == Kind::update; }
};

// The run with no fault.
struct Recording {
  std::vector<Phase> phases;  // create, each update, refresh, destroy; none if it broke off
  std::vector<Goal> goals;
  Situation start;
  Situation end;
  Vocabulary vocabulary;
  std::vector<Verdict> findings;
};

// Each apply and a plan, then destroy. Throws SetupError if the configuration does not apply.
Recording record_clean_run(Player& player, Rehearsal& rehearsal);

// Whether Terraform made up a name, so that the next run will have other names and ids.
bool has_made_up_names(const Recording& recording);

}  // namespace squall::sweep
