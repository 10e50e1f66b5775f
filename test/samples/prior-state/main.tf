resource "terraform_data" "updated" { input = "new" }
resource "terraform_data" "replaced" {
  input            = "old"
  triggers_replace = 1
}
resource "terraform_data" "retyped" { input = "1" }
resource "terraform_data" "cleared" {}
resource "terraform_data" "downstream" { input = terraform_data.updated.output }
resource "terraform_data" "triggered" {
  input = "same"
  lifecycle { replace_triggered_by = [terraform_data.updated] }
}
resource "terraform_data" "triggered_by_id" {
  input = "same"
  lifecycle { replace_triggered_by = [terraform_data.updated.id] }
}
resource "terraform_data" "pair" {
  count = 2
  input = count.index * 2
}
resource "terraform_data" "triggered_by_index" {
  count = 2
  lifecycle { replace_triggered_by = [terraform_data.pair[count.index].output] }
}
resource "terraform_data" "ignored_attribute" {
  input = { a = 5, b = [2, 6] }
  lifecycle { ignore_changes = [input.a, input.b[1]] }
}
resource "terraform_data" "ignored_keys" {
  input = tomap({ b = 2, c = 3 })
  lifecycle { ignore_changes = [input["a"], input["c"]] }
}
resource "terraform_data" "ignored_but_replaced" {
  input            = "new"
  triggers_replace = 1
  lifecycle { ignore_changes = [input] }
}
resource "terraform_data" "ignored_all" {
  input            = "new"
  triggers_replace = 1
  lifecycle { ignore_changes = all }
}

resource "terraform_data" "third_name" {
  count = 2
  input = count.index
}
moved {
  from = terraform_data.second_name
  to   = terraform_data.third_name
}
moved {
  from = terraform_data.first_name
  to   = terraform_data.second_name
}

resource "terraform_data" "rekeyed" {
  for_each = { a = 0, b = 1 }
  input    = each.value
}
moved {
  from = terraform_data.rekeyed[1]
  to   = terraform_data.rekeyed["b"]
}

module "after" {
  source = "./child"
  count  = 2
}
moved {
  from = module.before
  to   = module.after
}

resource "terraform_data" "hoisted" { input = "child" }
moved {
  from = module.dissolved.terraform_data.old
  to   = terraform_data.hoisted
}

output "updated" { value = terraform_data.updated }
output "replaced" { value = terraform_data.replaced }
output "retyped" { value = terraform_data.retyped }
output "cleared" { value = terraform_data.cleared }
output "downstream" { value = terraform_data.downstream }
output "triggered" { value = terraform_data.triggered }
output "triggered_by_id" { value = terraform_data.triggered_by_id }
output "pair" { value = terraform_data.pair }
output "triggered_by_index" { value = terraform_data.triggered_by_index }
output "ignored_attribute" { value = terraform_data.ignored_attribute }
output "ignored_keys" { value = terraform_data.ignored_keys }
output "ignored_but_replaced" { value = terraform_data.ignored_but_replaced }
output "ignored_all" { value = terraform_data.ignored_all }
output "third_name" { value = terraform_data.third_name }
output "rekeyed" { value = terraform_data.rekeyed }
output "hoisted" { value = terraform_data.hoisted }
output "after" { value = module.after }
