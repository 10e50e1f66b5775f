import type { CommandSyntax } from "./arguments.js";

function formatTable(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, description]) => `  ${term.padEnd(width)}  ${description}\n`).join("");
}

export function formatOverview(commands: Readonly<Record<string, CommandSyntax>>): string {
  const rows = formatTable(
    Object.entries(commands).map(([name, { operand, summary }]) => [`${name} ${operand}`, summary]),
  );
  return (
    `Usage: hcl2js [-chdir=DIR] COMMAND [OPTIONS]\n\nCompiles Terraform's language to JavaScript.\n\nCommands:\n${rows}\n` +
    "hcl2js COMMAND --help lists the options of a command, and hcl2js --version prints the version.\n"
  );
}

export function formatCommandHelp(command: string, { operand, summary, options }: CommandSyntax): string {
  const rows = Object.entries(options).map(([name, { short, value, isRepeatable, help }]): [string, string] => [
    `${short ? `-${short},` : "   "} --${name}${value ? ` ${value}` : ""}`,
    isRepeatable ? `${help} (may be repeated)` : help,
  ]);
  return `Usage: hcl2js ${command} ${operand} [OPTIONS]\n\n${summary}.\n\nOptions:\n${formatTable(rows)}`;
}
