# The types that most configurations use, written so that old releases accept them.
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
  tags = { Revision = var.revision }
}

data "aws_iam_policy" "managed" {
  arn = "arn:aws:iam::aws:policy/${var.revision == 1 ? "AmazonS3ReadOnlyAccess" : "IAMReadOnlyAccess"}"
}

data "aws_iam_policy_document" "queues" {
  statement {
    actions   = ["sqs:SendMessage"]
    resources = ["arn:aws:sqs:*:*:jobs-${var.revision}"]
  }
}

data "aws_iam_policy_document" "trust" {
  statement {
    actions = var.revision == 1 ? ["sts:AssumeRole"] : ["sts:AssumeRole", "sts:TagSession"]
    principals {
      type        = "AWS"
      identifiers = [aws_iam_user.deploy.arn]
    }
  }
}

resource "aws_iam_policy" "queues" {
  name   = "queues"
  policy = data.aws_iam_policy_document.queues.json
  tags   = local.tags
}

resource "aws_iam_user" "deploy" {
  name          = "deploy"
  force_destroy = true
  tags          = local.tags
}

resource "aws_iam_group" "bots" {
  name = "bots"
  path = "/v${var.revision}/"
}

resource "aws_iam_role" "worker" {
  name               = "worker"
  description        = "Revision ${var.revision}"
  assume_role_policy = data.aws_iam_policy_document.trust.json
  tags               = local.tags
}

resource "aws_iam_role_policy" "worker" {
  name   = "queues"
  role   = aws_iam_role.worker.id
  policy = data.aws_iam_policy_document.queues.json
}

resource "aws_iam_role_policy_attachment" "worker" {
  role       = aws_iam_role.worker.id
  policy_arn = data.aws_iam_policy.managed.arn
}

resource "aws_iam_instance_profile" "worker" {
  name = "worker"
  role = aws_iam_role.worker.id
  tags = local.tags
}

resource "aws_iam_user_policy" "deploy" {
  name   = "queues"
  user   = aws_iam_user.deploy.id
  policy = data.aws_iam_policy_document.queues.json
}

resource "aws_iam_user_policy_attachment" "deploy" {
  user       = aws_iam_user.deploy.id
  policy_arn = aws_iam_policy.queues.arn
}

resource "aws_iam_user_group_membership" "deploy" {
  user   = aws_iam_user.deploy.id
  groups = [aws_iam_group.bots.id]
}

resource "aws_iam_group_policy_attachment" "bots" {
  group      = aws_iam_group.bots.id
  policy_arn = aws_iam_policy.queues.arn
}

resource "aws_iam_access_key" "deploy" {
  user   = aws_iam_user.deploy.id
  status = var.revision == 1 ? "Active" : "Inactive"
}

resource "aws_iam_service_linked_role" "spot" {
  aws_service_name = "spot.amazonaws.com"
  description      = "Revision ${var.revision}"
}

data "aws_iam_role" "worker" {
  name = aws_iam_role.worker.id
  lifecycle {
    postcondition {
      condition     = self.description == "Revision ${var.revision}"
      error_message = "Not what was created."
    }
  }
}
