data "aws_wafv2_ip_set" "blocked" {
  name  = aws_wafv2_ip_set.blocked.name
  scope = "REGIONAL"

  lifecycle {
    postcondition {
      condition     = self.arn == aws_wafv2_ip_set.blocked.arn
      error_message = "The look-up found something else."
    }
  }
}

data "aws_wafv2_regex_pattern_set" "bots" {
  name  = aws_wafv2_regex_pattern_set.bots.name
  scope = "REGIONAL"

  lifecycle {
    postcondition {
      condition     = self.arn == aws_wafv2_regex_pattern_set.bots.arn
      error_message = "The look-up found something else."
    }
  }
}

data "aws_wafv2_rule_group" "own" {
  name  = aws_wafv2_rule_group.own.name
  scope = "REGIONAL"

  lifecycle {
    postcondition {
      condition     = self.arn == aws_wafv2_rule_group.own.arn
      error_message = "The look-up found something else."
    }
  }
}

data "aws_wafv2_web_acl" "web" {
  name  = aws_wafv2_web_acl.web.name
  scope = "REGIONAL"

  lifecycle {
    postcondition {
      condition     = self.arn == aws_wafv2_web_acl.web.arn
      error_message = "The look-up found something else."
    }
  }
}

data "aws_wafv2_managed_rule_group" "common" {
  vendor_name = "AWS"
  name        = "AWSManagedRulesCommonRuleSet"
  scope       = "REGIONAL"

  lifecycle {
    postcondition {
      condition     = self.capacity == 700 && length(self.rules) > 0
      error_message = "The core rule set is not described."
    }
  }
}
