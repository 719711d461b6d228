resource "aws_sagemaker_workforce" "main" {
  workforce_name = "main"

  oidc_config {
    client_id              = "client"
    client_secret          = "secret"
    issuer                 = "https://example.com"
    authorization_endpoint = "https://example.com/authorize"
    jwks_uri               = "https://example.com/keys"
    logout_endpoint        = "https://example.com/logout"
    token_endpoint         = "https://example.com/token"
    user_info_endpoint     = "https://example.com/user"
  }
  source_ip_config {
    cidrs = ["10.${var.revision}.0.0/16"]
  }
}

resource "aws_sagemaker_workteam" "main" {
  workteam_name  = "main"
  workforce_name = aws_sagemaker_workforce.main.id
  description    = local.text
  tags           = local.tags

  member_definition {
    oidc_member_definition {
      groups = ["group-${var.revision}"]
    }
  }
}

resource "aws_sagemaker_human_task_ui" "main" {
  human_task_ui_name = "main"
  tags               = local.tags

  ui_template {
    content = "<crowd-form></crowd-form>"
  }
}

resource "aws_sagemaker_flow_definition" "main" {
  flow_definition_name = "main"
  role_arn             = local.role
  tags                 = local.tags

  human_loop_config {
    human_task_ui_arn = aws_sagemaker_human_task_ui.main.arn
    workteam_arn      = aws_sagemaker_workteam.main.arn
    task_count        = 1
    task_description  = "Review it"
    task_title        = "Review"

    # Optional, but left out it is sent as 0, which AWS's model refuses.
    task_availability_lifetime_in_seconds = 3600
  }
  output_config {
    s3_output_path = "${local.bucket}/reviews"
  }
}

resource "aws_sagemaker_labeling_job" "main" {
  labeling_job_name    = "main"
  label_attribute_name = "label"
  role_arn             = local.role
  tags                 = { Team = "ml" } # changing them would replace the job

  human_task_config {
    workteam_arn                            = aws_sagemaker_workteam.main.arn
    number_of_human_workers_per_data_object = 1
    task_description                        = "Label it"
    task_title                              = "Label"
    task_time_limit_in_seconds              = 300

    ui_config {
      ui_template_s3_uri = "${local.bucket}/template.html"
    }
  }
  input_config {
    data_source {
      s3_data_source {
        manifest_s3_uri = "${local.bucket}/input.manifest"
      }
    }
  }
  output_config {
    s3_output_path = "${local.bucket}/labels"
  }
}
