#include "runner/config/mirror.hpp"

#include <algorithm>
#include <filesystem>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/system/files.hpp"
#include "runner/system/interrupt.hpp"

namespace squall::runner {

namespace {

constexpr std::int64_t most_copied_bytes = std::int64_t{1} << 30;
constexpr std::int64_t bytes_for_an_entry = 16384;  // so that the limit bounds their number too

}  // namespace

bool stays_behind(Text name) {
  return matches(R"(.*\.tfstate(\.d|\.lock\.info|(\.\d+)?\.backup)?)", name) ||
         one_of(name,
                {".terraform", ".terraform.lock.hcl", ".git", "terraform.d", ".terragrunt-cache"});
}

// A manifest is a copy's path, its original's and its stamp, each ended by a zero byte.
Mirror::Mirror(const std::string& root, std::string manifest) : manifest_(std::move(manifest)) {
  make_folders(root);
  root_ = real_path(root);
  const std::vector<std::string> fields = split(try_read_file(manifest_).value_or(""), '\0');
  for (std::size_t index = 0; index + 2 < fields.size(); index += 3) {
    if (is_file(fields[index + 1])) {
      sources_[fields[index]] = {fields[index + 1], fields[index + 2]};
    } else {
      remove_tree(fields[index]);
    }
  }
}

void Mirror::save() const {
  if (manifest_.empty()) return;
  std::string text;
  for (const auto& [path, source] : sources_) {
    text += concat(path, '\0', source.path, '\0', source.stamp, '\0');
  }
  write_file(manifest_, text);
}

std::string Mirror::original_of(const std::string& path) const {
  const auto source = sources_.find(path);
  return source == sources_.end() ? path : source->second.path;
}

void Mirror::copy(const std::string& from, const std::string& to) {
  std::vector<std::string> above;
  copy_tree(from, to, above);
}

void Mirror::copy_file(const std::string& from, const std::string& to) {
  namespace fs = std::filesystem;
  make_folders(parent_folder(to));
  remove_tree(to);
  std::error_code failed;
  if (!fs::copy_file(from, to, failed)) {
    throw SetupError(concat("cannot copy ", from, ": ", failed.message()));
  }
  fs::permissions(to, fs::perms::owner_write, fs::perm_options::add, failed);
  fs::last_write_time(to, fs::last_write_time(from, failed), failed);
  sources_[to] = {from, file_stamp(from)};
}

void Mirror::copy_tree(const std::string& from, const std::string& to,
                       std::vector<std::string>& above) {
  throw_if_interrupted();
  const auto known = sources_.find(to);
  const bool is_new_file =
      is_file(from) && (known == sources_.end() || known->second.stamp != file_stamp(from));
  std::error_code failed;
  bytes_copied_ +=
      bytes_for_an_entry + (is_new_file ? std::filesystem::file_size(from, failed) : 0);
  if (bytes_copied_ > most_copied_bytes) {
    throw SetupError(
        concat("the configuration and the folders that it names are too large to copy (stopped at ",
               from, "). Give the configuration a folder of its own."));
  }
  if (is_new_file) copy_file(from, to);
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

}  // namespace squall::runner
