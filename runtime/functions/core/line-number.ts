/** Returns the 1-based number of the line that contains `offset`. */
export function getLineNumber(string: string, offset: number): number {
  let line = 1;
  for (let end = string.indexOf("\n"); end >= 0 && end < offset; end = string.indexOf("\n", end + 1)) line++;
  return line;
}
