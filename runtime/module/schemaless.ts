// The naming convention that substitutes for a provider schema's `sensitive` flag.

const SECRET_NOUN =
  /(?:^|_)(?:password|passwd|passphrase|secret|token|credential|plaintext|connection_string|keytab|(?:private|secret|access|account|api|app|application|auth|client|encryption|license|master|primary|secondary|shared|preshared|signing)_?key)s?(?:_(?:base64|b64|binary|data|hash|json|openssh|pem|pem_pkcs8|string|text|value))?$/;
const SECRET_CONTAINER = /(?:^|_)(?:secret|secrets|ssm_parameter)(?:_v\d+|_version)?$/;
const CONTENT_NAMES = ["value", "data", "binary_data", "string_data", "data_json"];

/**
 * Whether the attribute `name` holds a secret. `parentName` is the resource type, or the enclosing block or attribute.
 * The noun must end the name, so `secret_id` and `password_length` do not match.
 */
export function isSecretName(name: string, parentName: string): boolean {
  return SECRET_NOUN.test(name) || (CONTENT_NAMES.includes(name) && SECRET_CONTAINER.test(parentName));
}
