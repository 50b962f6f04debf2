import chardet from "chardet";
import iconv from "iconv-lite";
import { refuse } from "../text/refusal.ts";

const NOT_TEXT =
  "That file is not plain text: it may be a workbook, a document, or UTF-16 with no byte-order mark. Save it as CSV or plain text, in UTF-8, and upload that.";

/** A file's text, with no byte-order mark and with \n between its lines. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = chardet.detect(bytes) ?? "";
  if (!iconv.encodingExists(encoding)) refuse(NOT_TEXT);
  const text = iconv
    .decode(bytes, encoding)
    .replace(/^\ufeff+/, "")
    // Some editors end a file with Ctrl-Z or a NUL.
    .replace(/(?<![\0\cZ])[\0\cZ]+$/, "");
  if (/\0|^\{\\rtf/.test(text)) refuse(NOT_TEXT);
  return text.replace(/\r+\n?/g, (breaks) => (breaks.endsWith("\n") ? "\n" : "\n".repeat(breaks.length)));
}
