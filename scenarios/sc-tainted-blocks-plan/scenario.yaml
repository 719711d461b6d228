squall: 1
about: >-
  After a failed update, a provisioned product's last record was FAILED. The provider waited for
  that record to succeed on every refresh, so no plan could be made.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/24574

given:
  - call: servicecatalog:CreateProduct
    with:
      Name: database
      Owner: platform
      ProductType: CLOUD_FORMATION_TEMPLATE
      ProvisioningArtifactParameters:
        Name: v1
        Info: {LoadTemplateFromURL: "https://templates.example.com/database-v1.yaml"}
    as: product

lifecycles:
  - resource: servicecatalog:ProvisionedProduct
    event: update
    states:
      - {status: UNDER_CHANGE, for: 1 read}
      - {status: TAINTED, reason: insufficient capacity}

providers:
  4.14.0: [refresh-fails]
  4.23.0: fixed

steps:
  - terraform: apply
    vars:
      product_id: ${{ product.ProductViewDetail.ProductViewSummary.ProductId }}
      artifact_id: ${{ product.ProvisioningArtifactDetail.Id }}
      size: small
  - terraform: apply
    vars: {size: huge}
    expect: {exit: 1, output: insufficient capacity}
  - terraform: plan
    # Empty or not: releases differ in whether the state keeps the rejected value.
    expect: {not_output: "Error:"}
    bugs:
      refresh-fails: {exit: 1, output: "unexpected state 'FAILED'"}
