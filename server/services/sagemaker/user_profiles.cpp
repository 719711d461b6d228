#include "services/sagemaker/families.hpp"
#include "services/sagemaker/studio.hpp"

namespace squall::sagemaker {

const Family user_profiles{{.noun = "UserProfile",
                            .arn_type = "user-profile",
                            .key = {"DomainId", "UserProfileName"},
                            .status = "Status",
                            .guards = studio_guards(),
                            .busy = studio_busy("UserProfile"),
                            .on_enter = link_lifecycle_configs}};

namespace {

void prepare_user_profile(Call& call, Record& profile) {
  const Record& domain = join_domain(call, profile);
  const bool single_sign_on = domain["AuthMode"] == "SSO";
  for (const char* member : {"SingleSignOnUserIdentifier", "SingleSignOnUserValue"}) {
    if (profile.data.has(member) == single_sign_on) continue;
    throw invalid(concat(member, single_sign_on ? " is required" : " cannot be specified",
                         " when the Domain's AuthMode is ", domain["AuthMode"], '.'));
  }
  assign_home_folder(call, profile, domain);
}

void change_user_profile(Call& call, Record& profile) {
  keep_other_settings(call, profile, "UserSettings");
}

void check_user_profile_idle(Call& call, Record& profile) {
  require_no(call, apps, profile);
  require_no(call, spaces, profile);
}

const Operations user_profile_operations{
    "sagemaker",
    {{"CreateUserProfile", creates(user_profiles, prepare_user_profile)},
     {"DescribeUserProfile", describes(user_profiles)},
     {"UpdateUserProfile", updates(user_profiles, change_user_profile)},
     {"DeleteUserProfile", deletes(user_profiles, check_user_profile_idle)},
     {"ListUserProfiles", lists(user_profiles, oldest_first)}}};

}  // namespace
}  // namespace squall::sagemaker
