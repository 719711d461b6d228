squall: 1
about: >-
  A new parameter value changed a provisioned product's outputs. The provider planned them as
  unchanged, so what used them kept the old value until a second apply.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/29560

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

providers:
  4.55.0: [stale-outputs]
  4.56.0: fixed

steps:
  - terraform: apply
    vars:
      product_id: ${{ product.ProductViewDetail.ProductViewSummary.ProductId }}
      artifact_id: ${{ product.ProvisioningArtifactDetail.Id }}
      bucket_name: logs-old
  - terraform: apply
    vars: {bucket_name: logs-new}
    expect:
      exit: 0
      state: {aws_iam_role.writer: {description: "arn:aws:s3:::logs-new"}}
    bugs:
      stale-outputs:
        exit: 0
        state: {aws_iam_role.writer: {description: "arn:aws:s3:::logs-old"}}
  - terraform: plan
