import iconv from "iconv-lite";
// Its tables take about 60 MiB once it is used, so the bot imports this file on worker threads alone.
import { detect } from "jschardet";
import { refuse } from "../text/refusal.ts";

const NOT_TEXT = "That file is not plain text: it may be a workbook, a document, or UTF-16 with no byte-order mark.";

/** A file's text, with no byte-order mark and with \n between its lines. `advice` ends the refusal of any other file. */
export function decodeText(
  bytes: Uint8Array,
  advice = "Save it as CSV or plain text, in UTF-8, and upload that.",
): string {
  const { encoding, mimeType } = detect(bytes, { detectEncodings: ["utf-8", "utf-16", "windows-1252"] });
  if (!encoding) refuse(`${mimeType?.startsWith("image/") ? "That file is a picture." : NOT_TEXT} ${advice}`);
  const text = iconv
    .decode(bytes, encoding)
    .replace(/^\ufeff+/, "")
    // Some editors end a file with Ctrl-Z or a NUL.
    .replace(/(?<![\0\cZ])[\0\cZ]+$/, "");
  if (/\0|^\{\\rtf/.test(text)) refuse(`${NOT_TEXT} ${advice}`);
  return text.replace(/\r+\n?/g, (breaks) => (breaks.endsWith("\n") ? "\n" : "\n".repeat(breaks.length)));
}
