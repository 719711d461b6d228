#include <algorithm>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "scenario/sections.hpp"

namespace squall {
namespace {

std::vector<std::string> bug_names(const std::vector<Step>& steps, bool only_continuing) {
  std::vector<std::string> names;
  for (const Step& step : steps) {
    for (const Bug& bug : step.bugs) {
      if (only_continuing && !bug.continues) continue;
      if (std::count(names.begin(), names.end(), bug.name) == 0) names.push_back(bug.name);
    }
  }
  return names;
}

std::vector<std::string> read_verdict(Reader& reader, const YamlNode& table, Text release,
                                      const std::vector<Step>& steps) {
  if (table.find(release)->text == "fixed") return {};
  const std::vector<std::string> known = bug_names(steps, false);
  const std::vector<std::string> continuing = bug_names(steps, true);
  std::vector<std::string> bugs;
  std::string ending;
  for (const YamlNode* name : reader.scalars(table, release)) {
    bugs.push_back(name->text);
    if (name->text == "fixed") {
      reader.refuse(*name, "\"fixed\" stands alone, with no brackets.");
    } else if (std::count(known.begin(), known.end(), name->text) == 0) {
      std::vector<std::string> choices = known;
      choices.emplace_back("fixed");
      reader.refuse(*name, concat("no step has a bug named ", describe(*name), ".",
                                  suggest(name->text, choices)));
    } else if (std::count(continuing.begin(), continuing.end(), name->text) == 0) {
      if (!ending.empty()) {
        reader.refuse(*name, concat(in_quotes(ending), " and ", describe(*name),
                                    " each end the run, so no run gets both. Give the earlier one "
                                    "\"continue: true\"."));
      }
      ending = name->text;
    }
  }
  return bugs;
}

void read_verdict_table(Reader& reader, const YamlNode& table, const std::string& terraform,
                        const std::vector<Step>& steps, std::vector<ExpectedVerdict>& verdicts) {
  for (const YamlNode& release : table.keys) {
    if (!matches(R"(\d+(\.\d+){1,2}([-+][\w.+-]+)?)", release.text)) {
      reader.refuse(release, concat(describe(release), " is not a release such as 5.16.0."));
    }
    verdicts.push_back({reader.place(release), terraform, release.text,
                        read_verdict(reader, table, release.text, steps)});
  }
}

}  // namespace

std::vector<ExpectedVerdict> read_verdicts(Reader& reader, const YamlNode& owner,
                                           const std::vector<Step>& steps) {
  std::vector<ExpectedVerdict> verdicts;
  const YamlNode* providers = reader.submap(owner, "providers");
  const YamlNode* cores = reader.submap(owner, "terraform");
  if (providers != nullptr && cores != nullptr) {
    reader.refuse(key_node(owner, "terraform"),
                  R"("terraform" takes the place of "providers". Keep one of them.)");
  }
  if (providers != nullptr) read_verdict_table(reader, *providers, "", steps, verdicts);
  for (std::size_t index = 0; cores != nullptr && index < cores->keys.size(); ++index) {
    const std::string& core = cores->keys[index].text;
    if (reader.is_map(cores->items[index], concat("the provider releases under ", core))) {
      read_verdict_table(reader, cores->items[index], core, steps, verdicts);
    }
  }
  if (!verdicts.empty() && steps.empty()) {
    reader.refuse(key_node(owner, providers != nullptr ? "providers" : "terraform"),
                  "there are verdicts but no \"steps\", so nothing would be tested.");
  }
  return verdicts;
}

}  // namespace squall
