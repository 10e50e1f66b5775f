terraform {
  required_version = ">= 1.0"
}

variable "names" {
  type        = set(string)
  default     = ["b", "a"]
  description = "The instance names."
  validation {
    condition     = length(var.names) > 0
    error_message = "names must not be empty."
  }
}
variable "size" {
  type = number
}
variable "settings" {
  type    = object({ zone = optional(string, "a"), ports = list(number) })
  default = { ports = ["80"] }
}
variable "pin" {
  default   = "1234"
  sensitive = true
}
variable "session" {
  default   = "session-1"
  ephemeral = true
}
variable "nothing" {
  default    = null
  deprecated = "Unused."
}

locals {
  tags = { team = "core", id = terraform_data.first.id }
}

resource "terraform_data" "first" {
  input = { text = "a${1 + 1}", list = [1, true, null], empty = {} }
}
resource "terraform_data" "counted" {
  count            = 2
  input            = [count.index, var.settings.ports[0], local.tags["team"], terraform_data.first.output.list[0], upper("a")]
  triggers_replace = terraform_data.first.id
  depends_on       = [module.single]
  lifecycle {
    precondition {
      condition     = var.size > 0
      error_message = "size must be positive."
    }
    postcondition {
      condition     = count.index == 0 || self.id != ""
      error_message = "id must not be empty."
    }
  }
}
resource "terraform_data" "keyed" {
  for_each = var.names
  input    = { name = each.key, pin = var.pin, path = path.module, workspace = terraform.workspace, id = terraform_data.counted[1].id }
  provisioner "local-exec" {
    command = "echo ${self.id}"
  }
}
resource "terraform_data" "none" {
  count = 0
  input = upper("a")
  triggers_replace = null
  lifecycle {
    precondition {
      condition     = var.size > 0
      error_message = "size must be positive."
    }
  }
}
data "terraform_remote_state" "deferred" {
  backend = "local"
  config  = { path = terraform_data.first.id }
}

module "single" {
  source = "./child"
  value  = var.size
}
module "many" {
  source     = "./child"
  for_each   = { x = 1 }
  value      = terraform_data.keyed["a"].output
  depends_on = [terraform_data.first]
}

check "failing" {
  assert {
    condition     = var.size > 100
    error_message = "size is ${var.size}."
  }
}
check "unknown" {
  assert {
    condition     = terraform_data.first.id != ""
    error_message = "id must not be empty."
  }
}

output "ids" {
  value       = terraform_data.counted[*].id
  description = "The identifiers."
}
output "known" {
  value = { names = var.names, size = var.size, child = module.single.value }
  precondition {
    condition     = var.size > 0
    error_message = "size must be positive."
  }
}
output "child" {
  value      = [module.many["x"].id, module.single]
  depends_on = [terraform_data.first]
}
output "pin" {
  value     = var.pin
  sensitive = true
}
output "constant" {
  value = 1.5
}
output "nothing" {
  value = null
}
