// SageMaker's List operations name their filters after what they test, so one reading serves all.
#include <algorithm>
#include <utility>

#include "protocol/model.hpp"
#include "services/sagemaker/family.hpp"

namespace squall::sagemaker {
namespace {

// Filters and sort keys whose member of the record goes by another name.
constexpr std::pair<std::string_view, std::string_view> listing_aliases[] = {
    {"AdditionalCodeRepository", "AdditionalCodeRepositories"},
    {"CreateDate", "CreationTime"},
    {"Created", "CreationTime"},
    {"CREATION_TIME", "CreationTime"},
    {"DefaultForDomainId", "DefaultDomainIdList"},
    {"IMAGE_NAME", "Name"},
    {"LAST_MODIFIED_TIME", "LastModifiedTime"},
    {"ModifiedTime", "LastModifiedTime"},
    {"NAME", "Name"},
    {"OfflineStoreStatus", "OfflineStoreStatus.Status"},
    {"VERSION", "Version"},
    {"WarmPoolStatus", "WarmPoolStatus.Status"},
};

Value listed_field(const Record& record, Text field) {
  for (const auto& [alias, path] : listing_aliases) {
    if (field == alias) field = path;
  }
  const Value& value = record.data.at_path(field);
  if (!value.is_null()) return value;
  if (field == "Name") return after_last(record.id, '/');
  return field == "Status" ? Value(record.status()) : Value();
}

bool passes_filter(const Record& record, Text filter, const Value& wanted) {
  for (const std::string_view test : {"After", "Before", "Contains", "Prefix", "Equals", ""}) {
    if (!filter.ends_with(test)) continue;
    const Value actual = listed_field(record, filter.substr(0, filter.size() - test.size()));
    if (actual.is_null()) return false;
    if (test == "After") return actual.number() > wanted.number();
    if (test == "Before") return actual.number() < wanted.number();
    if (test == "Contains") return contains(lower(actual), lower(wanted));
    if (test == "Prefix") return lower(actual).starts_with(lower(wanted));
    return actual == wanted || actual.contains(wanted);
  }
  return false;
}

bool passes_filters(const Record& record, const Value& filters) {
  return std::all_of(filters.members().begin(), filters.members().end(), [&](const Member& filter) {
    return passes_filter(record, filter.key, filter.value);
  });
}

}  // namespace

Value listing(const Call& call, const Records& records, Order order, Text chosen_by) {
  const Value filters =
      call.input.without({"NextToken", "MaxResults", "SortBy", "SortOrder", chosen_by});
  const Value sort_by = call.input["SortBy"].value_or(order.by);
  std::vector<std::pair<Value, const Record*>> rows;
  for (const Record& record : records) {
    if (passes_filters(record, filters)) rows.emplace_back(listed_field(record, sort_by), &record);
  }
  std::stable_sort(rows.begin(), rows.end(), [](const auto& left, const auto& right) {
    const Value& a = left.first;
    const Value& b = right.first;
    if (a == b) return left.second->sequence < right.second->sequence;
    return a.is_number() ? a.number() < b.number() : a.str() < b.str();
  });
  const Value& direction = call.input["SortOrder"];
  if (direction.is_null() ? order.descending : lower(direction) == "descending") {
    std::reverse(rows.begin(), rows.end());
  }
  Value items = list();
  for (const auto& row : rows) items.push(row.second->data);
  return object({{call.operation->paging.value().results.front(), items}});
}

Handler lists(const Family& family, Order order) {
  return [&family, order](Call& call) { return listing(call, call.list(family), order); };
}

Handler lists(const Family& family, Order order, const Family& parent) {
  return [&family, order, &parent](Call& call) {
    return listing(call, call.linked(family, parent.get(call)), order, parent.traits().key.front());
  };
}

}  // namespace squall::sagemaker
