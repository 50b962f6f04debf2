import type { EventOf } from "../../rules/state/events.ts";
import { listed } from "../../rules/text/refusal.ts";
import { bold, plain } from "../message/markdown.ts";

type Blow = EventOf<"attack" | "shot">;
type Toll = EventOf<"vitality">;

/** What one model, or several on one side, did without a break. */
export interface Beat {
  names: Set<string>;
  reaction: boolean;
  /** The bot played it. */
  bot: boolean;
  moves: EventOf<"moved">[];
  blows: Blow[];
  /** Whoever was shot, and made their saving throw. */
  saved: string[];
  /** The last change to each model's Vitality, with the changes added up. */
  tolls: Map<string, Toll>;
}

export function addToll({ tolls }: Beat, toll: Toll): void {
  tolls.set(toll.name, { ...toll, change: toll.change + (tolls.get(toll.name)?.change ?? 0) });
}

/** What the blows on one target came to, as a verb for one, the same for several, and what follows the target. */
type Outcome = readonly [one: string, several: string, after?: string];

function outcomeOf(blows: readonly Blow[], toll: Toll | undefined, saved: boolean): Outcome {
  if (toll?.vitality === 0) return ["puts", "put", " out"];
  if (toll) return ["hits", "hit", ` for ${-toll.change} (♥ ${toll.vitality}/${toll.max})`];
  const thrown = blows.filter((blow) => (blow.kind === "shot" ? blow.roll : blow.strike) !== null);
  if (thrown.length === 0) return ["falls short of", "fall short of"];
  const attacks = thrown.filter((blow) => blow.kind === "attack");
  const grabs = attacks.filter((blow) => blow.with === "grab");
  if (grabs.some(({ effect }) => effect?.won)) return ["grabs", "grab"];
  if (grabs.length === thrown.length) return ["fails to grab", "fail to grab"];
  if (attacks.some(({ power, effect }) => power && effect?.won)) return ["hits", "hit"];
  if (saved || attacks.some(({ effect }) => effect !== null)) return ["hits", "hit", ", to no effect"];
  // Its saving throw may be still to come.
  if (thrown.some((blow) => blow.kind === "shot" && blow.roll?.success)) return ["hits", "hit"];
  return ["misses", "miss"];
}

const NAMED = 4;

/** "puts Thug 4 out", "misses Thug 5 and Thug 6": those who fared alike are named together, and the harmed first. */
function blowsText({ names, blows, saved, tolls }: Beat): string[] {
  const alike = new Map<string, { outcome: Outcome; targets: string[] }>();
  const targets = [...new Set(blows.map(({ target }) => target))];
  for (const target of targets.sort((a, b) => Number(tolls.has(b)) - Number(tolls.has(a)))) {
    const toll = tolls.get(target);
    const taken = blows.filter((blow) => blow.target === target);
    const outcome = outcomeOf(taken, toll && toll.change < 0 ? toll : undefined, saved.includes(target));
    alike.set(outcome.join(), { outcome, targets: [...(alike.get(outcome.join())?.targets ?? []), bold(target)] });
  }
  return [...alike.values()].map(
    ({ outcome: [one, several, after = ""], targets }) =>
      `${names.size > 1 ? several : one} ${listed(targets, "and", NAMED)}${after}`,
  );
}

/** Where an attacker has moved to is on the map. */
function moveText({ names, moves, blows }: Beat): string[] {
  const last = moves.at(-1);
  if (!last || (blows.length > 0 && last.to && !last.pushed && !last.drives && !last.asked)) return [];
  const lengths = moves.filter(({ pushed }) => pushed === last.pushed).map(({ distance }) => distance);
  const goes = last.pushed ? "is pushed" : last.drives ? `drives ${bold(last.drives)}` : "moves";
  const way = `${goes} ${last.to ? `to ${last.to}` : lengths.join(", then ")}`;
  return [
    (names.size > 1 ? "move" : way) + (last.asked ? ` (${last.distance} by whole cells, not ${last.asked})` : ""),
  ];
}

function tollText({ name, change, vitality, max }: Toll): string {
  return vitality === 0
    ? `${bold(name)} is out`
    : `${bold(name)} ${change < 0 ? "loses" : "regains"} ${Math.abs(change)} (♥ ${vitality}/${max})`;
}

export function isFree({ blows: [blow] }: Beat): boolean {
  return blow?.kind === "attack" && blow.free;
}

function iconOf(beat: Beat): string {
  const tolls = [...beat.tolls.values()];
  if (tolls.some(({ vitality }) => vitality === 0)) return "💀";
  if (beat.reaction || isFree(beat)) return "⚡";
  if (beat.blows.length === 0) return "👣";
  const unsaved = beat.blows.some(
    (blow) => blow.kind === "shot" && blow.roll?.success && !beat.saved.includes(blow.target),
  );
  return unsaved || tolls.some(({ change }) => change < 0) ? "💥" : "💨";
}

export function beatText(whole: Beat): string {
  // Those of a crowd who only moved did not attack.
  const attackers = new Set(whole.blows.map(({ name }) => name));
  const beat = moveText(whole).length === 0 ? { ...whole, names: attackers } : whole;
  const { names, reaction, blows, tolls } = beat;
  const who = listed([...names].map(bold), "and", names.size > 2 ? 1 : 2);
  const how = isFree(beat) ? ", with a free attack," : reaction ? ", reacting," : "";
  const deeds = listed([...moveText(beat), ...blowsText(beat)]);
  const [power, another] = new Set(blows.map((blow) => (blow.kind === "attack" ? blow.power?.name : undefined)));
  const means = power && blows.every((blow) => blow.kind === "attack" && blow.power) && !another;
  const others = [...tolls.values()]
    .filter(({ name, change }) => change >= 0 || !blows.some(({ target }) => target === name))
    .map(tollText);
  return `${iconOf(beat)} ${who}${how} ${deeds}${means ? ` with ${plain(power)}` : ""}${others.length > 0 ? `: ${listed(others, "and", NAMED)}` : ""}.`;
}
