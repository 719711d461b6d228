#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"

namespace squall::runner {

using Environment = std::map<std::string, std::string>;

Environment current_environment();
// "" if it is not set.
std::string variable(const char* name);
// The absolute path of a program on the PATH, or "".
std::string find_program(const std::string& name);
std::string own_program();
std::string shell_quote(Text word);
// As `exec` takes them: pointers into `texts`, then null.
std::vector<char*> c_strings(std::vector<std::string>& texts);

struct Launch {
  std::vector<std::string> arguments;
  Environment environment;
  std::string folder;  // "": this process's
  // Takes both stdout and stderr, and the child gets a session of its own, with no terminal.
  // "": the child shares this process's streams and terminal.
  std::string output_file;
};

// What `waitpid` gave, as a shell would put it: 128 plus the signal for a killed process.
int exit_code_of(int wait_status);

// A running program. It is killed when this is destroyed, with all that it started, unless that
// was there before it; so a process has one Child at a time.
class Child {
 public:
  // Throws SetupError if the program cannot be started.
  explicit Child(const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Its exit code, once it has ended.
  std::optional<int> poll();
  // To its whole group, if it leads one.
  void send(int signal) const;
  // Of it and the descendants that it waited for; known once it has ended.
  double cpu_seconds() const { return cpu_seconds_; }

 private:
  pid_t pid_ = 0;
  bool leads_group_ = false;
  std::vector<pid_t> older_children_;
  std::optional<int> exit_code_;
  double cpu_seconds_ = 0;
};

struct Finished {
  int exit_code = 0;
  std::string output;
};

// For helpers such as installers. Throws Interrupted, and SetupError after `limit`.
Finished run_to_end(Launch launch, Millis limit);

// Makes orphans among this process's descendants its own children, so that none gets away.
void adopt_orphans();
// Kills and reaps this process's children and all below them.
void kill_children(const std::vector<pid_t>& spared) noexcept;

}  // namespace squall::runner
