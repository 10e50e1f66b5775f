// Generates the source of a provider-free module with `serviceCount` services, in the style of public modules.

const createServiceSource = (i) => `
################################################################################
# Service ${i}
################################################################################

variable "service_${i}" {
  description = "Settings for service ${i}. Omitted attributes use their defaults."
  type = object({
    enabled = optional(bool, true)
    ports   = optional(list(number), [80, 443])
    tags    = optional(map(string), {})
  })
  default = {}

  validation {
    condition     = length(var.service_${i}.ports) <= 8
    error_message = "A service must have at most 8 ports."
  }
}

locals {
  # Each service's offset depends on the one before it.
  offset_${i} = ${i === 0 ? "0" : `local.offset_${i - 1} + length(var.service_${i - 1}.ports)`}
  rules_${i} = {
    for index, port in var.service_${i}.ports : "\${var.name}-\${port}" => {
      port     = port
      priority = local.offset_${i} + index
    } if var.service_${i}.enabled
  }
}

resource "terraform_data" "rule_${i}" {
  for_each = local.rules_${i}

  input = {
    name       = format("%s-%03d", each.key, each.value.priority)
    cidr_block = cidrsubnet(var.cidr, 8, ${i % 256})
    protocol   = each.value.port == 443 ? "https" : lookup(var.service_${i}.tags, "Protocol", "http")
    tags       = merge({ Name = each.key }, var.service_${i}.tags)
  }
}

output "rules_${i}" {
  description = "The names of the rules of service ${i}"
  value       = try([for rule in terraform_data.rule_${i} : rule.input.name], [])
}
`;

export const createModuleSource = (serviceCount) => `variable "name" {
  type    = string
  default = "app"
}

variable "cidr" {
  type    = string
  default = "10.0.0.0/16"
}
${Array.from({ length: serviceCount }, (_, i) => createServiceSource(i)).join("")}`;
