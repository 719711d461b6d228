#include "runner/authoring/configured_existing.hpp"

#include "base/json.hpp"
#include "base/saved_text.hpp"
#include "base/text.hpp"
#include "runner/config/hcl.hpp"
#include "runner/config/module_file.hpp"
#include "runner/system/files.hpp"

namespace squall::authoring {
namespace {

class FolderReader {
 public:
  explicit FolderReader(Text region) : sightings_(region) {}

  void read_hcl(Text source) {
    runner::HclOutline outline = runner::outline_hcl(source);
    // A backend's bucket and role are no part of a run.
    std::string rest(source);
    for (const runner::HclItem& item : outline.items) {
      if (item.is_block && item.name == "terraform") runner::blank_out(rest, item);
    }
    outline = runner::outline_hcl(rest);
    for (const std::string& text : outline.strings) see("", text);
    for (const runner::HclItem& item : outline.items) {
      see_attributes(item);
      if (item.name != "resource" || item.labels.empty()) continue;
      note_resource(item.labels.front(), item.literal_of("name") + item.literal_of("bucket"));
    }
  }

  void read_json(const Value& document) {
    see_members("", document.without({"terraform"}));
    for (const auto& [type, resources] : document["resource"].members()) {
      for (const auto& [label, body] : resources.members()) {
        const std::string name = concat(body["name"], body["bucket"]);
        note_resource(type, contains(name, "${") ? "" : name);
      }
    }
  }

  // A resource whose name is computed may have any of the names that are written down.
  Sightings finish() {
    for (const std::string& kind : kinds_with_computed_names_) {
      for (const std::string& text : texts_) sightings_.note_made(kind, text);
    }
    return std::move(sightings_);
  }

 private:
  void see(Text key, const std::string& text) {
    if (contains(text, "${")) return;
    sightings_.see(key, text);
    if (!key.ends_with("bucket")) texts_.insert(text);
  }

  void see_attributes(const runner::HclItem& item) {
    if (item.literal) sightings_.see(item.name, *item.literal);
    if (item.literal && item.name.ends_with("bucket")) texts_.extract(*item.literal);
    for (const runner::HclItem& inner : item.body) see_attributes(inner);
  }

  void see_members(Text key, const Value& value) {
    if (value.is_string()) see(key, value.str());
    for (const Value& item : value) see_members(key, item);
    for (const Member& member : value.members()) see_members(member.key, member.value);
  }

  void note_resource(Text type, Text name) {
    static const Value kinds = object({{"aws_iam_group", "group"},
                                       {"aws_iam_role", "role"},
                                       {"aws_iam_server_certificate", "server_certificate"},
                                       {"aws_iam_user", "user"},
                                       {"aws_s3_bucket", "bucket"}});
    if (!kinds.has(type)) return;
    if (name.empty()) kinds_with_computed_names_.insert(kinds[type].str());
    sightings_.note_made(kinds[type], name);
  }

  Sightings sightings_;
  std::multiset<std::string> texts_;  // but for those that are there to refer to a bucket
  std::set<std::string> kinds_with_computed_names_;
};

}  // namespace

Sightings sightings_in_folder(const std::string& folder, Text region) {
  FolderReader reader(region);
  for (const std::string& name : runner::names_in(folder)) {
    const std::string path = concat(folder, '/', name);
    const bool is_read =
        runner::is_configuration_file(name) || runner::is_automatic_variable_file(name);
    if (!is_read || !runner::is_file(path)) continue;
    const std::string source = decode_saved_text(runner::read_file(path));
    if (name.ends_with(".json")) {
      reader.read_json(try_parse_json(source).value_or(object()));
    } else {
      reader.read_hcl(source);
    }
  }
  return reader.finish();
}

}  // namespace squall::authoring
