import type { EventOf } from "../../rules/state/events.ts";
import { isDraw } from "../../rules/state/events.ts";
import { bold, plain, subtext } from "../message/markdown.ts";
import type { Telling } from "../message/telling.ts";

type Ending = EventOf<"scene-ended">;

const REASONS: Record<NonNullable<Ending["by"]>, { won?: string; drawn?: string }> = {
  goal: { won: "Won by meeting a goal.", drawn: "More than one side met a goal at once." },
  points: { won: "Won on points: time ran out, and they had the most." },
  vitality: {
    won: "Won on Vitality: time ran out, and they had the greater share of theirs left.",
    drawn: "Time ran out with no side ahead on points or on Vitality.",
  },
  standing: { won: "Won as the last side standing.", drawn: "Nobody is left standing." },
  concession: { won: "Won by concession." },
  agreement: { won: "Agreed at the table.", drawn: "Agreed by everyone still fighting." },
  ruling: { won: "Won by the GM's ruling.", drawn: "Drawn by the GM's ruling." },
  story: {},
};

export function recordText({ dealt, taken, downed }: { dealt: number; taken: number; downed: number }): string {
  return `dealt ${dealt}, took ${taken}${downed > 0 ? `, put ${downed} out` : ""}`;
}

/** A house that was searched, say, and no battle. */
function isUnopposed({ records }: Ending): boolean {
  return new Set(records.map(({ side }) => side)).size < 2;
}

function reasonOf(ending: Ending): string | undefined {
  const { by, winner, stopped } = ending;
  if (stopped) return isUnopposed(ending) ? undefined : "Called off, with no winner.";
  return by && (winner || isDraw(ending)) ? REASONS[by][winner ? "won" : "drawn"] : undefined;
}

/** Against the bot alone there is nothing to add, since the next battle begins rested. */
function aftermathOf(ending: Ending): string[] {
  const { challenge, teams, records } = ending;
  if (ending.selfRun) return [];
  if (challenge) return ["`/team standings` shows the table. Another challenge made here is fought here."];
  if (isUnopposed(ending))
    return records.some(({ taken }) => taken > 0) ? ["Wounds last until the GM's `/gm rest`."] : [];
  const owners = new Set(teams.map(({ owner }) => owner));
  return owners.has("bot") && owners.size <= 2 ? [] : ["Wounds last until a rematch, or the GM's `/gm rest who:all`."];
}

export function tellSceneEnd(ending: Ending): Telling {
  const { name, winner, records } = ending;
  const title = winner
    ? `🏆 Victory to ${plain(winner)}`
    : isDraw(ending)
      ? `🤝 ${plain(name)} ends in a draw`
      : `🎬 ${plain(name)} ends`;
  const reason = reasonOf(ending);
  const fates = records
    .filter(({ dealt, taken }) => dealt + taken > 0)
    .map(
      (record) => `${bold(record.name)}${record.fate === "standing" ? "" : ` (${record.fate})`}: ${recordText(record)}`,
    );
  return {
    lines: [`### ${title}`, ...(reason ? [reason] : []), ...fates, ...aftermathOf(ending).map(subtext)],
    brief: `**${title}.**${reason ? ` ${reason}` : ""}`,
    tone: "good",
  };
}

export function tellAdventureEnd({ name, ending, good }: EventOf<"adventure-ended">): Telling {
  const title = `${good ? "🏆" : "🥀"} The end: ${plain(ending)}`;
  const verdict = `${plain(name)} has ended ${good ? "well" : "badly"}. It is on each team's record, in \`/team history\`.`;
  return { lines: [`### ${title}`, subtext(verdict)], brief: `**${title}.**`, tone: good ? "good" : "bad" };
}
