releases: [3.74.0, 4.67.0, 5.16.0]
ci: [5.16.0]
existing:
  - role: arn:aws:iam::123456789012:role/sagemaker
  - vpc: vpc-0a1b2c3d4e5f60001
  - subnet: subnet-0a1b2c3d4e5f60001
  - security_group: sg-0a1b2c3d4e5f60001
  - security_group: sg-0a1b2c3d4e5f60002
