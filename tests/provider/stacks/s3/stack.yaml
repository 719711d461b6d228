import:
  aws_s3_object: "{bucket}/{key}"
unread:
  aws_s3_bucket: [force_destroy]
  aws_s3_object.page: [checksum_algorithm, content, force_destroy]
  aws_s3_object.held: [content, force_destroy, object_lock_mode, object_lock_retain_until_date]
