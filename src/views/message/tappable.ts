import { OWN_MARK } from "./markdown.ts";

/** The id that Discord has given each command, by its whole name, such as `game start`. */
export type CommandIds = ReadonlyMap<string, string>;

/** A code block or an escape, which are passed over; or else a command of ours, in code or after the mark. */
const COMMAND = new RegExp(`\`\`\`.*?\`\`\`|\\\\.|\`/([^\`\\n]+)\`|${OWN_MARK}/([a-z]+(?: [a-z]+)?)(: )?`, "gs");

/** Makes each command that the bot names into a mention, which a tap puts into the message box. Its options follow it. */
export function withCommands(text: string, ids: CommandIds): string {
  return text.replace(COMMAND, (whole, code?: string, marked?: string, colon: string = "") => {
    const words = (code ?? marked ?? "").split(" ");
    const length = [2, 1].find((count) => ids.has(words.slice(0, count).join(" ")));
    if (!length) return whole;
    const [name, rest] = [words.slice(0, length).join(" "), words.slice(length).join(" ")];
    const mention = `</${name}:${ids.get(name)}>`;
    if (!rest) return mention + colon;
    // In plain type, an option with no value would be read as part of the sentence.
    if (colon) return `${mention} \`${rest}:\` `;
    return code ? `${mention} \`${rest}\`` : `${mention} ${rest}`;
  });
}
