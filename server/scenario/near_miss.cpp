#include "scenario/near_miss.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "scenario/bindings.hpp"
#include "secrets/masking.hpp"
#include "secrets/secret_texts.hpp"

namespace squall {
namespace {

using JournalCalls = std::vector<const JournalEntry*>;

std::string counted_calls(std::int64_t count) {
  return concat(count, count == 1 ? " call" : " calls");
}

// Calls that missed a rule in the same way.
struct MissGroup {
  std::string call;
  std::string reason;
  std::size_t distance = 0;
  std::int64_t count = 0;
};

// The pattern may hold a secret too.
std::string masked_mismatch(const Shape& request, const Value& params, const Value& input,
                            const NoEchoNames* no_echo) {
  const Masked shown = mask_secrets(request, input, no_echo);
  const Masked wanted = mask_secrets(request, params, no_echo);
  for (const auto& [name, pattern] : params.members()) {
    if (matches_pattern(pattern, input[name])) continue;
    SecretTexts secrets;
    secrets.add(list({shown.secrets, wanted.secrets}));
    Value one_member = object();
    one_member.append(name, wanted.shown[name]);
    const auto mismatch = find_mismatch(one_member, shown.shown);
    return concat("where ", mismatch ? secrets.hidden_in(*mismatch)
                                     : concat(name, " was different in a secret"));
  }
  return "";
}

MissGroup describe_miss(const Value& params, const JournalEntry& entry) {
  MissGroup miss{.call = entry.call()};
  for (const Member& member : params.members()) {
    if (!matches_pattern(member.value, entry.params[member.key])) ++miss.distance;
  }
  if (miss.distance > 0) {
    miss.reason =
        masked_mismatch(*entry.operation->input, params, entry.params, entry.no_echo.get());
  } else if (!entry.rule.empty()) {
    miss.reason = concat("which ", entry.rule, " took first");
  } else if (entry.direct) {
    miss.reason = "made by a call step, which meets only the rules of its own step";
  } else if (!entry.error.empty()) {
    miss.reason = concat("refused with ", entry.error, " before the rules were tried");
  } else {
    miss.reason = "made before the rule was in force";
  }
  return miss;
}

// "" if none of the rule's own calls was made.
std::string nearest_own_calls(const Rule& rule, const Value& params, const JournalCalls& calls) {
  constexpr std::size_t most_shown = 3;
  constexpr std::size_t most_kept = 100;
  std::vector<MissGroup> groups;
  for (const JournalEntry* entry : calls) {
    if (!rule.calls.contains(entry->operation)) continue;
    const MissGroup miss = describe_miss(params, *entry);
    auto group = std::find_if(groups.begin(), groups.end(), [&](const MissGroup& other) {
      return other.distance > miss.distance ||
             (other.call == miss.call && other.reason == miss.reason);
    });
    if (group == groups.end() || group->distance > miss.distance)
      group = groups.insert(group, miss);
    ++group->count;
    if (groups.size() > most_kept) groups.pop_back();
  }
  std::vector<std::string> parts;
  for (const MissGroup& group : groups) {
    if (parts.size() == most_shown) break;
    parts.push_back(concat(group.call, ", ", counted_calls(group.count), ", ", group.reason));
  }
  return join(parts, "; ");
}

std::size_t shared_letter_pairs(Text left, Text right) {
  std::size_t count = 0;
  for (std::size_t at = 0; at + 2 <= left.size(); ++at) {
    if (contains(right, left.substr(at, 2))) ++count;
  }
  return count;
}

// The call to one of the rule's services whose name is most like one of its own.
std::string nearest_other_call(const Rule& rule, const JournalCalls& calls) {
  std::vector<const OperationModel*> made;
  for (const JournalEntry* entry : calls) {
    if (entry->operation == nullptr || entry->direct) continue;
    if (std::count(made.begin(), made.end(), entry->operation) == 0) {
      made.push_back(entry->operation);
    }
  }
  const OperationModel* best = nullptr;
  double best_likeness = -1;
  for (const OperationModel* other : made) {
    for (const OperationModel* own : rule.calls.operations) {
      const double likeness = static_cast<double>(shared_letter_pairs(own->name, other->name)) /
                              static_cast<double>(own->name.size() + other->name.size());
      if (own->service != other->service || likeness <= best_likeness) continue;
      best = other;
      best_likeness = likeness;
    }
  }
  if (best == nullptr) return "";
  const auto is_best = [&](const JournalEntry* entry) { return entry->operation == best; };
  return concat(best->call, ", ",
                counted_calls(std::count_if(calls.begin(), calls.end(), is_best)));
}

std::string skipped_all(const Selector& selector, const Tally& tally) {
  return concat(counted_calls(tally.skipped), ", which \"skip: ", selector.skip, "\" let through");
}

}  // namespace

void Tally::add(const Tally& other) {
  fired += other.fired;
  skipped += other.skipped;
  unarmed += other.unarmed;
  late += other.late;
  armed = armed || other.armed;
  missed += other.missed;
  if (!other.last_miss.empty()) last_miss = other.last_miss;
}

std::string nearest_miss(const Rule& rule, const Value& params, const Tally& tally,
                         const JournalCalls& calls) {
  std::vector<std::string> reasons;
  if (tally.skipped > 0) reasons.push_back(skipped_all(rule, tally));
  if (tally.missed > 0) {
    reasons.push_back(concat(counted_calls(tally.missed), " on which it had no effect",
                             tally.missed > 1 ? ", the last " : ", ", tally.last_miss));
  }
  if (tally.late > 0) {
    reasons.push_back(concat(counted_calls(tally.late), ", after \"for: ",
                             format_duration(rule.duration.value_or(0)), "\" had run out"));
  }
  if (tally.unarmed > 0 && rule.after) {
    const std::string value = rule.per.empty() ? "" : concat(" for that ", rule.per);
    reasons.push_back(concat(
        counted_calls(tally.unarmed), ", while it was not armed: ", rule.after->text,
        tally.armed ? concat(" had not yet succeeded", value) : std::string(" never succeeded")));
  }
  if (!reasons.empty()) return concat("Nearest: ", rule.calls.text, ", ", join(reasons, "; "), ".");
  if (const std::string own = nearest_own_calls(rule, params, calls); !own.empty()) {
    return concat("Nearest: ", own, ".");
  }
  const std::string other = nearest_other_call(rule, calls);
  return concat("Nothing called ", rule.calls.text, ".",
                other.empty() ? "" : concat(" Nearest: ", other, "."));
}

std::string nearest_miss(const ScriptedLifecycle& lifecycle, const Tally& tally,
                         const JournalCalls& calls) {
  const std::string start = concat("Nearest: ", lifecycle.type->name, " ", lifecycle.event, ", ");
  if (tally.skipped > 0) return concat(start, skipped_all(lifecycle, tally), ".");
  if (tally.missed == 1) return concat(start, "1 call, ", tally.last_miss, ".");
  if (tally.missed > 1)
    return concat(start, tally.missed, " calls, the last ", tally.last_miss, ".");
  std::vector<std::string> seen;
  for (const JournalEntry* entry : calls) {
    for (const Transition& transition : entry->transitions) {
      if (transition.type != lifecycle.type || transition.event == lifecycle.event) continue;
      if (std::count(seen.begin(), seen.end(), transition.event) == 0) {
        seen.push_back(transition.event);
      }
    }
  }
  return concat("No ", lifecycle.type->name, " had the event \"", lifecycle.event, "\".",
                seen.empty() ? "" : concat(" Nearest: ", join(seen, ", "), "."));
}

// Lifecycles see no operation, so each member has the shape of the first request that has it.
std::string lifecycle_mismatch(const ResourceType& type, const Value& params, const Value& input,
                               const NoEchoNames* no_echo) {
  Shape request;
  for (const OperationModel& operation : find_service(type.service())->operations) {
    for (const Member& member : params.members()) {
      const ShapeMember* known = operation.input->member(member.key);
      if (known != nullptr && request.member(member.key) == nullptr) {
        request.members.push_back(*known);
      }
    }
  }
  return masked_mismatch(request, params, input, no_echo);
}

}  // namespace squall
