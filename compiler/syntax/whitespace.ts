// Trimming by Unicode's White_Space, as in Terraform. JavaScript's `trim` also removes U+FEFF, and retains U+0085.

export function trimStart(text: string): string {
  return text.slice(text.search(/\P{White_Space}|$/u));
}

export function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && /\p{White_Space}/u.test(text[end - 1])) end--;
  return text.slice(0, end);
}

/** Removes `width` leading characters. Terraform removes graphemes, so combining marks on the last space go too. */
export function removeIndent(line: string, width: number): string {
  return line.slice(width - 1).replace(/^(?:\p{Zs}[\p{Gr_Ext}\p{Mc}\p{EMod}\u200d]*|[^])/u, "");
}
