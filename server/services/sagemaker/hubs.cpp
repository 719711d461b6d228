#include "services/sagemaker/family.hpp"

namespace squall::sagemaker {
namespace {

const Family hubs{
    {.noun = "Hub",
     .arn_type = "hub",
     .status = "HubStatus",
     .guards = {{"update", {"InService", "UpdateFailed"}},
                {"delete", {"InService", "CreateFailed", "UpdateFailed", "DeleteFailed"}}}}};

const Operations hub_operations{"sagemaker",
                                {{"CreateHub", creates(hubs)},
                                 {"DescribeHub", describes(hubs)},
                                 {"UpdateHub", updates(hubs)},
                                 {"DeleteHub", deletes(hubs)},
                                 {"ListHubs", lists(hubs, newest_first)}}};

}  // namespace
}  // namespace squall::sagemaker
