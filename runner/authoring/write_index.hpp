#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "runner/authoring/logged_calls.hpp"

namespace squall::authoring {

// Finds the writes that concern a call: those of its service whose request or answer holds every
// name and id that the call asks about.
class WriteIndex {
 public:
  // In the log's order, and all before the first question.
  void add(const LoggedCall& write);

  // Null if there is none.
  const LoggedCall* latest_before(const LoggedCall& call);
  const LoggedCall* first_after(const LoggedCall& call);

 private:
  using Writes = std::vector<const LoggedCall*>;

  void note_name(Text name, const LoggedCall& write);
  void note_names(const Value& value, const LoggedCall& write);
  const Writes& concerning(const LoggedCall& call);

  std::unordered_map<std::string, Writes> by_name_;
  std::unordered_map<std::string, Writes> by_question_;
};

}  // namespace squall::authoring
