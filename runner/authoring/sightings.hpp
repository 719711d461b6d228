#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/existing.hpp"

namespace squall::authoring {

// Gathers the things that a configuration or a log names, to declare those that it does not make.
class Sightings {
 public:
  // Where the calls are made.
  explicit Sightings(Text region);

  // `key` is the name of the attribute or member that holds the text, in any case, or "".
  void see(Text key, Text text);
  // Something of this kind ("role") and name or id is made here. "" stands for any kind.
  void note_made(Text kind, Text name);

  // For a scenario of this region and the default account.
  std::vector<std::string> lines(Text region) const;

 private:
  void add(const Declarable& kind, Text text);
  bool is_made(const Declaration& declaration) const;

  Scope scope_;
  std::vector<Declaration> seen_;
  std::set<std::string> made_;
};

}  // namespace squall::authoring
