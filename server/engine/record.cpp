#include "engine/record.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"
#include "engine/store.hpp"

namespace squall {
namespace {

std::vector<const ResourceType*>& registered_types() {
  static std::vector<const ResourceType*> types;
  return types;
}

auto type_position(std::string_view name) {
  auto& types = registered_types();
  return std::partition_point(types.begin(), types.end(),
                              [name](const ResourceType* type) { return type->name < name; });
}

}  // namespace

ResourceType::ResourceType(ResourceTraits traits) : ResourceTraits(std::move(traits)) {
  if (find_resource_type(name) != nullptr) throw std::logic_error(name + " is declared twice");
  registered_types().insert(type_position(name), this);
}

std::string_view ResourceType::service() const {
  return std::string_view(name).substr(0, name.find(':'));
}

const ResourceType* find_resource_type(Text name) {
  const auto found = type_position(name);
  return found != registered_types().end() && (*found)->name == name ? *found : nullptr;
}

const ResourceType& resource_type(Text name) {
  const ResourceType* type = find_resource_type(name);
  if (type == nullptr) throw std::logic_error(concat("there is no resource type ", name));
  return *type;
}

const std::vector<const ResourceType*>& resource_types() {
  return registered_types();
}

const std::string& Record::status() const {
  return data.at_path(type->status_path).str();
}

void Record::link(const Record& other) {
  if (!is_linked_to(other)) links.push_back(Store::key_of(other));
}

void Record::unlink(const Record& other) {
  std::erase(links, Store::key_of(other));
}

void Record::unlink_all(const ResourceType& other_type) {
  std::erase_if(links, [&](const std::string& key) { return Store::is_key_of(other_type, key); });
}

bool Record::is_linked_to(const Record& other) const {
  return std::find(links.begin(), links.end(), Store::key_of(other)) != links.end();
}

}  // namespace squall
