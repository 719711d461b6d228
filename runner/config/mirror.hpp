#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/value.hpp"

namespace squall::runner {

// State, and what Terraform and git keep for themselves.
bool stays_behind(Text name);

// Copies of files below a root, each with its original's whole path, so that `../modules` means the
// same there. No link leads back to an original.
class Mirror {
 public:
  // With a manifest, it takes up where the last one with that file left off: what has not changed
  // is not copied again, and the copy of a file that has gone is removed.
  explicit Mirror(const std::string& root, std::string manifest = "");

  const std::string& root() const { return root_; }
  // Throws SetupError.
  void copy(const std::string& from, const std::string& to);
  // What `path` was copied from, or itself.
  std::string original_of(const std::string& path) const;
  void save() const;

 private:
  struct Source {
    std::string path;
    std::string stamp;
  };

  void copy_tree(const std::string& from, const std::string& to, std::vector<std::string>& above);
  void copy_file(const std::string& from, const std::string& to);

  std::string root_;
  std::string manifest_;
  std::map<std::string, Source> sources_;  // by the copy's path
  std::int64_t bytes_copied_ = 0;
};

}  // namespace squall::runner
