import { z } from "zod";
import { outcomesOf } from "../../rules/adventures/branches.ts";
import type { Adventure, AdventureScene } from "../../rules/adventures/format.ts";
import { type List, sceneEntrySchema } from "../../rules/adventures/format.ts";
import type { Entry } from "../../rules/adventures/revising.ts";
import { titleOf } from "../../rules/adventures/revising.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { groupName, ownerOf } from "../../rules/state/lookup.ts";
import { thingsOnStage } from "../../rules/state/secrets.ts";
import { LIMITS, startOf } from "../../rules/text/limits.ts";
import { namesOf, oneLine } from "../../rules/text/names.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";
import type { Desk } from "../../table/adventures/desk.ts";
import { keyOf, playStamp } from "../../table/adventures/desk.ts";
import { capitalised, clipped } from "../message/markdown.ts";
import type { Entries, Field } from "../turn/forms.ts";
import { LONGEST_FIELD } from "../turn/forms.ts";
import { secretGoalLines } from "../turn/secrets.ts";

/*
 * The forms of the GM's panel. Their fields are made from the adventure file's schema. A key that is added to a part, a
 * thing or a goal appears under More… by itself, until it is given a place in `GROUPS`.
 */

const FIELDS_A_FORM = 5;

type Shape = z.core.JSONSchema.JSONSchema;

interface KeyField extends Field {
  /** The changes that it makes, when it has been changed. */
  read(text: string, all: Entries): Entry;
}

export interface PanelForm {
  /** Of its button, and in its id. */
  name: string;
  title: string;
  fields: KeyField[];
  /** What else must still be so when it is sent. */
  given?: unknown;
}

const SCENE = z.toJSONSchema(sceneEntrySchema, { io: "input" });

export const LIST_WORDS: Record<List, { all: string; one: string }> = {
  cast: { all: "Cast", one: "part" },
  things: { all: "Things", one: "thing" },
  goals: { all: "Goals", one: "goal" },
  handouts: { all: "Handouts", one: "handout" },
  events: { all: "Events", one: "event" },
  choices: { all: "Choices", one: "choice" },
};

const LABELS: Record<string, string> = {
  counts: "How many",
  at: "Where",
  range: "How far off",
  win: "Goal",
  heroes: "Players start at",
  joins: "Success joins them to",
  turns: "In turns",
  label: "Button",
  next: "Leads to",
};

/** Where the schema's words are for a file. */
const HINTS: Record<string, string> = {
  name: `Up to ${LIMITS.name} characters`,
  counts: "Such as 3. Or 2, 3, 5: for one player, for two, and for more",
  opening: "What the players are told when it opens",
  title: "Such as The torn letter",
  text: "What it says",
  map: "A size such as 12x10, a ready map's name, none, or rows of . # and +. Empty: only story and cast",
  then: "One on each line. Such as: tell: A dart! / save against 1 / reveal Guard / start the fight / win",
  turns: "Without them, anyone moves and acts at any time, until a fight starts",
};

/** These take paragraphs. */
const LONG = ["stats", "reveals", "failure", "opening", "map", "text", "then"];

export function labelOf(key: string): string {
  return LABELS[key] ?? capitalised(key);
}

function shapeOf(shape: z.core.JSONSchema._JSONSchema | z.core.JSONSchema._JSONSchema[] | undefined): Shape {
  return typeof shape === "object" && !Array.isArray(shape) ? shape : {};
}

function paragraphsIn(text: string): string[] {
  return text.split(/\n\s*\n/).flatMap((paragraph) => paragraph.trim() || []);
}

function wholeNumber(label: string, text: string): number {
  return /^-?\d{1,9}$/.test(text) ? Number(text) : refuse(`${label} takes a whole number, not ${quoted(text)}.`);
}

/** A value as a form or a page shows it. */
export function textOf(key: string, value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  const all = [value ?? []].flat();
  if (key === "then") return all.map((deed) => oneLine(String(deed))).join("\n");
  return all.join(key === "counts" ? ", " : key === "map" ? "\n" : "\n\n");
}

function valueIn(key: string, { type, items }: Shape, text: string): unknown {
  if (type === "boolean") return text === "yes";
  if (key === "opening") return paragraphsIn(text);
  if (key === "then") return text.split("\n").flatMap((deed) => deed.trim() || []);
  if (text === "") return undefined;
  if (type === "integer") return wholeNumber(labelOf(key), text);
  if (shapeOf(items).type !== "integer") return text;
  return text.split(/[\s,]+/).flatMap((each) => (each ? wholeNumber(labelOf(key), each) : []));
}

function fieldsFor(schema: Shape, keys: readonly string[], entry: Entry, hints: Entries = {}): KeyField[] {
  return keys.flatMap((key) => {
    if (!schema.properties?.[key]) return [];
    const shape = shapeOf(schema.properties[key]);
    const checkbox = shape.type === "boolean";
    const value = textOf(key, entry[key] ?? (checkbox ? false : undefined));
    return {
      id: key,
      label: labelOf(key),
      hint: clipped(hints[key] ?? HINTS[key] ?? shape.description ?? labelOf(key), 100),
      required: key !== "stats" && Boolean(schema.required?.includes(key)),
      value,
      checkbox,
      ...(shape.enum && { choices: shape.enum.map(String) }),
      ...((LONG.includes(key) || value.length > LIMITS.phrase) && { long: LONGEST_FIELD }),
      read: (text) => ({ [key]: valueIn(key, shape, text) }),
    };
  });
}

/** A field that no schema describes. */
function field(id: string, label: string, hint: string, more: Partial<KeyField> = {}): KeyField {
  return { id, label, hint, read: (text) => ({ [id]: text || undefined }), ...more };
}

/** The keys of each form for an entry. The first form also adds one. `where` is `at`, or with no map `range`. */
const GROUPS: Record<List, Record<string, string[]>> = {
  cast: {
    Edit: ["name", "stats", "counts", "where", "hidden"],
    Details: ["side", "team", "speed", "vitality", "conditions"],
    Ruling: ["skill", "difficulty", "reveals", "failure", "joins"],
    Stakes: ["key", "uncovers", "damage"],
  },
  things: {
    Edit: ["name", "kind", "where", "hidden", "uncovers"],
    Ruling: ["skill", "difficulty", "reveals", "failure", "damage"],
    Lock: ["locked", "key", "open"],
    Breaking: ["toughness", "vitality"],
  },
  goals: { Edit: ["win", "side", "next"] },
  events: { Edit: ["when", "then"] },
  choices: { Edit: ["label", "next", "needs"] },
  handouts: { Edit: ["title", "text"] },
};

/** What a thing of each kind has no use for. */
const UNUSED: Record<string, string[]> = {
  prop: ["Lock"],
  prize: ["Lock", "Breaking"],
  zone: ["Lock", "Breaking", "Ruling"],
};

/** The keys that no command changes once they are on the table. */
const SETTLED: Record<string, string[]> = {
  cast: ["counts", "hidden", "team", "squad"],
  things: ["name"],
};

function entryForms({ table: { game }, scene, live, entry }: Desk, list: List): PanelForm[] {
  const schema = shapeOf(shapeOf(SCENE.properties?.[list]).items);
  const [where, other] = (live ? game.field : Array.isArray(scene?.map)) ? ["at", "range"] : ["range", "at"];
  const groups = Object.entries(GROUPS[list]).map(
    ([name, keys]) => [name, keys.map((key) => (key === "where" ? where : key))] as const,
  );
  const { sheets, castRank } = rulesOf(game);
  const hints = {
    stats: castRank
      ? "Such as weapons 3, carries rifle; or a sample's name. An Extra, unless you write Hero or Sidekick"
      : `A sample's name, or such as ${sheets.example}`,
    ...(live && {
      counts: "Such as 3",
      speed: "One move of a horse or a car. 0 is on foot",
      conditions: "To add: stunned. To take away: no stunned, or none",
    }),
  };
  if (!entry) {
    const fields = fieldsFor(schema, groups[0]?.[1] ?? [], {}, hints);
    return [{ name: "Add", title: `A new ${LIST_WORDS[list].one}`, fields }];
  }
  const placed = [...groups.flatMap(([, keys]) => keys), "rank", "picture", "sheetKey", ...(live ? [other] : [])];
  const rest = Object.entries(schema.properties ?? {}).flatMap(([key, shape]) =>
    placed.includes(key) || shapeOf(shape).type === "object" ? [] : key,
  );
  for (let count = 1; rest.length > 0; count++)
    groups.push([count > 1 ? `More ${count}` : "More", rest.splice(0, FIELDS_A_FORM)]);
  const fixed = ["kind", ...((live && SETTLED[list]) || []), ...(live && entry.counts ? ["name"] : [])];
  return groups
    .filter(([name]) => !UNUSED[String(entry.kind)]?.includes(name))
    .map(([name, keys]) => ({
      name,
      title: titleOf(entry),
      fields: fieldsFor(
        schema,
        keys.filter((key) => !fixed.includes(key)),
        entry,
        hints,
      ),
    }))
    .filter(({ fields }) => fields.length > 0);
}

const PAINT: PanelForm = {
  name: "Paint",
  title: "Paint the map",
  fields: [
    field("wall", "Walls", "Cells such as A4:J4, C7"),
    field("cover", "Cover", "Cells such as C3:D3"),
    field("open", "Open ground", "Cells such as E4. It is painted last"),
  ],
};

/** A scene's notes can be longer than one field. */
function notesFields(notes: readonly string[]): KeyField[] {
  const text = notes.join("\n\n");
  const gap = text.length <= LONGEST_FIELD ? text.length : text.lastIndexOf("\n\n", LONGEST_FIELD);
  const first = gap > 0 ? text.slice(0, gap) : startOf(text, LONGEST_FIELD);
  const read = (_: string, all: Entries): Entry => ({ notes: paragraphsIn(`${all.notes}\n\n${all.more ?? ""}`) });
  const box = { long: LONGEST_FIELD, read };
  return [
    field("notes", "Notes", "For you alone. Markdown works", { ...box, value: first.trim() }),
    ...(text.length > LONGEST_FIELD / 2
      ? [field("more", "More notes", "What does not fit above", { ...box, value: text.slice(first.length).trim() })]
      : []),
  ];
}

function sceneFields(keys: readonly string[], scene: Entry): KeyField[] {
  return fieldsFor(SCENE, keys, { ...scene, turns: scene.turns ?? true }).map((each) =>
    each.id === "name" ? { ...each, label: "Title" } : each,
  );
}

/** What follows a scene, unless a goal, an event or a choice says otherwise. */
function nextFields(adventure: Adventure | undefined, scene: AdventureScene): KeyField[] {
  const { win = "", loss = "" } = outcomesOf(scene);
  const choices = namesOf(adventure?.scenes ?? []);
  const read = (_: string, all: Entries): Entry => {
    const outcomes = { win: all.win || undefined, loss: all.loss || undefined };
    return { next: outcomes.win === outcomes.loss ? outcomes.win : outcomes };
  };
  return [
    field("win", "After a win", "The next in the list", { choices, value: win, read }),
    field("loss", "After a loss", "As after a win", { choices, value: loss, read }),
    ...(scene.map ? [] : sceneFields(["ending"], scene)),
  ];
}

function sceneForms({ table, adventure, scene, live }: Desk): PanelForm[] {
  if (!scene) return [];
  if (live) return table.game.field ? [PAINT] : [];
  const title = scene.name;
  return [
    { name: "Story", title, fields: sceneFields(["name", "opening", "turns", "difficulty"], scene) },
    { name: "Notes", title, fields: notesFields(scene.notes) },
    { name: "Next", title, fields: nextFields(adventure, scene) },
    { name: "Change", title, fields: sceneFields(["map", "heroes"], scene) },
    ...(Array.isArray(scene.map) ? [PAINT] : []),
  ];
}

/** Each by name, or in a long list each crowd by its own. */
function choicesOf(models: readonly Model[]): string[] {
  return [...new Set(models.map((model) => (models.length > 12 && groupName(model)) || model.name))];
}

function homeForms({ table, adventure }: Desk): PanelForm[] {
  const { game } = table;
  const players = game.models.filter((model) => typeof ownerOf(game, model) === "number");
  const everyone = ["players", ...choicesOf([...players, ...game.models.filter((model) => !players.includes(model))])];
  const secrets = [
    ...namesOf(thingsOnStage(game).filter(({ hidden }) => hidden)),
    ...choicesOf(game.hidden.map(({ model }) => model)),
  ];
  const who = (label: string, hint: string, choices: string[], required = true): KeyField =>
    field("who", label, hint, { choices, several: true, required });
  const points = field("points", "Points", "Added to each player's budget", {
    read: (text) => ({ points: wholeNumber("Points", text) }),
  });
  const item = field("item", "Item", "Such as 3 flares, brass key. To take, -1 flare");
  const open = secretGoalLines(game).length > 0 ? " A secret goal is still open." : "";
  const winner = field("winner", `Winner.${open}`.replace(/\.$/, ""), "Nobody", {
    choices: ["draw", ...(game.scene?.sides ?? [])],
  });
  const forms: (PanelForm | false | undefined | null)[] = [
    { name: "Add a scene", title: "A new scene", fields: sceneFields(["name", "opening", "map", "turns"], {}) },
    game.scene && { name: "End scene", title: `End ${game.scene.name}`, fields: [winner], given: playStamp(table) },
    secrets.length > 0 && {
      name: "Reveal",
      title: "Reveal",
      fields: [who("What", "Any of these", ["all", ...secrets])],
    },
    { name: "Rest", title: "Grant a rest", fields: [who("Who", "Everyone but your fallen cast", everyone, false)] },
    {
      name: "Award",
      title: "Award",
      fields: [who("Who", "Any of these", everyone), item, ...(rulesOf(game).castRank ? [points] : [])],
    },
    adventure && {
      name: "Rename",
      title: adventure.name,
      fields: [field("name", "Name", "What to call the adventure", { required: true, value: adventure.name })],
    },
  ];
  return forms.filter((form): form is PanelForm => Boolean(form));
}

/** The forms that a page has. */
export function formsAt(desk: Desk): PanelForm[] {
  return desk.list ? entryForms(desk, desk.list) : desk.scene ? sceneForms(desk) : homeForms(desk);
}

/** Stands for what a form held when it was opened, so that it cannot write over what somebody has changed since. */
export function stampOf({ fields, given }: PanelForm): string {
  return keyOf(
    given,
    fields.map(({ value }) => value),
  );
}

/** What has been changed in a form. The rest is left as it was written. */
export function changesIn({ fields }: PanelForm, entries: Entries): Entry {
  const changed = fields.filter(({ id, value = "" }) => (entries[id] ?? "") !== startOf(value, LONGEST_FIELD).trim());
  return Object.assign({}, ...changed.map(({ id, read }) => read(entries[id] ?? "", entries)));
}
