#include <algorithm>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/authoring/draft.hpp"
#include "scenario/names.hpp"

namespace squall::authoring {
namespace {

using CallsInLog = std::vector<LoggedCall>;

// A run of the same error for the same request.
struct DraftRule {
  const LoggedCall* first = nullptr;
  const LoggedCall* after = nullptr;
  Value params;
  int skip = 0;
  int times = 0;
  Millis last_failure = 0;
  bool ended = false;  // the same request later got another answer
};

// Names that a configuration gives. Ids, ARNs and generated names differ from run to run.
Value stable_names(const LoggedCall& call) {
  Value names = object();
  for (const ShapeMember& member : call.operation->input->members) {
    const Value& value = call.input[member.name];
    if (member.secret || !member.shape->enum_values.empty()) continue;
    if (!member.name.ends_with("Name") && member.name != "Bucket") continue;
    if (matches(R"((?!.*\d{12})[\w:./-]+)", value)) names.set(member.name, value);
  }
  return names;
}

bool falls_under(const DraftRule& rule, const LoggedCall& call) {
  const std::span<const Member> names = rule.params.members();
  return call.operation == rule.first->operation &&
         std::all_of(names.begin(), names.end(),
                     [&](const Member& name) { return call.input[name.key] == name.value; });
}

// What a "not found" means, going by the writes to the same resource.
struct Absence {
  bool expected = false;                // squall gives it by itself
  const LoggedCall* created = nullptr;  // the resource had just been made: the read lagged
};

Absence explain_absence(const CallsInLog& calls, const LoggedCall& read) {
  const LoggedCall* latest = nullptr;
  bool written_later = false;
  bool found_later = false;
  for (const LoggedCall& other : calls) {
    const bool later = &other > &read;
    if (concerns(other, read)) {
      written_later = written_later || later;
      if (!later && (latest == nullptr || event_of(*latest->operation) != "create" ||
                     one_of(event_of(*other.operation), {"create", "delete"}))) {
        latest = &other;
      }
    } else if (later && !written_later && other.operation == read.operation) {
      found_later = found_later || (other.succeeded() && other.input == read.input);
    }
  }
  if (latest == nullptr) return {.expected = written_later};
  const std::string made = noun_of(*latest->operation);
  const bool reads_it = one_of(noun_of(*read.operation), {made, made + "s"});
  if (event_of(*latest->operation) == "delete") return {.expected = true};
  if (found_later || reads_it || !read.operation->read_only) return {.created = latest};
  return {.expected = true};  // a part that was never configured, such as a bucket's policy
}

std::string rule_as_yaml(const DraftRule& rule, Scrubber& scrubber) {
  const LoggedCall& call = *rule.first;
  std::string text = concat("  - call: ", call.operation->call, "\n");
  std::vector<std::string> names;
  for (const Member& name : rule.params.members()) {
    const bool private_name = scrubber.clean(name.value) != name.value.str();
    names.push_back(concat(name.key, ": ", yaml_scalar(private_name ? "*" : name.value.str())));
  }
  if (!names.empty()) text += concat("    params: {", join(names, ", "), "}\n");
  if (rule.after != nullptr) text += concat("    after: ", rule.after->operation->call, "\n");
  if (rule.skip > 0) text += concat("    skip: ", rule.skip, "\n");
  // A long outage ends with time, however often a release retries.
  const Millis start = rule.after != nullptr ? rule.after->time : call.time;
  const Millis seconds = (rule.last_failure - start) / one_second + 1;
  if (rule.ended && rule.skip == 0 && start > 0 && seconds > 60) {
    text += concat("    for: ", seconds, "s\n");
  } else if (rule.ended) {
    text += concat("    times: ", rule.times, "\n");
  }
  text += concat("    error:\n      code: ", yaml_scalar(call.error), "\n");
  const ErrorModel* known = call.operation->service->error(call.error);
  if (known == nullptr || known->status != call.status) {
    text += concat("      status: ", call.status, "\n");
  }
  if (call.message.empty()) return text;
  return concat(text, "      message: ", scrubber.scalar(call.message), "\n");
}

}  // namespace

std::string draft_rules(const CallsInLog& calls, Scrubber& scrubber) {
  constexpr std::size_t most_rules = 200;
  std::vector<DraftRule> rules;
  std::vector<const LoggedCall*> untouched;  // by any rule, and so counted by a later rule's `skip`
  for (const LoggedCall& call : calls) {
    if (call.status == 0) continue;
    bool taken = false;
    for (DraftRule& rule : rules) {
      if (rule.ended || !falls_under(rule, call)) continue;
      rule.ended = call.error != rule.first->error;
      if (rule.ended) continue;
      ++rule.times;
      rule.last_failure = call.time;
      taken = true;
    }
    if (taken) continue;
    const Absence absence = says_not_found(call) ? explain_absence(calls, call) : Absence();
    if (absence.expected || !matches(error_code_pattern, call.error) ||
        rules.size() == most_rules) {
      untouched.push_back(&call);
      continue;
    }
    DraftRule rule{&call, absence.created, stable_names(call), 0, 1, call.time};
    for (const LoggedCall* earlier : untouched) {
      if (falls_under(rule, *earlier) && (rule.after == nullptr || earlier > rule.after))
        ++rule.skip;
    }
    rules.push_back(rule);
  }
  std::string text = rules.empty() ? "" : "\nrules:\n";
  for (const DraftRule& rule : rules) text += rule_as_yaml(rule, scrubber);
  return text;
}

}  // namespace squall::authoring
