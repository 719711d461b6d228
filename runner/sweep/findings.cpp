#include "runner/sweep/findings.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "base/text.hpp"
#include "runner/config/workspace.hpp"
#include "runner/report/console.hpp"
#include "runner/system/interrupt.hpp"
#include "runner/verdict/runs.hpp"

namespace squall::sweep {
namespace {

namespace fs = std::filesystem;

// Of a finding's duplicates, how many may have a go if the first does not replay.
constexpr std::size_t most_replays = 2;
constexpr std::string_view written_mark = "# Found by `squall sweep`.\n";

// Lists of results, in the order of their first.
Value merge_duplicates(const Value& results) {
  Value groups;
  for (const Value& result : results) {
    if (!result.has("steps")) continue;
    groups.edit(concat(result["kind"], " ", result["symptom"])).push(result);
  }
  return groups;
}

// "stuck-servicecatalog-provision-product-status-error"
std::string folder_name(const Value& result) {
  std::string name;
  char before = 0;
  for (const char letter : concat(result["kind"], " ", result["call"], " ", result["fault"])) {
    const bool starts_word = std::isupper(letter) != 0 && std::islower(before) != 0;
    if ((std::isalnum(letter) == 0 || starts_word) && !name.ends_with('-')) name += '-';
    if (std::isalnum(letter) != 0) name += letter;
    before = letter;
  }
  return lower(name);
}

// What a finding's folder holds besides its scenario: the configuration as it was run, and all
// that it reaches by relative paths.
class ConfigurationCopy {
 public:
  ConfigurationCopy(const std::string& folder, const std::string& out) {
    const runner::Workspace workspace(folder, temp_.path());
    top_ = workspace.folder();
    const fs::path out_copy = runner::real_path(temp_.path()) + runner::real_path(out);
    if (!is_within(top_, out_copy)) runner::remove_tree(out_copy);
    // Other scenarios would be run with the finding's.
    for (const std::string& file : runner::files_below(runner::real_path(temp_.path()))) {
      if (!one_of(after_last(file, '/'), {"scenario.yaml", "scenario.yml"})) continue;
      const std::string parent = runner::parent_folder(file);
      const bool is_finding = runner::try_read_file(file).value_or("").starts_with(written_mark);
      runner::remove_tree(is_finding && !is_within(top_, parent) ? parent : file);
    }
    for (const std::string& file : runner::files_below(runner::real_path(temp_.path()))) {
      while (!is_within(file, top_)) top_ = top_.parent_path();
    }
    module_ = fs::path(workspace.folder()).lexically_relative(top_);
  }

  // Gives the folder of the root module in it.
  std::string copy_to(const std::string& folder) const {
    fs::copy(top_, folder, fs::copy_options::recursive);
    return module_ == "." ? folder : (folder / module_).string();
  }

 private:
  static bool is_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
  }

  runner::TempFolder temp_;
  fs::path top_;
  fs::path module_;
};

class Confirmer {
 public:
  Confirmer(const Subject& subject, const runner::Core& core, const SweepOptions& options)
      : subject_(subject), core_(core), options_(options), copy_(subject.folder, options.out) {}

  bool replays(const Value& result) const {
    runner::print_note(concat("confirming ", result["kind"], ": ", result["trial"]));
    const runner::TempFolder temp;
    const auto scenario =
        std::make_shared<const Scenario>(load_scenario(write(result, temp.path() + "/finding")));
    runner::RunListener quiet;
    const Value report = runner::carry_out_runs(
        {{scenario, core_, options_.provider, {result["kind"].str()}}}, {}, quiet);
    return report["runs"].at(0)["passed"].is_true();
  }

  // What is there already may have been edited, so it stays.
  std::string publish(const Value& result, Text prefix = "") const {
    const std::string first = fs::path(options_.out) / concat(prefix, folder_name(result));
    std::string folder = first;
    for (int number = 2; fs::exists(folder); ++number) folder = concat(first, "-", number);
    return write(result, folder);
  }

 private:
  std::string write(const Value& result, const std::string& folder) const {
    const std::string module = copy_.copy_to(folder);
    std::vector<std::string> outputs;
    for (const auto& [name, expression] : result["outputs"].members()) {
      outputs.push_back(concat("output \"", name, "\" {\n  value = ", expression, "\n}\n"));
    }
    if (!outputs.empty()) runner::write_file(module + "/sweep_outputs.tf", join(outputs, "\n"));

    Value heading = object({{"about", concat(result["trial"], ": ", result["symptom"])}});
    if (const auto release = runner::Version::parse(options_.provider)) {
      heading.set("providers", object({{release->to_text(), list({result["kind"]})}}));
    }
    const std::string file = module + "/scenario.yaml";
    runner::write_file(file,
                       concat(written_mark, subject_.scenario_text(heading, result["steps"])));
    return file;
  }

  const Subject& subject_;
  const runner::Core& core_;
  const SweepOptions& options_;
  const ConfigurationCopy copy_;
};

Value brief_of(const Value& result) {
  return result.pick({"kind", "call", "fault", "phase", "trial", "symptom"});
}

void confirm_group(const Value& group, const Confirmer& confirmer, Value& report) {
  const Value* last = group.begin() + std::min(group.size(), most_replays);
  const Value* confirmed = std::find_if(
      group.begin(), last, [&](const Value& result) { return confirmer.replays(result); });
  if (confirmed == last) return report.edit("unconfirmed").push(brief_of(group.at(0)));
  Value duplicates = list();
  for (const Value& result : group) {
    if (&result != confirmed) duplicates.push(result.pick({"call", "fault", "phase", "trial"}));
  }
  report.edit("findings")
      .push(brief_of(*confirmed)
                .set("scenario", confirmer.publish(*confirmed))
                .set("duplicates", duplicates));
}

}  // namespace

Value confirm_findings(const Value& results, const Subject& subject, const runner::Core& core,
                       const SweepOptions& options) {
  Value report = object({{"findings", list()}, {"unconfirmed", list()}});
  const Value groups = merge_duplicates(results);
  if (groups.empty()) return report;
  std::span<const Member> left = groups.members();
  try {
    const Confirmer confirmer(subject, core, options);
    for (; !left.empty(); left = left.subspan(1)) {
      confirm_group(left.front().value, confirmer, report);
    }
  } catch (const runner::Interrupted&) {
    runner::take_interruption();  // or it would stop the copying too
    const Confirmer confirmer(subject, core, options);
    for (const auto& [symptom, group] : left) {
      runner::print_note(concat("interrupted; to confirm: squall run ",
                                confirmer.publish(group.at(0), "unconfirmed-")));
    }
    throw;
  }
  return report;
}

}  // namespace squall::sweep
