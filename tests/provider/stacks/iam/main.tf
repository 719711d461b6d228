# Every IAM resource type. The data sources are in data.tf.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "revision" {
  type    = number
  default = 1
}

locals {
  first  = var.revision == 1
  tags   = { Revision = var.revision, "Only${var.revision}" = "yes" }
  status = local.first ? "Active" : "Inactive"
  aws    = "arn:aws:iam::aws:policy/${local.first ? "AmazonS3ReadOnlyAccess" : "job-function/ViewOnlyAccess"}"
  grant  = data.aws_iam_policy_document.grant.json

  trust = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = ["sts:AssumeRole"]
      Principal = { Service = ["ec2.amazonaws.com"], AWS = "22222222222${var.revision}" }
    }]
  })
}

resource "aws_iam_policy" "grant" {
  name        = "grant"
  path        = "/app/"
  description = "Reads objects"
  policy      = local.grant
  tags        = local.tags
}

resource "aws_iam_role" "web" {
  name                 = "web"
  path                 = "/app/"
  description          = "Revision ${var.revision}"
  assume_role_policy   = local.trust
  max_session_duration = 3600 * var.revision
  permissions_boundary = local.first ? aws_iam_policy.grant.arn : "arn:aws:iam::aws:policy/PowerUserAccess"
  tags                 = local.tags
}

resource "aws_iam_role_policy" "web" {
  name   = "inline"
  role   = aws_iam_role.web.name
  policy = local.grant
}

resource "aws_iam_role_policy_attachment" "web" {
  role       = aws_iam_role.web.name
  policy_arn = local.aws
}

resource "aws_iam_instance_profile" "web" {
  name = "web"
  role = local.first ? aws_iam_role.web.name : aws_iam_role.exclusive.name
  tags = local.tags
}

resource "aws_iam_service_linked_role" "scaling" {
  aws_service_name = "autoscaling.amazonaws.com"
  custom_suffix    = "web"
  description      = "Revision ${var.revision}"
  tags             = local.tags
}

resource "aws_iam_user" "ann" {
  name                 = "ann"
  path                 = "/staff/${var.revision}/"
  permissions_boundary = local.first ? aws_iam_policy.grant.arn : null
  tags                 = local.tags
}

resource "aws_iam_user_policy" "ann" {
  name   = "inline"
  user   = aws_iam_user.ann.name
  policy = local.grant
}

resource "aws_iam_user_policy_attachment" "ann" {
  user       = aws_iam_user.ann.name
  policy_arn = local.aws
}

resource "aws_iam_group" "ops" {
  name = "ops"
  path = "/teams/${var.revision}/"
}

resource "aws_iam_group_policy" "ops" {
  name   = "inline"
  group  = aws_iam_group.ops.name
  policy = local.grant
}

resource "aws_iam_group_policy_attachment" "ops" {
  group      = aws_iam_group.ops.name
  policy_arn = local.aws
}

resource "aws_iam_group_membership" "ops" {
  name  = "ops"
  group = aws_iam_group.ops.name
  users = [local.first ? aws_iam_user.exclusive.name : aws_iam_user.ann.name]
}

resource "aws_iam_user_group_membership" "ann" {
  user   = aws_iam_user.ann.name
  groups = [aws_iam_group.exclusive.name]
}

resource "aws_iam_policy_attachment" "grant" {
  name       = "grant"
  policy_arn = aws_iam_policy.grant.arn
  roles      = [aws_iam_role.web.name]
  users      = local.first ? [aws_iam_user.ann.name] : []
  groups     = local.first ? [] : [aws_iam_group.ops.name]
}

# The exclusive resources remove what they do not list, so they have entities of their own.
resource "aws_iam_role" "exclusive" {
  name                  = "exclusive"
  assume_role_policy    = local.trust
  force_detach_policies = true
}

resource "aws_iam_user" "exclusive" {
  name          = "exclusive"
  force_destroy = true
}

resource "aws_iam_group" "exclusive" {
  name = "exclusive"
}

resource "aws_iam_role_policy" "exclusive" {
  name   = "inline-${var.revision}"
  role   = aws_iam_role.exclusive.name
  policy = local.grant
}

resource "aws_iam_user_policy" "exclusive" {
  name   = "inline-${var.revision}"
  user   = aws_iam_user.exclusive.name
  policy = local.grant
}

resource "aws_iam_group_policy" "exclusive" {
  name   = "inline-${var.revision}"
  group  = aws_iam_group.exclusive.name
  policy = local.grant
}

resource "aws_iam_role_policies_exclusive" "exclusive" {
  role_name    = aws_iam_role.exclusive.name
  policy_names = [aws_iam_role_policy.exclusive.name]
}

resource "aws_iam_user_policies_exclusive" "exclusive" {
  user_name    = aws_iam_user.exclusive.name
  policy_names = [aws_iam_user_policy.exclusive.name]
}

resource "aws_iam_group_policies_exclusive" "exclusive" {
  group_name   = aws_iam_group.exclusive.name
  policy_names = [aws_iam_group_policy.exclusive.name]
}

resource "aws_iam_role_policy_attachments_exclusive" "exclusive" {
  role_name   = aws_iam_role.exclusive.name
  policy_arns = [local.aws]
}

resource "aws_iam_user_policy_attachments_exclusive" "exclusive" {
  user_name   = aws_iam_user.exclusive.name
  policy_arns = [local.aws]
}

# Destroying this detaches nothing, and a group cannot be forced, so it ends with no policy.
resource "aws_iam_group_policy_attachments_exclusive" "exclusive" {
  group_name  = aws_iam_group.exclusive.name
  policy_arns = local.first ? [local.aws] : []
}

resource "aws_iam_access_key" "ann" {
  user   = aws_iam_user.ann.name
  status = local.status
}

resource "aws_iam_user_login_profile" "ann" {
  user                    = aws_iam_user.ann.name
  password_reset_required = local.first
  depends_on              = [aws_iam_account_password_policy.account]
}

resource "aws_iam_user_ssh_key" "ann" {
  username   = aws_iam_user.ann.name
  encoding   = "SSH"
  public_key = local.ssh_key
  status     = local.status
}

resource "aws_iam_signing_certificate" "ann" {
  user_name        = aws_iam_user.ann.name
  certificate_body = local.certificate
  status           = local.status
}

resource "aws_iam_service_specific_credential" "ann" {
  user_name    = aws_iam_user.ann.name
  service_name = "codecommit.amazonaws.com"
  status       = local.status
}

resource "aws_iam_virtual_mfa_device" "phone" {
  virtual_mfa_device_name = "phone"
  path                    = "/staff/"
  tags                    = local.tags
}

# The provider cannot rename one and retag it at once: see scenarios/iam-certificate-rename-retag.
resource "aws_iam_server_certificate" "site" {
  name             = "site-${var.revision}"
  path             = "/web/${var.revision}/"
  certificate_body = local.certificate
  private_key      = local.private_key
}

resource "aws_iam_server_certificate" "tagged" {
  name             = "tagged"
  certificate_body = local.certificate
  private_key      = local.private_key
  tags             = local.tags
}

resource "aws_iam_openid_connect_provider" "ci" {
  url             = "https://id.example.com/ci"
  client_id_list  = ["sts.amazonaws.com", "client-${var.revision}"]
  thumbprint_list = [sha1(var.revision)]
  tags            = local.tags
}

resource "aws_iam_saml_provider" "staff" {
  name = "staff"
  tags = local.tags

  saml_metadata_document = <<-XML
    <EntityDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" entityID="https://idp.example.com"
                      validUntil="209${var.revision}-01-01T00:00:00Z">
      <IDPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">
        <KeyDescriptor use="signing">
          <KeyInfo xmlns="http://www.w3.org/2000/09/xmldsig#">
            <X509Data><X509Certificate>${replace(local.certificate, "/-----.*-----/", "")}</X509Certificate></X509Data>
          </KeyInfo>
        </KeyDescriptor>
      </IDPSSODescriptor>
    </EntityDescriptor>
  XML
}

resource "aws_iam_account_alias" "account" {
  account_alias = "example-${var.revision}"
}

resource "aws_iam_account_password_policy" "account" {
  minimum_password_length = 10 + var.revision
  require_symbols         = true
  max_password_age        = local.first ? null : 90
}

resource "aws_iam_security_token_service_preferences" "account" {
  global_endpoint_token_version = "v${var.revision}Token"
}

resource "aws_iam_organizations_features" "account" {
  enabled_features = local.first ? ["RootSessions"] : ["RootCredentialsManagement"]
}

resource "aws_iam_outbound_web_identity_federation" "account" {}
