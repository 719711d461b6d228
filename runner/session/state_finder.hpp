#pragma once

#include <map>
#include <string>
#include <vector>

namespace squall::runner {

// Follows which state file a working copy uses: the one that the last step wrote, or that of the
// workspace that it selected.
class StateFinder {
 public:
  explicit StateFinder(std::string folder) : folder_(std::move(folder)) {}

  // Both take the step's arguments, which may name a file.
  void before_step(const std::vector<std::string>& arguments);
  void after_step(const std::vector<std::string>& arguments);

  const std::string& file() const { return file_; }

 private:
  std::string selected_file() const;
  std::map<std::string, std::string> stamps(const std::vector<std::string>& arguments) const;

  std::string folder_;
  std::string selected_ = selected_file();
  std::string file_ = selected_;
  std::map<std::string, std::string> stamps_;
};

}  // namespace squall::runner
