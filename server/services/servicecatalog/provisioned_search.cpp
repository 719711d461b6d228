#include <algorithm>

#include "services/servicecatalog/provisioning.hpp"

namespace squall::servicecatalog {
namespace {

// The text of each searchable field, by the lower-case name that a query gives it.
Value searchable_fields(const Record& product) {
  Value fields = object({{"createdtime", format_iso8601(product.created)}});
  for (const char* member :
       {"Arn", "Id", "LastRecordId", "IdempotencyToken", "Name", "PhysicalId", "ProductId",
        "ProvisioningArtifactId", "Type", "Status", "UserArn", "UserArnSession",
        "LastProvisioningRecordId", "LastSuccessfulProvisioningRecordId", "ProductName",
        "ProvisioningArtifactName"}) {
    fields.set(lower(member), product[member].str());
  }
  std::string tags;
  for (const auto& [key, value] : product.tags.members()) tags += concat(key, ":", value, "\n");
  return fields.set("tags", tags);
}

// A query is FIELD:TEXT, or text to be found in any field.
bool answers_query(const Record& product, Text query) {
  const Value fields = searchable_fields(product);
  const std::string wanted = lower(query);
  const std::size_t colon = wanted.find(':');
  if (colon != std::string::npos && fields.has(wanted.substr(0, colon))) {
    return contains(lower(fields[wanted.substr(0, colon)]), wanted.substr(colon + 1));
  }
  const auto all = fields.members();
  return std::any_of(all.begin(), all.end(),
                     [&](const Member& field) { return contains(lower(field.value), wanted); });
}

Value scan_provisioned_products(Call& call) {
  const Records found = within_access_level(call, call.list(provisioned_products));
  for (const Record& product : found) call.observe(product);
  return object({{"ProvisionedProducts", data_of(found)}});
}

Value search_provisioned_products(Call& call) {
  Records found = within_access_level(call, call.list(provisioned_products));
  for (const Value& query : call.input["Filters"]["SearchQuery"]) {
    std::erase_if(found, [&](const Record& product) { return !answers_query(product, query); });
  }
  if (const Value& field = call.input["SortBy"]; !field.is_null()) {
    if (!one_of(field, {"arn", "id", "name", "lastRecordId"})) {
      throw invalid("SortBy must be arn, id, name or lastRecordId.");
    }
    const std::string member = upper(field.str().substr(0, 1)) + field.str().substr(1);
    std::stable_sort(found.begin(), found.end(), [&](const Record& one, const Record& other) {
      return one[member].str() < other[member].str();
    });
  }
  if (call.input["SortOrder"] == "DESCENDING") std::reverse(found.begin(), found.end());
  Value attributes = list();
  for (const Record& product : found) {
    attributes.push(Value(call.observe(product).data).set("Tags", tag_list(product)));
  }
  return object({{"ProvisionedProducts", attributes}, {"TotalResultsCount", found.size()}});
}

const Operations provisioned_search_operations{
    "servicecatalog",
    {{"ScanProvisionedProducts", scan_provisioned_products},
     {"SearchProvisionedProducts", search_provisioned_products}}};

}  // namespace
}  // namespace squall::servicecatalog
