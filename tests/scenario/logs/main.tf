provider "aws" {
  region = "eu-central-1"
}

resource "aws_iam_user" "deploy" {
  name = "deploy"
}

resource "aws_iam_user_policy_attachment" "read" {
  user       = aws_iam_user.deploy.name
  policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
}

resource "aws_sagemaker_image" "model" {
  image_name = "model"
  role_arn   = "arn:aws:iam::210987654321:role/images"
}
