squall: 1
about: >-
  A failed update was rolled back and left a provisioned product TAINTED. The provider lost AWS's
  reason, and could then not plan, update or destroy the product.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/24574

given:
  - call: servicecatalog:CreateProduct
    with:
      Name: bucket-maker
      Owner: platform-team
      ProductType: CLOUD_FORMATION_TEMPLATE
      ProvisioningArtifactParameters:
        Name: v1
        Type: CLOUD_FORMATION_TEMPLATE
        Info: {LoadTemplateFromURL: "https://templates.example.com/bucket.json"}
    as: product

lifecycles:
  - resource: servicecatalog:ProvisionedProduct
    event: update
    params: {ProvisioningParameters: [{Value: logs-taken}]}
    states:
      - {status: UNDER_CHANGE, for: 2 reads}
      - {status: TAINTED, reason: logs-taken already exists}

providers:
  4.11.0: [nil-error, stuck]
  4.14.0: [stuck]
  4.23.0: fixed
  5.16.0: fixed
  6.46.0: fixed

steps:
  - terraform: apply
    vars:
      product_id: ${{ product.ProductViewDetail.ProductViewSummary.ProductId }}
      artifact_id: ${{ product.ProvisioningArtifactDetail.Id }}
  - terraform: apply
    vars: {bucket_name: logs-taken}
    expect: {exit: 1, output: logs-taken already exists}
    bugs:
      nil-error: {exit: 1, output: "last error: %!s(<nil>)", continue: true}
  - terraform: plan
    expect: {exit: 2}
    bugs:
      stuck: {exit: 1, output: unexpected state}
  - terraform: apply
    vars: {bucket_name: logs-free}
  - terraform: destroy
