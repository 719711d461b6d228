#pragma once

#include <string>
#include <vector>

#include "runner/system/process.hpp"

namespace squall::runner {

// The variables that lead a client to squall and to nothing else.

// Without all that chooses an account, a profile, an endpoint or a proxy.
Environment without_aws_settings(Environment environment);
// Without Terraform's arguments, variables, workspace, tokens and configuration files.
Environment without_terraform_settings(Environment environment);

// Dummy credentials for an account, and no other source of them.
Environment identity_variables(const std::string& account, const std::string& region);
Environment endpoint_variables(const std::string& url);
// Every connection goes through the server, but those to loopback and to `direct_hosts`.
Environment proxy_variables(const std::string& url, const std::string& ca_file,
                            const std::vector<std::string>& direct_hosts = {});

// Sets each of `variables`, in place of any of the same name.
void overlay(Environment& environment, const Environment& variables);

}  // namespace squall::runner
