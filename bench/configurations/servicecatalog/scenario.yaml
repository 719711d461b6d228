squall: 1
steps:
  - terraform: apply
  - terraform: apply
    vars: {retention: long}
