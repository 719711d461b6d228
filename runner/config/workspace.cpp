#include "runner/config/workspace.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "runner/system/files.hpp"

namespace squall::runner {

namespace {

// Terraform ignores a.tofu, and OpenTofu then ignores a.tf.
bool is_read_by_core(const std::string& path, bool is_tofu) {
  const std::string name = after_last(path, '/');
  const std::size_t dot = name.rfind(".tf");
  const std::size_t tofu_dot = name.rfind(".tofu");
  if (tofu_dot != std::string::npos && (dot == std::string::npos || tofu_dot > dot)) return is_tofu;
  return !is_tofu || !is_file(concat(parent_folder(path), "/", name.substr(0, dot), ".tofu",
                                     name.substr(dot + 3)));
}

}  // namespace

Workspace::Workspace(const std::string& original, const std::string& root, WorkspaceOptions options)
    : options_(std::move(options)),
      mirror_(root, options_.manifest),
      original_(real_path(original)),
      folder_(mirror_.root() + original_) {
  include(folder_);
  add_module(folder_);
  addresses_ = addresses_by_module_.at(folder_);
  mirror_.save();
}

void Workspace::include(const std::string& path) {
  const std::string target = absolute_path(path);
  if (!target.starts_with(mirror_.root() + "/")) return;
  if (target != folder_ && (target.starts_with(folder_ + "/") || contains(target, "/.terraform/") ||
                            stays_behind(after_last(target, '/')))) {
    return;
  }
  const std::string original = target.substr(mirror_.root().size());
  if (originals_.insert(original).second) mirror_.copy(original, target);
}

void Workspace::confine(const std::string& path, ModuleFacts& facts) {
  ModuleFacts unread;
  const bool is_read = is_read_by_core(path, options_.is_for_tofu);
  const std::string original = mirror_.original_of(path);
  const std::string source = read_file(original);
  if (is_read) require_utf8(original, source);
  const std::string confined = confine_file(path, source, is_read ? facts : unread);
  fingerprint_ = stable_hash_text(path + source, fingerprint_);
  if (confined == read_file(path)) return;
  remove_tree(path);  // in a downloaded module it may be a link
  write_file(path, confined);
}

// Tests, files of variables and arguments all belong to the root module.
void Workspace::read_root_extras(ModuleFacts& facts) {
  std::set<std::string> test_folders = {".", "tests"};
  for (const std::string& name : flag_values(options_.words, "test-directory")) {
    test_folders.insert(name);
    test_flags_ = {concat("-test-directory=", name)};
  }
  std::vector<std::string> variable_files = flag_values(options_.words, "var-file");
  for (const std::string& test_folder : test_folders) {
    const std::string folder = absolute_path(concat(folder_, "/", test_folder));
    if (!folder.starts_with(folder_)) continue;
    for (const std::string& name : names_in(folder)) {
      const std::string path = concat(folder, "/", name);
      if (is_test_file(name) && is_file(path)) confine(path, facts);
      if (is_automatic_variable_file(name))
        variable_files.push_back(concat(test_folder, "/", name));
    }
  }
  for (const std::string& name : variable_files) {
    const std::string path = name.starts_with("/") ? name : concat(original_, "/", name);
    if (!is_file(path)) continue;
    const std::string source = read_file(path);
    require_utf8(absolute_path(path), source);
    note_paths_in(source, facts);
  }
  for (const std::string& word : options_.words) {
    note_path(after_last(word, '='), facts);
    note_paths_in(concat("word = [", word, "]"), facts);
  }
}

void Workspace::note_providers(const ModuleFacts& facts) {
  for (const auto& [name, constraints] : facts.providers) {
    const std::string source = facts.source_of(name);
    if (after_last(source, '/') == "terraform") continue;  // built in
    providers_[source].insert(constraints.begin(), constraints.end());
  }
}

void Workspace::add_module(const std::string& copy) {
  if (addresses_by_module_.contains(copy)) return;
  ModuleFacts facts;
  for (const std::string& name : names_in(copy)) {
    const std::string path = concat(copy, "/", name);
    if (!is_configuration_file(name) || !is_file(path)) continue;
    if (copy == folder_ && is_read_by_core(path, options_.is_for_tofu)) has_configuration_ = true;
    confine(path, facts);
  }
  if (copy == folder_) {
    variables_ = facts.variables;
    read_root_extras(facts);
  }
  addresses_by_module_[copy] = facts.addresses;
  calls_modules_ = calls_modules_ || facts.calls_modules;
  has_provisioners_ = has_provisioners_ || facts.has_provisioners;
  removed_settings_.merge(facts.removed);
  unconfined_.insert(unconfined_.end(), facts.unconfined.begin(), facts.unconfined.end());
  note_providers(facts);

  // A function reads a relative path from the root module, whichever module it is written in.
  for (const std::string& relative : facts.relative_paths) {
    include(concat(copy, "/", relative));
    if (!facts.local_modules.contains(relative)) include(concat(folder_, "/", relative));
  }
  for (const std::string& relative : facts.local_modules) {
    const std::string target = absolute_path(concat(copy, "/", relative));
    if (target.starts_with(mirror_.root() + "/")) add_module(target);
  }
}

void Workspace::borrow_installed_modules() {
  const std::string installed = "/.terraform/modules";
  if (is_folder(folder_ + installed)) return;
  Mirror(mirror_.root()).copy(original_ + installed, folder_ + installed);
}

void Workspace::adopt_installed_modules() {
  const std::string installed = concat(folder_, "/.terraform/modules");
  // Terraform installs a module with an absolute path as a link to it.
  for (const std::string& name : names_in(installed)) {
    const std::string path = concat(installed, "/", name);
    const std::string target = real_path(path);
    if (target == path) continue;
    remove_tree(path);
    Mirror(mirror_.root()).copy(target, path);
  }
  const Value manifest =
      try_parse_json(try_read_file(concat(installed, "/modules.json")).value_or(""))
          .value_or(Value());
  for (const Value& module : manifest["Modules"]) {
    const std::string& place = module["Dir"].str();
    const std::string path =
        real_path(place.starts_with("/") ? place : concat(folder_, "/", place));
    if (!path.starts_with(mirror_.root() + "/")) {
      throw SetupError(concat("module ", module["Key"], " is at ", path,
                              ", outside the working copy. Give it a relative `source`."));
    }
    add_module(path);
    std::string prefix;
    for (const std::string& name : split(module["Key"], '.'))
      prefix += concat("module.", name, ".");
    for (const std::string& address : addresses_by_module_.at(path)) {
      addresses_.insert(prefix + address);
    }
  }
  mirror_.save();
}

ModuleFacts read_module(const std::string& folder) {
  ModuleFacts facts;
  for (const std::string& name : names_in(folder)) {
    const std::string path = concat(folder, "/", name);
    if (is_configuration_file(name) && is_file(path)) confine_file(name, read_file(path), facts);
  }
  return facts;
}

std::vector<std::string> flag_values(const std::vector<std::string>& words, Text name) {
  std::vector<std::string> values;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string word = words[index].substr(words[index].starts_with("--") ? 1 : 0);
    if (word.starts_with(concat("-", name, "="))) values.push_back(word.substr(name.size() + 2));
    if (word == concat("-", name) && index + 1 < words.size()) values.push_back(words[index + 1]);
  }
  return values;
}

}  // namespace squall::runner
