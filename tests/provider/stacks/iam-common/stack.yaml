releases: [3.74.0, 4.67.0, 5.16.0]
ci: [5.16.0]
import:
  aws_iam_group_policy_attachment: "{group}/{policy_arn}"
  aws_iam_role_policy_attachment: "{role}/{policy_arn}"
  aws_iam_user_group_membership: "{user}/bots"
  aws_iam_user_policy_attachment: "{user}/{policy_arn}"
unread:
  aws_iam_user: [force_destroy]
