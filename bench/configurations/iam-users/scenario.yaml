squall: 1
steps:
  - terraform: apply
  - terraform: apply
    vars: {revision: 2}
