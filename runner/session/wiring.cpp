#include "runner/session/wiring.hpp"

#include "base/text.hpp"

namespace squall::runner {

Environment without_aws_settings(Environment environment) {
  std::erase_if(environment, [](const auto& entry) {
    const std::string name = upper(entry.first);
    if (one_of(name, {"AWS_PAGER", "AWS_DEFAULT_OUTPUT"})) return false;
    return name.starts_with("AWS_") || name.starts_with("TF_AWS_") || name.ends_with("_PROXY") ||
           one_of(name, {"BOTO_CONFIG", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"});
  });
  return environment;
}

Environment without_terraform_settings(Environment environment) {
  std::erase_if(environment, [](const auto& entry) {
    const std::string& name = entry.first;
    return name.starts_with("TF_") || name.starts_with("TOFU_") || name.starts_with("XDG_") ||
           name.starts_with("OTEL_") || name == "TERRAFORM_CONFIG";
  });
  environment["CHECKPOINT_DISABLE"] = "1";
  return environment;
}

Environment identity_variables(const std::string& account, const std::string& region) {
  return {{"AWS_ACCESS_KEY_ID", account},
          {"AWS_SECRET_ACCESS_KEY", "squall"},
          {"AWS_REGION", region},
          {"AWS_DEFAULT_REGION", region},
          {"AWS_CONFIG_FILE", "/dev/null"},
          {"AWS_SHARED_CREDENTIALS_FILE", "/dev/null"},
          {"AWS_EC2_METADATA_DISABLED", "true"}};
}

Environment endpoint_variables(const std::string& url) {
  return {{"AWS_ENDPOINT_URL", url}, {"SQUALL_URL", url}};
}

Environment proxy_variables(const std::string& url, const std::string& ca_file,
                            const std::vector<std::string>& direct_hosts) {
  std::string direct = "127.0.0.1,localhost";
  for (const std::string& host : direct_hosts) direct += concat(",", host);
  return {{"HTTPS_PROXY", url},       {"https_proxy", url},      {"HTTP_PROXY", url},
          {"http_proxy", url},        {"NO_PROXY", direct},      {"no_proxy", direct},
          {"SSL_CERT_FILE", ca_file}, {"AWS_CA_BUNDLE", ca_file}};
}

void overlay(Environment& environment, const Environment& variables) {
  for (const auto& [name, value] : variables) environment[name] = value;
}

}  // namespace squall::runner
