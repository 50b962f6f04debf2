import type { Game } from "../../state/game.ts";
import { type Model, modelSchema, type Team } from "../../state/game.ts";
import type { IntentOf, Losses } from "../../state/intents.ts";
import { itemsOf } from "../../state/items.ts";
import { currentTeam, findModel, findWho, ownerOf, ownModels, owns, teamOf } from "../../state/lookup.ts";
import { forgetRanges, pieceOf } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { isSheetPrivate } from "../../state/secrets.ts";
import { newId, note, requireControl } from "../../state/step.ts";
import { LIMITS } from "../../text/limits.ts";
import { fold, named, namesOf, pick, readName } from "../../text/names.ts";
import { listed, refuse } from "../../text/refusal.ts";
import { withdrawAction } from "../waiting.ts";
import { keepSpent, passOnUses } from "./spent.ts";
import { holdToStock, renameStock, tellItemChanges } from "./stock.ts";
import { requireRosterOpen, teamFor } from "./teams.ts";

export const CAST = "The cast";

const UNHURT: Losses = { wounds: 0, luckLost: 0, out: false };

export function lossesOf(model: Model): Losses {
  return {
    wounds: model.maxVitality - model.vitality,
    luckLost: model.maxLuck - model.luck,
    out: model.vitality === 0,
  };
}

function worseOf(a: Losses, b: Losses): Losses {
  return { wounds: Math.max(a.wounds, b.wounds), luckLost: Math.max(a.luckLost, b.luckLost), out: a.out || b.out };
}

function isPlayers({ game }: Step, model: Model): boolean {
  return typeof ownerOf(game, model) === "number";
}

/** A player's model that gives up its name leaves its losses with the name, until the next rest. */
function leaveScar(step: Step, model: Model): void {
  const { game } = step;
  const losses = lossesOf(model);
  const { name, conditions } = model;
  if (!isPlayers(step, model) || losses.wounds + losses.luckLost + conditions.length === 0) return;
  const others = game.scars.filter((scar) => fold(scar.name) !== fold(name));
  game.scars = [...others, { name, ...losses, ...(conditions.length > 0 && { conditions }) }].slice(-LIMITS.models);
}

/** Nobody slips a roll or a wound by changing the sheet, or removing it, first. */
export function requireNothingOwed({ game, by }: Step, model: Model): void {
  if (
    !by.gm &&
    game.questions.some((question) => question.model === model.id && !["join", "end", "draw"].includes(question.kind))
  ) {
    refuse(`${model.name} has a roll or a ruling still open. Settle that first; /turn shows it.`);
  }
}

/** Gives a model a sheet. Whatever it has lost, or a removed model of its name had, stays lost. */
function fit(step: Step, model: Model, sheet: unknown, carried: Losses): void {
  const { game, rules } = step;
  const scar = isPlayers(step, model) ? named(game.scars, model.name) : undefined;
  const losses = worseOf(carried, scar ?? UNHURT);
  const { vitality, luck } = rules.vitalsOf(game, sheet);
  const mend = "Keep it higher, or ask the GM for a /gm rest first.";
  if (!losses.out && losses.wounds >= vitality) {
    refuse(`${model.name} has lost ${losses.wounds} Vitality, and a maximum of ${vitality} would leave none. ${mend}`);
  }
  if (losses.luckLost > luck)
    refuse(`${model.name} has lost ${losses.luckLost} Luck, more than that sheet has. ${mend}`);
  const had = rules.limitedOf(game, model.sheet);
  const items = game.models.includes(model) ? itemsOf(model) : [];
  model.sheet = rules.spelledOut(game, sheet, step.by.gm && !isPlayers(step, model));
  if (isPlayers(step, model)) holdToStock(step, model, items);
  passOnUses(step, model, pieceOf(game, model)?.used, had);
  delete model.masked;
  model.maxVitality = vitality;
  model.vitality = losses.out ? 0 : vitality - losses.wounds;
  model.maxLuck = luck;
  model.luck = luck - losses.luckLost;
  model.played ||= losses.wounds + losses.luckLost > 0;
  if (losses.out) model.points = 0;
  if (!scar) return;
  if (model.conditions.length === 0) model.conditions = [...(scar.conditions ?? [])];
  game.scars = game.scars.filter((other) => other !== scar);
  note(
    step,
    "roster",
    `${model.name} has the wounds and lost Luck of the last character of that name. The GM can grant a /gm rest.`,
  );
}

function freeName({ game }: Step, typed: string, self?: Model): string {
  const name = readName(typed);
  const twin = named(game.models, name);
  if (twin && twin !== self) refuse(`There is already a character called ${twin.name}. Choose another name.`);
  return name;
}

/** A link copied from Discord is signed, and expires. Discord signs one afresh that comes without. */
function lasting(url: URL): string {
  if (/^(?:cdn\.discordapp\.com|media\.discordapp\.net)$/.test(url.hostname) && url.searchParams.has("hm"))
    url.search = "";
  return url.href;
}

export function readPortrait(typed: string): string | null {
  if (fold(typed) === "none") return null;
  const address = modelSchema.shape.portrait.safeParse(URL.canParse(typed) ? lasting(new URL(typed)) : typed);
  // Discord refuses a whole message over a picture whose host is not a domain.
  return address.success && /\.[a-z][\w-]+$/.test(new URL(address.data ?? "").hostname)
    ? address.data
    : refuse("A portrait is the https:// address of a picture, up to 500 characters, or none.");
}

export function blankModel(game: Game, team: Pick<Team, "id">, name: string, sheet: unknown): Model {
  return {
    id: newId(game),
    name,
    team: team.id,
    sheet,
    vitality: 1,
    maxVitality: 1,
    luck: 0,
    maxLuck: 0,
    points: 0,
    conditions: [],
    orders: {},
    squad: null,
    portrait: null,
    favourite: false,
    played: false,
    failedAt: null,
  };
}

/** Adds a model to a team, and says what it cost. `onCredit` leaves the budget to be settled for a whole roster. */
export function enlist(
  step: Step,
  team: Team,
  name: string,
  sheet: unknown,
  { losses = UNHURT, onCredit = false }: { losses?: Losses | undefined; onCredit?: boolean } = {},
): [Model, string | null] {
  const { game } = step;
  if (game.models.length >= LIMITS.models) {
    refuse(`A game holds at most ${LIMITS.models} models. Make room with /character remove.`);
  }
  const model = blankModel(game, team, freeName(step, name), sheet);
  const bill = step.rules.bill(step, model, null, sheet, onCredit);
  fit(step, model, sheet, losses);
  game.models.push(model);
  team.benched = false;
  return [model, bill];
}

export function showSheet(
  step: Step,
  change: "created" | "edited",
  models: [Model, ...Model[]],
  bill: string | null,
): void {
  const [first] = models;
  const team = teamOf(step.game, first).name;
  const readings = step.rules.sheets.readings?.(first.sheet, step.rules.weaponsOf(step.game, null)) ?? [];
  const event = {
    kind: "sheet",
    change,
    names: namesOf(models),
    team,
    stats: step.rules.sheets.write(first.sheet),
    bill,
    ...(readings.length > 0 && { readings }),
  } as const;
  if (!isSheetPrivate(step.game, first) || step.events === step.forGm) {
    step.events.push(event);
    return;
  }
  step.forGm.push(event);
  // That a private sheet was edited is itself private.
  if (change === "created")
    step.events.push({ kind: "sheet", change, names: event.names, team, stats: "", bill: null });
}

function add(step: Step, intent: IntentOf<"create" | "sample">, name: string, sheet: unknown): Model {
  const { game, rules, by } = step;
  // Where the cast is set against the players, a GM who invents someone means a villain, unless they play a hero too.
  const unassigned = by.gm && rules.castRank && intent.kind === "create" && !intent.owner && !intent.team;
  const villain = unassigned && !currentTeam(game, by.owner);
  const team = villain ? teamFor(step, { owner: "gm" }, CAST) : teamFor(step, intent, `Team ${readName(name)}`);
  const [model, bill] = enlist(step, team, name, sheet);
  showSheet(step, "created", [model], bill);
  if (villain)
    note(
      step,
      "gm",
      `${model.name} is one of the GM's cast. For a hero of their own, the GM names themselves as player.`,
    );
  else if (unassigned) note(step, "gm", `${model.name} is the GM's own hero. /gm spawn makes villains.`);
  if (step.game.scene) step.events.push({ kind: "may-join", name: model.name });
  return model;
}

export function createCharacter(step: Step, intent: IntentOf<"create">): void {
  const model = add(
    step,
    intent,
    intent.name,
    step.rules.sheets.read(intent.stats, { rank: intent.rank ?? undefined }),
  );
  if (intent.portrait) model.portrait = readPortrait(intent.portrait);
}

export function takeSample(step: Step, intent: IntentOf<"sample">): void {
  const sample = pick(step.rules.sheets.samples, intent.sample, "sample");
  let name = intent.as ?? sample.name;
  for (let copy = 2; !intent.as && named(step.game.models, name); copy++) name = `${sample.name} ${copy}`;
  add(step, intent, name, structuredClone(sample.sheet));
}

/** The GM may change the stats of several of the cast at once. */
export function editCharacter(step: Step, intent: IntentOf<"edit">): void {
  const { game, by } = step;
  const { character, stats, rank, rename, portrait } = intent;
  const crowd = by.gm && (stats || rank) && !rename && !portrait ? findWho(game, character) : [];
  if (crowd.length < 2 || crowd.some((model) => isPlayers(step, model))) {
    editModel(step, findModel(game, character), intent);
    return;
  }
  for (const model of crowd) editModel({ ...step, events: [], forGm: [] }, model, intent);
  const written = crowd.map(({ sheet }) => JSON.stringify(sheet));
  for (const sheet of new Set(written)) {
    const [first, ...rest] = crowd.filter((_, index) => written[index] === sheet);
    if (first) showSheet(step, "edited", [first, ...rest], null);
  }
}

function editModel(step: Step, model: Model, { stats, whole, rank, rename, portrait }: IntentOf<"edit">): void {
  requireControl(step, model);
  if (portrait) {
    model.portrait = readPortrait(portrait);
    note(step, "roster", `${model.name} has ${model.portrait ? "a new" : "no"} portrait.`);
  }
  if (typeof stats !== "string" && !rank && !rename) {
    if (portrait) return;
    refuse("Say what to change: stats, rank, name or portrait.");
  }
  if (stats || rank) requireNothingOwed(step, model);
  requireRosterOpen(step, teamOf(step.game, model));
  const sheet =
    stats || rank
      ? step.rules.sheets.read(stats ?? "", {
          rank: rank ?? undefined,
          base: whole ? undefined : model.sheet,
          edited: true,
        })
      : model.sheet;
  const bill = step.rules.bill(step, model, model.sheet, sheet);
  if (rename) {
    const name = freeName(step, rename, model);
    if (name !== model.name) step.events.push({ kind: "renamed", was: model.name, name });
    if (fold(name) !== fold(model.name)) leaveScar(step, model);
    Object.assign(named(step.game.scene?.spent ?? [], model.name) ?? {}, { name });
    renameStock(step.game, model.name, name);
    model.name = name;
  }
  const had = itemsOf(model);
  fit(step, model, sheet, lossesOf(model));
  showSheet(step, "edited", [model], bill);
  tellItemChanges(step, model, had);
}

export function removeCharacters(step: Step, { who }: IntentOf<"remove">): void {
  const { game } = step;
  const models = findWho(game, who, ownModels(game, step.by));
  for (const model of models) {
    requireControl(step, model);
    const team = teamOf(game, model);
    requireRosterOpen(step, team);
    step.rules.bill(step, model, model.sheet, null);
    requireNothingOwed(step, model);
    for (const question of game.questions) if (question.model === model.id) withdrawAction(step, question);
    leaveScar(step, model);
    if (isPlayers(step, model)) keepSpent(game, model);
    if (team.leader === model.id) team.leader = null;
    if (game.scene && pieceOf(game, model)) {
      game.scene.pieces = game.scene.pieces.filter((piece) => piece.model !== model.id);
      forgetRanges(game.scene, (a, b) => a === model.id || b === model.id);
    }
    game.models = game.models.filter((other) => other !== model);
  }
  note(step, "roster", `${listed(namesOf(models))} ${models.length > 1 ? "are" : "is"} removed from the game.`);
}

export function useCharacter(step: Step, { character }: IntentOf<"use">): void {
  const { game, by } = step;
  const model = findModel(game, character);
  if (!owns(by, ownerOf(game, model))) refuse(`${model.name} is not yours. Choose one of your own characters.`);
  for (const own of ownModels(game, by)) own.favourite = own === model;
  note(step, "roster", `${model.name} now acts whenever their player names nobody.`);
}
