/** Converts an HCL name or address to a hint for a generated identifier: `aws_vpc.main` becomes `awsVpcMain`. */
export function toCamelCase(name: string): string {
  return name.replace(/[\W_]+(.?)/g, (_, initial: string) => initial.toUpperCase());
}
