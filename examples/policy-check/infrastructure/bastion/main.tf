variable "allowed_cidr" {
  type = string
}

resource "aws_security_group" "this" {
  name = "bastion"

  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = [var.allowed_cidr]
  }
}
