terraform {
  required_providers {
    aws = { source = "hashicorp/aws", version = ">= 5.0" }
  }
}
resource "aws_sqs_queue" "q" { name = "q" }
resource "random_id" "r" { byte_length = 2 }
