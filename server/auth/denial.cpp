#include "auth/denial.hpp"

#include "engine/transaction.hpp"
#include "protocol/model.hpp"

namespace squall {

ApiError denial(Call& call) {
  const ServiceModel& service = *call.operation->service;
  const std::string action = concat(service.iam_prefix, ":", call.operation->name);
  const std::vector<RecordPtr>& touched = call.transaction().touched;
  const std::string resource = touched.empty() ? "" : " on resource: " + touched.front()->arn;
  return {service.access_denied->code,
          concat("User: ", call.principal().arn, " is not authorized to perform: ", action,
                 resource, " because no identity-based policy allows the ", action, " action"),
          service.access_denied->status};
}

}  // namespace squall
