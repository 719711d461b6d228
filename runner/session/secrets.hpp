#pragma once

#include <set>
#include <string>

#include "protocol/model.hpp"

namespace squall::runner {

// The secrets that a run has seen, so that they can be hidden wherever else they turn up: in
// Terraform's output, an error message or a failed check.
class Secrets {
 public:
  // Every string in it.
  void add(const Value& value);
  // Those that the shape marks.
  void add(const Shape& shape, const Value& value);

  std::string hidden_in(std::string text) const;
  Value hidden_in(const Value& value) const;

 private:
  struct LongestFirst {
    bool operator()(const std::string& left, const std::string& right) const {
      return left.size() != right.size() ? left.size() > right.size() : left < right;
    }
  };

  std::set<std::string, LongestFirst> texts_;
};

}  // namespace squall::runner
