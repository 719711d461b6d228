squall: 1
about: >-
  A product took more than three minutes to provision, and the provider's wait ended at three
  minutes with no way to lengthen it.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/20253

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
    event: create
    states:
      - {status: UNDER_CHANGE, for: 200s}
      - {status: AVAILABLE}

providers:
  3.50.0: [gives-up]
  3.51.0: fixed

steps:
  - terraform: apply
    vars:
      product_id: ${{ product.ProductViewDetail.ProductViewSummary.ProductId }}
      artifact_id: ${{ product.ProvisioningArtifactDetail.Id }}
    expect:
      exit: 0
      state: {aws_servicecatalog_provisioned_product.database: {status: AVAILABLE}}
    bugs:
      gives-up: {exit: 1, output: "timeout while waiting for state to become 'AVAILABLE'"}
