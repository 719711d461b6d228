# Cloud Control shares this stack, which spares a second life cycle on the slowest release.

resource "aws_cloudcontrolapi_resource" "log_group" {
  type_name     = "AWS::Logs::LogGroup"
  desired_state = jsonencode({ LogGroupName = "app", RetentionInDays = 7 * var.revision })
}

resource "aws_cloudcontrolapi_resource" "role" {
  type_name = "AWS::IAM::Role"

  desired_state = jsonencode({
    RoleName    = "app"
    Description = "Revision ${var.revision}"
    AssumeRolePolicyDocument = {
      Version   = "2012-10-17"
      Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
    }
  })
}

data "aws_cloudcontrolapi_resource" "ip_set" {
  type_name  = "AWS::WAFv2::IPSet"
  identifier = "blocked|${aws_wafv2_ip_set.blocked.id}|REGIONAL"

  lifecycle {
    postcondition {
      condition     = jsondecode(self.properties).Description == "Revision ${var.revision}"
      error_message = "Cloud Control does not see the IP set as WAF has it."
    }
  }
}
