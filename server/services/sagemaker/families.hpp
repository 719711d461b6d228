#pragma once

#include "services/sagemaker/family.hpp"

// The families that others refer to.
namespace squall::sagemaker {

extern const Family algorithms;
extern const Family apps;
extern const Family code_repositories;
extern const Family domains;
extern const Family endpoint_configs;
extern const Family endpoints;
extern const Family human_task_uis;
extern const Family models;
extern const Family pipeline_executions;
extern const Family pipeline_versions;
extern const Family pipelines;
extern const Family spaces;
extern const Family user_profiles;
extern const Family workteams;

}  // namespace squall::sagemaker
