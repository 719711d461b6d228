#include "runner/tools/obtain.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/system/supervisor.hpp"
#include "runner/tools/constraint.hpp"
#include "runner/tools/go_binary.hpp"
#include "runner/tools/installers.hpp"
#include "runner/tools/lookup.hpp"

namespace squall::runner {

namespace {

constexpr std::string_view default_core = "1.15.5";
constexpr std::string_view tofu_prefix = "tofu-";

std::optional<Version> newest_allowed(const std::set<Version>& releases, Text constraint) {
  const auto found = std::find_if(releases.rbegin(), releases.rend(), [&](const Version& release) {
    return constraint_allows(constraint, release);
  });
  return found == releases.rend() ? std::nullopt : std::optional(*found);
}

// Nothing where there is no constraint, for micromamba to choose.
std::optional<Version> newest_on_conda_forge(const Tool& tool, Text constraint) {
  if (constraint.empty()) return std::nullopt;
  if (auto newest = newest_allowed(releases_on_conda_forge(Cache(), tool), constraint))
    return newest;
  throw SetupError("conda-forge has no such release");
}

// Gives the binary, or adds to `failures` why each installer could not.
std::optional<Binary> install_release(const Tool& tool, const std::optional<Version>& version,
                                      const std::string& core, const Notify& notify,
                                      std::string& failures, const std::string& constraint = "") {
  const Cache cache;
  if (auto cached = version ? cache.use(tool, *version) : std::nullopt) return cached;
  const std::int64_t limit = cache_limit();
  for (const std::string installer : {"micromamba", "terraform"}) {
    if (!may_install_with(installer) || (installer == "terraform" && !tool.is_provider())) continue;
    try {
      const bool is_conda = installer == "micromamba";
      const auto release = version || !is_conda ? version : newest_on_conda_forge(tool, constraint);
      const Descriptor lock = cache.lock_for_install();
      // Another run may have installed it while this one waited.
      if (auto cached = version ? cache.use(tool, *version) : std::nullopt) return cached;
      notify(concat("installing ", tool.name, release ? " " + release->to_text() : "", " with ",
                    installer));
      Binary binary = is_conda ? install_with_micromamba(cache, tool, release)
                               : install_with_terraform(cache, tool, release, core, constraint);
      cache.prune_to(limit);
      return binary;
    } catch (const std::runtime_error& error) {
      failures += concat("\n  ", installer, ": ", error.what());
    }
  }
  return std::nullopt;
}

std::string ask_for_version(const std::string& path) {
  const TempFolder empty;
  Environment environment = current_environment();
  std::erase_if(environment, [](const auto& entry) { return entry.first.starts_with("TF_"); });
  environment["CHECKPOINT_DISABLE"] = "1";
  return run_to_end({{path, "version"}, environment, empty.path()}, 5 * one_minute).output;
}

// Asking takes as long as a plan. A version manager's small shim must be asked each time.
std::string version_text(const std::string& path) {
  if (!is_large_go_program(path)) return ask_for_version(path);
  const std::string notes = Cache().folder() + "/versions";
  const std::string note = concat(notes, "/", stable_hash_text(file_stamp(path)));
  std::string text = try_read_file(note).value_or("");
  if (matches(R"((?s)\w+ v\d.*\n)", text)) return text;
  text = ask_for_version(path);
  std::error_code read_only;
  std::filesystem::create_directories(notes, read_only);
  std::ofstream(note) << text;
  return text;
}

Core identify_core(const std::string& path) {
  const std::string text = version_text(path);
  for (const std::string& line : split(text, '\n')) {
    const std::vector<std::string> words = split(trim(line), ' ');
    if (words.size() < 2 || !one_of(words[0], {"Terraform", "OpenTofu"})) continue;
    if (const auto version = Version::parse(words[1]))
      return {{path}, *version, words[0] == "OpenTofu"};
  }
  throw SetupError(concat(path, " is neither Terraform nor OpenTofu: `version` printed \"",
                          trim(text).substr(0, 200), "\""));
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

void require_whole(const std::string& binary) {
  if (is_cut_short(binary))
    throw SetupError(concat(binary, " is cut short. Replace or remove it."));
}

class ProviderSearch {
 public:
  ProviderSearch(const Tool& provider, const Core& core, const Notify& notify,
                 const Requirement& requirement)
      : provider_(provider), core_(core), notify_(notify), requirement_(requirement) {}

  std::optional<Binary> release(const Version& version) {
    const Binaries own = provider_binaries_of_user(provider_, requirement_.folder);
    const auto found = own.find(version);
    if (found == own.end()) return install(version);
    if (found->second.ends_with(".zip")) return unpack(version, found->second);
    require_whole(found->second);
    return Binary{found->second, version};
  }

  std::optional<Binary> best() {
    const std::string& constraint = requirement_.constraint;
    if (requirement_.locked && constraint_allows(constraint, *requirement_.locked)) {
      if (auto locked = release(*requirement_.locked)) return locked;
    }
    const std::set<Version> at_hand = releases_at_hand(provider_, requirement_.folder);
    if (const auto allowed = newest_allowed(at_hand, constraint)) return release(*allowed);
    if (auto installed = install(std::nullopt)) return installed;
    return at_hand.empty() ? std::nullopt : release(*at_hand.rbegin());
  }

  const std::string& failures() const { return failures_; }

 private:
  std::optional<Binary> install(const std::optional<Version>& version) {
    return install_release(provider_, version, core_.binary.path, notify_, failures_,
                           requirement_.constraint);
  }

  Binary unpack(const Version& version, const std::string& archive) const {
    const Cache cache;
    if (auto cached = cache.use(provider_, version)) return *cached;
    const Descriptor lock = cache.lock_for_install();
    notify_(concat("unpacking ", archive));
    Binary binary = install_from_archive(cache, provider_, version, core_.binary.path, archive);
    cache.prune_to(cache_limit());
    return binary;
  }

  const Tool& provider_;
  const Core& core_;
  const Notify& notify_;
  const Requirement& requirement_;
  std::string failures_;
};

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
  if (Version::parse(wanted)) return;
  if (is_program(wanted)) return require_whole(wanted);
  throw SetupError(concat("provider ", wanted,
                          is_file(wanted)
                              ? " is not executable"
                              : " is neither a release number such as 4.32.0 nor a file"));
}

std::set<Version> releases_at_hand(const Tool& provider, const std::string& configuration) {
  std::set<Version> releases;
  for (const auto& [version, path] : provider_binaries_of_user(provider, configuration)) {
    releases.insert(version);
  }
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
                       const Notify& notify, const Requirement& requirement) {
  const std::optional<Version> version = Version::parse(wanted);
  if (!wanted.empty() && !version) {
    check_provider_choice(wanted);
    return {absolute_path(wanted)};
  }
  ProviderSearch search(provider, core, notify, requirement);
  if (auto binary = version ? search.release(*version) : search.best()) return *binary;
  throw Unavailable(concat(provider.name, version ? " " + version->to_text() : "",
                           " is not installed. Put ", provider.program, "_v",
                           version ? version->to_text() : "VERSION",
                           " in a folder that SQUALL_PROVIDERS names.", search.failures()));
}

}  // namespace squall::runner
