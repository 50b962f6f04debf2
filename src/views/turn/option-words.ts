import type { Expectation } from "../../records/table.ts";
import { cellName } from "../../rules/battlefield/cells.ts";
import { distanceText } from "../../rules/battlefield/distances.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { isModel, type Target } from "../../rules/state/destinations.ts";
import type { Blow, Handling, Option, OptionKind } from "../../rules/state/options.ts";
import { placeName } from "../../rules/state/places.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import type { Thing, Use } from "../../rules/state/things.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed } from "../../rules/text/refusal.ts";
import { viewOf } from "../games/registry.ts";
import type { Control } from "../message/controls.ts";
import { capitalised, clipped } from "../message/markdown.ts";
import { shortName } from "./buttons.ts";

/** An option's label in parts, so that a card can reword it. `alone` is the verb when no target follows it. */
interface Words {
  verb: string;
  alone?: string;
  whom?: string;
}

/** The label of an option that is no attack, aid or use. `whom` is its target's name. */
const MOVES: Record<OptionKind, ((whom: string, option: Option) => Words) | null> = {
  errand: (whom, { walk }) => ({ verb: walk?.length === 0 ? "Leave by" : "Head for", whom }),
  advance: (whom) => ({ verb: "Advance on", whom }),
  approach: (whom, { target }) => ({ verb: isModel(target) ? "Advance on" : "Head for", whom }),
  vantage: () => ({ verb: "Move for a shot" }),
  "follow-up": () => ({ verb: "Close the range" }),
  cover: () => ({ verb: "Take cover" }),
  retreat: () => ({ verb: "Back away" }),
  sidestep: (_, { target }) => ({ verb: `${target ? "Advance" : "Back away"}, and still shoot` }),
  escape: (whom, { intent }) =>
    intent.kind === "attack" && intent.target === intent.character
      ? { verb: "Break free" }
      : { verb: "Escape from", whom },
  board: (whom, { walk }) => ({ verb: walk ? "Head for" : "Board", whom }),
  alight: (whom) => ({ verb: "Get off", whom }),
  pass: () => ({ verb: "Pass" }),
  attack: null,
  blast: null,
  charge: null,
  aid: null,
  teleport: null,
  use: null,
  done: null,
  batch: null,
  manoeuvre: null,
};

export function useVerb({ locked }: Thing, how: Use): string {
  return locked ? "Unlock" : capitalised(how);
}

function useWords({ thing, how, to }: Handling): Words {
  if (to) return { verb: "Hand", whom: `${thing.name} to ${to.name}` };
  return { verb: useVerb(thing, how), whom: thing.name };
}

function blowWords(game: Seen, option: Option, { name, manner, caught }: Blow, whom: string, brief: boolean): Words {
  const { kind, intent, target, through, walk } = option;
  if (kind === "teleport") return target ? { verb: `${name} towards`, whom } : { verb: `${name} away` };
  if (through || !isModel(target)) return { verb: "Break", whom };
  if (manner === "special") {
    const verb = brief ? clipped(name, 14) : `${walk ? "Close, then " : ""}${name}`;
    if ("character" in intent && intent.character === target.id) return { verb };
    const crowd = brief && caught.length > 0 ? `${caught.length + 1} foes` : whom;
    const at = intent.kind === "attack" && intent.at && !brief ? ` at ${cellName(intent.at)}` : "";
    return { verb: `${verb}${at}:`, alone: verb, whom: crowd };
  }
  if (manner === "mental") return { verb: brief ? "Mental vs" : "Mental attack on", alone: "Mental", whom };
  const verb = { close: "Attack", ranged: viewOf(game).shoot, grab: "Grab" }[manner];
  return { verb: walk && !brief ? `Close and ${verb.toLowerCase()}` : verb, whom };
}

/** For the whole cast. */
function batchWords({ kind, intent }: Option, whom: string): Words {
  if (kind === "attack") return "nearest" in intent ? { verb: "All fire" } : { verb: "All fire at", whom };
  if (kind === "approach") return { verb: "All advance on", whom };
  const verbs: Partial<Record<OptionKind, string>> = {
    charge: "Fire or advance",
    cover: "All take cover",
    retreat: "All back away",
  };
  return { verb: verbs[kind] ?? `All ${kind}` };
}

/** `brief` words are for a button. */
export function wordsOf(game: Seen, option: Option, brief: boolean): Words {
  const { kind, intent, target, through, handling, blow } = option;
  const nameOf = (each: Target): string =>
    isModel(each) ? (brief ? shortName(each) : each.name) : placeName(game, each);
  const whom = through?.name ?? (target ? nameOf(target) : "");
  if ("all" in intent) return batchWords(option, whom);
  if (handling) return useWords(handling);
  if (blow) return blowWords(game, option, blow, whom, brief);
  if (through) return { verb: "Head for", whom };
  return MOVES[kind]?.(whom, option) ?? { verb: viewOf(game).done };
}

function percent(chance: number): string {
  return chance > 0 && chance < 0.005 ? "under 1%" : `${Math.min(99, Math.round(100 * chance))}%`;
}

function blowDetails(game: Seen, { target, kind, intent }: Option, blow: Blow): (string | false)[] {
  const { chance, atBest, range, cover, caught, usesLeft } = blow;
  return [
    chance !== null && `${atBest ? "up to " : ""}${percent(chance)} to ${blow.wounds ? "wound" : "take effect"}`,
    isModel(target) &&
      kind !== "teleport" &&
      (kind === "aid" ? `♥ ${target.vitality}/${target.maxVitality}` : `foe has ♥ ${target.vitality}`),
    range !== null && !("assume" in intent) && distanceText(rulesOf(game).scale, range),
    kind === "aid" && "instead of an attack",
    kind === "teleport" && "no free attack",
    cover && "in cover",
    caught.length > 0 && `catches ${listed(namesOf(caught), "and", 2)}`,
    usesLeft < Infinity && `${usesLeft} left`,
  ];
}

/** With no map, where an option takes its target to be. */
export function assumedText(game: Seen, range: number | undefined): string {
  return range ? `${distanceText(rulesOf(game).scale, range)} off` : "at hand";
}

/** What it risks and costs, and where it ends. */
export function detailOf(game: Seen, option: Option, named = true): string {
  const { risk, blow, walk, intent } = option;
  const moves = intent.kind === "move" && walk;
  return [
    risk?.kind === "free-attack" && `Free attack from ${listed(namesOf(risk.models))}`,
    blow && blow.manner !== "special" && blow.name !== blow.manner && blow.name,
    viewOf(game).costText(option),
    "assume" in intent && `taken to be ${assumedText(game, intent.assume)}`,
    walk?.flatOut && "takes a Driving roll",
    moves && named && moves.cell && `to ${cellName(moves.cell)}`,
    moves && moves.reaches.length > 0 && `reaches ${listed(namesOf(moves.reaches))}`,
    ...(blow ? blowDetails(game, option, blow) : []),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** An option on a button, or in a menu with its details. */
export function controlFor(game: Seen, option: Option, expected: Expectation, brief = false): Control {
  const { verb, whom } = wordsOf(game, option, brief);
  const { intent, risk } = option;
  const warns = risk !== null && risk.kind !== "luck";
  const luck = intent.kind === "attack" && intent.luck && "with Luck";
  return {
    label: [verb, whom, luck, option.walk?.flatOut && "flat out", warns && "⚠"].filter(Boolean).join(" "),
    detail: detailOf(game, option),
    style: warns ? "risky" : "plain",
    press: { kind: "do", expected, shortcut: intent },
  };
}
