squall: 1
existing:
  - vpc: vpc-0a0a0a0a
steps:
  - terraform: apply
  - terraform: apply
    vars: {revision: 2}
