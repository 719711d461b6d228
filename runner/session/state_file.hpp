#pragma once

#include "base/value.hpp"

namespace squall::runner {

// What a terraform.tfstate holds.
struct TerraformState {
  // `module.m.aws_iam_role.web["a"]` -> its attributes, and `tainted`.
  Value resources = object();
  Value outputs = object();
  // The values of the outputs and attributes that Terraform marks as sensitive.
  Value sensitive = list();
  bool is_readable = true;
};

// An empty text is an empty state.
TerraformState parse_state(Text json);

}  // namespace squall::runner
