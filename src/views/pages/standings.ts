import type { Standing, Standings } from "../../table/club/standings.ts";
import { bold, plain, subtext } from "../message/markdown.ts";
import type { Listing } from "../message/paging.ts";
import { passagesOf } from "../message/paging.ts";

function lineOf({ place, won, drawn, lost, rating }: Standing, who: string): string {
  const record = `played ${won + drawn + lost}, won ${won}, drawn ${drawn}, lost ${lost}`;
  return `${place}\\. ${who} **${rating}** · ${record}`;
}

function playerOf({ name }: Standing): string {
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
            "Glicko-2 ratings, from 1500. A battle counts for those who accepted it or played in it. Sparring and imported history do not count.",
          ),
        ];
  return { title: "Standings", passages: passagesOf(lines) };
}
