provider "aws" {
  region = "eu-west-1"
}

variable "office_cidr" {
  type    = string
  default = "0.0.0.0/0"
}

variable "deploy_actions" {
  type    = list(string)
  default = ["*"]
}

module "bastion" {
  source       = "./bastion"
  allowed_cidr = var.office_cidr
}

data "aws_iam_policy_document" "deploy" {
  statement {
    actions   = var.deploy_actions
    resources = ["*"]
  }
}

resource "aws_iam_policy" "deploy" {
  name   = "deploy"
  policy = data.aws_iam_policy_document.deploy.json
}
