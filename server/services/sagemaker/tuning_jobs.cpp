#include "services/sagemaker/references.hpp"
#include "services/sagemaker/training.hpp"

namespace squall::sagemaker {
namespace {

void enter_tuning_state(Call& call, Record& job, const State& state) {
  if (is_terminal(state.status)) job.data.set("HyperParameterTuningEndTime", call.timestamp());
}

const Family tuning_jobs{
    {.noun = "HyperParameterTuningJob",
     .arn_type = "hyper-parameter-tuning-job",
     .status = "HyperParameterTuningJobStatus",
     .missing = resource_not_found("Amazon SageMaker can't find a tuning job called {name}."),
     .duplicate = resource_in_use("A hyperparameter tuning job with the name, {name}, already "
                                  "exists. Choose a different name."),
     .guards = {{"delete", {"Completed", "Failed", "Stopped", "DeleteFailed"}}},
     .busy = validation("Tuning job {name} is not in a terminal state: it is {status}."),
     .on_enter = enter_tuning_state}};

// AWS passes the objective to each training job as a hyperparameter of its own.
void complete_tuned_definition(const Call& call, Value& definition, const Value& job_objective) {
  check_training_definition(call, definition);
  const Value objective = definition["TuningObjective"].value_or(job_objective);
  if (objective.is_null()) return;
  definition.edit("StaticHyperParameters").set("_tuning_objective_metric", objective["MetricName"]);
}

void prepare_tuning_job(Call& call, Record& job) {
  if (job.data.has("TrainingJobDefinition") == job.data.has("TrainingJobDefinitions")) {
    throw invalid("Specify exactly one of TrainingJobDefinition and TrainingJobDefinitions.");
  }
  const Value config = job["HyperParameterTuningJobConfig"];
  const Value& limits = config["ResourceLimits"];
  if (limits.has("MaxNumberOfTrainingJobs") &&
      limits["MaxParallelTrainingJobs"].integer() > limits["MaxNumberOfTrainingJobs"].integer()) {
    throw invalid("MaxParallelTrainingJobs cannot be greater than MaxNumberOfTrainingJobs.");
  }
  for (const Value& parent : job["WarmStartConfig"]["ParentHyperParameterTuningJobs"]) {
    referenced(call, tuning_jobs, parent["HyperParameterTuningJobName"]);
  }
  const Value& objective = config["HyperParameterTuningJobObjective"];
  if (job.data.has("TrainingJobDefinition")) {
    complete_tuned_definition(call, job.data.edit("TrainingJobDefinition"), objective);
  } else {
    for (Value& definition : job.data.edit("TrainingJobDefinitions").edit_items()) {
      complete_tuned_definition(call, definition, objective);
    }
  }
  job.data.update(config.pick({"Strategy", "ResourceLimits"}));  // for the summary
}

Value stop_tuning_job(Call& call) {
  const Record& job = tuning_jobs.get(call);
  if (job.status() == "Stopping") return {};
  if (job.status() != "InProgress") {
    throw invalid(concat("Tuning job ", job.id, " is already in a terminal state."));
  }
  return tuning_jobs.begin(call, job, "stop").data;
}

// Nothing is trained, so the only training job is one that a lifecycle has set as the best.
Value list_tuned_training_jobs(Call& call) {
  const Value& best = tuning_jobs.get(call)["BestTrainingJob"];
  const Value& status = best["TrainingJobStatus"];
  const bool listed = !best.is_null() && call.input["StatusEquals"].value_or(status) == status;
  return object({{"TrainingJobSummaries", listed ? list({best}) : list()}});
}

const Operations tuning_job_operations{
    "sagemaker",
    {{"CreateHyperParameterTuningJob", creates(tuning_jobs, prepare_tuning_job)},
     {"DescribeHyperParameterTuningJob", describes(tuning_jobs)},
     {"StopHyperParameterTuningJob", stop_tuning_job},
     {"DeleteHyperParameterTuningJob", deletes(tuning_jobs)},
     {"ListHyperParameterTuningJobs", lists(tuning_jobs, by_name)},
     {"ListTrainingJobsForHyperParameterTuningJob", list_tuned_training_jobs}}};

}  // namespace
}  // namespace squall::sagemaker
