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
  const auto is_accessible = access_level_filter(call);
  const Value found = page_of(call, call.range(provisioned_products), [&](const Record& product) {
    return is_accessible(product) ? call.observe(product).data : Value();
  });
  return object({{"ProvisionedProducts", found}});
}

Value page_of_provisioned(const Call& call, const ShowItem& show) {
  RecordRange range = call.range(provisioned_products);
  range.backwards = call.input["SortOrder"] == "DESCENDING";
  const Value& field = call.input["SortBy"];
  if (field.is_null()) return page_of(call, range, show);
  if (!one_of(field, {"arn", "id", "name", "lastRecordId"})) {
    throw invalid("SortBy must be arn, id, name or lastRecordId.");
  }
  const std::string member = upper(field.str().substr(0, 1)) + field.str().substr(1);
  PlacedRecords placed;
  for (const Record& product : call.list(provisioned_products)) {
    placed.emplace_back(position_by(product[member], product), &product);
  }
  return page_of(call, std::move(placed), range.backwards, show);
}

Value search_provisioned_products(Call& call) {
  const auto is_accessible = access_level_filter(call);
  const auto is_found = [&](const Record& product) {
    return is_accessible(product) &&
           std::ranges::all_of(call.input["Filters"]["SearchQuery"],
                               [&](const Value& query) { return answers_query(product, query); });
  };
  const std::size_t total = total_of_listing(
      call, [&] { return std::ranges::count_if(call.list(provisioned_products), is_found); });
  const Value attributes = page_of_provisioned(call, [&](const Record& product) -> Value {
    if (!is_found(product)) return {};
    return Value(call.observe(product).data).set("Tags", tag_list(product));
  });
  return object({{"ProvisionedProducts", attributes}, {"TotalResultsCount", total}});
}

const Operations provisioned_search_operations{
    "servicecatalog",
    {{"ScanProvisionedProducts", scan_provisioned_products},
     {"SearchProvisionedProducts", search_provisioned_products}}};

}  // namespace
}  // namespace squall::servicecatalog
