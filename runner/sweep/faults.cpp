#include "runner/sweep/faults.hpp"

#include <algorithm>
#include <tuple>

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "engine/lifecycle.hpp"
#include "runner/sweep/deletions.hpp"
#include "runner/sweep/likeness.hpp"
#include "runner/sweep/realism.hpp"

namespace squall::sweep {
namespace {

// More than a single retry gets past, and fewer than any client's limit.
constexpr int repeats = 2;

std::string phrase(std::vector<std::string> words) {
  std::erase(words, "");
  return join(words, " ");
}

bool same_answer(const Outcome& left, const Outcome& right) {
  return left.output == right.output && left.error.has_value() == right.error.has_value();
}

bool has_several_items(const Played& read) {
  const std::optional<Paging>& paging = read.request.operation->paging;
  if (!paging) return false;
  std::size_t items = 0;
  for (const std::string& path : paging->results) items += read.outcome.output.at_path(path).size();
  return items > 1;
}

// The lists that would look different backwards.
void find_reversible(const Value& value, const Shape& shape, const std::string& path,
                     std::set<std::string>& paths) {
  if (shape.type == Shape::Type::list) {
    if (!std::equal(value.begin(), value.end(), std::reverse_iterator(value.end()))) {
      paths.insert(path);
    }
    for (const Value& item : value) find_reversible(item, *shape.element.shape, path + ".*", paths);
  }
  for (const auto& [name, inner] : value.members()) {
    if (const ShapeMember* member = shape.member(name)) {
      find_reversible(inner, *member->shape, concat(path, path.empty() ? "" : ".", name), paths);
    }
  }
}

// The member by which both requests name their resource; null if they have none in common.
Value shared_key(const Request& write, const Request& read) {
  for (const auto& [member, value] : read.params.members()) {
    const bool names = matches(".*(Name|Id|Arn|ARN)", member) && value.is_string();
    if (names && write.params[member] == value) return member;
  }
  return {};
}

// The built-in lifecycle, but for its end.
Value states_ending_in(const Lifecycle& lifecycle, const ResourceType& type, Text status) {
  Value states;
  for (const State& state : std::span(lifecycle.states).first(lifecycle.states.size() - 1)) {
    if (std::ranges::count(type.deleted_statuses, state.status) > 0) break;
    const std::string time = format_duration(std::min(state.duration, 30 * one_second));
    const std::string reads = concat(state.reads, state.reads == 1 ? " read" : " reads");
    const std::string limit =
        state.reads == 0 ? time : concat(reads, state.duration == 0 ? "" : " or " + time);
    states.push(object({{"status", state.status}, {"for", limit}}));
  }
  states.push(object({{"status", std::string(status)}, {"reason", "An internal error occurred."}}));
  return states;
}

class Chooser {
 public:
  Chooser(const Recording& recording, const Scenario& scenario, const TrialFilter& filter,
          Rehearsal& rehearsal)
      : recording_(recording),
        scenario_(scenario),
        filter_(filter),
        rehearsal_(rehearsal),
        likeness_(recording) {}

  std::vector<Trial> choose() {
    for (const Played& read : recording_.goals.back().reads) refreshed_.insert(name_for(read));
    for (phase_ = 0; phase_ < recording_.phases.size(); ++phase_) {
      seen_.clear();
      for (call_ = 0; call_ < phase().calls.size(); ++call_) {
        if (!allows(filter_.calls, call().request.operation->call)) continue;
        if (call().request.operation->read_only) {
          consider_read();
        } else {
          consider_write();
        }
        consider_statuses();
        seen_.insert(name_for(call()));
      }
    }
    std::ranges::sort(trials_, {}, [](const Trial& trial) {
      return std::tuple(trial.phase, trial.call, trial.title());
    });
    return with_throttling_joined();
  }

 private:
  const Phase& phase() const { return recording_.phases[phase_]; }
  const Played& call() const { return phase().calls[call_]; }

  static bool allows(const std::vector<std::string>& wanted, const std::string& name) {
    return wanted.empty() || std::ranges::count(wanted, name) > 0;
  }

  std::string name_for(const Played& played) const {
    return phrase({played.request.operation->call, likeness_.words_for(played.request)});
  }

  // A new trial at the present call; null if it is not wanted, or one like it has been chosen.
  // `variant` tells apart trials of one fault at calls that are alike.
  Trial* add(const std::string& fault, const std::string& variant = "") {
    if (!allows(filter_.faults, fault.substr(0, fault.find(' ')))) return nullptr;
    if (!chosen_.insert(phrase({phase().name(), fault, name_for(call()), variant})).second) {
      return nullptr;
    }
    return &trials_.emplace_back(Trial{.phase = phase_,
                                       .fault = fault,
                                       .call = call().request.operation->call,
                                       .context = likeness_.words_for(call().request)});
  }

  void set_rule(Trial& trial, const Value& rest) const {
    trial.script = object({{"rules", list({likeness_.trigger_for(call().request).update(rest)})}});
    if (rest.has("after")) trial.context = phrase({trial.context, "after", rest["after"].str()});
  }

  void consider_refusals(const Value& after) {
    const OperationModel& operation = *call().request.operation;
    if (Trial* trial = add("throttled")) {
      set_rule(*trial,
               object({{"times", repeats}, {"error", operation.service->throttling->code}}));
    }
    if (!can_be_denied(operation)) return;
    if (Trial* trial = add("denied", after.is_null() ? "" : "later")) {
      // Where the call has come before, only `after` gets the fault this far.
      const bool has_come = seen_.contains(name_for(call()));
      set_rule(*trial, object({{"after", has_come ? after : Value()}, {"deny", true}}));
      trial->warrants_error = true;
      trial->refuses_write = !operation.read_only;
    }
  }

  // The latest write of this phase that changed what the read answers.
  const Played* write_behind(const Played& read) {
    for (std::size_t index = call_; index-- > 0;) {
      const Played& write = phase().calls[index];
      if (!write.wrote || write.request.operation->service != read.request.operation->service) {
        continue;
      }
      if (!same_answer(rehearsal_.ask(write.before, read.request),
                       rehearsal_.ask(write.after, read.request))) {
        return &write;
      }
    }
    return nullptr;
  }

  void consider_read() {
    const Played& read = call();
    const Played* write = write_behind(read);
    // Every later command starts with a refresh, which is a phase of its own.
    const bool follows_refresh =
        phase().kind == Phase::Kind::update || phase().kind == Phase::Kind::destroy;
    if (write == nullptr && follows_refresh && refreshed_.contains(name_for(read))) return;
    consider_refusals(write != nullptr ? Value(write->request.operation->call) : Value());
    if (write != nullptr && can_lag(*read.request.operation)) consider_lag(*write);
    if (Trial* trial = has_several_items(read) ? add("pages-of-one") : nullptr) {
      set_rule(*trial, object({{"page_size", 1}}));
      trial->lasts = true;
    }
    consider_reordering();
  }

  void consider_lag(const Played& write) {
    const bool is_missed = rehearsal_.ask(write.before, call().request).error.has_value();
    const std::string& after = write.request.operation->call;
    if (Trial* trial = add(is_missed ? "not-found" : "stale", after)) {
      set_rule(*trial, object({{"after", after},
                               {"per", shared_key(write.request, call().request)},
                               {"times", repeats},
                               {"stale", true}}));
    }
  }

  void consider_reordering() {
    const OperationModel& operation = *call().request.operation;
    std::set<std::string> paths;
    find_reversible(call().outcome.output, *operation.output, "", paths);
    Value reversed;
    for (const std::string& path : paths) {
      if (can_be_reordered(operation, path)) reversed.push(path);
    }
    if (Trial* trial = reversed.empty() ? nullptr : add("reordered", to_json(reversed))) {
      set_rule(*trial, object({{"patch", object({{"reverse", reversed}})}}));
      trial->context = phrase({trial->context, concat("(", join(reversed, ", "), ")")});
      trial->lasts = true;
    }
  }

  bool creates(const Played& write) const {
    return has_resource(beyond(facts_of(write.after, {}), facts_of(write.before, {})));
  }

  void consider_write() {
    const Played& write = call();
    consider_refusals({});
    if (!write.wrote) return;
    if (Trial* trial = add("lost-answer")) {
      set_rule(*trial, object({{"times", 1}, {"disconnect", "after"}}));
      const Played again = rehearsal_.play(write.after, write.request);
      trial->repeats_blindly = !takes_token(*write.request.operation) && creates(write) &&
                               (again.outcome.error || creates(again));
    }
    if (Trial* trial = phase().kind == Phase::Kind::destroy ? add("deleted") : nullptr) {
      trial->phase = phase_ - 1;  // it is the refresh that has to notice
      trial->preparation = deletion_steps(recording_, call_, scenario_, rehearsal_);
      if (trial->preparation.is_null()) trials_.pop_back();
    }
  }

  void consider_statuses() {
    for (const Transition& transition : call().transitions) {
      const Lifecycle* lifecycle = find_lifecycle(*transition.type, transition.event);
      if (lifecycle == nullptr || lifecycle->states.front().status != transition.status) continue;
      const std::string event = phrase({transition.type->name, transition.event});
      // A script takes the first call that causes the event, whichever that is.
      if (!chosen_.insert(phrase({phase().name(), event})).second) continue;
      for (const std::string& status : lifecycle->fails) {
        Trial* trial = add("status " + status, event);
        if (trial == nullptr) continue;
        const Value entry =
            object({{"resource", transition.type->name},
                    {"event", transition.event},
                    {"times", 1},
                    {"states", states_ending_in(*lifecycle, *transition.type, status)}});
        trial->script = object({{"lifecycles", list({entry})}});
        trial->context = concat("(", event, ")");
        trial->warrants_error = true;
      }
    }
  }

  // An SDK retries these by itself.
  std::vector<Trial> with_throttling_joined() {
    std::vector<Trial> trials;
    std::map<std::size_t, std::vector<Trial>> throttled;
    for (Trial& trial : trials_) {
      (trial.fault == "throttled" ? throttled[trial.phase] : trials).push_back(std::move(trial));
    }
    for (const auto& [phase, parts] : throttled) {
      Trial joint{.phase = phase, .fault = "throttled", .parts = parts};
      joint.context = concat(parts.size(), " calls");
      for (const Trial& part : parts) joint.script.edit("rules").push(part.script["rules"].at(0));
      trials.push_back(parts.size() == 1 ? parts.front() : joint);
    }
    std::ranges::stable_sort(trials, {}, &Trial::phase);
    return trials;
  }

  const Recording& recording_;
  const Scenario& scenario_;
  const TrialFilter& filter_;
  Rehearsal& rehearsal_;
  const Likeness likeness_;

  std::size_t phase_ = 0;
  std::size_t call_ = 0;
  std::set<std::string> refreshed_;  // the calls that a refresh makes
  std::set<std::string> seen_;       // so far in this phase
  std::set<std::string> chosen_;
  std::vector<Trial> trials_;
};

}  // namespace

std::string Trial::title() const {
  return phrase({fault, call, context});
}

const std::vector<std::string>& fault_names() {
  static const std::vector<std::string> names{"denied",    "throttled", "lost-answer",
                                              "not-found", "stale",     "pages-of-one",
                                              "reordered", "deleted",   "status"};
  return names;
}

std::vector<Trial> choose_trials(const Recording& recording, const Scenario& scenario,
                                 const TrialFilter& filter, Rehearsal& rehearsal) {
  if (recording.phases.empty()) return {};
  return Chooser(recording, scenario, filter, rehearsal).choose();
}

}  // namespace squall::sweep
