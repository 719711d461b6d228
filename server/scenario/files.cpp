#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "base/text.hpp"
#include "scenario/scenario.hpp"

namespace squall {
namespace {

// Hidden folders are passed over: .terraform holds other people's modules.
std::vector<std::string> scenarios_below(const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> found;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    const std::string name = entry->path().filename();
    if (name.starts_with('.')) entry.disable_recursion_pending();
    if (one_of(name, {"scenario.yaml", "scenario.yml"})) found.push_back(entry->path());
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace

Scenario load_scenario(const std::string& path) {
  if (std::error_code unused; std::filesystem::is_directory(path, unused)) {
    const std::vector<std::string> found = find_scenarios({path});
    if (found.size() == 1) return load_scenario(found.front());
    throw ScenarioError({{{path}, concat("this holds ", found.size(), " scenarios. Name one.")}});
  }
  // More than the parser takes, so that it is the one to refuse a file with no end.
  constexpr std::size_t most = std::size_t{8} << 20;
  std::ifstream file(path, std::ios::binary);
  if (!file) throw ScenarioError({{{path}, concat("cannot read it: ", std::strerror(errno), ".")}});
  std::string text;
  for (char chunk[4096]; file && text.size() < most;) {
    file.read(chunk, sizeof chunk);
    text.append(chunk, file.gcount());
  }
  return parse_scenario(text, path);
}

std::vector<std::string> find_scenarios(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  std::vector<Mistake> mistakes;
  for (const std::string& path : paths) {
    std::error_code error;
    const bool is_folder = std::filesystem::is_directory(path, error);
    if (error) {
      mistakes.push_back({{path}, concat("cannot read it: ", error.message(), ".")});
      continue;
    }
    const std::vector<std::string> found = is_folder ? scenarios_below(path) : std::vector{path};
    if (found.empty()) {
      mistakes.push_back({{path},
                          "there is no scenario.yaml in or below this folder. "
                          "`squall new` writes one."});
    }
    for (const std::string& file : found) {
      if (std::find(files.begin(), files.end(), file) == files.end()) files.push_back(file);
    }
  }
  if (!mistakes.empty()) throw ScenarioError(std::move(mistakes));
  return files;
}

}  // namespace squall
