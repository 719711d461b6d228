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

Text field_path(Text field) {
  for (const auto& [alias, path] : listing_aliases) {
    if (field == alias) return path;
  }
  return field;
}

Value listed_field(const Record& record, Text name) {
  const Text field = field_path(name);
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

// What a List request asks for.
struct ListRequest {
  ListRequest(const Call& call, Order order, Text chosen_by)
      : filters(call.input.without({"NextToken", "MaxResults", "SortBy", "SortOrder", chosen_by})),
        sort_by(field_path(call.input["SortBy"].value_or(order.by))),
        descending(call.input.has("SortOrder") ? lower(call.input["SortOrder"]) == "descending"
                                               : order.descending) {}

  Value show(const Record& record) const {
    return passes_filters(record, filters) ? record.data : Value();
  }

  Value filters;
  std::string sort_by;
  bool descending;
};

Value listing_answer(const Call& call, const Value& items) {
  return object({{call.operation->paging.value().results.front(), items}});
}

}  // namespace

Value listing(const Call& call, const Records& records, Order order, Text chosen_by) {
  const ListRequest request(call, order, chosen_by);
  PlacedRecords placed;
  for (const Record& record : records) {
    const Value key = listed_field(record, request.sort_by);
    placed.emplace_back(position_by(request.sort_by == "Name" ? lower(key) : key, record), &record);
  }
  return listing_answer(call, page_of(call, std::move(placed), request.descending,
                                      [&](const Record& record) { return request.show(record); }));
}

Value listing(const Call& call, const Family& family, Order order, const ListingOptions& options) {
  const ListRequest request(call, order, options.chosen_by);
  const auto current = [&](const Record& record) -> const Record& {
    return options.current ? options.current(record) : record;
  };
  RecordRange range =
      options.parent != nullptr ? Call::linked_range(family, *options.parent) : call.range(family);
  if (request.sort_by == "Name" && options.parent == nullptr && family.traits().key.size() == 1) {
    range = call.range_by_id(family);
  } else if (request.sort_by != "CreationTime") {
    Records records;
    call.walk(range, "", [&](Text /*position*/, const Record& record) {
      records.emplace_back(current(record));
      return true;
    });
    return listing(call, records, order, options.chosen_by);
  }
  range.backwards = request.descending;
  return listing_answer(call, page_of(call, range, [&](const Record& record) {
                          return request.show(current(record));
                        }));
}

Handler lists(const Family& family, Order order) {
  return [&family, order](Call& call) { return listing(call, family, order); };
}

Handler lists(const Family& family, Order order, const Family& parent) {
  return [&family, order, &parent](Call& call) {
    return listing(call, family, order,
                   {.parent = &parent.get(call), .chosen_by = parent.traits().key.front()});
  };
}

}  // namespace squall::sagemaker
