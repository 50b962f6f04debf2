import type { Results } from "../../rules/roster-files/career.ts";
import { listed } from "../../rules/text/refusal.ts";
import type { Standing, Standings } from "../../table/club/standings.ts";
import { type PastBattle, type PlayerRecord, SETTLED_AFTER } from "../../table/club/standings.ts";
import { bold, plain, subtext, timestamp } from "../message/markdown.ts";
import type { Listing } from "../message/paging.ts";
import { passagesOf } from "../message/paging.ts";

/** Of a player's battles. */
const RECENT = 10;

function recordText({ won, drawn, lost }: Results): string {
  return `played ${won + drawn + lost}, won ${won}, drawn ${drawn}, lost ${lost}`;
}

function lineOf(line: Standing, who: string): string {
  return `${line.place}\\. ${who} **${line.rating}**${line.provisional ? " (provisional)" : ""} · ${recordText(line)}`;
}

export function playerOf({ name }: { name: string | null }): string {
  return name ? plain(`@${name}`) : "An unnamed player";
}

export function standingsListing({ players, teams }: Standings): Listing {
  const lines =
    players.length === 0
      ? ["No battle between people has been finished in this server. `/team challenge` begins one."]
      : [
          "**Players**",
          ...players.map((line) => lineOf(line, playerOf(line))),
          "**Teams**",
          ...teams.map((line) =>
            lineOf(line, `${line.team === null ? "A team from another channel" : bold(line.team)} (${playerOf(line)})`),
          ),
          subtext(
            `Each figure is a cautious Glicko-2 rating, which rises as more battles are played. It is provisional for the first ${SETTLED_AFTER} battles. Sparring and imported history do not count. \`/team standings player:\` has one player's results.`,
          ),
        ];
  return { title: "Standings", passages: passagesOf(lines) };
}

const OUTCOMES = { won: "🏆 Beat", drawn: "🤝 Drew with", lost: "✖️ Lost to" };

function battleLine({ at, outcome, team, foes }: PastBattle): string {
  const names = foes.map((foe) => `${playerOf(foe)}${foe.team ? ` (${plain(foe.team)})` : ""}`);
  return `${OUTCOMES[outcome]} ${listed(names, "and", 3)}${team ? `, with ${plain(team)}` : ""} · ${timestamp(at, "D")}`;
}

export function playerListing(userId: string, record: PlayerRecord): Listing {
  const { battles, opponents } = record;
  const lines =
    battles.length === 0
      ? ["They have finished no battle against anyone in this server. `/team challenge` begins one."]
      : [
          "**Recent results**",
          ...battles.slice(0, RECENT).map(battleLine),
          "**Against each opponent**",
          ...opponents.map((each) => `${playerOf(each)} · ${recordText(each)}`),
        ];
  return {
    title: record.name ? `The record of ${playerOf(record)}` : "A player's record",
    about: userId,
    passages: passagesOf(lines),
  };
}
