#include "runner/launch/needed_types.hpp"

#include <fcntl.h>

#include <algorithm>

#include "base/json.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/system/files.hpp"
#include "runner/system/process.hpp"

namespace squall::runner {

namespace {

bool is_in_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-';
}

// Any word counts, wherever it stands: a type too many costs little, and needs no parser.
class TypeSearch {
 public:
  explicit TypeSearch(const std::set<std::string>& offered)
      : offered_(offered), prefix_(offered.begin()->substr(0, offered.begin()->find('_') + 1)) {}

  void read(Text text, bool is_json_configuration = false) {
    std::string_view previous;
    for (const char* end = text.begin(); end != text.end();) {
      const char* start = std::find_if(end, text.end(), is_in_name);
      end = std::find_if_not(start, text.end(), is_in_name);
      const std::string_view word(start, end);
      if (const auto type = offered_.find(word.starts_with(prefix_) ? std::string(word) : "");
          type != offered_.end()) {
        found.insert(*type);
      } else if (word.starts_with(prefix_)) {
        needs_all |= is_json_configuration || one_of(previous, {"resource", "data", "ephemeral"});
      }
      previous = word;
    }
  }

  void read_folder(const std::string& folder) {
    for (const std::string& name : names_in(folder)) {
      if (!matches(R"(.*\.(tf|tofu)(state|(test|mock)\.(hcl|json)|\.json)?)", name)) continue;
      read(try_read_file(concat(folder, "/", name)).value_or(""), name.ends_with(".json"));
    }
  }

  std::set<std::string> found;
  bool needs_all = false;

 private:
  const std::set<std::string>& offered_;
  std::string prefix_;
};

bool works_on_own_types(const std::vector<std::string>& command) {
  const auto subcommand = std::find_if(command.begin() + (command.empty() ? 0 : 1), command.end(),
                                       [](Text word) { return !word.starts_with("-"); });
  return subcommand != command.end() &&
         one_of(*subcommand, {"apply", "console", "destroy", "graph", "import", "plan", "refresh",
                              "show", "state", "taint", "test", "untaint", "validate"});
}

std::vector<std::string> folders_read_by_terraform() {
  std::vector<std::string> folders = {".", "tests"};
  const std::string data = variable("TF_DATA_DIR").empty() ? ".terraform" : variable("TF_DATA_DIR");
  const auto manifest = try_parse_json(try_read_file(data + "/modules/modules.json").value_or(""));
  const Value modules = manifest.value_or(Value())["Modules"];
  for (const Value& module : modules) folders.push_back(module["Dir"].str());
  for (const std::string& name : names_in("terraform.tfstate.d")) {
    folders.push_back("terraform.tfstate.d/" + name);
  }
  return folders;
}

}  // namespace

std::optional<std::set<std::string>> needed_types(const std::set<std::string>& offered,
                                                  const std::vector<std::string>& command,
                                                  const std::string& memory) {
  const bool has_one_prefix =
      !offered.empty() && split(*offered.begin(), '_')[0] == split(*offered.rbegin(), '_')[0];
  if (!has_one_prefix) return std::nullopt;
  TypeSearch search(offered);
  search.read(try_read_file(memory).value_or(""));
  const std::set<std::string> remembered = search.found;
  for (const std::string& folder : folders_read_by_terraform()) search.read_folder(folder);
  for (std::size_t index = 1; index < command.size(); ++index) {
    const std::string path = after_last(command[index], '=');
    search.read(command[index]);
    search.read_folder(path);
    if (is_file(path)) search.read(read_file(path));
  }
  std::string news;
  for (const std::string& type : search.found) news += remembered.contains(type) ? "" : type + "\n";
  write_all(open_file(memory, O_WRONLY | O_CREAT | O_APPEND).get(), news);
  if (search.needs_all || !works_on_own_types(command)) return std::nullopt;
  return search.found;
}

}  // namespace squall::runner
