#include "runner/authoring/logged_secrets.hpp"

#include "base/text.hpp"
#include "secrets/masking.hpp"

namespace squall::authoring {
namespace {

// With no model, a form's pairs stay flat: "Tags.member.1.Key" and "Tags.member.1.Value".
bool is_secret_value(const Value& input, Text member, const NoEchoNames& no_echo) {
  constexpr std::string_view ending = "Value";
  if (!member.ends_with(ending)) return false;
  const Text stem = member.substr(0, member.size() - ending.size());
  const Value name = input[concat(stem, "Key")].value_or(input[concat(stem, "Name")]);
  return looks_secret(name) || no_echo.has(name) || input["Type"].str() == "SecureString";
}

}  // namespace

Value logged_secrets(LoggedCalls calls) {
  NoEchoNames no_echo;
  for (const LoggedCall& call : calls) {
    for (const Member& member : call.input.members()) no_echo.learn_from(member.value);
  }
  Value secrets = list();
  for (const LoggedCall& call : calls) {
    const Masked masked = call.operation != nullptr
                              ? mask_secrets(*call.operation->input, call.input, &no_echo)
                              : mask_secrets(call.input, &no_echo);
    for (const Value& secret : masked.secrets) secrets.push(secret);
    for (const auto& [member, value] : call.input.members()) {
      if (is_secret_value(call.input, member, no_echo)) secrets.push(value);
    }
  }
  return secrets;
}

}  // namespace squall::authoring
