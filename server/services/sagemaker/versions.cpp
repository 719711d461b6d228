#include "services/sagemaker/versions.hpp"

namespace squall::sagemaker {

FamilyTraits versions_of(const std::string& noun, std::vector<std::string> key) {
  return {.noun = noun + "Version",
          .key = std::move(key),
          .internal = true,
          .missing = resource_not_found(noun + " version {id} does not exist.")};
}

void save_version(Call& call, const Family& versions, const Record& record) {
  const Record* saved = versions.find(call, record.data);
  const Value& number = record[versions.traits().key.back()];
  Record version = saved != nullptr ? *saved : call.make(versions, concat(record.id, '/', number));
  const Value created = version["CreationTime"].value_or(call.timestamp());
  version.data = record.data;
  version.data.set("CreationTime", created).set("Version", number);
  if (saved == nullptr) version.link(record);
  call.put(std::move(version));
}

}  // namespace squall::sagemaker
