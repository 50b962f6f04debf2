/** How deep the brackets of a JSON file may go: far deeper than any roster or game. */
export const DEEPEST = 20;

/** A bracket; or a string or a comment, closed or not, whose brackets do not count. */
const TOKEN = /[[\]{}]|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** The line where JSON first nests deeper than `DEEPEST`. Ask before parsing, which is slow and greedy over brackets. */
export function lineTooDeep(json: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    if (token === "]" || token === "}") depth = Math.max(0, depth - 1);
    else if ((token === "[" || token === "{") && ++depth > DEEPEST) return lineAt(json, index);
  }
  return undefined;
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
