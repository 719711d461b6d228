#pragma once

#include <string>
#include <vector>

#include "runner/authoring/logged_calls.hpp"

namespace squall::authoring {

// Gives each answer to its request. Parallel resources interleave them, and older providers do not
// say which is whose.
class CallPairing {
 public:
  explicit CallPairing(std::vector<LoggedCall>& calls) : calls_(calls) {}

  void add_request(const std::string& key, LoggedCall call);
  // `answer` has only the members that come from an answer. Gives its call, or null.
  const LoggedCall* add_answer(const std::string& key, LoggedCall answer);

 private:
  struct Waiting {
    std::string key;
    std::size_t call;
    bool was_retried = false;
    std::vector<std::size_t> rivals;  // calls that took an answer which fitted this one as well
  };

  std::vector<LoggedCall>& calls_;
  std::vector<Waiting> waiting_;
};

}  // namespace squall::authoring
