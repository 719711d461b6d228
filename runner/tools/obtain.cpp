#include "runner/tools/obtain.hpp"

#include "base/text.hpp"
#include "runner/system/process.hpp"
#include "runner/tools/installers.hpp"
#include "runner/tools/lookup.hpp"

namespace squall::runner {

namespace {

constexpr std::string_view default_core = "1.15.5";
constexpr std::string_view tofu_prefix = "tofu-";

// Gives the binary, or adds to `failures` why each installer could not.
std::optional<Binary> install_release(const Tool& tool, const std::optional<Version>& version,
                                      const std::string& core, const Notify& notify,
                                      std::string& failures) {
  const Cache cache;
  if (auto cached = version ? cache.use(tool, *version) : std::nullopt) return cached;
  const std::int64_t limit = cache_limit();
  for (const std::string installer : {"micromamba", "terraform"}) {
    if (!may_install_with(installer) || (installer == "terraform" && !tool.is_provider())) continue;
    try {
      const Descriptor lock = cache.lock_for_install();
      // Another run may have installed it while this one waited.
      if (auto cached = version ? cache.use(tool, *version) : std::nullopt) return cached;
      notify(concat("installing ", tool.name, version ? " " + version->to_text() : "", " with ",
                    installer));
      Binary binary = installer == "micromamba"
                          ? install_with_micromamba(cache, tool, version)
                          : install_with_terraform(cache, tool, version, core);
      cache.prune_to(limit);
      return binary;
    } catch (const std::runtime_error& error) {
      failures += concat("\n  ", installer, ": ", error.what());
    }
  }
  return std::nullopt;
}

Core identify_core(const std::string& path) {
  const TempFolder empty;
  Environment environment = current_environment();
  std::erase_if(environment, [](const auto& entry) { return entry.first.starts_with("TF_"); });
  environment["CHECKPOINT_DISABLE"] = "1";
  const Finished finished =
      run_to_end({{path, "version"}, environment, empty.path()}, 5 * one_minute);
  for (const std::string& line : split(finished.output, '\n')) {
    const std::vector<std::string> words = split(trim(line), ' ');
    if (words.size() < 2 || !one_of(words[0], {"Terraform", "OpenTofu"})) continue;
    if (const auto version = Version::parse(words[1]))
      return {{path}, *version, words[0] == "OpenTofu"};
  }
  throw SetupError(concat(path, " is neither Terraform nor OpenTofu: `version` printed \"",
                          trim(finished.output).substr(0, 200), "\""));
}

Core obtain_core_release(const Version& version, bool is_tofu, const Notify& notify) {
  const Tool tool = Tool::core(is_tofu ? "tofu" : "terraform");
  if (const std::string on_path = find_program(tool.program); !on_path.empty()) {
    if (Core core = identify_core(on_path); core.version == version) return core;
  }
  std::string failures;
  if (const auto binary = install_release(tool, version, "", notify, failures)) {
    return {*binary, version, is_tofu};
  }
  throw Unavailable(
      concat(tool.name, " ", version.to_text(),
             " is not installed. Put it on the PATH, pass its binary with --terraform, "
             "or install micromamba so that squall can fetch it.",
             failures));
}

}  // namespace

std::string Core::label() const {
  return concat(is_tofu ? tofu_prefix : "", version.to_text());
}

Core obtain_core(const std::string& wanted, const Notify& notify) {
  if (wanted.empty()) {
    for (const char* program : {"terraform", "tofu"}) {
      if (const std::string path = find_program(program); !path.empty()) return identify_core(path);
    }
    return obtain_core(std::string(default_core), notify);
  }
  const bool is_tofu = wanted.starts_with(tofu_prefix);
  if (const auto version = Version::parse(wanted.substr(is_tofu ? tofu_prefix.size() : 0))) {
    return obtain_core_release(*version, is_tofu, notify);
  }
  if (is_program(wanted)) return identify_core(absolute_path(wanted));
  const std::string on_path = contains(wanted, "/") ? "" : find_program(wanted);
  if (!on_path.empty()) return identify_core(on_path);
  throw SetupError(
      concat("--terraform ", wanted,
             " is neither a release number such as 1.5.7 or tofu-1.11.5, nor a program"));
}

void check_provider_choice(const std::string& wanted) {
  if (Version::parse(wanted) || is_program(wanted)) return;
  throw SetupError(concat("provider ", wanted,
                          is_file(wanted)
                              ? " is not executable"
                              : " is neither a release number such as 4.32.0 nor a file"));
}

std::set<Version> releases_at_hand(const Tool& provider) {
  std::set<Version> releases;
  for (const auto& [version, path] : provider_binaries_of_user(provider)) releases.insert(version);
  for (const CacheEntry& entry : Cache().entries()) {
    if (entry.name == provider.name) releases.insert(entry.version);
  }
  return releases;
}

std::vector<Version> releases_between(const Tool& provider, const Version& from, const Version& to,
                                      const Notify& notify) {
  std::set<Version> releases;
  try {
    if (may_install_with("micromamba") && !find_program("micromamba").empty()) {
      releases = releases_on_conda_forge(Cache(), provider);
    }
  } catch (const SetupError& error) {
    notify(concat("micromamba lists no releases: ", error.what()));
  }
  // Terraform has no command that lists a provider's releases, but minor ones follow one another.
  if (releases.empty() && may_install_with("terraform")) {
    constexpr std::int64_t most_minors = 1000;
    for (std::int64_t minor = 0; minor <= std::min(to.minor, most_minors); ++minor) {
      releases.insert({to.major, minor});
    }
  }
  releases.merge(releases_at_hand(provider));
  std::erase_if(releases, [&](const Version& release) {
    return release <= from || release >= to || !release.is_final;
  });
  return {releases.begin(), releases.end()};
}

Binary obtain_provider(const Tool& provider, const std::string& wanted, const Core& core,
                       const Notify& notify) {
  std::optional<Version> version = Version::parse(wanted);
  if (wanted.empty()) {
    const std::set<Version> at_hand = releases_at_hand(provider);
    if (!at_hand.empty()) version = *at_hand.rbegin();
  } else if (!version) {
    check_provider_choice(wanted);
    return {absolute_path(wanted)};
  }
  if (version) {
    const Binaries own = provider_binaries_of_user(provider);
    if (const auto found = own.find(*version); found != own.end()) return {found->second, version};
  }
  std::string failures;
  if (auto binary = install_release(provider, version, core.binary.path, notify, failures))
    return *binary;
  throw Unavailable(concat(provider.name, version ? " " + version->to_text() : "",
                           " is not installed. Put ", provider.program, "_v",
                           version ? version->to_text() : "VERSION",
                           " in a folder that SQUALL_PROVIDERS names.", failures));
}

}  // namespace squall::runner
