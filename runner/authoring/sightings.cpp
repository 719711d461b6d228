#include "runner/authoring/sightings.hpp"

#include <algorithm>

#include "base/arn.hpp"
#include "base/regex.hpp"
#include "scenario/scenario.hpp"

namespace squall::authoring {

Sightings::Sightings(Text region)
    : scope_{std::string(default_account), std::string(partition_of(region).name),
             std::string(region)} {}

void Sightings::see(Text key, Text text) {
  if (const auto arn = parse_arn(text); arn && arn->partition != scope_.partition) return;
  for (const Declarable* kind : declarables()) {
    if (!kind->telltale.empty() && matches(kind->telltale, text)) return add(*kind, text);
  }
  // These names have no form of their own.
  if (matches("(?i).*bucket", key)) add(*find_declarable("bucket"), text);
  if (matches("(?i).*kms_?key_?id", key) && matches("alias/(?!aws/).+|[0-9a-f-]{36}", text)) {
    add(*find_declarable("kms_key"), text);
  }
}

void Sightings::note_made(Text kind, Text name) {
  made_.insert(concat(kind, ' ', name));
}

std::vector<std::string> Sightings::lines(Text region) const {
  std::vector<Declaration> wanted = seen_;
  std::erase_if(wanted, [this](const Declaration& declaration) { return is_made(declaration); });
  std::ranges::stable_sort(wanted, {}, [](const Declaration& each) { return each.kind->order; });
  std::vector<std::string> lines;
  lines.reserve(wanted.size());
  for (const Declaration& declaration : wanted) {
    lines.push_back(declaration.line(default_account, region));
  }
  return lines;
}

void Sightings::add(const Declarable& kind, Text text) {
  const std::string name = kind.declared_name(text);
  const auto is_same = [&](const Declaration& other) {
    return other.kind == &kind && other.name == name;
  };
  if (name.empty() || std::ranges::any_of(seen_, is_same)) return;
  seen_.push_back({.kind = &kind, .name = name, .scope = scope_});
}

bool Sightings::is_made(const Declaration& declaration) const {
  const auto& [kind, name, details, scope] = declaration;
  const auto has = [this](Text key, Text word) { return made_.contains(concat(key, ' ', word)); };
  if (kind->key == "object") return has("bucket", find_declarable("bucket")->declared_name(name));
  return has("", name) || has(kind->key, after_last(name, '/'));
}

}  // namespace squall::authoring
