#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/store.hpp"
#include "scenario/script.hpp"
#include "secrets/names.hpp"

namespace squall {

// A scenario in force.
struct Stage {
  explicit Stage(const Scenario& loaded)
      : scenario(std::make_shared<const Scenario>(loaded)),
        script(loaded.rules, loaded.lifecycles) {}

  std::shared_ptr<const Scenario> scenario;
  Script script;
  Value bindings = object();
};

// What is kept for an account besides its records.
struct AccountState {
  std::optional<Stage> stage;  // its own scenario, in place of the shared one
  std::optional<Store> before_latest_write;
  // Those that came due when the admin API looked, kept for the journal entry of the next call.
  std::vector<Transition> unjournaled;
  Millis clock_lead = 0;
  std::vector<Declaration> undeclared;  // what its calls named and did not find
  Value gaps;                           // what squall could not serve -> how often
};

// All that calls can change. A copy is cheap, and is how a failed load is undone.
struct World {
  explicit World(const Scenario& scenario) : shared(scenario) {}

  const AccountState* find(std::string_view account) const {
    const auto found = accounts.find(account);
    return found != accounts.end() ? &found->second : nullptr;
  }

  const Stage& stage(std::string_view account) const {
    const AccountState* state = find(account);
    return state != nullptr && state->stage ? *state->stage : shared;
  }

  Stage& stage(std::string_view account) {
    return const_cast<Stage&>(std::as_const(*this).stage(account));
  }

  Store store;
  Stage shared;
  std::optional<Script> step;
  std::map<std::string, AccountState, std::less<>> accounts;
  std::shared_ptr<NoEchoNames> no_echo = std::make_shared<NoEchoNames>();  // copies share it
  Millis clock_lead = 0;
  std::uint64_t requests = 0;
};

}  // namespace squall
