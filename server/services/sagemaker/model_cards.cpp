#include "base/json.hpp"
#include "engine/references.hpp"
#include "services/sagemaker/references.hpp"
#include "services/sagemaker/versions.hpp"

namespace squall::sagemaker {
namespace {

const Family card_versions{versions_of("ModelCard", {"ModelCardName", "ModelCardVersion"})};

void enter_card_export_state(Call& call, Record& job, const State& state) {
  job.data.set("LastModifiedAt", call.timestamp());
  if (state.status != "Completed") return;
  job.data.set_path("ExportArtifacts.S3ExportArtifacts",
                    s3_path(job["OutputConfig"]["S3OutputPath"],
                            concat(job["ModelCardName"], '/', job["Name"], ".pdf")));
}

// An export job cannot be deleted: it goes with its card.
const Family card_exports{{.noun = "ModelCardExportJob",
                           .key = {"ModelCardExportJobArn"},
                           .status = "Status",
                           .duplicate = conflict("ModelCardExportJob {arn} already exists."),
                           .on_enter = enter_card_export_state}};

const Reference card_of_part{{
    .from = {"sagemaker:ModelCardVersion", "sagemaker:ModelCardExportJob"},
    .to = "sagemaker:ModelCard",
    .on_delete = OnDelete::cascade,
}};

// ModelCardStatus is the owner's to choose. The status here is that of a deletion, if any.
const Family model_cards{{.noun = "ModelCard",
                          .arn_type = "model-card",
                          .status = "ModelCardProcessingStatus",
                          .status_shape = "ModelCardProcessingStatus",
                          .reason = "",
                          .deleted_statuses = {"DeleteCompleted"},
                          .names_caller = true,
                          .duplicate = conflict("ModelCard {arn} already exists."),
                          .guards = {{"update", {""}}, {"delete", {"", "DeleteFailed"}}},
                          .busy = conflict("Model card is being deleted: {arn}")}};

Value card_content(const Record& card) {
  const Value content = try_parse_json(card["Content"]).value_or(Value());
  if (!content.is_object()) throw invalid("The model card's Content must be a JSON object.");
  return content;
}

void prepare_model_card(Call& call, Record& card) {
  card_content(card);
  card.data.set("ModelCardVersion", 1);
  save_version(call, card_versions, card);
}

// New content makes a new version; a new status does not.
void change_model_card(Call& call, Record& card) {
  const Record& old = model_cards.get(call);
  if (card_content(card) != card_content(old)) {
    if (card["ModelCardStatus"] != old["ModelCardStatus"]) {
      throw invalid("You cannot update both model card content and status in a single call.");
    }
    card.data.set("ModelCardVersion", old["ModelCardVersion"].integer() + 1);
  }
  card.data.set("LastModifiedTime", call.timestamp());
  save_version(call, card_versions, card);
}

// The version that the request names, or else the latest.
const Record& chosen_card_version(const Call& call, const Record& card) {
  return card_versions.get(call, merged(card.data, call.input.pick({"ModelCardVersion"})));
}

Value describe_model_card(Call& call) {
  const Record& card = call.observe(model_cards.get(call));
  Value answer = chosen_card_version(call, card).data;
  if (call.input["IncludedData"] == "MetadataOnly") answer.set("Content", "{}");
  return answer.update(card.data.pick({"CreationTime", "ModelCardProcessingStatus"}));
}

Value create_card_export_job(Call& call) {
  const Record& card = model_cards.get(call);
  model_cards.require(call, card, "update");
  const Value& name = call.input["ModelCardExportJobName"];
  Record job = card_exports.draft(
      call, object({{"ModelCardExportJobArn", concat(card.arn, "/export-job/", name)},
                    {"Name", name},
                    {"ModelCardName", card.id},
                    {"ModelCardVersion", chosen_card_version(call, card)["ModelCardVersion"]},
                    {"CreatedAt", call.timestamp()}}));
  job.link(card);
  return card_exports.begin(call, std::move(job), "create").data;
}

const Operations model_card_operations{
    "sagemaker",
    {{"CreateModelCard", creates(model_cards, prepare_model_card)},
     {"DescribeModelCard", describe_model_card},
     {"UpdateModelCard", updates(model_cards, change_model_card)},
     {"DeleteModelCard", deletes(model_cards)},
     {"ListModelCards", lists(model_cards, newest_first)},
     {"ListModelCardVersions", lists(card_versions, {"Version", true}, model_cards)},
     {"CreateModelCardExportJob", create_card_export_job},
     {"DescribeModelCardExportJob", describes(card_exports)},
     {"ListModelCardExportJobs", lists(card_exports, newest_first, model_cards)}}};

}  // namespace
}  // namespace squall::sagemaker
