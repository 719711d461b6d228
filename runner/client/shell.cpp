#include "runner/client/shell.hpp"

#include "base/regex.hpp"
#include "base/text.hpp"
#include "runner/client/outside.hpp"
#include "runner/client/stand_in.hpp"
#include "runner/session/wiring.hpp"

namespace squall::runner {

namespace {

std::string unset_line(const Environment& exported) {
  std::set<std::string> names = {"AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_SESSION_TOKEN",
                                 "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS"};
  const Environment kept = without_aws_settings(current_environment());
  for (const auto& [name, value] : current_environment()) {
    if (!kept.contains(name) && !exported.contains(name) && matches(R"([A-Za-z_]\w*)", name)) {
      names.insert(name);
    }
  }
  return concat("unset ", join(std::vector(names.begin(), names.end()), " "), "\n");
}

// Those of servers that have long gone. Each use writes the authority again.
void clear_old_shells(const std::string& shells, const std::string& current) {
  constexpr std::int64_t month = 30 * one_day * 1'000'000;
  for (const std::string& name : names_in(shells)) {
    const std::string folder = concat(shells, "/", name);
    if (modified_at(folder) + month < modified_at(current + "/context.json")) remove_tree(folder);
  }
}

}  // namespace

std::string shell_exports(const ServerChoice& server, const Notify& notify) {
  const std::string shells = Cache().folder() + "/shells";
  const std::string folder =
      concat(shells, "/",
             stable_hash_text(concat(server.url, server.account, server.direct_hosts.empty())));
  std::vector<std::string> direct = server.direct_hosts;
  direct.push_back(split(server.url, '/').at(2));
  Environment variables = identity_variables(server.account, server.region);
  overlay(variables, endpoint_variables(server.url));
  overlay(variables, proxy_variables(server.url, folder + "/ca.pem", direct));
  overlay(variables, guard_variables(current_environment()));
  std::string path_line;
  try {
    const StandInContext context{.launchers = {real_path(own_program())},
                                 .server_url = server.url,
                                 .has_direct_hosts = !server.direct_hosts.empty()};
    StandIns stand_ins(folder, context);
    overlay(variables, stand_ins.in_place_of(current_environment()));
    path_line = concat("export PATH=", shell_quote(stand_ins.programs_folder()), ":\"$PATH\"\n");
    clear_old_shells(shells, folder);
    fetch_authority(folder, context);
  } catch (const SetupError& error) {
    notify(error.what());
    // An SDK would refuse to start on a missing file, even for plain HTTP.
    variables.erase("AWS_CA_BUNDLE");
  }
  std::string text = unset_line(variables);
  for (const auto& [name, value] : variables) {
    const bool is_plain = matches(R"([\w./:,-]+)", value);
    text += concat("export ", name, "=", is_plain ? value : shell_quote(value), "\n");
  }
  return text + path_line;
}

}  // namespace squall::runner
