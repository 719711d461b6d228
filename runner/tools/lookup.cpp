#include "runner/tools/lookup.hpp"

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/config/hcl.hpp"
#include "runner/system/files.hpp"
#include "runner/system/process.hpp"

namespace squall::runner {

namespace {

// terraform-provider-aws_v3.42.0_x4 anywhere, or a mirror's NAMESPACE/TYPE/VERSION/PLATFORM/.
std::optional<Version> release_at(const std::string& path, const Tool& provider) {
  const std::vector<std::string> parts = split(path, '/');
  const std::vector<std::string> name = split(parts.back(), '_');
  if (name[0] != provider.program || path.ends_with(".zip") || !is_program(path)) return {};
  const auto above = [&](std::size_t levels) {
    return levels < parts.size() ? parts[parts.size() - 1 - levels] : "";
  };
  const bool names_platform = matches("(linux|darwin|windows|freebsd)_[a-z0-9]+", above(1));
  if (names_platform && above(1) != platform_name()) return {};
  if (names_platform && above(3) == provider.type() && Version::parse(above(2))) {
    const bool is_same =
        concat("/", provider.name).ends_with(lower(concat("/", above(4), "/", above(3))));
    return is_same ? Version::parse(above(2)) : std::nullopt;
  }
  return name.size() > 1 ? Version::parse(name[1]) : std::nullopt;
}

std::vector<std::string> folders_in_cli_config(const std::string& home) {
  const std::string chosen = variable("TF_CLI_CONFIG_FILE");
  const std::string text = chosen.empty()
                               ? concat(try_read_file(home + "/.terraformrc").value_or(""), "\n",
                                        try_read_file(home + "/.tofurc").value_or(""))
                               : try_read_file(chosen).value_or("");
  std::vector<std::string> folders;
  for (const HclItem& item : outline_hcl(replace_all(text, "${HOME}", "$HOME")).items) {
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
    if (const auto version = release_at(path, provider)) found.emplace(*version, path);
  }
  return found;
}

Binaries provider_binaries_of_user(const Tool& provider) {
  Binaries found;
  for (const std::string& folder : provider_folders()) {
    if (!folder.empty()) found.merge(provider_binaries_below(folder, provider));
  }
  return found;
}

}  // namespace squall::runner
