squall: 1
existing:
  - role: arn:aws:iam::123456789012:role/sagemaker
steps:
  - terraform: apply
  - terraform: apply
    vars: {revision: 2}
