#include "services/sagemaker/studio.hpp"

#include "base/encoding.hpp"
#include "services/sagemaker/families.hpp"

namespace squall::sagemaker {
namespace {

const Family app_image_configs{{.noun = "AppImageConfig", .arn_type = "app-image-config"}};

const Family studio_lifecycle_configs{
    {.noun = "StudioLifecycleConfig", .arn_type = "studio-lifecycle-config"}};

void check_studio_script(Call& /*call*/, Record& config) {
  if (!base64_decode(config["StudioLifecycleConfigContent"])) {
    throw invalid("StudioLifecycleConfigContent must be base64 encoded.");
  }
  config.data.set("AppType", config["StudioLifecycleConfigAppType"]);  // as the filter names it
}

void check_studio_script_unused(Call& call, Record& config) {
  for (const Family* users : {&domains, &user_profiles, &apps}) require_no(call, *users, config);
}

void link_configs_named_in(const Call& call, Record& record, const Value& settings) {
  if (settings.str().starts_with("arn:")) {
    const Record* config = call.find_arn(studio_lifecycle_configs, settings);
    if (config != nullptr && !record.is_linked_to(*config)) record.link(*config);
  }
  for (const Value& item : settings) link_configs_named_in(call, record, item);
  for (const Member& member : settings.members()) link_configs_named_in(call, record, member.value);
}

const Operations studio_config_operations{
    "sagemaker",
    {{"CreateAppImageConfig", creates(app_image_configs)},
     {"DescribeAppImageConfig", describes(app_image_configs)},
     {"UpdateAppImageConfig", updates(app_image_configs)},
     {"DeleteAppImageConfig", deletes(app_image_configs)},
     {"ListAppImageConfigs", lists(app_image_configs, newest_first)},
     {"CreateStudioLifecycleConfig", creates(studio_lifecycle_configs, check_studio_script)},
     {"DescribeStudioLifecycleConfig", describes(studio_lifecycle_configs)},
     {"DeleteStudioLifecycleConfig", deletes(studio_lifecycle_configs, check_studio_script_unused)},
     {"ListStudioLifecycleConfigs", lists(studio_lifecycle_configs, newest_first)}}};

}  // namespace

std::vector<Guard> studio_guards() {
  return {{"update", {"InService", "Update_Failed"}},
          {"use", {"InService", "Updating", "Update_Failed"}},
          {"delete", {"InService", "Failed", "Update_Failed", "Delete_Failed"}}};
}

Refusal studio_busy(const std::string& noun) {
  return resource_in_use("Unable to {event} " + noun + " [{arn}] because its status is {status}.");
}

const Record& join_domain(Call& call, Record& member) {
  const Record& domain = domains.get(call);
  domains.require(call, domain, "use");
  member.link(domain);
  return domain;
}

void assign_home_folder(Call& call, Record& member, const Record& domain) {
  const std::int64_t uid = domain["last_home_uid"].value_or(200000).integer() + 1;
  member.data.set("HomeEfsFileSystemUid", std::to_string(uid));
  Record counted = domain;
  counted.data.set("last_home_uid", uid);
  call.put(std::move(counted));
}

void keep_other_settings(const Call& call, Record& revised, Text member) {
  if (!call.input.has(member)) return;
  Value settings = call.get(*revised.type, revised.id)[member].value_or(object());
  revised.data.set(member, settings.update(call.input[member]));
}

void require_no(const Call& call, const Family& members, const Record& owner) {
  for (const Record& member : call.linked(members, owner)) {
    if (members.is_deleted(member)) continue;
    throw in_use(concat("Unable to delete ", after_last(owner.type->name, ':'), " [", owner.arn,
                        "] because ", members.traits().noun, "(s) are associated with it."));
  }
}

void link_lifecycle_configs(Call& call, Record& record, const State& /*state*/) {
  record.unlink_all(studio_lifecycle_configs);
  link_configs_named_in(call, record, record.data.without({"before_update"}));
}

}  // namespace squall::sagemaker
