import { z } from "zod";
import { STANDARD_WEAPONS } from "../pulp/gear/weapons.ts";
import { RULES_NAMES, STATE_VERSION } from "../state/game.ts";
import type { Named } from "../text/names.ts";
import { candidates, fold, named } from "../text/names.ts";
import { withTypedMoves } from "./upgrade-moves.ts";

/** Stored state of any version. An upgrade parses what it reads of it. */
const storedSchema = z.looseObject({ version: z.int().min(1).max(STATE_VERSION), rules: z.enum(RULES_NAMES) });
type Stored = z.infer<typeof storedSchema>;

export type Upgrade = (state: Stored) => Stored;

const offerSchema = z.looseObject({ to: z.array(z.unknown()), about: z.string() });

/** Version 1 did not note who attacks, but said so in the offer's words. */
function withAttackers(part: unknown): unknown {
  const offer = offerSchema.safeParse(part).data;
  return offer ? { ...offer, attackers: / (?:to attack|has attacked) /.test(offer.about) ? offer.to : [] } : part;
}

const pulpSchema = z.looseObject({
  weapons: z.array(z.looseObject({ name: z.string() })).optional(),
  models: z.array(z.looseObject({ sheet: z.looseObject({ weapons: z.array(z.string()) }) })),
  questions: z.array(z.looseObject({})),
  scene: z.looseObject({ turn: z.looseObject({ agenda: z.array(z.unknown()) }) }).nullable(),
});

/** Version 1 kept a weapon as it was typed. Of those that “gun” now fits, the oldest is the one that it meant. */
function toVersion2(state: Stored): Stored {
  if (state.rules !== "pulp") return state;
  const { weapons = STANDARD_WEAPONS, models, questions, scene } = pulpSchema.parse(state);
  const table: readonly Named[] = weapons;
  const meant = (typed: string): string =>
    (candidates(table, typed)[0] ?? named(table, typed.replace(/s$/i, "")))?.name ?? typed;
  return {
    ...state,
    models: models.map((model) => ({
      ...model,
      sheet: { ...model.sheet, weapons: [...new Set(model.sheet.weapons.map(meant))] },
    })),
    questions: questions.map((question) =>
      withAttackers(question.offer ? { ...question, offer: withAttackers(question.offer) } : question),
    ),
    scene: scene && { ...scene, turn: { ...scene.turn, agenda: scene.turn.agenda.map(withAttackers) } },
  };
}

/** Version 2 called the hardness of a check, a save or a ruling its `challenge`. Nothing else had that key. */
function withHardness(part: unknown): unknown {
  if (Array.isArray(part)) return part.map(withHardness);
  if (typeof part !== "object" || part === null) return part;
  return Object.fromEntries(
    Object.entries(part).map(([key, value]) => [key === "challenge" ? "hardness" : key, withHardness(value)]),
  );
}

/** The casts of the one adventure that could be played before there were bookmarks, scene by scene. */
const JADE_HERON = [["mags dooley"], ["captain kessler", "thug"]];

const castSchema = z.object({
  teams: z.array(z.object({ id: z.int(), name: z.string(), owner: z.unknown() })),
  models: z.array(z.object({ name: z.string(), team: z.int() })),
});

/** Such a game is known by its cast. The GM may have spawned a namesake, so the fullest scene wins, or else the later. */
function withBookmark(state: Stored): Stored {
  if (state.rules !== "pulp" || state.bookmark) return state;
  const { teams, models } = castSchema.parse(state);
  const gang = teams.find(({ name, owner }) => fold(name) === fold("Kessler's gang") && typeof owner === "string");
  const present = models.flatMap(({ name, team }) => (team === gang?.id ? fold(name).replace(/ \d+$/, "") : []));
  const shares = JADE_HERON.map((cast) => cast.filter((part) => present.includes(part)).length / cast.length);
  const fullest = Math.max(...shares);
  return fullest > 0
    ? { ...state, bookmark: { name: "The Jade Heron", scene: shares.lastIndexOf(fullest) + 1 } }
    : state;
}

function toVersion3(state: Stored): Stored {
  return withBookmark(storedSchema.parse(withHardness(withTypedMoves(state))));
}

const armedSchema = z.looseObject({ sheet: z.looseObject({ weapons: z.array(z.string()) }) });
const armsSchema = z.object({
  weapons: z.array(z.object({ name: z.string() })).optional(),
  models: z.array(armedSchema),
  hidden: z.array(z.looseObject({ model: armedSchema })).default([]),
});

/** Until version 3, a sheet that listed nothing from the weapons table had a pistol, and did not say so. */
function toVersion4(state: Stored): Stored {
  if (state.rules !== "pulp") return state;
  const { weapons = STANDARD_WEAPONS, models, hidden } = armsSchema.parse(state);
  const armed = (model: z.infer<typeof armedSchema>): unknown => {
    const listed = model.sheet.weapons;
    const lists = (table: readonly Named[]): boolean => listed.some((name) => named(table, name));
    const implied = !lists(weapons) ? ["Pistol"] : lists(STANDARD_WEAPONS) ? [] : ["Fists"];
    return { ...model, sheet: { ...model.sheet, weapons: [...implied, ...listed] } };
  };
  return { ...state, models: models.map(armed), hidden: hidden.map((each) => ({ ...each, model: armed(each.model) })) };
}

/** The first takes version 1 to 2, and so on. A released upgrade is never edited. */
export const UPGRADES: readonly Upgrade[] = [toVersion2, toVersion3, toVersion4];

/** State as this version stores it. Throws if it is no game's, or a later version's. */
export function upgraded(state: unknown, upgrades: readonly Upgrade[] = UPGRADES): Stored {
  const stored = storedSchema.parse(state);
  return upgrades
    .slice(stored.version - 1)
    .reduce((old, upgrade) => ({ ...upgrade(old), version: old.version + 1 }), stored);
}
