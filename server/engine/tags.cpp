#include "engine/tags.hpp"

#include <set>

#include "engine/service.hpp"

namespace squall {
namespace {

void erase_tag(Record& record, std::string_view key) {
  for (const Member& tag : record.tags.members()) {
    if (record.type->tags_ignore_case ? equal_ignoring_case(tag.key, key) : tag.key == key) {
      record.tags.erase(std::string(tag.key));
      return;
    }
  }
}

}  // namespace

void add_tags(Record& record, const Value& tags) {
  const ServiceTraits& service = service_traits(record.type->service());
  const TagRules& rules = service.tags;
  const auto refusal = [&service](const std::string& code, const std::string& message) {
    return ApiError(code.empty() ? service.validation_code : code, message);
  };
  std::set<std::string> seen;
  for (const Value& tag : tags) {
    const std::string& key = tag["Key"].str();
    if (lower(key).starts_with("aws:")) {
      throw refusal(rules.invalid_code,
                    "Tag keys beginning with aws: are reserved for system use.");
    }
    if (!seen.insert(record.type->tags_ignore_case ? lower(key) : key).second) {
      throw refusal(rules.invalid_code, concat("Duplicate tag keys found: ", key));
    }
    if (!record.tags.has(key)) erase_tag(record, key);
    record.tags.set(key, tag["Value"].value_or(""));
    if (record.tags.size() > rules.limit) {
      throw refusal(
          rules.too_many_code,
          concat("The number of tags has reached the maximum limit of ", rules.limit, "."));
    }
  }
}

void remove_tags(Record& record, const Value& keys) {
  for (const Value& key : keys) erase_tag(record, key.str());
}

Value tag_list(const Record& record) {
  Value tags = list();
  for (const auto& [key, value] : record.tags.members()) {
    tags.push(object({{"Key", key}, {"Value", value}}));
  }
  return tags;
}

}  // namespace squall
