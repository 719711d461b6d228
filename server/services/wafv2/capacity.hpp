#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "base/value.hpp"

namespace squall::wafv2 {

// Adds up web ACL capacity units, at the costs that the WAF Developer Guide gives.
class CapacityMeter {
 public:
  // The statement's own cost: not that of nested statements, nor of a rule group that it names.
  void add_statement(Text kind, const Value& body);
  void add(std::int64_t units) { units_ += units; }
  std::int64_t total() const;

 private:
  std::int64_t units_ = 0;
  // A transformation of one request component is run, and paid for, once for all rules.
  std::set<std::string> transformations_;
};

}  // namespace squall::wafv2
