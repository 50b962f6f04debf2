import type { Sizing } from "../../rules/simulation/felling.ts";
import { bold, clipped, codeBlock, plain } from "../message/markdown.ts";
import { COLOURS, type Reply } from "../message/reply.ts";

const TOO_MANY_TO_COUNT = 1000;

function about(attacks: number): string {
  return attacks > TOO_MANY_TO_COUNT ? "over 1,000" : `about ${Math.round(attacks)}`;
}

/** The figure, and what another sheet would make it. */
export function sizingLines({ name, crowd, attacks, hero, with: means, standIn, advice }: Sizing): string[] {
  const whose = standIn ? "a ready-made hero's" : "the party's";
  const each = crowd && !/ \d+$/.test(name) ? "Each " : "";
  const figure = `⚖️ ${each}${bold(clipped(name, 80))} takes **${about(attacks)}** of ${whose} best attacks to fell (${plain(hero)}, ${plain(means)}).`;
  if (!advice) return [figure];
  const verdict = advice.attacks < attacks ? "That is a long fight." : "That is soon over.";
  return [figure, `${verdict} With ${plain(advice.stats)}, it would take ${about(advice.attacks)}.`];
}

export function sizingReply(sizing: Sizing): Reply {
  const { name, advice } = sizing;
  const command = advice ? [codeBlock(`/character edit name:${name} stats:${advice.stats}`)] : [];
  return { panels: [{ lines: [...sizingLines(sizing), ...command], colour: COLOURS.quiet }] };
}
