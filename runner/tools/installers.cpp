#include "runner/tools/installers.hpp"

#include <algorithm>
#include <filesystem>

#include "base/json.hpp"
#include "base/text.hpp"
#include "runner/config/hcl.hpp"
#include "runner/system/supervisor.hpp"
#include "runner/tools/lookup.hpp"

namespace squall::runner {

namespace {

constexpr Millis install_limit = one_hour;

std::string run_installer(const Launch& launch) {
  const Finished finished = run_to_end(launch, install_limit);
  if (finished.exit_code == 0) return finished.output;
  std::vector<std::string> lines;
  for (const std::string& line : split(finished.output, '\n')) {
    if (!trim(line).empty() && lines.size() < 12) lines.emplace_back(trim(line).substr(0, 200));
  }
  throw SetupError(concat("exit ", finished.exit_code, ": ", join(lines, " ")));
}

// micromamba unpacks into a package cache, where a second copy would stay. So it gets one inside
// the staging folder, and only the channel's index is kept between installs.
std::string run_micromamba(const Cache& cache, const Tool& tool, const std::string& staging,
                           std::vector<std::string> arguments) {
  if (tool.conda_package.empty())
    throw SetupError("only HashiCorp's providers are taken from conda-forge");
  if (find_program("micromamba").empty()) throw SetupError("it is not on the PATH");
  const std::string index = concat(cache.folder(), "/conda-index");
  make_folders(index);
  make_folders(staging + "/packages");
  std::filesystem::create_directory_symlink(index, staging + "/packages/cache");
  Environment environment = current_environment();
  environment["CONDA_PKGS_DIRS"] = staging + "/packages";
  environment["MAMBA_REGISTER_ENVS"] = "false";
  arguments.insert(arguments.begin(), "micromamba");
  arguments.insert(arguments.end(), {"--override-channels", "--channel", "conda-forge"});
  return run_installer({arguments, environment});
}

Binary keep_installed(const Cache& cache, const Tool& tool, const std::optional<Version>& wanted,
                      const Binaries& installed, const std::string& staging) {
  if (installed.empty() || (wanted && !installed.contains(*wanted))) {
    throw SetupError(concat("it left no ", tool.program, " of that release"));
  }
  const Version version = wanted.value_or(installed.rbegin()->first);
  std::string file = real_path(installed.at(version));
  // Terraform links to a release that a mirror holds, and that one is not squall's to move.
  if (!file.starts_with(real_path(staging) + "/")) {
    std::filesystem::copy_file(file, staging + "/copy");
    file = staging + "/copy";
  }
  return cache.add(tool, version, file);
}

// Has Terraform install one provider for a configuration of its own.
Binaries initialise_alone(const Tool& provider, const std::string& constraint,
                          std::vector<std::string> command, const std::string& staging) {
  write_file(
      staging + "/main.tf",
      concat("terraform {\n  required_providers {\n    ", provider.type(),
             " = {\n      source = ", hcl_quote(provider.source), "\n",
             constraint.empty() ? "" : concat("      version = ", hcl_quote(constraint), "\n"),
             "    }\n  }\n}\n"));
  // The user's mirrors, registry tokens and proxy all apply. Their arguments and folders do not.
  Environment environment = current_environment();
  std::erase_if(environment, [](const auto& entry) {
    return entry.first.starts_with("TF_CLI_ARGS") ||
           one_of(entry.first, {"TF_DATA_DIR", "TF_WORKSPACE", "TF_PLUGIN_CACHE_DIR", "TF_LOG"});
  });
  environment["CHECKPOINT_DISABLE"] = "1";
  if (const std::string config = variable("TF_CLI_CONFIG_FILE"); !config.empty()) {
    environment["TF_CLI_CONFIG_FILE"] = absolute_path(config);
  }
  command.insert(command.end(), {"-input=false", "-no-color"});
  run_installer({command, environment, staging});
  return provider_binaries_below(staging + "/.terraform", provider);
}

}  // namespace

bool may_install_with(Text installer) {
  const std::string chosen = variable("SQUALL_INSTALLERS");
  const std::vector<std::string> allowed = split(chosen, ',');
  for (const std::string& name : allowed) {
    if (one_of(name, {"micromamba", "terraform", "none"})) continue;
    throw SetupError(concat("SQUALL_INSTALLERS names \"", name,
                            "\"; it takes micromamba, terraform, both with a comma, or none"));
  }
  return chosen.empty() || std::find(allowed.begin(), allowed.end(), installer) != allowed.end();
}

Binary install_with_micromamba(const Cache& cache, const Tool& tool,
                               const std::optional<Version>& version) {
  const TempFolder staging(cache.staging_prefix());
  const std::string prefix = staging.path() + "/prefix";
  run_micromamba(cache, tool, staging.path(),
                 {"create", "--yes", "--quiet", "--no-deps", "--prefix", prefix,
                  concat(tool.conda_package, version ? "==" + version->to_text() : "")});
  Binaries installed;
  if (tool.is_provider()) {
    installed = provider_binaries_below(prefix, tool);
  } else if (const std::string path = concat(prefix, "/bin/", tool.program);
             version && is_program(path)) {
    installed.emplace(*version, path);
  }
  return keep_installed(cache, tool, version, installed, staging.path());
}

Binary install_with_terraform(const Cache& cache, const Tool& provider,
                              const std::optional<Version>& version, const std::string& core,
                              const std::string& constraint) {
  const TempFolder staging(cache.staging_prefix());
  const Binaries installed = initialise_alone(provider, version ? version->to_text() : constraint,
                                              {core, "init"}, staging.path());
  return keep_installed(cache, provider, version, installed, staging.path());
}

Binary install_from_archive(const Cache& cache, const Tool& provider, const Version& version,
                            const std::string& core, const std::string& archive) {
  const TempFolder staging(cache.staging_prefix());
  const std::string mirror = staging.path() + "/mirror";
  for (const std::string& address : provider.full_addresses()) {
    const std::string folder = concat(mirror, "/", address);
    make_folders(folder);
    std::filesystem::copy_file(archive, concat(folder, "/", provider.program, "_",
                                               version.to_text(), "_", platform_name(), ".zip"));
  }
  const Binaries installed = initialise_alone(
      provider, version.to_text(), {core, "init", "-plugin-dir=" + mirror}, staging.path());
  return keep_installed(cache, provider, version, installed, staging.path());
}

std::set<Version> releases_on_conda_forge(const Cache& cache, const Tool& tool) {
  const Descriptor lock = cache.lock_for_install();
  const TempFolder staging(cache.staging_prefix());
  const std::string output =
      run_micromamba(cache, tool, staging.path(), {"search", "--json", tool.conda_package});
  // Warnings may come first.
  const Value answer =
      try_parse_json(output.substr(std::min(output.find('{'), output.size()))).value_or(Value());
  std::set<Version> releases;
  for (const Value& package : answer["result"]["pkgs"]) {
    if (const auto version = Version::parse(package["version"])) releases.insert(*version);
  }
  return releases;
}

}  // namespace squall::runner
