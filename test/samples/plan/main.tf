variable "s" {
  default   = "hunter2"
  sensitive = true
}
resource "terraform_data" "a" {
  for_each = toset(["x", "y z"])
  input    = { k = each.key, "a b" = [1, var.s, { x = null }], t = "l1\nl2\n", j = jsonencode({ a = [1, 2] }), e = [], m = {}, n = null }
}
resource "terraform_data" "b" {
  count            = 1
  input            = [terraform_data.a["x"].id, "k", { a = terraform_data.a["x"].id, b = 1, c = [] }]
  triggers_replace = var.s
}
resource "terraform_data" "c" {
  input = toset(["b", "a"])
}
module "m" {
  source   = "./child"
  for_each = { "a.${"$"}{b}" = 1 }
}
output "o1" { value = { a = terraform_data.a["x"].id, b = [1, 2], c = "x", d = null } }
output "o2" {
  value     = { a = var.s }
  sensitive = true
}
output "nul" { value = null }
output "unk" { value = terraform_data.c.id }
output "long_name" { value = [1, "a", {}] }
output "part" { value = [1, terraform_data.c.id] }
output "str" { value = "a\nb" }
