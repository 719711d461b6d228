#pragma once

#include "services/cloudcontrol/handlers.hpp"
#include "services/cloudcontrol/mapping.hpp"

namespace squall::cloudcontrol {

// Makes the calls of a mapping's steps. `facts` are a model, and whatever else steps have taken
// from their answers, such as a lock token.
class NativeCaller {
 public:
  NativeCaller(Call& call, const Schema& schema, const Value& names)
      : call_(call), schema_(schema), names_(names) {}

  // Each member from the property of its name, then the step's `with` and `defaults`.
  Value request(const NativeStep& step, const Value& facts) const;
  // The same, less the optional members that an update has no need to send.
  Value request_for_changes(const NativeStep& step, const Value& facts, const Value& changed) const;
  // Whether the step's request has a place for the property.
  bool sends(const NativeStep& step, Text property) const;

  // The whole answer, with its timestamps as text. A refusal becomes a HandlerError.
  Value send(const NativeStep& step, const Value& request) const;
  Value call(const NativeStep& step, const Value& facts) const {
    return send(step, request(step, facts));
  }

  // The items of the answer that the step's `from`, `where` and `unless` choose.
  static Value chosen(const NativeStep& step, const Value& answer, const Value& facts);
  // The facts that one of those items gives.
  Value facts_in(const NativeStep& step, const Value& answer, const Value& item) const;

 private:
  Call& call_;
  const Schema& schema_;
  const Value& names_;
};

}  // namespace squall::cloudcontrol
