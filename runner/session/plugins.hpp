#pragma once

#include <string>
#include <vector>

#include "runner/clock/shared_clock.hpp"
#include "runner/tools/obtain.hpp"

namespace squall::runner {

// Terraform is given a script of a few lines in place of each provider. So it never copies or
// hashes the binary, and the script can start that on the shared clock.

struct Plugin {
  Tool tool;
  Binary binary;
};

// Whether `clock` can be given to it: only Go's runtime is known to wait in ways that can be read.
bool can_skip_for(const Plugin& plugin);

// Fills a folder for `terraform init -plugin-dir`. With no clock, they run in real time.
void write_plugin_folder(const std::string& folder, const std::vector<Plugin>& plugins,
                         const Core& core, const SharedClock* clock);

// For a configuration that is not squall's to initialise. Gives a TF_CLI_CONFIG_FILE.
std::string write_plugin_override(const std::string& folder, const Plugin& plugin,
                                  const SharedClock* clock);

}  // namespace squall::runner
