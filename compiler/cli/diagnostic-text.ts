// Formats a diagnostic as Terraform prints it.
import type { DiagnosticJson, SnippetJson } from "./diagnostic-json.js";
import { applyStyle, escapeControlCharacters } from "./terminal.js";

function formatSnippet({ code, start_line, highlight_start_offset, highlight_end_offset }: SnippetJson): string {
  const bytes = Buffer.from(code);
  const getText = (start: number, end?: number): string => escapeControlCharacters(bytes.toString("utf8", start, end));
  const highlighted =
    getText(0, highlight_start_offset) +
    getText(highlight_start_offset, highlight_end_offset).replace(/.+/g, (line) =>
      applyStyle("stderr", "underline", line),
    ) +
    getText(highlight_end_offset);
  const lines = highlighted.split(/\r?\n/);
  return lines.map((line, index) => `${String(start_line + index).padStart(4)}: ${line}\n`).join("");
}

/** Returns the text for standard error. */
export function formatDiagnostic({ severity, summary, detail, range, snippet }: DiagnosticJson): string {
  const label =
    severity === "error" ? applyStyle("stderr", "red", "Error:") : applyStyle("stderr", "yellow", "Warning:");
  const context = snippet?.context ? `, in ${snippet.context}` : "";
  const heading = range ? escapeControlCharacters(`  on ${range.filename} line ${range.start.line}${context}:\n`) : "";
  const location = heading && `${heading}${snippet ? formatSnippet(snippet) : ""}\n`;
  return `\n${label} ${escapeControlCharacters(summary)}\n\n${location}${escapeControlCharacters(detail)}\n`;
}
