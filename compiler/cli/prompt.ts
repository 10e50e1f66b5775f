// Reads complete, possibly multi-line, expressions from a terminal or a pipe.
import { createInterface, type Interface } from "node:readline";
import type { HclError } from "../../runtime/support/error.js";
import { scanTokens, skipTrivia } from "../syntax/tokens.js";
import { addToHistory, getHistoryPath, HISTORY_SIZE, readHistory } from "./history.js";
import { reportWarning } from "./terminal.js";

/** The lines of an expression that have been read so far. */
class PendingExpression {
  text = "";
  readonly #openConstructs: string[] = [];
  #bracketDepth = 0;
  #isInComment = false;

  /** Appends `line`. Returns whether the expression is incomplete: a construct is open, and no token is invalid. */
  add(line: string): boolean {
    this.text += `${line}\n`;
    for (const tokens = scanTokens(`${this.#isInComment ? "/*" : ""}\n${line}\n`, false, this.#openConstructs); ;) {
      const next = tokens.next();
      if (next.done)
        return (this.#isInComment = next.value) || this.#openConstructs.length > 0 || this.#bracketDepth > 0;
      const { text, diagnostic } = next.value;
      if (text === "(" || text === "[") this.#bracketDepth++;
      else if (text === ")" || text === "]") this.#bracketDepth--;
      if (diagnostic || this.#bracketDepth < 0) return false;
    }
  }
}

/** Completes the name at the end of `line`, up to its next dot. */
function completeName(line: string, names: readonly string[]): [string[], string] {
  const prefix = /(?:[\p{IDS}_][\p{IDC}.:-]*)?$/u.exec(line)![0];
  const matches = names.filter((name) => name.startsWith(prefix));
  const completions = matches.map((name) => name.slice(0, name.indexOf(".", prefix.length) + 1 || undefined));
  return [[...new Set(completions)].sort(), prefix];
}

function openTerminal(names: readonly string[]): Interface {
  let file = getHistoryPath();
  const withHistory = <T>(use: (file: string) => T): T | undefined => {
    try {
      return file === undefined ? undefined : use(file);
    } catch (error) {
      file = undefined;
      reportWarning(error as HclError);
    }
  };
  const terminal = createInterface({
    input: process.stdin,
    // The prompt must not go to redirected output.
    output: process.stdout.isTTY ? process.stdout : process.stderr,
    completer: (line: string) => completeName(line, names),
    history: withHistory(readHistory),
    historySize: HISTORY_SIZE,
  });
  return terminal.on("line", (line) => withHistory((path) => addToHistory(path, line)));
}

/** Calls `onExpression` with each expression until `exit` or the end of input. `names` are offered for completion. */
export function readExpressions(names: readonly string[], onExpression: (text: string) => void): Promise<void> {
  const { isTTY } = process.stdin;
  const lines = isTTY ? openTerminal(names) : createInterface({ input: process.stdin, crlfDelay: Infinity });
  let pending = new PendingExpression();
  let isClosed = false;

  function showPrompt(): void {
    lines.setPrompt(pending.text ? ". " : "> ");
    if (isTTY) lines.prompt();
  }

  function submitExpression(): void {
    const { text } = pending;
    pending = new PendingExpression();
    if (skipTrivia(text, 0, true) < text.length) onExpression(text);
  }

  lines.on("line", (line) => {
    if (isClosed) return;
    if (!pending.text && line.trim() === "exit") return lines.close();
    // The first line of a pipe may have a byte order mark.
    if (!pending.add(pending.text ? line : line.replace(/^\ufeff/, ""))) submitExpression();
    showPrompt();
  });
  lines.on("SIGINT", () => {
    if (!pending.text && !lines.line) return lines.close();
    pending = new PendingExpression();
    lines.write(null, { ctrl: true, name: "e" });
    lines.write(null, { ctrl: true, name: "u" });
    showPrompt();
  });
  showPrompt();
  return new Promise((resolve) =>
    lines.on("close", () => {
      isClosed = true;
      if (!isTTY) submitExpression();
      // Otherwise the process stays alive until the writer closes the pipe.
      process.stdin.destroy();
      resolve();
    }),
  );
}
