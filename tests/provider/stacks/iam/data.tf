data "aws_iam_policy_document" "grant" {
  statement {
    actions   = ["s3:GetObject", "s3:GetObjectVersion${var.revision}"]
    resources = ["*"]
  }
}

data "aws_iam_access_keys" "found" {
  user = aws_iam_access_key.ann.user
  lifecycle {
    postcondition {
      condition     = one(self.access_keys).status == local.status
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_account_alias" "found" {
  depends_on = [aws_iam_account_alias.account]
  lifecycle {
    postcondition {
      condition     = self.account_alias == "example-${var.revision}"
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_group" "found" {
  group_name = aws_iam_group_membership.ops.group
  lifecycle {
    postcondition {
      condition     = self.users[*].user_name == tolist(aws_iam_group_membership.ops.users)
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_instance_profile" "found" {
  name = aws_iam_instance_profile.web.name
  lifecycle {
    postcondition {
      condition     = self.role_name == aws_iam_instance_profile.web.role
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_instance_profiles" "found" {
  role_name = aws_iam_instance_profile.web.role
  lifecycle {
    postcondition {
      condition     = one(self.arns) == aws_iam_instance_profile.web.arn
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_openid_connect_provider" "found" {
  url        = "https://id.example.com/ci"
  depends_on = [aws_iam_openid_connect_provider.ci]
  lifecycle {
    postcondition {
      condition     = contains(self.client_id_list, "client-${var.revision}")
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_outbound_web_identity_federation" "found" {
  lifecycle {
    postcondition {
      condition     = self.issuer_identifier == aws_iam_outbound_web_identity_federation.account.issuer_identifier
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_policy" "found" {
  name        = "AWSLambdaBasicExecutionRole"
  path_prefix = "/service-role/"
  lifecycle {
    postcondition {
      condition     = strcontains(self.policy, "logs:PutLogEvents")
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_principal_policy_simulation" "found" {
  policy_source_arn = aws_iam_user.ann.arn
  action_names      = ["s3:GetObject", "iam:DeleteRole"]
  depends_on        = [aws_iam_user_policy.ann]
  lifecycle {
    postcondition {
      condition     = [for result in self.results : result.action_name if result.allowed] == ["s3:GetObject"]
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_role" "found" {
  name = aws_iam_role.web.name
  lifecycle {
    postcondition {
      condition     = self.max_session_duration == 3600 * var.revision
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_role_policies" "found" {
  role_name = aws_iam_role_policy.web.role
  lifecycle {
    postcondition {
      condition     = one(self.policy_names) == "inline"
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_role_policy_attachments" "found" {
  role_name = aws_iam_role_policy_attachment.web.role
  lifecycle {
    postcondition {
      condition     = contains(self.attached_policies[*].policy_arn, local.aws)
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_roles" "found" {
  path_prefix = aws_iam_role.web.path
  lifecycle {
    postcondition {
      condition     = one(self.names) == "web"
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_saml_provider" "found" {
  arn = aws_iam_saml_provider.staff.arn
  lifecycle {
    postcondition {
      condition     = self.valid_until == "209${var.revision}-01-01T00:00:00Z"
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_server_certificate" "found" {
  name = aws_iam_server_certificate.site.name
  lifecycle {
    postcondition {
      condition     = self.expiration_date == "2120-01-01T00:00:00Z"
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_session_context" "found" {
  arn = "arn:aws:sts::123456789012:assumed-role/${aws_iam_role.web.name}/deploy"
  lifecycle {
    postcondition {
      condition     = self.issuer_arn == aws_iam_role.web.arn
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_user" "found" {
  user_name = aws_iam_user.ann.name
  lifecycle {
    postcondition {
      condition     = self.path == "/staff/${var.revision}/"
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_user_ssh_key" "found" {
  username          = aws_iam_user.ann.name
  ssh_public_key_id = aws_iam_user_ssh_key.ann.ssh_public_key_id
  encoding          = "PEM"
  lifecycle {
    postcondition {
      condition     = startswith(self.public_key, "-----BEGIN PUBLIC KEY-----")
      error_message = "Not what was created."
    }
  }
}

data "aws_iam_users" "found" {
  path_prefix = aws_iam_user.ann.path
  lifecycle {
    postcondition {
      condition     = one(self.names) == "ann"
      error_message = "Not what was created."
    }
  }
}
