#include "services/sagemaker/families.hpp"

namespace squall::sagemaker {

const Family code_repositories{
    {.noun = "CodeRepository",
     .arn_type = "code-repository",
     .missing = validation("Cannot find CodeRepository {name} for account {account}"),
     .duplicate = validation("Cannot create a duplicate CodeRepository ({arn})")}};

namespace {

// Only the secret can change.
void change_code_repository(Call& call, Record& repository) {
  Value config = code_repositories.get(call)["GitConfig"];
  repository.data.set("GitConfig", config.update(call.input["GitConfig"]));
}

const Operations code_repository_operations{
    "sagemaker",
    {{"CreateCodeRepository", creates(code_repositories)},
     {"DescribeCodeRepository", describes(code_repositories)},
     {"UpdateCodeRepository", updates(code_repositories, change_code_repository)},
     {"DeleteCodeRepository", deletes(code_repositories)},
     {"ListCodeRepositories", lists(code_repositories, by_name)}}};

}  // namespace
}  // namespace squall::sagemaker
