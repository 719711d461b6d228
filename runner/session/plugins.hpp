#pragma once

#include <string>
#include <vector>

#include "runner/system/process.hpp"
#include "runner/tools/obtain.hpp"

namespace squall::runner {

// Terraform is given a script of a few lines in place of each provider. So it never copies or
// hashes the binary, and the script can start that on the shared clock, or from a snapshot.

struct Plugin {
  Tool tool;
  Binary binary;
};

// What such a script needs to know.
struct Launchers {
  std::string squall;  // the program
  std::string clock;   // "" for real time
  std::string roster;
  std::string run_folder;  // lasts as long as any state does
};

// If it is set, every provider starts afresh for each command.
constexpr const char* cold_variable = "SQUALL_COLD";

// Whether the clock can be given to it: only Go's runtime is known to wait in ways that can be
// read.
bool can_skip_for(const Plugin& plugin);

// Settings of Go's runtime for Terraform itself. The scripts keep them from providers.
Environment terraform_tuning(const Core& core, std::size_t resource_blocks);

// Fills a folder for `terraform init -plugin-dir`.
void write_plugin_folder(const std::string& folder, const std::vector<Plugin>& plugins,
                         const Core& core, const Launchers& launchers);

// For a configuration that is not squall's to initialise. Gives a TF_CLI_CONFIG_FILE.
std::string write_plugin_override(const std::string& folder, const Plugin& plugin,
                                  const Launchers& launchers);

}  // namespace squall::runner
