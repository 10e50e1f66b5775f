import { base64ToBytes } from "../core/bytes.js";

export interface PemBlock {
  readonly label: string;
  readonly isEncrypted: boolean;
  readonly bytes: Uint8Array;
}

/** The first well-formed block in the text. As in Go, anything around it is skipped, but it must not be indented. */
export function findFirstPemBlock(text: string): PemBlock | undefined {
  let label: string | undefined;
  let isEncrypted = false;
  let body = "";
  for (const rawLine of text.split("\n")) {
    const line = rawLine.trimEnd();
    if (line.startsWith("-----BEGIN ") && line.endsWith("-----")) {
      [label, isEncrypted, body] = [line.slice(11, -5), false, ""];
    } else if (line.startsWith("-----END ")) {
      const bytes = label !== undefined && line.slice(9) === `${label}-----` && base64ToBytes(body);
      if (bytes) return { label: label!, isEncrypted, bytes };
      label = undefined;
    } else if (body === "" && line.includes(":")) {
      isEncrypted ||= /^\s*Proc-Type\s*:.*ENCRYPTED/.test(line);
    } else {
      body += line.replace(/[ \t]+/g, "");
    }
  }
  return undefined;
}
