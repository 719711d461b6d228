import:
  aws_iam_group_membership: false
  aws_iam_policy_attachment: false
  aws_iam_security_token_service_preferences: false
  aws_iam_group_policies_exclusive: "{group_name}"
  aws_iam_group_policy_attachment: "{group}/{policy_arn}"
  aws_iam_group_policy_attachments_exclusive: "{group_name}"
  aws_iam_outbound_web_identity_federation: "123456789012"
  aws_iam_role_policies_exclusive: "{role_name}"
  aws_iam_role_policy_attachment: "{role}/{policy_arn}"
  aws_iam_role_policy_attachments_exclusive: "{role_name}"
  aws_iam_server_certificate: "{name}"
  aws_iam_user_group_membership: "{user}/exclusive"
  aws_iam_user_policies_exclusive: "{user_name}"
  aws_iam_user_policy_attachment: "{user}/{policy_arn}"
  aws_iam_user_policy_attachments_exclusive: "{user_name}"
  aws_iam_user_ssh_key: "{username}:{ssh_public_key_id}:{encoding}"
unread:
  aws_iam_role: [force_detach_policies]
  aws_iam_server_certificate: [private_key]
  aws_iam_user: [force_destroy]
  aws_iam_user_login_profile: [password_length, password_reset_required]
