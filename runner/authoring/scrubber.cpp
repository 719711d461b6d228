#include "runner/authoring/scrubber.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "scenario/scenario.hpp"

namespace squall::authoring {
namespace {

// Passes each longest run of `letters` through `change`.
std::string change_runs(std::string_view text, Text letters,
                        const std::function<std::string(const std::string&)>& change) {
  std::string result;
  while (!text.empty()) {
    const std::string_view gap = text.substr(0, text.find_first_of(letters));
    text.remove_prefix(gap.size());
    const std::string run(text.substr(0, text.find_first_not_of(letters)));
    text.remove_prefix(run.size());
    result.append(gap).append(run.empty() ? run : change(run));
  }
  return result;
}

constexpr std::string_view scrubbed_digits = "0123456789";
constexpr std::string_view scrubbed_letters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

// Secret keys, session tokens and encoded authorisation messages. Names and paths can be as long,
// but do not switch between digits and the two cases so often.
bool looks_like_token(const std::string& run) {
  constexpr std::size_t shortest = 40;
  const auto kind = [](char letter) { return letter >= 'a' ? 0 : letter >= 'A' ? 1 : 2; };
  std::size_t switches = 0;
  for (std::size_t at = 1; at < run.size(); ++at) switches += kind(run[at]) != kind(run[at - 1]);
  return run.size() >= shortest && switches * 3 > run.size() && matches(".*[A-Z].*", run);
}

}  // namespace

Scrubber::Scrubber(const std::vector<LoggedCall>& calls) {
  for (const LoggedCall& call : calls) {
    if (call.operation == nullptr) continue;
    learn_secrets(*call.operation->input, call.input, false);
    if (call.operation->call != "sts:GetCallerIdentity") continue;
    for (const std::string& account : call.answered("Account")) replace_accounts(account);
  }
}

void Scrubber::learn_secrets(const Shape& shape, const Value& value, bool secret) {
  constexpr std::size_t shortest = 4;
  if (secret && value.str().size() >= shortest &&
      std::count(secrets_.begin(), secrets_.end(), value.str()) == 0) {
    secrets_.push_back(value.str());
  }
  if (shape.type == Shape::Type::document) return;
  for (const Value& item : value) learn_secrets(*shape.element.shape, item, secret);
  for (const Member& given : value.members()) {
    const ShapeMember* member =
        shape.type == Shape::Type::map ? &shape.element : shape.member(given.key);
    if (member != nullptr) learn_secrets(*member->shape, given.value, secret || member->secret);
  }
}

std::string Scrubber::replace_accounts(Text text) {
  return change_runs(text, scrubbed_digits, [&](const std::string& digits) {
    if (digits.size() != default_account.size()) return digits;
    auto known = std::find(accounts_.begin(), accounts_.end(), digits);
    if (known == accounts_.end()) known = accounts_.insert(known, digits);
    constexpr std::int64_t other_accounts = 111'122'220'000;
    const std::int64_t index = known - accounts_.begin();
    return index == 0 ? std::string(default_account) : concat(other_accounts + index);
  });
}

std::string Scrubber::clean(Text text) {
  std::string result(text);
  for (const std::string& secret : secrets_) result = replace_all(result, secret, "REDACTED");
  const auto change = [&](Text more_letters, const auto& replacement) {
    result = change_runs(result, concat(scrubbed_letters, more_letters), replacement);
  };
  change("+._-@", [](const std::string& run) {
    return matches(R"(.+@[\w-]+\.\w.*)", run) ? "user@example.com" : run;
  });
  for (const char* base64 : {"+/", "-_"}) {
    change(base64, [](const std::string& run) { return looks_like_token(run) ? "REDACTED" : run; });
  }
  change("", [](const std::string& run) {
    const bool is_id = matches("A(KIA|SIA|ROA|IDA|GPA|IPA|NPA)[A-Z0-9]{16,17}", run);
    return is_id ? concat(run.substr(0, 4), std::string(run.size() - 11, 'X'), "EXAMPLE") : run;
  });
  // A scenario would take these for look-ups.
  return replace_all(replace_accounts(result), "${{", "$ {{");
}

std::string Scrubber::scalar(Text text) {
  return yaml_scalar(clean(text));
}

std::string yaml_scalar(Text text) {
  const bool is_word = matches(R"([A-Za-z][\w.-]*(:[\w.-]+)?)", text) &&
                       !one_of(lower(text), {"null", "true", "false", "yes", "no", "on", "off"});
  return is_word ? std::string(text) : to_json(std::string(text));
}

}  // namespace squall::authoring
