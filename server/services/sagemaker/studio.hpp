#pragma once

#include "services/sagemaker/family.hpp"

// What domains, user profiles, spaces and apps share.
namespace squall::sagemaker {

std::vector<Guard> studio_guards();
Refusal studio_busy(const std::string& noun);

// Puts a new user profile, space or app in the domain that the request names; returns the domain.
const Record& join_domain(Call& call, Record& member);
// Gives a new user profile or space its folder on the domain's file system.
void assign_home_folder(Call& call, Record& member, const Record& domain);

// An update replaces the settings that it names and keeps the others.
void keep_other_settings(const Call& call, Record& revised, Text member);

// Refuses to delete `owner` while it has `members` that are not deleted.
void require_no(const Call& call, const Family& members, const Record& owner);

// An `on_enter` that notes which lifecycle configurations the record's settings name.
void link_lifecycle_configs(Call& call, Record& record, const State& state);

}  // namespace squall::sagemaker
