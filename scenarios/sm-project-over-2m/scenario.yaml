squall: 1
about: >-
  A project's Service Catalog product took more than two minutes to provision, and the project
  stayed CreateInProgress for as long. The provider gave up after two.
upstream: https://github.com/hashicorp/terraform-provider-aws/pull/25638

existing:
  - object: s3://templates/v1.json

given:
  - call: servicecatalog:CreateProduct
    with:
      Name: template
      Owner: ml
      ProductType: CLOUD_FORMATION_TEMPLATE
      ProvisioningArtifactParameters:
        Name: v1
        Type: CLOUD_FORMATION_TEMPLATE
        Info: {LoadTemplateFromURL: "https://templates.s3.amazonaws.com/v1.json"}
      IdempotencyToken: product
    as: product
  - call: servicecatalog:CreatePortfolio
    with: {DisplayName: ml, ProviderName: ml, IdempotencyToken: portfolio}
    as: portfolio
  - call: servicecatalog:AssociateProductWithPortfolio
    with:
      ProductId: "${{ product.ProductViewDetail.ProductViewSummary.ProductId }}"
      PortfolioId: "${{ portfolio.PortfolioDetail.Id }}"
  - call: servicecatalog:AssociatePrincipalWithPortfolio
    with:
      PortfolioId: "${{ portfolio.PortfolioDetail.Id }}"
      PrincipalARN: "arn:aws:iam::123456789012:user/squall"
      PrincipalType: IAM

lifecycles:
  - resource: servicecatalog:ProvisionedProduct
    event: create
    states:
      - {status: UNDER_CHANGE, for: 150s}
      - {status: AVAILABLE}

providers:
  4.14.0: [timeout]
  4.23.0: fixed

steps:
  - terraform: apply
    vars: {product_id: "${{ product.ProductViewDetail.ProductViewSummary.ProductId }}"}
    bugs:
      timeout: {exit: 1, output: "timeout while waiting for state to become 'CreateCompleted'"}
