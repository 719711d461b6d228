resource "aws_sagemaker_algorithm" "main" {
  algorithm_name = "main"
  tags           = local.tags

  training_specification {
    training_image                    = local.image
    supported_training_instance_types = ["ml.m5.large"]

    training_channels {
      name                    = "train"
      supported_content_types = ["text/csv"]
      supported_input_modes   = ["File"]
    }
  }
}

resource "aws_sagemaker_training_job" "main" {
  training_job_name = "main"
  role_arn          = local.role
  hyper_parameters  = { k = "2" }
  tags              = local.tags

  algorithm_specification {
    training_image      = local.image
    training_input_mode = "File"
  }
  input_data_config {
    channel_name = "train"

    data_source {
      s3_data_source {
        s3_data_type              = "S3Prefix"
        s3_data_distribution_type = "FullyReplicated"
        s3_uri                    = "${local.bucket}/train"
      }
    }
  }
  output_data_config {
    s3_output_path = "${local.bucket}/trained"
  }
  resource_config {
    instance_type     = "ml.m5.large"
    instance_count    = 1
    volume_size_in_gb = 10
  }
  stopping_condition {
    max_runtime_in_seconds = 3600
  }
}

resource "aws_sagemaker_hyper_parameter_tuning_job" "main" {
  name = "main"
  tags = local.tags

  config {
    strategy = "Bayesian"

    objective {
      metric_name = "test:msd"
      type        = "Minimize"
    }
    parameter_ranges {
      integer_parameter_ranges {
        name         = "epochs"
        min_value    = "1"
        max_value    = "10"
        scaling_type = "Auto"
      }
    }
    resource_limits {
      max_number_of_training_jobs = 2
      max_parallel_training_jobs  = 1
    }
  }

  training_job_definition {
    role_arn                = local.role
    static_hyper_parameters = { k = "2" }

    algorithm_specification {
      training_image      = local.image
      training_input_mode = "File"
    }
    output_data_config {
      s3_output_path = "${local.bucket}/tuned"
    }
    resource_config {
      instance_type     = "ml.m5.large"
      instance_count    = 1
      volume_size_in_gb = 10
    }
    stopping_condition {
      max_runtime_in_seconds = 3600
    }
  }
}

resource "aws_sagemaker_feature_group" "main" {
  feature_group_name             = "main"
  record_identifier_feature_name = "id"
  event_time_feature_name        = "time"
  role_arn                       = local.role
  tags                           = local.tags

  dynamic "feature_definition" {
    for_each = ["id", "time"]
    content {
      feature_name = feature_definition.value
      feature_type = "String"
    }
  }
  online_store_config {
    enable_online_store = true

    ttl_duration {
      unit  = "Days"
      value = var.revision
    }
  }
  offline_store_config {
    s3_storage_config {
      s3_uri = "${local.bucket}/features"
    }
  }
}

resource "aws_sagemaker_pipeline" "main" {
  pipeline_name         = "main"
  pipeline_display_name = "main-${var.revision}"
  role_arn              = local.role
  tags                  = local.tags

  pipeline_definition = jsonencode({
    Version = "2020-12-01"
    Steps   = [{ Name = "Stop", Type = "Fail", Arguments = { ErrorMessage = local.text } }]
  })
}
