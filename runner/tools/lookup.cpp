#include "runner/tools/lookup.hpp"

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/config/hcl.hpp"
#include "runner/system/files.hpp"
#include "runner/system/process.hpp"

namespace squall::runner {

namespace {

// terraform-provider-aws_v3.42.0_x4 anywhere, or a mirror's NAMESPACE/TYPE/VERSION/PLATFORM/,
// or its terraform-provider-aws_3.42.0_linux_amd64.zip.
std::optional<Version> release_at(const std::string& path, const Tool& provider) {
  const std::vector<std::string> parts = split(path, '/');
  const std::vector<std::string> name = split(parts.back(), '_');
  if (name[0] != provider.program) return {};
  const auto above = [&](std::size_t levels) {
    return levels < parts.size() ? parts[parts.size() - 1 - levels] : "";
  };
  const auto is_in_folder_of_provider = [&](std::size_t levels) {
    return concat("/", provider.name)
        .ends_with(lower(concat("/", above(levels + 1), "/", above(levels))));
  };
  if (path.ends_with(concat("_", platform_name(), ".zip"))) {
    const bool is_same = above(1) != provider.type() || is_in_folder_of_provider(1);
    return is_same ? Version::parse(name[1]) : std::nullopt;
  }
  if (path.ends_with(".zip") || !is_program(path)) return {};
  const bool names_platform = matches("(linux|darwin|windows|freebsd)_[a-z0-9]+", above(1));
  if (names_platform && above(1) != platform_name()) return {};
  if (names_platform && above(3) == provider.type() && Version::parse(above(2))) {
    return is_in_folder_of_provider(3) ? Version::parse(above(2)) : std::nullopt;
  }
  return name.size() > 1 ? Version::parse(name[1]) : std::nullopt;
}

std::vector<HclItem> cli_config() {
  const std::string home = variable("HOME");
  const std::string chosen = variable("TF_CLI_CONFIG_FILE");
  const std::string text = chosen.empty()
                               ? concat(try_read_file(home + "/.terraformrc").value_or(""), "\n",
                                        try_read_file(home + "/.tofurc").value_or(""))
                               : try_read_file(chosen).value_or("");
  return outline_hcl(replace_all(text, "${HOME}", "$HOME")).items;
}

bool names_provider(Text address, const Tool& provider) {
  return lower(address) == provider.name || lower(address).ends_with("/" + provider.name);
}

std::vector<std::string> folders_in_cli_config(const std::string& home) {
  std::vector<std::string> folders;
  for (const HclItem& item : cli_config()) {
    if (item.name == "plugin_cache_dir") {
      folders.push_back(replace_all(item.literal.value_or(""), "$HOME", home));
    }
    for (const HclItem& method : item.body) {
      if (method.name == "filesystem_mirror") folders.push_back(method.literal_of("path"));
    }
  }
  return folders;
}

std::vector<std::string> provider_folders() {
  const std::string home = variable("HOME");
  const std::string data = variable("XDG_DATA_HOME");
  std::vector<std::string> folders = split(variable("SQUALL_PROVIDERS"), ':');
  folders.push_back(variable("TF_PLUGIN_CACHE_DIR"));
  for (std::string& folder : folders_in_cli_config(home)) folders.push_back(std::move(folder));
  folders.insert(folders.end(),
                 {home + "/.terraform.d/plugin-cache", home + "/.terraform.d/plugins",
                  (data.empty() ? home + "/.local/share" : data) + "/terraform/plugins",
                  "/usr/local/share/terraform/plugins", "/usr/share/terraform/plugins"});
  return folders;
}

}  // namespace

Binaries provider_binaries_below(const std::string& folder, const Tool& provider) {
  Binaries found;
  for (const std::string& path : files_below(absolute_path(folder))) {
    const std::optional<Version> version = release_at(path, provider);
    if (version && (!found.contains(*version) || found[*version].ends_with(".zip"))) {
      found[*version] = path;
    }
  }
  return found;
}

std::optional<Version> locked_release(const std::string& configuration, const Tool& provider) {
  const std::string text = try_read_file(configuration + "/.terraform.lock.hcl").value_or("");
  for (const HclItem& item : outline_hcl(text).items) {
    if (!item.labels.empty() && names_provider(item.labels[0], provider)) {
      return Version::parse(item.literal_of("version"));
    }
  }
  return std::nullopt;
}

std::string overriding_binary(const Tool& provider) {
  for (const HclItem& item : cli_config()) {
    for (const HclItem& method : item.body) {
      for (const HclItem& entry : method.body) {
        if (method.name != "dev_overrides" || !names_provider(entry.name, provider)) continue;
        const std::string folder = entry.literal.value_or("");
        for (const std::string& name : names_in(folder)) {
          if (split(name, '_')[0] == provider.program) return concat(folder, "/", name);
        }
      }
    }
  }
  return "";
}

Binaries provider_binaries_of_user(const Tool& provider, const std::string& configuration) {
  Binaries found;
  for (const char* own : {"/terraform.d/plugins", "/.terraform/providers", "/.terraform/plugins"}) {
    if (!configuration.empty()) found.merge(provider_binaries_below(configuration + own, provider));
  }
  for (const std::string& folder : provider_folders()) {
    if (!folder.empty()) found.merge(provider_binaries_below(folder, provider));
  }
  return found;
}

}  // namespace squall::runner
