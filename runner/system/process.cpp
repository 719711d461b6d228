#include "runner/system/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "base/text.hpp"
#include "runner/system/files.hpp"
#include "runner/system/interrupt.hpp"
#include "runner/system/procfs.hpp"

namespace squall::runner {

namespace {

std::string find_program_on(const std::string& name, Text search_path) {
  for (const std::string& folder : split(search_path, ':')) {
    const std::string path = concat(folder.empty() ? "." : folder, "/", name);
    if (is_program(path)) return absolute_path(path);
  }
  return "";
}

std::string program_to_launch(const Launch& launch) {
  const std::string& name = launch.arguments.at(0);
  if (contains(name, "/")) return name;
  const auto search_path = launch.environment.find("PATH");
  std::string path = find_program_on(
      name, search_path == launch.environment.end() ? "/usr/bin:/bin" : search_path->second);
  if (path.empty()) throw SetupError(concat("cannot run ", name, ": it is not on the PATH"));
  return path;
}

pid_t spawn(const Launch& launch) {
  const std::string program = program_to_launch(launch);
  std::vector<std::string> arguments = launch.arguments;
  std::vector<std::string> variables;
  variables.reserve(launch.environment.size());
  for (const auto& [name, value] : launch.environment)
    variables.push_back(concat(name, "=", value));

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  short flags = POSIX_SPAWN_SETSIGDEF;
  if (!launch.output_file.empty()) {
    flags |= POSIX_SPAWN_SETSID;
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, launch.output_file.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  }
  if (!launch.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());

  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, flags);
  posix_spawnattr_setsigdefault(&attributes, &restored);

  pid_t pid = 0;
  const int error = posix_spawn(&pid, program.c_str(), &actions, &attributes,
                                c_strings(arguments).data(), c_strings(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw system_failure(concat("run ", launch.arguments[0]));
  return pid;
}

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

Environment current_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) continue;
    environment.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return environment;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string find_program(const std::string& name) {
  return find_program_on(name, variable("PATH"));
}

// This path outlasts a rebuild, which replaces the file.
std::string own_program() {
  return concat("/proc/", getpid(), "/exe");
}

std::string shell_quote(Text word) {
  return concat("'", replace_all(word, "'", "'\\''"), "'");
}

std::vector<char*> c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

int exit_code_of(int wait_status) {
  return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

Child::Child(const Launch& launch)
    : leads_group_(!launch.output_file.empty()), older_children_(children_of(getpid())) {
  adopt_orphans();
  pid_ = spawn(launch);
}

Child::~Child() {
  send(SIGKILL);
  kill_children(older_children_);
}

std::optional<int> Child::poll() {
  int status = 0;
  rusage usage{};
  if (!exit_code_ && wait4(pid_, &status, WNOHANG, &usage) == pid_) {
    exit_code_ = exit_code_of(status);
    cpu_seconds_ = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
  }
  return exit_code_;
}

void Child::send(int signal) const {
  // Once reaped, its id may be another process's. 0 and -1 would mean whole sets of processes.
  if (pid_ > 1 && !exit_code_) kill(leads_group_ ? -pid_ : pid_, signal);
}

Finished run_to_end(Launch launch, Millis limit) {
  const TempFolder scratch;
  launch.output_file = concat(scratch.path(), "/output");
  const Millis start = monotonic_millis();
  Child child(launch);
  while (true) {
    if (const std::optional<int> code = child.poll()) return {*code, read_file(launch.output_file)};
    const Millis spent = monotonic_millis() - start;
    if (spent > limit) {
      throw SetupError(concat("`", join(launch.arguments, " "), "` was still running after ",
                              format_duration(limit)));
    }
    sleep_for(std::clamp<Millis>(spent / 10, 2, 50));
  }
}

void adopt_orphans() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

// Only ever a direct child, whose id cannot be reused before it is reaped here. Its own children
// are then adopted, and go in the next round.
void kill_children(const std::vector<pid_t>& spared) noexcept {
  for (bool reaped = true; reaped;) {
    reaped = false;
    for (const pid_t child : children_of(getpid())) {
      if (child <= 1 || std::find(spared.begin(), spared.end(), child) != spared.end()) continue;
      if (kill(child, SIGKILL) == 0 && waitpid(child, nullptr, 0) == child) reaped = true;
    }
  }
}

}  // namespace squall::runner
