#include "services/cloudcontrol/handlers.hpp"

#include <algorithm>

namespace squall::cloudcontrol {

HandlerError Handlers::not_found(Text identifier) const {
  return {"NotFound", concat("Resource of type '", schema_.type_name(), "' with identifier '",
                             identifier, "' was not found.")};
}

// Short and in lower case, which nearly every service accepts.
std::string Handlers::new_name() const {
  constexpr std::size_t length = 20;
  const ResourceType& resources = resource_type("cloudcontrol:Resource");
  return "cc" + call_.new_id(resources, schema_.type_name(), length, alphabet::lower_alnum);
}

std::unique_ptr<Handlers> handlers_for(Call& call, const Schema& schema) {
  if (auto native = native_handlers(call, schema)) return native;
  return stored_handlers(call, schema);
}

bool includes(const Value& model, const Value& part) {
  const auto members = part.members();
  return std::all_of(members.begin(), members.end(),
                     [&](const Member& member) { return model[member.key] == member.value; });
}

}  // namespace squall::cloudcontrol
