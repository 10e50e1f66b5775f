variable "networks" {
  description = "The networks, each with its subnets by name."
  type = map(object({
    cidr_block = string
    subnets    = map(object({ cidr_block = string }))
  }))
}

# One element for each subnet of each network, which is the shape that for_each needs.
subnets = flatten([
  for network_key, network in var.networks : [
    for subnet_key, subnet in network.subnets : {
      network_key = network_key
      subnet_key  = subnet_key
      cidr_block  = subnet.cidr_block
    }
  ]
])
