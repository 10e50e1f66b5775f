mock_provider "aws" {}

variables {
  networks = {
    main = {
      cidr_block = "10.0.0.0/16"
      subnets = {
        "eu-west-1a" = { cidr_block = "10.0.1.0/24" }
        "eu-west-1b" = { cidr_block = "10.0.2.0/24" }
      }
    }
    spare = { cidr_block = "10.1.0.0/16", subnets = {} }
  }
}

run "plans_one_subnet_for_each_zone" {
  command = plan

  assert {
    condition     = output.subnet_blocks == { "main.eu-west-1a" = "10.0.1.0/24", "main.eu-west-1b" = "10.0.2.0/24" }
    error_message = "Each subnet must have the CIDR block of its zone."
  }

  assert {
    condition     = keys(aws_vpc.example) == ["main", "spare"]
    error_message = "A network with no subnets must still have a VPC."
  }
}

run "plans_nothing_without_networks" {
  command = plan

  variables {
    networks = {}
  }

  assert {
    condition     = length(aws_vpc.example) + length(aws_subnet.example) == 0
    error_message = "An empty map of networks must create no resource."
  }
}

run "rejects_an_invalid_cidr_block" {
  command = plan

  variables {
    networks = { main = { cidr_block = "10.0.0.0", subnets = {} } }
  }

  expect_failures = [var.networks]
}

run "attaches_each_subnet_to_its_vpc" {
  assert {
    condition     = alltrue([for subnet in aws_subnet.example : subnet.vpc_id == aws_vpc.example["main"].id])
    error_message = "Each subnet must belong to the VPC of its network."
  }
}
