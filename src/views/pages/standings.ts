import type { Standing, Standings } from "../../table/actions/standings.ts";
import { bold, subtext } from "../message/markdown.ts";
import type { Listing } from "../message/paging.ts";
import { passagesOf } from "../message/paging.ts";

function lineOf({ userId, team, won, drawn, lost, rating }: Standing, index: number): string {
  const who = team === null ? `<@${userId}>` : `${bold(team)} (<@${userId}>)`;
  const record = `played ${won + drawn + lost}, won ${won}, drawn ${drawn}, lost ${lost}`;
  return `${index + 1}\\. ${who} **${Math.round(rating)}** · ${record}`;
}

export function standingsListing({ players, teams }: Standings): Listing {
  const lines =
    players.length === 0
      ? ["No battle between people has been finished in this server. `/team challenge` begins one."]
      : [
          "**Players**",
          ...players.map(lineOf),
          "**Teams**",
          ...teams.map(lineOf),
          subtext("Glicko-2 ratings, from 1500. Sparring and imported history do not count."),
        ];
  return { title: "Standings", passages: passagesOf(lines) };
}
