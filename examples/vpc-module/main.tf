variable "networks" {
  description = "The networks to create, each with its subnets by availability zone."
  type = map(object({
    cidr_block = string
    subnets    = map(object({ cidr_block = string }))
  }))

  validation {
    condition     = alltrue([for network in var.networks : can(cidrhost(network.cidr_block, 0))])
    error_message = "Each network needs a valid CIDR block."
  }
}

resource "aws_vpc" "example" {
  for_each = var.networks

  cidr_block = each.value.cidr_block
}

locals {
  network_subnets = flatten([
    for network_key, network in var.networks : [
      for subnet_key, subnet in network.subnets : {
        network_key = network_key
        subnet_key  = subnet_key
        network_id  = aws_vpc.example[network_key].id
        cidr_block  = subnet.cidr_block
      }
    ]
  ])
}

resource "aws_subnet" "example" {
  for_each = {
    for subnet in local.network_subnets : "${subnet.network_key}.${subnet.subnet_key}" => subnet
  }

  vpc_id            = each.value.network_id
  availability_zone = each.value.subnet_key
  cidr_block        = each.value.cidr_block
}

output "subnet_blocks" {
  description = "The CIDR block of each subnet."
  value       = { for key, subnet in aws_subnet.example : key => subnet.cidr_block }
}
