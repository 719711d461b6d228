#include "base/text.hpp"
#include "runner/authoring/draft_parts.hpp"
#include "runner/authoring/sightings.hpp"
#include "scenario/undeclared.hpp"

namespace squall::authoring {
namespace {

void each_logged_text(Text key, const Value& value, const std::function<void(Text, Text)>& visit) {
  if (value.is_string()) visit(key, value);
  for (const Value& item : value) each_logged_text(key, item, visit);
  for (const Member& member : value.members()) each_logged_text(member.key, member.value, visit);
}

// What Terraform creates or manages. The draft's steps make it again.
void note_managed(const LoggedCall& call, Scrubber& scrubber, Sightings& sightings) {
  const std::string& name = call.operation->name;
  const Value& input = call.input;
  for (const char* noun : {"Bucket", "Group", "Role", "User"}) {
    if (name != concat("Create", noun) && name != concat("Delete", noun) &&
        !(name == concat(noun == Text("Bucket") ? "Head" : "Get", noun) &&
          call.rpc != "ReadDataSource")) {
      continue;
    }
    sightings.note_made(lower(noun), input[concat(noun, "Name")].value_or(input[noun]));
  }
  if (!name.starts_with("Create") &&
      !one_of(name, {"AllocateAddress", "ImportCertificate", "RequestCertificate",
                     "UploadServerCertificate"})) {
    return;
  }
  std::set<std::string> asked;
  each_logged_text("", input, [&asked](Text, Text text) { asked.emplace(text); });
  for (const char* member : {"vpcId", "subnetId", "groupId", "internetGatewayId", "natGatewayId",
                             "allocationId", "CertificateArn", "Arn"}) {
    const bool is_own = call.operation->service->name != "ec2" || name == "AllocateAddress" ||
                        contains(lower(name), lower(replace_all(member, "Id", "")));
    for (const std::string& id : is_own ? call.answered(member) : std::vector<std::string>()) {
      if (!asked.contains(id)) sightings.note_made("", scrubber.clean(id));
    }
  }
}

}  // namespace

std::string draft_existing(LoggedCalls calls, Text region, Scrubber& scrubber) {
  Sightings sightings(region);
  for (const LoggedCall& call : calls) {
    if (call.operation == nullptr) continue;
    note_managed(call, scrubber, sightings);
    // A read shows that its subject exists only if it finds it.
    if (call.operation->read_only && !call.succeeded()) continue;
    each_logged_text("", call.input, [&](Text key, Text text) {
      constexpr std::size_t longest_name = 2048;
      // The scrubber lets no URL through, since one may hold a login or a signature.
      if (text.size() > longest_name || contains(text, "://")) return;
      Sightings raw(region);
      raw.see(key, text);
      if (!raw.lines(region).empty()) sightings.see(key, scrubber.clean(text));
    });
  }
  const std::string section = existing_section(sightings.lines(region));
  return section.empty() ? "" : "\n# The calls name these, and do not make them.\n" + section;
}

}  // namespace squall::authoring
