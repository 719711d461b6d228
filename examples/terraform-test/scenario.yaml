squall: 1
about: The account already has the company's boundary, and IAM is slow to show a new user.
account: "111122223333"

given:
  - call: iam:CreatePolicy
    with:
      PolicyName: company-boundary
      PolicyDocument: >-
        {"Version": "2012-10-17",
         "Statement": [{"Effect": "Allow", "Action": "s3:*", "Resource": "*"}]}

rules:
  - call: iam:GetUser
    params: {UserName: deploy}
    after: iam:CreateUser
    for: 30s
    stale: true
