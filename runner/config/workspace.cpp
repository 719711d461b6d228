#include "runner/config/workspace.hpp"

#include <algorithm>
#include <filesystem>

#include "base/json.hpp"
#include "base/text.hpp"
#include "runner/config/module_file.hpp"
#include "runner/system/files.hpp"
#include "runner/system/interrupt.hpp"

namespace squall::runner {

namespace {

constexpr std::int64_t most_copied_bytes = std::int64_t{1} << 30;
constexpr std::int64_t bytes_for_an_entry = 16384;  // so that the limit bounds their number too

bool stays_behind(Text name) {
  return contains(name, ".tfstate") || one_of(name, {".terraform", ".terraform.lock.hcl", ".git",
                                                     "terraform.d", ".terragrunt-cache"});
}

}  // namespace

Workspace::Workspace(const std::string& original, const std::string& root) {
  make_folders(root);
  root_ = real_path(root);
  const std::string source = real_path(original);
  folder_ = root_ + source;
  std::vector<std::string> above;
  copy_tree(source, folder_, above);
  add_module(folder_);
}

void Workspace::copy_tree(const std::string& from, const std::string& to,
                          std::vector<std::string>& above) {
  throw_if_interrupted();
  const bool is_new_file = is_file(from) && !is_file(to);
  std::error_code failed;
  bytes_copied_ +=
      bytes_for_an_entry + (is_new_file ? std::filesystem::file_size(from, failed) : 0);
  if (bytes_copied_ > most_copied_bytes) {
    throw SetupError(
        concat("the configuration and the folders that it names are too large to copy (stopped at ",
               from, "). Give the scenario a folder of its own."));
  }
  if (is_new_file) {
    make_folders(parent_folder(to));
    if (!std::filesystem::copy_file(from, to, failed)) {
      throw SetupError(concat("cannot copy ", from, ": ", failed.message()));
    }
    std::filesystem::permissions(to, std::filesystem::perms::owner_write,
                                 std::filesystem::perm_options::add, failed);
  }
  if (!is_folder(from)) return;
  const std::string real = real_path(from);
  const bool is_loop = std::find(above.begin(), above.end(), real) != above.end();
  if (is_loop || real == parent_folder(root_)) return;
  make_folders(to);
  above.push_back(real);
  for (const std::string& name : names_in(from)) {
    if (!stays_behind(name)) copy_tree(concat(from, "/", name), concat(to, "/", name), above);
  }
  above.pop_back();
}

void Workspace::add_module(const std::string& copy) {
  if (!modules_.insert(copy).second) return;
  ModuleFacts facts;
  for (const std::string& name : names_in(copy)) {
    const std::string path = concat(copy, "/", name);
    if (!is_configuration_file(name) || !is_file(path)) continue;
    if (copy == folder_) has_configuration_ = true;
    const std::string confined = confine_file(name, read_file(path), facts);
    remove_tree(path);  // in a downloaded module it may be a link
    write_file(path, confined);
  }

  if (copy == folder_) variables_ = facts.variables;
  calls_modules_ = calls_modules_ || facts.calls_modules;
  removed_settings_.merge(facts.removed);
  unconfined_.insert(unconfined_.end(), facts.unconfined.begin(), facts.unconfined.end());
  for (const std::string& name : facts.providers_used) {
    const auto declared = facts.provider_sources.find(name);
    const std::string source = declared == facts.provider_sources.end() ? name : declared->second;
    if (after_last(source, '/') == "terraform") continue;  // built in
    provider_sources_.insert(contains(source, "/") ? source : concat("hashicorp/", source));
  }

  for (const std::string& relative : facts.relative_paths) {
    const std::string target = absolute_path(concat(copy, "/", relative));
    if (!target.starts_with(root_ + "/") || contains(target, "/.terraform/")) continue;
    if (stays_behind(after_last(target, '/'))) continue;
    std::vector<std::string> above;
    copy_tree(target.substr(root_.size()), target, above);
  }
  for (const std::string& relative : facts.local_modules) {
    const std::string target = absolute_path(concat(copy, "/", relative));
    if (target.starts_with(root_ + "/")) add_module(target);
  }
}

void Workspace::adopt_installed_modules() {
  const std::string installed = concat(folder_, "/.terraform/modules");
  // Terraform installs a module with an absolute path as a link to it.
  for (const std::string& name : names_in(installed)) {
    const std::string path = concat(installed, "/", name);
    const std::string target = real_path(path);
    if (target == path) continue;
    remove_tree(path);
    std::vector<std::string> above;
    copy_tree(target, path, above);
  }
  const Value manifest =
      try_parse_json(try_read_file(concat(installed, "/modules.json")).value_or(""))
          .value_or(Value());
  for (const Value& module : manifest["Modules"]) {
    const std::string& place = module["Dir"].str();
    const std::string path =
        real_path(place.starts_with("/") ? place : concat(folder_, "/", place));
    if (!path.starts_with(root_ + "/")) {
      throw SetupError(concat("module ", module["Key"], " is at ", path,
                              ", outside the working copy. Give it a relative `source`."));
    }
    add_module(path);
  }
}

}  // namespace squall::runner
