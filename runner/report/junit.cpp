#include "runner/report/junit.hpp"

#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "base/text.hpp"
#include "runner/report/surprise.hpp"
#include "runner/report/words.hpp"
#include "runner/verdict/output_text.hpp"

namespace squall::runner {

namespace {

void set_attribute(pugi::xml_node node, const char* name, const Value& value) {
  node.append_attribute(name) = printable(value.to_text()).c_str();
}

pugi::xml_node add_test_case(pugi::xml_node suite, const Value& run) {
  const std::string versions = versions_text(run);
  pugi::xml_node test = suite.append_child("testcase");
  set_attribute(test, "classname", run["name"]);
  set_attribute(test, "name", versions.empty() ? run["name"] : versions);
  set_attribute(test, "file", run["scenario"]);
  set_attribute(test, "time", run["seconds"].value_or(0));
  return test;
}

}  // namespace

std::string junit_report(const Value& report) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  const pugi::xml_node suite = suites.append_child("testsuite");
  int failures = 0;
  int errors = 0;
  double seconds = 0;
  for (const Value& run : report["runs"]) {
    pugi::xml_node test = add_test_case(suite, run);
    seconds += run["seconds"].number();
    if (run["passed"].is_true()) continue;
    const bool is_error = run.has("error") || met_gap(run);
    ++(is_error ? errors : failures);
    const pugi::xml_node failure = test.append_child(is_error ? "error" : "failure");
    if (met_gap(run)) set_attribute(failure, "type", "NotEmulated");
    set_attribute(failure, "message", failure_summary(run));
    failure.text() = failure_details(run).c_str();
  }
  for (const Value& run : report["skipped"]) {
    set_attribute(add_test_case(suite, run).append_child("skipped"), "message", run["reason"]);
  }
  for (const pugi::xml_node node : {suites, suite}) {
    set_attribute(node, "name", "squall");
    set_attribute(node, "tests", report["runs"].size() + report["skipped"].size());
    set_attribute(node, "failures", failures);
    set_attribute(node, "errors", errors);
    set_attribute(node, "skipped", report["skipped"].size());
    set_attribute(node, "time", std::round(seconds * 100) / 100);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace squall::runner
