#include "runner/report/parting.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>

#include "base/regex.hpp"
#include "base/text.hpp"

namespace squall::runner {
namespace {

using ComparedCalls = std::vector<const Value*>;

// Releases differ in how they start up, and that is rarely the bug.
ComparedCalls compared_calls(const Value& step, bool from_fault) {
  const Value& calls = step["calls"];
  const Value* first = calls.begin();
  if (from_fault) first = std::find_if(first, calls.end(), is_injected);
  ComparedCalls kept;
  for (const Value* call = first; call != calls.end(); ++call) {
    if (!is_start_up(*call)) kept.push_back(call);
  }
  return kept;
}

// For each of `own`, the call of `other` that did the same, or null. Terraform works on resources
// in parallel, so the order among different calls says nothing.
ComparedCalls counterparts(const ComparedCalls& own, const ComparedCalls& other) {
  const auto key = [](const Value* call) {
    return concat((*call)["call"], ' ', (*call)["status"], ' ', (*call)["error"]);
  };
  std::map<std::string, std::deque<const Value*>> unclaimed;
  for (const Value* call : other) unclaimed[key(call)].push_back(call);
  ComparedCalls found;
  for (const Value* call : own) {
    std::deque<const Value*>& alike = unclaimed[key(call)];
    auto best = std::find_if(alike.begin(), alike.end(), [&](const Value* candidate) {
      return (*candidate)["subjects"] == (*call)["subjects"];
    });
    if (best == alike.end()) best = alike.begin();
    found.push_back(best != alike.end() ? *best : nullptr);
    if (best != alike.end()) alike.erase(best);
  }
  return found;
}

const Value* first_without_counterpart(const ComparedCalls& own, const ComparedCalls& other) {
  const ComparedCalls found = counterparts(own, other);
  const auto missing = std::find(found.begin(), found.end(), nullptr);
  return missing != found.end() ? own[missing - found.begin()] : nullptr;
}

// Tokens and the names that the provider generates from the time differ in every run.
Value differing_members(const Value& left, const Value& right) {
  Value names = list();
  const Value both = Value(left).update(right);
  for (const auto& [name, value] : both.members()) {
    const bool is_generated =
        matches(".*(Token|CallerReference)", name) || matches(R"(.*20\d{16}[\da-f]{8}.*)", value);
    if (left[name] != right[name] && !is_generated) names.push(name);
  }
  return names;
}

std::optional<Parting> parting_in_step(const Value& buggy, const Value& fixed, std::size_t step) {
  Parting parting{{{{&buggy, &buggy["steps"].at(step)}, {&fixed, &fixed["steps"].at(step)}}}};
  auto& [left, right] = parting.sides;
  // What two releases do differently before they meet the fault is not about the fault.
  const bool from_fault =
      !compared_calls(*left.step, true).empty() && !compared_calls(*right.step, true).empty();
  const ComparedCalls left_calls = compared_calls(*left.step, from_fault);
  const ComparedCalls right_calls = compared_calls(*right.step, from_fault);
  if (from_fault) parting.fault = left_calls.front();

  left.call = first_without_counterpart(left_calls, right_calls);
  right.call = first_without_counterpart(right_calls, left_calls);
  if (left.call != nullptr || right.call != nullptr) return parting;

  const ComparedCalls same = counterparts(left_calls, right_calls);
  for (std::size_t at = 0; at < same.size(); ++at) {
    left.call = left_calls[at];
    right.call = same[at];
    parting.members = differing_members((*left.call)["params"], (*right.call)["params"]);
    if (!parting.members.empty()) return parting;
  }
  return std::nullopt;
}

// In the first step that went wrong or, if its calls are the same, in the nearest one before it.
std::optional<Parting> parting_of(const Value& buggy, const Value& fixed) {
  const Value& steps = buggy["steps"];
  const Value* wrong = std::find_if(steps.begin(), steps.end(),
                                    [](const Value& step) { return step["result"] != "expected"; });
  if (wrong == steps.end()) return std::nullopt;
  const std::size_t index = wrong - steps.begin();
  for (std::size_t step = index + 1; step-- > 0;) {
    if (std::optional<Parting> parting = parting_in_step(buggy, fixed, step)) return parting;
  }
  return Parting{{{{&buggy, wrong}, {&fixed, &fixed["steps"].at(index)}}}};
}

}  // namespace

bool is_injected(const Value& call) {
  return call.has("rule") || call.has("lifecycle");
}

bool is_start_up(const Value& call) {
  if (is_injected(call)) return false;
  return one_of(call["call"], {"sts:GetCallerIdentity", "ec2:DescribeAccountAttributes"}) ||
         (call["call"] == "iam:GetUser" && call["params"].empty());
}

std::vector<Parting> find_partings(const std::vector<const Value*>& runs) {
  const auto is_fixed = [](const Value* run) { return (*run)["verdict"] == "fixed"; };
  std::vector<Parting> partings;
  for (auto run = runs.begin(); run != runs.end(); ++run) {
    // Tables go from old to new, so the last release with a verdict is the nearest to the fix.
    const auto is_alike = [&](const Value* other) {
      return (*other)["verdict"] == (**run)["verdict"];
    };
    if (is_fixed(*run) || std::any_of(run + 1, runs.end(), is_alike)) continue;
    const auto later = std::find_if(run, runs.end(), is_fixed);
    const auto latest = std::find_if(runs.rbegin(), runs.rend(), is_fixed);
    if (latest == runs.rend()) break;
    const Value* fixed = later != runs.end() ? *later : *latest;
    if (auto parting = parting_of(**run, *fixed)) partings.push_back(std::move(*parting));
  }
  return partings;
}

}  // namespace squall::runner
