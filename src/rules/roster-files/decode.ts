import { refuse } from "../text/refusal.ts";

const SAVE_AS = "Save it as CSV or plain text, and upload that.";

/** How files that get uploaded by mistake begin. */
const SIGNATURES: readonly [start: string, kind: string][] = [
  ["PK\x03\x04", "a workbook, document or archive (such as .xlsx, .ods, .docx or .zip)"],
  ["\xd0\xcf\x11\xe0", "an Excel or Word file (.xls or .doc)"],
  ["%PDF-", "a PDF"],
  ["{\\rtf", "rich text (.rtf)"],
  ["\x89PNG", "a picture"],
  ["\xff\xd8\xff", "a picture"],
];

/** A file's text, from UTF-8, UTF-16 or Windows-1252, with no byte-order mark and with \n between its lines. */
export function decodeText(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 8));
  const kind = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1];
  if (kind) refuse(`That file is ${kind}, which the bot cannot read. ${SAVE_AS}`);
  // Some editors end a file with Ctrl-Z or a NUL.
  const text = decoded(bytes, start)
    .replace(/^\ufeff+/, "")
    .replace(/(?<![\0\cZ])[\0\cZ]+$/, "");
  if (text.includes("\0")) refuse(`That file is not text in UTF-8, UTF-16 or Windows-1252. ${SAVE_AS}`);
  return text.replace(/\r+\n?/g, (breaks) => (breaks.endsWith("\n") ? "\n" : "\n".repeat(breaks.length)));
}

function decoded(bytes: Uint8Array, start: string): string {
  const utf16 = utf16Order(bytes, start);
  if (utf16) return new TextDecoder(utf16).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Accents in UTF-8 beside bytes that are not would come out garbled, whichever way they were read.
    const mixed = new TextDecoder().decode(bytes);
    if (start.startsWith("\xef\xbb\xbf") || /[\u00c0-\u00ff\u2013-\u201d]/.test(mixed)) {
      const line = mixed.slice(0, mixed.indexOf("\ufffd")).split("\n").length;
      refuse(
        `Line ${line}: The file mixes UTF-8 with another encoding. Retype that line's accents, and save it as UTF-8.`,
      );
    }
    // Unless it streams, TextDecoder in some releases of Node reads Windows-1252's quotes and dashes as Latin-1.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}

/** Without a byte-order mark, UTF-16 shows as a zero in every other byte. */
function utf16Order(bytes: Uint8Array, start: string): "utf-16le" | "utf-16be" | undefined {
  if (start.startsWith("\xff\xfe")) return "utf-16le";
  if (start.startsWith("\xfe\xff")) return "utf-16be";
  const sample = bytes.subarray(0, 512);
  const zeros = (side: number): number => sample.filter((byte, index) => byte === 0 && index % 2 === side).length;
  if (zeros(1) > sample.length / 4) return "utf-16le";
  return zeros(0) > sample.length / 4 ? "utf-16be" : undefined;
}
