import { wilsonInterval } from "../../rules/odds/interval.ts";
import type { MatchUp, Trial } from "../../rules/referee/simulation.ts";
import { LONGEST_BATTLE } from "../../rules/supersystem/sparring/bot.ts";
import { BATTLES } from "../../table/simulator.ts";
import { bars, signed } from "../games/odds.ts";
import { bold, plain, subtext } from "../message/markdown.ts";
import type { Reply } from "../message/reply.ts";

/** A sample proves nothing certain, so unlike exact odds these are shown as they fell. */
function share(rate: number): string {
  return `${(100 * rate).toFixed(1)}%`;
}

export function battleOddsReply({ teams, field }: MatchUp, { battles, won, lost, rounds }: Trial): Reply {
  const record = (name: string, wins: number): string => {
    const { low, high } = wilsonInterval(wins, battles);
    return `${bold(name)} wins **${share(wins / battles)}** (95% interval ${share(low)} to ${share(high)})`;
  };
  const undecided = battles - won - lost;
  const results = [
    { label: "won", chance: won / battles },
    { label: "lost", chance: lost / battles },
    ...(undecided > 0 ? [{ label: "undecided", chance: undecided / battles }] : []),
  ];
  const fought = battles < BATTLES ? `There was time for only ${battles} of ${BATTLES}` : String(battles);
  const lines = [
    `📊 ${bold(teams[0].name)} against ${bold(teams[1].name)}`,
    record(teams[0].name, won),
    record(teams[1].name, lost),
    bars(results),
    `${fought} simulated battles on ${plain(field.name)}, lasting ${signed(rounds / battles, 1)} rounds on average.`,
    subtext(
      `The bot played both teams, rested, from each edge in turn, and ignored powers that are left to the GM. A battle is undecided after ${LONGEST_BATTLE} rounds.`,
    ),
  ];
  return { panels: [{ lines }] };
}
