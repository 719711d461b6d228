squall: 1
about: >-
  UpdateProduct has no member for a product's versions. The provider reported an edit to
  provisioning_artifact_parameters as applied, while AWS kept the old version. No fault is needed.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/19506

providers:
  3.42.0: [edit-ignored]
  4.67.0: [edit-ignored]
  5.16.0: fixed
  6.46.0: fixed

steps:
  - terraform: apply
  - terraform: apply
    vars: {release: v2}
    expect:
      state:
        aws_servicecatalog_product.queue: {provisioning_artifact_parameters: [{name: v2}]}
  - call: servicecatalog:ListProvisioningArtifacts
    about: Terraform reports success either way. Only the server tells the bug from the fix.
    with: {ProductId: "${{ output.product_id }}"}
    expect:
      response: {ProvisioningArtifactDetails: [{Name: v2}]}
    bugs:
      edit-ignored:
        response: {ProvisioningArtifactDetails: [{Name: v1}]}
  - terraform: plan
  - terraform: destroy
