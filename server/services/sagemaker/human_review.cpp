#include "base/encoding.hpp"
#include "base/json.hpp"
#include "services/sagemaker/families.hpp"
#include "services/sagemaker/references.hpp"

namespace squall::sagemaker {

const Family human_task_uis{{.noun = "HumanTaskUi",
                             .arn_type = "human-task-ui",
                             .status = "HumanTaskUiStatus",
                             .reason = ""}};

namespace {

const Family flow_definitions{{.noun = "FlowDefinition",
                               .arn_type = "flow-definition",
                               .status = "FlowDefinitionStatus",
                               .guards = {{"delete", {"Active", "Failed"}}},
                               .busy = resource_in_use("FlowDefinition {arn} is {status}.")}};

// The template is not given back: only where AWS keeps it, and its hash.
void store_ui_template(Call& call, Record& ui) {
  const std::string url = concat("https://sagemaker-human-task-ui.s3.", call.scope.region,
                                 ".amazonaws.com/", call.scope.account, '/', ui.id);
  const std::string hash = hex_encode(sha256(ui["UiTemplate"]["Content"]));
  ui.data.set("UiTemplate", object({{"Url", url}, {"ContentSha256", hash}}));
}

void check_flow_definition(Call& call, Record& flow) {
  referenced(call, workteams, flow["HumanLoopConfig"]["WorkteamArn"]);
  referenced(call, human_task_uis, flow["HumanLoopConfig"]["HumanTaskUiArn"]);
  const Value& activation = flow["HumanLoopActivationConfig"];
  if (activation.is_null()) return;
  if (!flow.data.has("HumanLoopRequestSource")) {
    throw invalid("HumanLoopActivationConfig needs a HumanLoopRequestSource.");
  }
  if (!try_parse_json(
          activation["HumanLoopActivationConditionsConfig"]["HumanLoopActivationConditions"])) {
    throw invalid("HumanLoopActivationConditions must be a JSON document.");
  }
}

const Operations human_review_operations{
    "sagemaker",
    {{"CreateHumanTaskUi", creates(human_task_uis, store_ui_template)},
     {"DescribeHumanTaskUi", describes(human_task_uis)},
     {"DeleteHumanTaskUi", deletes(human_task_uis)},
     {"ListHumanTaskUis", lists(human_task_uis, oldest_first)},
     {"CreateFlowDefinition", creates(flow_definitions, check_flow_definition)},
     {"DescribeFlowDefinition", describes(flow_definitions)},
     {"DeleteFlowDefinition", deletes(flow_definitions)},
     {"ListFlowDefinitions", lists(flow_definitions, oldest_first)}}};

}  // namespace
}  // namespace squall::sagemaker
