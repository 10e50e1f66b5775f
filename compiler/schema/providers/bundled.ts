/** The providers in schemas/, all of the `hashicorp` namespace. */
export const BUNDLED_PROVIDERS: readonly string[] = [
  "archive",
  "aws",
  "azuread",
  "azurerm",
  "cloudinit",
  "google",
  "helm",
  "kubernetes",
  "local",
  "null",
  "random",
  "time",
  "tls",
];
