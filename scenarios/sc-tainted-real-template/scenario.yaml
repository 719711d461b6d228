squall: 1
about: >-
  An update gave a product's bucket a name that was taken, so AWS rolled it back and left the
  product TAINTED; the provider lost the reason and could no longer plan. Nothing is scripted
  here: the template is evaluated, and really fails.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/24574

given:
  - call: s3:CreateBucket
    with: {Bucket: templates}
  - call: s3:PutObject
    with:
      Bucket: templates
      Key: bucket.yaml
      Body: |
        Parameters:
          BucketName: {Type: String}
        Resources:
          Bucket:
            Type: AWS::S3::Bucket
            Properties:
              BucketName: !Ref BucketName
        Outputs:
          Arn:
            Value: !GetAtt Bucket.Arn
  - call: servicecatalog:CreateProduct
    with:
      Name: bucket
      Owner: platform
      ProductType: CLOUD_FORMATION_TEMPLATE
      ProvisioningArtifactParameters:
        Name: v1
        Info: {LoadTemplateFromURL: "https://templates.s3.amazonaws.com/bucket.yaml"}
    as: product
  - call: s3:CreateBucket
    with: {Bucket: logs-taken}

providers:
  4.11.0: [nil-error, stuck]
  4.14.0: [stuck]
  4.23.0: fixed

steps:
  - terraform: apply
    vars:
      product_id: ${{ product.ProductViewDetail.ProductViewSummary.ProductId }}
      artifact_id: ${{ product.ProvisioningArtifactDetail.Id }}
      bucket_name: logs-first
  - terraform: apply
    vars: {bucket_name: logs-taken}
    expect: {exit: 1, output: logs-taken already exists}
    bugs:
      nil-error: {exit: 1, output: "last error: %!s(<nil>)", continue: true}
  - terraform: apply
    vars: {bucket_name: logs-free}
    expect:
      exit: 0
      state: {aws_servicecatalog_provisioned_product.logs: {status: AVAILABLE}}
    bugs:
      stuck:
        exit: 1
        output: unexpected state
        calls: {servicecatalog:UpdateProvisionedProduct: 0}
  - call: s3:ListBuckets
    expect:
      response: {Buckets: [{Name: logs-free}, {Name: logs-taken}]}
