squall: 1
about: >-
  When provisioning_artifact_name changed, the provider sent the id of the version already in use.
  AWS accepted the update, and the product stayed on the old version.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/26271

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
  - call: servicecatalog:CreateProvisioningArtifact
    with:
      ProductId: ${{ product.ProductViewDetail.ProductViewSummary.ProductId }}
      Parameters:
        Name: v2
        Info: {LoadTemplateFromURL: "https://templates.example.com/database-v2.yaml"}

providers:
  4.65.0: [old-version-kept]
  4.66.0: fixed

steps:
  - terraform: apply
    vars:
      product_id: ${{ product.ProductViewDetail.ProductViewSummary.ProductId }}
      release: v1
  - terraform: apply
    vars: {release: v2}
  - call: servicecatalog:SearchProvisionedProducts
    with:
      AccessLevelFilter: {Key: Account, Value: self}
    expect:
      response: {ProvisionedProducts: [{ProvisioningArtifactName: v2}]}
    bugs:
      old-version-kept:
        response: {ProvisionedProducts: [{ProvisioningArtifactName: v1}]}
