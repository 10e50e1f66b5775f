variable "value" {
  validation {
    condition     = var.value != null
    error_message = "value must not be null."
  }
}
resource "terraform_data" "this" {
  input = var.value
}
resource "terraform_data" "unread" {
  input = terraform_data.this.output
}
module "leaf" {
  source = "./leaf"
  count  = 1
}
output "id" {
  value = terraform_data.this.id
}
output "value" {
  value = var.value
}
