variable "website_setting" {
  description = "Makes the bucket a website, unless it is null."
  type = object({
    index_document = string
    error_document = optional(string, "error.html")
  })
  default = null
}

resource "aws_s3_bucket" "example" {
  bucket_prefix = "example-"

  # A splat makes null into no elements, and any other single value into one.
  dynamic "website" {
    for_each = var.website_setting[*]
    content {
      index_document = website.value.index_document
      error_document = website.value.error_document
    }
  }
}
