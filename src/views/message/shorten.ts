import { clipped, subtext } from "./markdown.ts";
export function lengthOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}

/** Keeps the first lines and the last, since an outcome comes last. */
function withoutMiddle(lines: readonly string[], room: number): string[] {
  if (lengthOf(lines) <= room) return [...lines];
  const rest = lines.map((line) =>
    clipped(line, Math.max(2, lines.length > 1 ? Math.floor((room - 40) / 2) : room - 1)),
  );
  const [head, tail]: [string[], string[]] = [[], []];
  for (let used = 32; ; ) {
    const fromEnd = tail.length <= head.length;
    const line = fromEnd ? rest.at(-1) : rest[0];
    if (line === undefined || (used + line.length + 1 > room && lines.length > 1)) break;
    used += line.length + 1;
    if (fromEnd) tail.unshift(...rest.splice(-1));
    else head.push(...rest.splice(0, 1));
  }
  return [...head, ...(rest.length > 0 ? [subtext(`… ${rest.length} more lines …`)] : []), ...tail];
}

/** Cuts lines down to fit. The last heading always stays, since that is where an ending says who won. */
export function shortened(lines: readonly string[], room: number): string[] {
  const heading = lines.findLastIndex((line) => line.startsWith("### "));
  if (heading <= 0) return withoutMiddle(lines, room);
  const before = lines.slice(0, heading);
  const after = withoutMiddle(lines.slice(heading), Math.max(room / 2, room - lengthOf(before)));
  return [...withoutMiddle(before, room - lengthOf(after)), ...after];
}
