#include "runner/client/invocation.hpp"

#include <algorithm>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/config/workspace.hpp"
#include "runner/system/files.hpp"

namespace squall::runner {

namespace {

std::string path_from(const std::string& folder, const std::string& path) {
  return absolute_path(path.starts_with("/") ? path : concat(folder, "/", path));
}

bool is_plan_or_state(const std::string& path) {
  const std::string contents = try_read_file(path).value_or("");
  return contents.starts_with("PK\x03\x04") ||
         (contains(contents, "\"lineage\"") && contains(contents, "\"serial\""));
}

std::vector<std::string> words_in(const Environment& environment, Text subcommand) {
  std::vector<std::string> words;
  for (auto [name, value] : environment) {
    if (name != "TF_CLI_ARGS" && !name.starts_with(concat("TF_CLI_ARGS_", subcommand))) continue;
    std::erase_if(value, [](char letter) { return Text("\"'\\").find(letter) != Text::npos; });
    std::ranges::replace_if(
        value, [](char letter) { return letter < ' ' && letter >= 0; }, ' ');
    for (const std::string& word : split(value, ' ')) words.push_back(word);
  }
  return words;
}

}  // namespace

Invocation::Invocation(const std::vector<std::string>& command, Environment environment)
    : program_(command.at(0)), environment_(std::move(environment)), folder_(real_path(".")) {
  const auto first = std::find_if(command.begin() + 1, command.end(),
                                  [](const std::string& word) { return !word.starts_with("-"); });
  global_flags_.assign(command.begin() + 1, first);
  for (const std::string& folder : flag_values(global_flags_, "chdir")) {
    folder_ = real_path(folder);
  }
  if (first == command.end()) return;
  subcommand_ = *first;
  arguments_.assign(first + 1, command.end());
}

bool Invocation::may_use_state() const {
  const bool asks_for_help = arguments_.size() == 1 && matches("--?h(elp)?", arguments_[0]);
  return !asks_for_help && !one_of(subcommand_, {"", "version", "fmt", "metadata"});
}

std::vector<std::string> Invocation::words() const {
  std::vector<std::string> words = words_in(environment_, subcommand_);
  words.insert(words.end(), arguments_.begin(), arguments_.end());
  for (const auto& [name, value] : environment_) {
    if (name.starts_with("TF_VAR_")) words.push_back(concat(name, "=", value));
  }
  return words;
}

void Invocation::edit_flag(Text name, const std::function<std::string(const std::string&)>& edit) {
  for (std::size_t index = 0; index < arguments_.size(); ++index) {
    std::string& word = arguments_[index];
    if (matches(concat("--?", name), word) && index + 1 < arguments_.size()) {
      arguments_[index + 1] = edit(arguments_[index + 1]);
    } else if (matches(concat("(?s)--?", name, "=.*"), word)) {
      word = concat("-", name, "=", edit(word.substr(word.find('=') + 1)));
    }
  }
}

void Invocation::move_state_files(const std::function<std::string(const std::string&)>& place) {
  for (const char* flag : {"state", "state-out", "backup"}) {
    if (!flag_values(words_in(environment_, subcommand_), flag).empty()) {
      throw SetupError(concat("TF_CLI_ARGS has -", flag,
                              ", which may name real state. Give it on the command line."));
    }
    edit_flag(flag, [&](const std::string& path) {
      return path == "-" ? path : place(path_from(folder_, path));
    });
  }
}

void Invocation::refuse_older_files(const std::string& folder, std::int64_t since) const {
  if (!one_of(subcommand_, {"apply", "destroy", "graph", "plan", "show", "state"})) return;
  const std::vector<std::string> all = words();
  std::vector<std::string> names = flag_values(all, "plan");
  for (std::size_t index = 0; index < all.size(); ++index) {
    const bool is_value = index > 0 && matches("--?(out|state|state-out|backup)", all[index - 1]);
    if (!is_value) names.push_back(all[index]);
  }
  for (const std::string& name : names) {
    const std::string path = path_from(folder, name);
    if (!is_file(path) || modified_at(path) >= since || !is_plan_or_state(path)) continue;
    throw SetupError(concat(name, " is a plan or a state that was made outside squall, so it ",
                            "leads to real state. Make the plan under squall too."));
  }
}

void Invocation::refuse_folder_arguments() const {
  const std::vector<std::string> all = words();
  std::vector<std::string> names = flag_values(all, "config");
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (index == 0 || !matches("--?plugin-dir", all[index - 1])) names.push_back(all[index]);
  }
  for (const std::string& name : names) {
    const std::string path = path_from(folder_, name);
    if (!is_folder(path) || real_path(path) == folder_) continue;
    throw SetupError(concat("squall cannot keep the state of ", name,
                            " apart when it is an argument. Run Terraform in that folder."));
  }
}

void Invocation::move_below(const std::string& root, const std::string& plugin_folder) {
  // These are for the user to read.
  for (const char* flag : {"junit-xml", "generate-config-out"}) {
    edit_flag(flag, [&](const std::string& path) { return path_from(folder_, path); });
  }
  if (const auto log = environment_.find("TF_LOG_PATH");
      log != environment_.end() && !log->second.empty()) {
    log->second = absolute_path(log->second);
  }
  for (std::string& flag : global_flags_) {
    if (flag.starts_with("-chdir=")) flag = concat("-chdir=", root, folder_);
  }
  working_folder_ = root + real_path(".");
  make_folders(working_folder_);
  environment_["PWD"] = working_folder_;
  if (!one_of(subcommand_, {"init", "get"})) return;

  // All is installed by now, and the other flags are about backends and registries.
  if (!flag_values(words(), "from-module").empty()) {
    throw SetupError("-from-module would write to the folder. Run it outside squall.");
  }
  const std::vector<std::string> tests = flag_values(words(), "test-directory");
  std::erase_if(arguments_,
                [](const std::string& word) { return !matches("--?(no-color|json)", word); });
  for (const std::string& name : tests) arguments_.push_back("-test-directory=" + name);
  environment_.erase("TF_CLI_ARGS_" + subcommand_);
  environment_.erase("TF_CLI_ARGS");
  if (subcommand_ == "get") return;
  arguments_.insert(arguments_.end(), {"-get=false", "-plugin-dir=" + plugin_folder});
}

Launch Invocation::launch() const {
  std::vector<std::string> command = {program_};
  command.insert(command.end(), global_flags_.begin(), global_flags_.end());
  if (!subcommand_.empty()) command.push_back(subcommand_);
  command.insert(command.end(), arguments_.begin(), arguments_.end());
  return {command, environment_, working_folder_};
}

}  // namespace squall::runner
