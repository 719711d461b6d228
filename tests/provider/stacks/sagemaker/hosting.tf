resource "aws_sagemaker_model" "main" {
  name               = "main"
  execution_role_arn = local.role
  tags               = local.tags

  primary_container {
    image          = local.image
    model_data_url = "${local.bucket}/model.tar.gz"
    environment    = { LOG_LEVEL = "info" }
  }
}

resource "aws_sagemaker_endpoint_configuration" "main" {
  name = "main-${var.revision}"
  tags = local.tags

  production_variants {
    variant_name           = "main"
    model_name             = aws_sagemaker_model.main.name
    instance_type          = "ml.m5.large"
    initial_instance_count = var.revision
  }

  data_capture_config {
    enable_capture              = true
    initial_sampling_percentage = 50
    destination_s3_uri          = "${local.bucket}/capture"

    capture_options {
      capture_mode = "Input"
    }
  }

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_sagemaker_endpoint" "main" {
  name                 = "main"
  endpoint_config_name = aws_sagemaker_endpoint_configuration.main.name
  tags                 = local.tags
}

resource "aws_sagemaker_data_quality_job_definition" "main" {
  name     = "main"
  role_arn = local.role
  tags     = local.tags

  data_quality_app_specification {
    image_uri = local.image
  }
  data_quality_job_input {
    endpoint_input {
      endpoint_name = aws_sagemaker_endpoint.main.name
    }
  }
  data_quality_job_output_config {
    monitoring_outputs {
      s3_output {
        s3_uri = "${local.bucket}/quality"
      }
    }
  }
  job_resources {
    cluster_config {
      instance_count    = 1
      instance_type     = "ml.t3.medium"
      volume_size_in_gb = 20
    }
  }
}

resource "aws_sagemaker_monitoring_schedule" "main" {
  name = "main"
  tags = local.tags

  monitoring_schedule_config {
    monitoring_job_definition_name = aws_sagemaker_data_quality_job_definition.main.name
    monitoring_type                = "DataQuality"

    schedule_config {
      schedule_expression = "cron(0 ${var.revision} ? * * *)"
    }
  }
}

resource "aws_sagemaker_device_fleet" "main" {
  device_fleet_name     = "main"
  role_arn              = local.role
  description           = local.text
  enable_iot_role_alias = true
  tags                  = local.tags

  output_config {
    s3_output_location = "${local.bucket}/edge"
  }
}

resource "aws_sagemaker_device" "main" {
  device_fleet_name = aws_sagemaker_device_fleet.main.id

  device {
    device_name = "door"
    description = local.text
  }
}

resource "aws_sagemaker_hub" "main" {
  hub_name            = "main"
  hub_description     = local.text
  hub_search_keywords = ["r${var.revision}"]
  tags                = local.tags
}

resource "aws_sagemaker_model_package_group" "main" {
  model_package_group_name = "main"
  tags                     = local.tags
}

resource "aws_sagemaker_model_package_group_policy" "main" {
  model_package_group_name = aws_sagemaker_model_package_group.main.id

  resource_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = "arn:aws:iam::22222222222${var.revision}:root" }
      Action    = "sagemaker:DescribeModelPackage"
      Resource  = aws_sagemaker_model_package_group.main.arn
    }]
  })
}

resource "aws_sagemaker_model_card" "main" {
  model_card_name   = "main"
  model_card_status = "Draft"
  content           = jsonencode({ intended_uses = { purpose_of_model = local.text } })
  tags              = local.tags
}

resource "aws_sagemaker_model_card_export_job" "main" {
  model_card_export_job_name = "main"
  model_card_name            = aws_sagemaker_model_card.main.model_card_name

  output_config {
    s3_output_path = "${local.bucket}/cards"
  }
}
