#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/transaction.hpp"
#include "pipeline/emulator.hpp"
#include "pipeline/idle_effect.hpp"
#include "pipeline/world.hpp"
#include "protocol/wire.hpp"

namespace squall {

struct Exchange {
  enum class Source : std::uint8_t { client, step, given };

  Source source = Source::client;
  Route route;
  Scope scope;
  Principal principal;
  Value input;
  std::size_t request_bytes = 0;
  std::optional<ApiError> refusal;  // by decoding, validation or authorisation
  Firing firing;                    // with no label, if no rule fired
  Millis release_time = 0;
  bool abandoned = false;             // its account was reset while it was held
  JournalEntry entry{.status = 200};  // filled in along the way
};

// The one path of every call: validate, authorise, match the rules, handle, apply the rule's
// effect, commit, and write the journal.
class Pipeline {
 public:
  explicit Pipeline(const EmulatorOptions& chosen) : options(chosen), clock(chosen.clock) {}

  // Everything before a `delay`, given a route, scope, principal and input.
  void admit(Exchange& exchange);
  // Everything after it.
  Outcome perform(Exchange& exchange);

  // Moves on the account's lifecycles whose states end within `ahead` from now.
  std::vector<Transition> settle(const std::string& account, Millis ahead = 0);
  Millis now(std::string_view account) const;

  // Throws ApiError.
  void declare(const Declaration& declaration);
  // The lines of `existing` that would have spared the account's calls a refusal.
  std::vector<std::string> lines_to_declare(const std::string& account,
                                            const std::vector<Declaration>& undeclared) const;

  const EmulatorOptions options;
  Clock clock;
  World world{Scenario()};
  Journal journal;
  std::function<void(const JournalEntry&)> listener;

 private:
  Circumstances circumstances(const Exchange& exchange) const;
  std::vector<Script*> scripts(std::string_view account);
  void follow_lifecycles(Transaction& transaction, const std::string& account);
  // Gives the label of a scripted one that the call has started, or "".
  std::string end_lifecycles(std::string_view account, bool kept);
  void check_permission(Exchange& exchange);
  void match_rules(Exchange& exchange);
  void rehearse(Exchange& exchange, const std::function<void(Call&)>& judge);
  DryRun dry_run(const Exchange& exchange, const Firing& firing, Millis at);
  Store store_for(const std::string& account, const Firing& firing) const;
  Outcome run_handler(Exchange& exchange);
  void note_success(const Exchange& exchange, const Store& before);
  void note_gap(const std::string& account, const std::string& gap);
  void note_undeclared(const std::string& account, const std::vector<Declaration>& undeclared);
  void record(Exchange& exchange, const Outcome& outcome);
};

struct Emulator::Impl : Pipeline {
  using Pipeline::Pipeline;

  std::vector<std::weak_ptr<Exchange>> held;
  std::uint64_t step_start = 0;  // the journal's last number before the step
};

}  // namespace squall
