#include "pipeline/pipeline.hpp"

#include <algorithm>

#include "auth/authorise.hpp"
#include "auth/principal.hpp"
#include "engine/dispatch.hpp"
#include "engine/paging.hpp"
#include "engine/progress.hpp"
#include "engine/service.hpp"
#include "protocol/validate.hpp"

namespace squall {
namespace {

constexpr std::string_view internal_error_code = "SquallInternalError";

// Whatever `work` throws, as the client will see it.
template <typename Work>
std::optional<ApiError> refusal_of(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const ApiError& error) {
    return error;
  } catch (const std::exception& error) {
    return ApiError(std::string(internal_error_code),
                    concat("This is a bug in squall: ", error.what()), 400);
  }
}

int status_of(const ApiError& error, const OperationModel* operation) {
  if (error.status != 0) return error.status;
  const ErrorModel* model = operation != nullptr ? operation->service->error(error.code) : nullptr;
  return model != nullptr ? model->status : 400;
}

template <typename Item>
void move_onto(std::vector<Item>& target, std::vector<Item> source) {
  target.insert(target.end(), std::move_iterator(source.begin()), std::move_iterator(source.end()));
}

}  // namespace

void Pipeline::admit(Exchange& exchange) {
  const OperationModel* operation = exchange.route.operation;
  if (operation == nullptr) exchange.refusal = not_emulated_error(exchange.route.unknown_call);
  if (exchange.refusal) return;
  // Every template reaches the server as the body of an upload.
  if (const ShapeMember* body = operation->input->payload) {
    world.no_echo->learn_from(exchange.input[body->name]);
  }
  exchange.refusal = refusal_of([&] {
    if (const auto known = world.accounts.find(exchange.scope.account);
        known != world.accounts.end()) {
      exchange.entry.transitions.swap(known->second.unjournaled);
    }
    const Value others = accounts_acting_in(world.store, exchange.scope.account);
    for (const Value& other : others) {
      std::vector<Transition> transitions = settle(other.str());
      move_onto(world.accounts[other.str()].unjournaled, std::move(transitions));
    }
    move_onto(exchange.entry.transitions, settle(exchange.scope.account));
    check_input(*operation, exchange.input);
    check_permission(exchange);
    match_rules(exchange);
  });
  exchange.release_time = now(exchange.scope.account) + exchange.firing.handling.delay;
}

Outcome Pipeline::perform(Exchange& exchange) {
  const Handling& handling = exchange.firing.handling;
  Outcome outcome{.output = object(), .error = exchange.refusal};
  if (!outcome.error) {
    const auto failure = refusal_of([&] {
      if (handling.delay > 0) move_onto(exchange.entry.transitions, settle(exchange.scope.account));
      if (handling.deny) rehearse(exchange, [](Call& call) { throw blanket_denial(call); });
      const Store before = world.store;
      if (handling.run_handler) outcome = run_handler(exchange);
      const bool is_answered = !handling.error && !handling.disconnect;
      if (!outcome.error && (is_answered || exchange.entry.changed)) note_success(exchange, before);
      if (!outcome.error && handling.edit_output) handling.edit_output(outcome.output);
    });
    if (failure) outcome.error = failure;
  }
  if (outcome.error && one_of(outcome.error->code, {not_emulated_code, internal_error_code})) {
    exchange.entry.emulated = outcome.error->code != not_emulated_code;
    const OperationModel* operation = exchange.route.operation;
    const std::string& name = operation != nullptr ? operation->call : exchange.route.unknown_call;
    const bool has_handler = find_handler(name) != nullptr;
    note_gap(exchange.scope.account, has_handler || exchange.entry.emulated
                                         ? concat(name, " failed. ", outcome.error->message)
                                         : concat(name, " is not emulated"));
  } else if (handling.error) {
    outcome.error = handling.error;
  }
  if (outcome.error) outcome.error->status = status_of(*outcome.error, exchange.route.operation);
  if (exchange.source != Exchange::Source::given) record(exchange, outcome);
  return outcome;
}

std::vector<Transition> Pipeline::settle(const std::string& account, Millis ahead) {
  const RecordPtr next = world.store.next_timer(account);
  if (!next || next->progress.deadline > now(account) + ahead) return {};
  Exchange background{.scope = next->scope};
  background.principal = default_principal(account, next->scope.partition);
  Transaction transaction(world.store, circumstances(background));
  if (ahead == 0) follow_lifecycles(transaction, account);
  // A consequence that throws has stopped its own timer, so going round again ends.
  while (const auto failure =
             refusal_of([&] { run_timers(transaction, account, now(account) + ahead); })) {
    note_gap(account, concat("A lifecycle could not move on. ", failure->message));
    transaction.now = now(account);
  }
  end_lifecycles(account, true);
  note_undeclared(account, transaction.undeclared);
  world.store = transaction.store;
  return std::move(transaction.transitions);
}

Millis Pipeline::now(std::string_view account) const {
  const AccountState* state = world.find(account);
  return clock.now() + world.clock_lead + (state != nullptr ? state->clock_lead : 0);
}

void Pipeline::declare(const Declaration& declaration) {
  Transaction transaction(world.store, circumstances({.scope = declaration.scope}));
  make_existing(transaction, declaration);
  world.store = transaction.store;
}

std::vector<std::string> Pipeline::lines_to_declare(
    const std::string& account, const std::vector<Declaration>& undeclared) const {
  const Scenario& scenario = *world.stage(account).scenario;
  const std::string& home = &world.stage(account) == &world.shared ? scenario.account : account;
  std::vector<std::string> lines;
  Transaction scratch(world.store, circumstances({.scope = {.account = account}}));
  for (const Declaration& declaration : undeclared) {
    if (is_worth_declaring(scratch, declaration)) {
      lines.push_back(declaration.line(home, scenario.region));
    }
  }
  return lines;
}

Circumstances Pipeline::circumstances(const Exchange& exchange) const {
  return {.now = now(exchange.scope.account),
          .seed = options.seed,
          .strict = options.strict,
          .is_given = exchange.source == Exchange::Source::given,
          .settings = world.stage(exchange.scope.account).scenario->settings,
          .principal = exchange.principal,
          .page_size = exchange.firing.handling.page_size};
}

// The step's come first.
std::vector<Script*> Pipeline::scripts(std::string_view account) {
  Script* scenario = &world.stage(account).script;
  if (world.step) return {&*world.step, scenario};
  return {scenario};
}

void Pipeline::follow_lifecycles(Transaction& transaction, const std::string& account) {
  transaction.scripted_states = [this, &account](const ResourceType& type, Text event,
                                                 const Value& input) {
    std::optional<std::vector<State>> states;
    for (Script* script : scripts(account)) {
      if (!states)
        states = script->choose_lifecycle(type, event, input, account, world.no_echo.get());
    }
    return states;
  };
}

std::string Pipeline::end_lifecycles(std::string_view account, bool kept) {
  const std::string of_step = world.step ? world.step->end_call(kept) : "";
  const std::string of_scenario = world.stage(account).script.end_call(kept);
  return of_step.empty() ? of_scenario : of_step;
}

void Pipeline::check_permission(Exchange& exchange) {
  if (exchange.source != Exchange::Source::client) return;
  const Value& caller = world.stage(exchange.scope.account).scenario->caller;
  if (caller.is_null() && !exchange.principal.issued) return;
  rehearse(exchange, [&caller](Call& call) { authorise(call, caller); });
}

// The scenario's rules are for clients. A `call` step meets only the rules of that step.
void Pipeline::match_rules(Exchange& exchange) {
  const std::string& account = exchange.scope.account;
  const Occasion occasion{*exchange.route.operation, exchange.input, account, now(account)};
  std::optional<DryRun> plain;
  const auto is_idle = [&](const Firing& due) {
    return why_idle(
        due.handling,
        [&]() -> const DryRun& {
          return plain ? *plain : plain.emplace(dry_run(exchange, {}, occasion.now));
        },
        [&] { return dry_run(exchange, due, occasion.now); });
  };
  std::optional<Firing> firing;
  if (world.step && exchange.source != Exchange::Source::given) {
    firing = world.step->fire(occasion, std::cref(is_idle));
  }
  if (!firing && exchange.source == Exchange::Source::client) {
    firing = world.stage(account).script.fire(occasion, std::cref(is_idle));
  }
  if (firing) exchange.firing = std::move(*firing);
}

// Runs the handler only to learn which resources it touches, then lets `judge` see the call with
// the world as it was.
void Pipeline::rehearse(Exchange& exchange, const std::function<void(Call&)>& judge) {
  Transaction transaction(world.store, circumstances(exchange));
  Call call(transaction, exchange.scope, exchange.route.operation, exchange.input);
  refusal_of([&] { dispatch_paged(call, true); });
  exchange.entry.touched = transaction.touched;
  transaction.store = transaction.start();
  judge(call);
}

DryRun Pipeline::dry_run(const Exchange& exchange, const Firing& firing, Millis at) {
  const std::string& account = exchange.scope.account;
  Transaction transaction(store_for(account, firing), circumstances(exchange));
  transaction.now = at;
  transaction.page_size = firing.handling.page_size;
  follow_lifecycles(transaction, account);
  Call call(transaction, exchange.scope, exchange.route.operation, exchange.input);
  DryRun run;
  run.outcome.error = refusal_of([&] {
    Value output = dispatch_paged(call, exchange.source == Exchange::Source::client);
    if (firing.handling.edit_output) firing.handling.edit_output(output);
    run.outcome.output = project(*call.operation->output, output);
    run.writes = transaction.changed && !call.operation->read_only;
  });
  end_lifecycles(account, false);
  return run;
}

Store Pipeline::store_for(const std::string& account, const Firing& firing) const {
  if (!firing.handling.stale) return world.store;
  if (firing.before_after) return Store(*firing.before_after);
  const AccountState* state = world.find(account);
  return state != nullptr ? state->before_latest_write.value_or(world.store) : world.store;
}

Outcome Pipeline::run_handler(Exchange& exchange) {
  const Handling& handling = exchange.firing.handling;
  const std::string& account = exchange.scope.account;
  Transaction transaction(store_for(account, exchange.firing), circumstances(exchange));
  if (exchange.source != Exchange::Source::given) follow_lifecycles(transaction, account);
  Call call(transaction, exchange.scope, exchange.route.operation, exchange.input);

  Outcome outcome{.output = object()};
  outcome.error = refusal_of(
      [&] { outcome.output = dispatch_paged(call, exchange.source == Exchange::Source::client); });
  const bool is_kept = !outcome.error && handling.keep_changes && !handling.stale;
  exchange.entry.lifecycle = end_lifecycles(account, is_kept);
  exchange.entry.touched = std::move(transaction.touched);
  if (is_kept) {
    // A read may move a lifecycle on, but that is not the write that `stale` goes back before.
    exchange.entry.changed = transaction.changed && !call.operation->read_only;
    if (exchange.entry.changed) world.accounts[account].before_latest_write = world.store;
    world.store = transaction.store;
    move_onto(exchange.entry.transitions, std::move(transaction.transitions));
  }
  if (!transaction.undeclared.empty()) {
    note_undeclared(account, transaction.undeclared);
    exchange.entry.undeclared = lines_to_declare(account, transaction.undeclared);
  }
  if (outcome.error && handling.hide_refusal) return {.output = object()};
  return outcome;
}

void Pipeline::note_success(const Exchange& exchange, const Store& before) {
  if (exchange.source == Exchange::Source::given) return;
  const std::string& account = exchange.scope.account;
  const Occasion occasion{*exchange.route.operation, exchange.input, account, now(account)};
  if (world.step) world.step->note_success(occasion, before.snapshot());
  world.stage(account).script.note_success(occasion, before.snapshot());
}

void Pipeline::note_gap(const std::string& account, const std::string& gap) {
  constexpr std::size_t most_gaps = 100;
  Value& gaps = world.accounts[account].gaps;
  if (gaps.size() < most_gaps || gaps.has(gap)) gaps.set(gap, gaps[gap].integer() + 1);
}

void Pipeline::note_undeclared(const std::string& account,
                               const std::vector<Declaration>& undeclared) {
  constexpr std::size_t most = 100;
  for (const Declaration& declaration : undeclared) {
    std::vector<Declaration>& noted = world.accounts[account].undeclared;
    const bool is_new = std::ranges::none_of(
        noted, [&](const Declaration& other) { return other.is_of_same_thing(declaration); });
    if (is_new && noted.size() < most) noted.push_back(declaration);
  }
}

void Pipeline::record(Exchange& exchange, const Outcome& outcome) {
  JournalEntry& entry = exchange.entry;
  entry.time = now(exchange.scope.account);
  entry.operation = exchange.route.operation;
  entry.unknown_call = exchange.route.unknown_call;
  entry.scope = exchange.scope;
  entry.params = exchange.input;
  entry.no_echo = world.no_echo;
  entry.rule = exchange.firing.label;
  entry.direct = exchange.source == Exchange::Source::step;
  if (exchange.firing.handling.disconnect) {
    entry.status = 0;
  } else if (outcome.error) {
    entry.status = outcome.error->status;
    entry.error = outcome.error->code;
    entry.message = outcome.error->message;
  }
  const JournalEntry& added = journal.add(std::move(entry), exchange.request_bytes);
  if (listener) listener(added);
}

}  // namespace squall
