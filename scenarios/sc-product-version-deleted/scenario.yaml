squall: 1
about: >-
  The version that a product was created with is deleted outside Terraform. The provider never
  reads it back, so the plan stays empty. No release has fixed this.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/19506

providers:
  3.42.0: [drift-unseen]
  6.46.0: [drift-unseen]

steps:
  - terraform: apply
  - call: servicecatalog:ListProvisioningArtifacts
    with: {ProductId: "${{ output.product_id }}"}
    as: original
  - call: servicecatalog:CreateProvisioningArtifact
    about: A product's only version cannot be deleted.
    with:
      ProductId: ${{ output.product_id }}
      Parameters:
        Name: v2
        Type: CLOUD_FORMATION_TEMPLATE
        Info: {LoadTemplateFromURL: "https://templates.example.com/queue-v2.json"}
  - call: servicecatalog:DeleteProvisioningArtifact
    with:
      ProductId: ${{ output.product_id }}
      ProvisioningArtifactId: ${{ original.ProvisioningArtifactDetails.0.Id }}
  - terraform: plan
    expect: {exit: 2}
    bugs:
      drift-unseen: {exit: 0, output: No changes}
