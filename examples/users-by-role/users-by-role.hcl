variable "users" {
  type = map(object({ role = string }))
}

by_role = { for name, user in var.users : user.role => name... }
