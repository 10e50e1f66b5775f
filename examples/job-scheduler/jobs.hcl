locals {
  replicas = environment == "production" ? 3 : 1
}

function "image" {
  params = [name]
  result = "acme/${name}:${release}"
}

region = "eu"

job "web" {
  image    = image("web")
  replicas = local.replicas
  timeout  = seconds("2m")

  dynamic "port" {
    for_each = { http = 80, https = 443 }
    labels   = [port.key]
    content {
      number = port.value
    }
  }
}

job "backup" {
  image = image("backup")
}
