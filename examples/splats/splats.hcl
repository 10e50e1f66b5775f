variable "servers" {
  type = list(object({
    id         = string
    interfaces = list(object({ name = string }))
  }))
}

variable "proxy" {
  type    = string
  default = null
}

ids = var.servers[*].id

# The steps after [*] apply to each element.
first_interfaces = var.servers[*].interfaces[0].name

# After the older .*, an index applies to the whole result.
first_servers_interfaces = var.servers.*.interfaces[0]

# A splat makes null into no elements, and any other single value into one.
proxies = var.proxy[*]
