#pragma once

#include "services/sagemaker/family.hpp"

namespace squall::sagemaker {

// The snapshots of a model card or a pipeline, named by `key`: its name and the version's number.
FamilyTraits versions_of(const std::string& noun, std::vector<std::string> key);

// Stores the record's data as the version that it now has, keeping that version's creation time.
void save_version(Call& call, const Family& versions, const Record& record);

}  // namespace squall::sagemaker
