#include "services/sagemaker/families.hpp"
#include "services/sagemaker/references.hpp"

namespace squall::sagemaker {
namespace {

// The statuses of a tracking server that is up and not changing, with `others`.
std::vector<std::string> server_running_or(std::vector<std::string> others = {}) {
  others.insert(others.end(), {"Created", "Updated", "UpdateFailed", "Started", "StopFailed",
                               "MaintenanceComplete", "MaintenanceFailed"});
  return others;
}

void enter_tracking_server_state(Call& /*call*/, Record& server, const State& state) {
  const bool down = one_of(state.status, {"Creating", "CreateFailed", "Stopped", "Starting",
                                          "StartFailed", "Deleting", "DeleteFailed"});
  server.data.set("IsActive", down ? "Inactive" : "Active");
  if (state.status.starts_with("Maintenance")) {
    server.data.set("TrackingServerMaintenanceStatus", state.status);
  }
}

const Family tracking_servers{
    {.noun = "MlflowTrackingServer",
     .arn_type = "mlflow-tracking-server",
     .key = {"TrackingServerName"},
     .arn_member = "TrackingServerArn",
     .status = "TrackingServerStatus",
     .status_shape = "TrackingServerStatus",
     .reason = "",
     .names_caller = true,
     .duplicate = validation("Tracking server {arn} already exists."),
     .guards = {{"update", server_running_or()},
                {"stop", server_running_or()},
                {"start", {"Stopped", "StartFailed"}},
                {"delete",
                 server_running_or({"Stopped", "CreateFailed", "StartFailed", "DeleteFailed"})}},
     .on_enter = enter_tracking_server_state}};

const Family mlflow_apps{
    {.noun = "MlflowApp",
     .arn_type = "mlflow-app",
     .key = {"Arn"},
     .arn_member = "Arn",
     .status = "Status",
     .reason = "",
     .deleted_statuses = {"Deleted"},
     .names_caller = true,
     .guards = {{"update", {"Created", "Updated", "UpdateFailed"}},
                {"delete", {"Created", "Updated", "CreateFailed", "UpdateFailed", "DeleteFailed"}}},
     .busy = validation("Can't {event} Mlflow App in the state ({STATUS})")}};

void prepare_tracking_server(Call& call, Record& server) {
  const std::string id = call.new_id(tracking_servers, server.id, 12, alphabet::lower_alnum);
  server.data.set("TrackingServerUrl",
                  concat("https://t-", id, '.', call.scope.region, ".experiments.sagemaker.aws"));
  server.data.set_default("S3BucketOwnerAccountId", call.scope.account);
}

Value create_presigned_tracking_server_url(Call& call) {
  const Record& server = tracking_servers.get(call);
  if (server["IsActive"] != "Active") {
    throw invalid(concat("Tracking server ", server.id, " is not active."));
  }
  return presigned(call, server, server["TrackingServerUrl"]);
}

void check_default_domains(Call& call, Record& /*app*/) {
  for (const Value& domain : call.input["DefaultDomainIdList"]) referenced(call, domains, domain);
}

// An app is known by its ARN alone, which holds an id and not its name.
Value create_mlflow_app(Call& call) {
  const std::string id = call.new_id(mlflow_apps, call.input["Name"], 12, alphabet::base32_upper);
  Record app =
      mlflow_apps.draft(call, object({{"Arn", call.arn("sagemaker", "mlflow-app/app-" + id)}}));
  check_default_domains(call, app);
  return mlflow_apps.begin(call, std::move(app), "create").data;
}

Value create_presigned_mlflow_app_url(Call& call) {
  const Record& app = mlflow_apps.get(call);
  if (!one_of(app.status(), {"Created", "Updating", "Updated", "UpdateFailed"})) {
    throw invalid(concat("Mlflow App ", app.arn, " is not active."));
  }
  return presigned(call, app,
                   concat("https://", after_last(app.arn, '/'), ".mlflow.sagemaker.",
                          call.scope.region, ".app.aws"));
}

const Operations mlflow_operations{
    "sagemaker",
    {{"CreateMlflowTrackingServer", creates(tracking_servers, prepare_tracking_server)},
     {"DescribeMlflowTrackingServer", describes(tracking_servers)},
     {"UpdateMlflowTrackingServer", updates(tracking_servers)},
     {"StartMlflowTrackingServer", begins(tracking_servers, "start")},
     {"StopMlflowTrackingServer", begins(tracking_servers, "stop")},
     {"DeleteMlflowTrackingServer", deletes(tracking_servers)},
     {"ListMlflowTrackingServers", lists(tracking_servers, newest_first)},
     {"CreatePresignedMlflowTrackingServerUrl", create_presigned_tracking_server_url},
     {"CreateMlflowApp", create_mlflow_app},
     {"DescribeMlflowApp", describes(mlflow_apps)},
     {"UpdateMlflowApp", updates(mlflow_apps, check_default_domains)},
     {"DeleteMlflowApp", deletes(mlflow_apps)},
     {"ListMlflowApps", lists(mlflow_apps, newest_first)},
     {"CreatePresignedMlflowAppUrl", create_presigned_mlflow_app_url}}};

}  // namespace
}  // namespace squall::sagemaker
