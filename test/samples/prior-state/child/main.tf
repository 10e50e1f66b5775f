resource "terraform_data" "new" { input = "child" }
moved {
  from = terraform_data.old
  to   = terraform_data.new
}
output "instance" { value = terraform_data.new }
