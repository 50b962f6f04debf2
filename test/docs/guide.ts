import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { DAY, openClub } from "../play/club.ts";

interface Exchange {
  line: string;
  answer: string;
}

const escaped = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/**
 * Plays the `transcript` blocks that follow a page's `--seed WORD`, up to the next, as one game. By default, the first.
 * Indented lines are the bot's answer, in which `…` on a line of its own stands for any lines left out. A line that is
 * shown with no answer must not be refused. `# restart` stops the bot for a day.
 */
export async function playGuide(path: string, seed?: string) {
  const page = readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const games = page.split(/(?=--seed \w)/).slice(1);
  const game =
    games.find((text) => !seed || text.startsWith(`--seed ${seed}`)) ?? expect.unreachable(`No seed in ${path}`);
  const script = [...game.matchAll(/^```transcript\n(.*?)^```/gms)].map(([, block]) => block).join("");
  const club = await openClub({ seed: /--seed (\w+)/.exec(game)?.[1] });
  const exchanges: Exchange[] = [];

  for (const [, line = "", indented = ""] of script.matchAll(/^(\S.*)\n((?: {2}.*\n|\n)*)/gm)) {
    if (line.startsWith("#") && !line.startsWith("# restart")) continue;
    const answer = line.startsWith("#") ? await club.restart(DAY) : await club.play(line);
    exchanges.push({ line, answer });
    const shown = indented.replace(/^ {2}/gm, "").trim();
    const pattern = shown
      .split("\n")
      .map((part) => (part === "…" ? "(?:.*\n)*" : `${escaped(part)}\n`))
      .join("");
    if (shown === "") expect(answer, line).not.toMatch(/^\(only \w+ sees this\)\n[^|]/);
    else expect(`${answer}\n`, line).toMatch(new RegExp(`^${pattern}$`));
  }
  return { club, exchanges };
}
