#include <algorithm>

#include "http/session.hpp"
#include "services/templates/template.hpp"
#include "tests/fuzz/emulation.hpp"
#include "tests/fuzz/mutator.hpp"
#include "tests/fuzz/target.hpp"

namespace squall::fuzz {
namespace {

// Removes from `text` what comes before the separator, and the separator.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + separator.size()));
  return part;
}

// A connection's bytes, in two reads: framing, tunnels and the admin API.
void fuzz_http(Text input) {
  Emulator emulator(repeatable);
  Site site(emulator, {});
  Session session(site);
  for (const Text bytes : {input.substr(0, input.size() / 2), input.substr(input.size() / 2)}) {
    if (session.is_over()) break;
    session.receive(bytes);
    session.work();
  }
  inspect(emulator);
}

// Like HTTP, but with no length that a mutation would spoil.
HttpRequest loose_request(std::string_view text) {
  HttpRequest request;
  request.method = take_until(text, " ");
  request.target = take_until(text, "\n");
  for (auto line = take_until(text, "\n"); !line.empty(); line = take_until(text, "\n")) {
    const std::string name(take_until(line, ": "));
    request.headers.push_back({name, std::string(line)});
  }
  request.body = text;
  return request;
}

// Routing, every codec, validation, and what handlers parse: policies, certificates, filters.
void fuzz_calls(Text input) {
  Emulator emulator(repeatable);
  while (!input.empty()) emulator.handle(loose_request(take_until(input, "\n--\n")));
  inspect(emulator);
}

void fuzz_scenario(Text input) {
  try {
    const Scenario scenario = parse_scenario(input, "scenario.yaml");
    Emulator emulator(repeatable);
    emulator.load(scenario);
    inspect(emulator);
  } catch (const ScenarioError& error) {
    require(!error.mistakes.empty(), "a refusal names a mistake");
  }
}

void fuzz_template(Text input) {
  try {
    const Value document = templates::parse_template(input);
    templates::check_template(document);
    require(templates::creation_order(document).size() == document["Resources"].size(),
            "each resource is created once");
    templates::bind_parameters(document, object());
  } catch (const templates::TemplateError& error) {
    require(*error.what() != '\0', "a refusal says why");
  }
}

const Target http_target{"http", fuzz_http};
const Target calls_target{"calls", fuzz_calls};
const Target scenario_target{"scenario", fuzz_scenario, mutated_document};
const Target template_target{"template", fuzz_template, mutated_document};

}  // namespace
}  // namespace squall::fuzz
