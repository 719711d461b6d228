#include "runner/verdict/watch.hpp"

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/session/working_copy.hpp"
#include "runner/system/interrupt.hpp"

namespace squall::runner {

namespace {

// Editors' scratch files, and logs, which the runs' own output may be going to.
bool is_by_product(const std::string& name) {
  return name != ".terraform.lock.hcl" &&
         (stays_behind(name) || matches(R"([.#].*|.*(~|\.log))", name));
}

std::set<std::string> inputs_of(const PlannedRun& run) {
  const std::string folder = real_path(parent_folder(run.scenario->file));
  std::set<std::string> inputs = {folder};
  if (is_file(run.provider)) inputs.insert(absolute_path(run.provider));
  if (run.core) inputs.insert(run.core->binary.path);
  try {
    const TempFolder temp;
    const Workspace copy(folder, temp.path() + "/work", workspace_options(*run.scenario, run.core));
    inputs.insert(copy.originals().begin(), copy.originals().end());
  } catch (const SetupError&) {
    // The run will say what is wrong with the folder.
  }
  return inputs;
}

}  // namespace

Watch::Watch(const Selection& selection, const std::vector<std::string>& outputs)
    : ignored_{real_path("/dev/stdout"), real_path("/dev/stderr"), real_path(Cache().folder())} {
  for (const std::string& path : outputs) ignored_.insert(real_path(absolute_path(path)));
  for (const std::string& path : selection.paths) paths_.insert(real_path(path));
  for (const std::string& path : selection.providers) paths_.insert(absolute_path(path));
  stamps_ = stamp_all();
}

void Watch::stamp(const std::string& path, Stamps& stamps, int depth) const {
  constexpr int deepest = 16;  // links may form a loop
  if (ignored_.contains(path) || depth > deepest) return;
  if (is_file(path)) stamps.emplace(path, file_stamp(path));
  for (const std::string& name : names_in(path)) {
    if (!is_by_product(name)) stamp(concat(path, "/", name), stamps, depth + 1);
  }
}

Watch::Stamps Watch::stamp_all() const {
  Stamps stamps;
  for (const std::string& path : paths_) stamp(path, stamps);
  return stamps;
}

std::vector<PlannedRun> Watch::due(const std::vector<PlannedRun>& plan) {
  std::vector<PlannedRun> runs;
  for (const PlannedRun& run : plan) {
    std::uint64_t sum = 0;
    for (const std::string& input : inputs_of(run)) {
      if (paths_.insert(input).second) stamp(input, stamps_);
      for (const auto& [path, stamp] : stamps_) {
        if (path == input || path.starts_with(input + "/"))
          sum = stable_hash_text(path + stamp, sum);
      }
    }
    const std::string key =
        join({run.scenario->file, run.provider, run.core ? run.core->label() : ""}, "\n");
    if (std::exchange(last_run_[key], sum) != sum) runs.push_back(run);
  }
  return runs;
}

void Watch::await_change() {
  constexpr Millis between_looks = 60;
  for (bool has_changed = false;;) {
    sleep_for(between_looks);
    const Stamps before = std::exchange(stamps_, stamp_all());
    if (before == stamps_ && has_changed) return;
    has_changed = has_changed || before != stamps_;
  }
}

}  // namespace squall::runner
