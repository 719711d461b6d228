squall: 1
about: >-
  IAM listed a provider's client ids in another order than they were given in, and every plan
  wanted to replace it.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/29868

rules:
  - call: iam:GetOpenIDConnectProvider
    patch: {reverse: [ClientIDList]}

providers:
  4.66.1: [replaced-for-order]
  4.67.0: fixed

steps:
  - terraform: apply
  - terraform: plan
    bugs:
      replaced-for-order: {exit: 2, output: [client_id_list, forces replacement]}
