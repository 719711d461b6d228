#include "runner/session/state_finder.hpp"

#include "base/text.hpp"
#include "runner/config/workspace.hpp"
#include "runner/system/files.hpp"

namespace squall::runner {

std::string StateFinder::selected_file() const {
  const std::string name(trim(try_read_file(folder_ + "/.terraform/environment").value_or("")));
  if (one_of(name, {"", "default"})) return folder_ + "/terraform.tfstate";
  return concat(folder_, "/terraform.tfstate.d/", name, "/terraform.tfstate");
}

std::map<std::string, std::string> StateFinder::stamps(
    const std::vector<std::string>& arguments) const {
  std::vector<std::string> names = {"terraform.tfstate"};
  for (const std::string& workspace : names_in(folder_ + "/terraform.tfstate.d")) {
    names.push_back(concat("terraform.tfstate.d/", workspace, "/terraform.tfstate"));
  }
  // A `command` step may hold a whole script in one argument.
  const std::vector<std::string> words = split(join(arguments, " "), ' ');
  for (const char* flag : {"state", "state-out"}) {
    for (const std::string& name : flag_values(words, flag)) names.push_back(name);
  }
  for (const std::string& name : flag_values(words, "chdir")) {
    names.push_back(name + "/terraform.tfstate");
  }
  std::map<std::string, std::string> found;
  for (const std::string& name : names) {
    const std::string path = name.starts_with("/") ? name : concat(folder_, "/", name);
    found[path] = file_stamp(path);
  }
  return found;
}

void StateFinder::before_step(const std::vector<std::string>& arguments) {
  stamps_ = stamps(arguments);
}

void StateFinder::after_step(const std::vector<std::string>& arguments) {
  std::int64_t latest = 0;
  for (const auto& [path, stamp] : stamps(arguments)) {
    if (stamp == stamps_[path] || modified_at(path) <= latest) continue;
    latest = modified_at(path);
    file_ = path;
  }
  if (selected_file() != selected_) file_ = selected_ = selected_file();
}

}  // namespace squall::runner
