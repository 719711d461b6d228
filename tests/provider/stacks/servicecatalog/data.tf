data "aws_servicecatalog_constraint" "launch" {
  id = aws_servicecatalog_constraint.launch.id
  lifecycle {
    postcondition {
      condition     = jsondecode(self.parameters).RoleArn == aws_iam_role.launch.arn
      error_message = "Not what was created."
    }
  }
}

data "aws_servicecatalog_launch_paths" "bucket" {
  product_id = aws_servicecatalog_product_portfolio_association.bucket.product_id
  depends_on = [aws_servicecatalog_principal_portfolio_association.caller]
  lifecycle {
    postcondition {
      condition     = self.summaries[*].name == tolist(["tools"])
      error_message = "Not what was created."
    }
  }
}

data "aws_servicecatalog_portfolio" "tools" {
  id = aws_servicecatalog_portfolio.tools.id
  lifecycle {
    postcondition {
      condition     = self.description == local.about
      error_message = "Not what was created."
    }
  }
}

data "aws_servicecatalog_portfolio_constraints" "tools" {
  portfolio_id = aws_servicecatalog_constraint.launch.portfolio_id
  depends_on   = [aws_servicecatalog_constraint.tags]
  lifecycle {
    postcondition {
      condition     = toset(self.details[*].type) == toset(["LAUNCH", "RESOURCE_UPDATE"])
      error_message = "Not what was created."
    }
  }
}

data "aws_servicecatalog_product" "bucket" {
  id = aws_servicecatalog_product.bucket.id
  lifecycle {
    postcondition {
      condition     = self.description == local.about
      error_message = "Not what was created."
    }
  }
}

data "aws_servicecatalog_provisioning_artifacts" "bucket" {
  product_id = aws_servicecatalog_provisioning_artifact.next.product_id
  lifecycle {
    postcondition {
      condition     = self.provisioning_artifact_details[*].name == tolist(["v1", "v2"])
      error_message = "Not what was created."
    }
  }
}
