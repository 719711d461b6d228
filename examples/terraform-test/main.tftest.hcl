# squall exec --scenario scenario.yaml --provider 6.46.0 -- terraform test

run "the_user_is_within_the_boundary" {
  variables {
    name = "deploy"
  }

  assert {
    condition     = aws_iam_user.this.permissions_boundary == "arn:aws:iam::111122223333:policy/company-boundary"
    error_message = "The user must have the company's permissions boundary."
  }
}
