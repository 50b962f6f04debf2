import type { Picture } from "../records/pictures.ts";
import type { Entry } from "../rules/adventures/revising.ts";
import { titleOf } from "../rules/adventures/revising.ts";
import { mapLines } from "../rules/adventures/saving.ts";
import type { Battlefield } from "../rules/battlefield/field.ts";
import { awards } from "../rules/play/roster/stock.ts";
import { sheetOfPart } from "../rules/play/scene/casting.ts";
import { asSet } from "../rules/play/scene/draft.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import { seenBy } from "../rules/referee/seen.ts";
import type { Sizing } from "../rules/simulation/felling.ts";
import { sizeUpFoes, sizeUpPart } from "../rules/simulation/felling.ts";
import type { Intent } from "../rules/state/intents.ts";
import { named } from "../rules/text/names.ts";
import { attempt, Refusal, refuse } from "../rules/text/refusal.ts";
import { adventureFile, stageScene } from "../table/adventures/adventures.ts";
import type { Desk, Spot } from "../table/adventures/desk.ts";
import { deskAt, HOME, keyOf, playStamp, spotOf } from "../table/adventures/desk.ts";
import { beginScene } from "../table/adventures/ready-made.ts";
import {
  moveScene,
  preview,
  removeAt,
  renameAdventure,
  requireChangeable,
  reviseEntry,
  reviseScene,
} from "../table/adventures/revising.ts";
import { requireExpected } from "../table/core/tables.ts";
import type { Visit } from "../table/core/update.ts";
import { play } from "../table/core/update.ts";
import { keepPictures } from "../table/play/pictures.ts";
import { displayNames } from "../views/message/markdown.ts";
import type { Press } from "../views/message/presses.ts";
import type { Reply } from "../views/message/reply.ts";
import { shortened } from "../views/message/shorten.ts";
import { savedAdventure } from "../views/pages/adventure.ts";
import { bookPage, mapPage, panelPage, removalPage } from "../views/pages/panel.ts";
import type { PanelForm } from "../views/pages/panel-forms.ts";
import { changesIn, formsAt, stampOf } from "../views/pages/panel-forms.ts";
import { storyPanel } from "../views/story/story.ts";
import { pictureOf } from "../views/turn/battle-map.ts";
import type { Entries } from "../views/turn/forms.ts";
import { entriesShown, entryBlocks, formOf, refusedForm } from "../views/turn/forms.ts";
import type { Call, Response } from "./call.ts";
import { fileName, tableToSave } from "./files.ts";
import { readPage } from "./listings.ts";
import { type Opened, sceneNotes } from "./notes.ts";

type PanelPress = Extract<Press, { kind: "panel" }>;

const GONE = "That has been renamed or removed since";
const MOVED_ON =
  "A scene has been opened or ended since that panel was shown, so nothing was done. /gm adventure shows how things stand.";
/** So much of what a secret change came to is shown above a page. */
const NOTICE = 400;

/** The sheet of the page's part, and what it takes to fell, if it is a foe. */
function foeAt({ table: { game }, scene, list, entry, live }: Desk): { sheet: unknown; sizing: Sizing | null } | null {
  const part = entry && list === "cast" ? named(scene?.cast ?? [], titleOf(entry)) : undefined;
  if (!part) return null;
  const model = live ? named(game.models, part.name) : undefined;
  if (model) return { sheet: model.sheet, sizing: sizeUpFoes(game, [model]) };
  const sheet = attempt(() => sheetOfPart(rulesOf(game), part));
  return sheet instanceof Refusal ? null : { sheet, sizing: sizeUpPart(game, part, sheet) };
}

function pageAt(desk: Desk, number = 0): Reply {
  return panelPage(desk, foeAt(desk)?.sizing ?? null, number);
}

async function mapAt(desk: Desk): Promise<Reply> {
  const { table, adventure, scene, live } = desk;
  if (live) return mapPage(desk, pictureOf(asSet(table.game, rulesOf(table.game)), "all"));
  const staged = adventure && scene && Array.isArray(scene.map) && (await preview(adventure, scene));
  return mapPage(desk, staged ? pictureOf(seenBy(staged, { owner: "gm", gm: true }), "all") : null);
}

export async function openPanel({ tables, caller }: Call): Promise<Reply> {
  return pageAt(await deskAt(tables, await tables.read(caller), caller.user.id, HOME));
}

/** The page is read afresh in the channel's turn, so that one GM's change is never written over another's. */
async function change(
  { tables, caller }: Call,
  { gameId, at }: Pick<PanelPress, "gameId" | "at">,
  work: (visit: Visit, desk: Desk) => Spot | Promise<Spot>,
  show: (desk: Desk) => Reply | Promise<Reply> = pageAt,
): Promise<Response> {
  let next = at;
  const outcome = await tables.visit(
    caller,
    async (visit) => {
      const desk = await deskAt(visit, visit.table, caller.user.id, at);
      if (desk.lost) refuse(`${GONE}, so nothing was changed. /gm adventure shows how things stand.`);
      next = await work(visit, desk);
    },
    { gameId },
  );
  const { table, forGm } = outcome;
  const content = shortened(storyPanel(forGm, displayNames(table)).lines, NOTICE).join("\n");
  return {
    ...outcome,
    forGm: [],
    first: { content, ...(await show(await deskAt(tables, table, caller.user.id, next))) },
  };
}

/** The panel makes way for the scene's opening, and comes back under it with the notes. */
async function openAt(call: Call, { gameId, at }: PanelPress, stamp: string): Promise<Response> {
  const { tables, caller } = call;
  let opened: Opened | undefined;
  const work = async (visit: Visit): Promise<void> => {
    const { adventure, scene } = await deskAt(visit, visit.table, caller.user.id, at);
    if (!adventure || !scene) refuse(`${GONE}, so nothing was opened. /gm adventure shows how things stand.`);
    if (stamp !== playStamp(visit.table)) refuse(MOVED_ON);
    opened = [adventure, scene, await stageScene(visit, adventure, scene)];
  };
  const outcome = await tables.visit(caller, work, { gameId });
  return { ...outcome, aside: opened && (await sceneNotes(call, ...opened)) };
}

/** Lays a battlefield, a picture or both in a scene of the adventure, out of the players' sight. */
export async function layInScene(
  call: Call,
  number: number,
  field: Battlefield | null | undefined,
  picture: Picture | null,
): Promise<Response> {
  const { tables, caller } = call;
  const { table, adventure } = await deskAt(tables, await tables.read(caller), caller.user.id, HOME);
  const scene = adventure?.scenes[number - 1];
  if (!adventure || !scene) refuse(`There is no scene ${number} here. /gm adventure lists the scenes, and adds one.`);
  const changes = {
    ...(field !== undefined && { map: field ? mapLines(field).join("\n") : "none" }),
    ...(picture && { picture: picture.id }),
  };
  const lay = async (visit: Visit, desk: Desk): Promise<Spot> => {
    const spot = await reviseScene(visit, desk, changes);
    keepPictures(visit, picture ? [picture] : []);
    return spot;
  };
  return change(call, { gameId: table.id, at: spotOf(adventure, scene) }, lay, mapAt);
}

function rebalance(visit: Visit, desk: Desk, stamp: string): Promise<Spot> {
  const { sheet: base, sizing } = foeAt(desk) ?? {};
  const stats = sizing?.advice?.stats;
  if (!stats || keyOf(stats) !== stamp)
    refuse("The foe or the party has changed since, so nothing was done. Choose the foe again, for fresh advice.");
  const { sheets } = rulesOf(desk.table.game);
  return reviseEntry(visit, desk, { stats: sheets.write(sheets.read(stats, { base, edited: true })) });
}

function formNamed(desk: Desk, name: string): PanelForm {
  return (
    formsAt(desk).find((form) => form.name === name) ??
    refuse("That no longer applies, so nothing was done. /gm adventure shows how things stand.")
  );
}

/** The forms of the first page that are a command by another name. */
const COMMANDS: Record<string, (given: Entries, changes: Entry) => Intent[]> = {
  "End scene": ({ winner }) => [{ kind: "end-scene", winner: winner || null }],
  Reveal: ({ who = "" }) => [{ kind: "reveal", who }],
  Rest: ({ who }) => [{ kind: "rest", who: who || null }],
  Award: ({ who = "", item }, { points }) => awards(who, typeof points === "number" ? points : null, item || null),
};

export async function pressedPanel(call: Call, press: PanelPress, shown: string): Promise<Response> {
  const { tables, caller } = call;
  const { gameId, at, act } = press;
  const table = await (act.kind === "form" ? tables.readHere(caller) : tables.read(caller));
  requireExpected(table, { gameId });
  const desk = await deskAt(tables, table, caller.user.id, at);
  if (desk.lost && act.kind === "retry") refuse(`${GONE}. What you typed is still above, to copy.`);
  if (desk.lost) return { replace: { content: `${GONE}, so nothing was done.`, ...pageAt(desk) } };
  const { adventure, scene } = desk;
  switch (act.kind) {
    case "show":
      return { replace: pageAt(desk, act.page) };
    case "afresh":
      return pageAt(desk);
    case "map":
      return { replace: await mapAt(desk) };
    case "book":
      return { replace: bookPage(desk) };
    case "listing":
      return readPage(call, act.listing);
    case "read":
      return adventure && scene ? sceneNotes(call, adventure, scene) : pageAt(desk);
    case "export": {
      await tableToSave(call);
      if (!adventure) return pageAt(desk);
      const file = { name: fileName(adventure.name, "json"), bytes: await adventureFile(tables.db, adventure) };
      return savedAdventure(adventure, file);
    }
    case "form":
    case "retry": {
      const form = formNamed(desk, act.name);
      // Refused now, rather than after the form has been filled in.
      if (at.book && !COMMANDS[act.name]) requireChangeable(desk);
      const typed = act.kind === "retry" && entriesShown(shown);
      const fields = form.fields.map((field) => (typed ? { ...field, value: typed[field.id] } : field));
      return {
        form: formOf({ ...press, act: { kind: "form", name: act.name, stamp: stampOf(form) } }, form.title, fields),
      };
    }
    case "open":
      return openAt(call, press, act.stamp);
    case "move":
      return change(call, press, (visit, desk) => moveScene(visit, desk, act.to));
    case "remove":
      requireChangeable(desk);
      return act.sure ? change(call, press, removeAt) : { replace: removalPage(desk) };
    case "rebalance":
      return change(call, press, (visit, desk) => rebalance(visit, desk, act.stamp));
    case "draft":
      return change(call, press, async (visit) => {
        if (act.stamp !== playStamp(visit.table)) refuse(MOVED_ON);
        if (act.starts) await beginScene(visit, {});
        else play(visit, { kind: "end-scene" });
        return HOME;
      });
  }
}

export async function submitPanel(call: Call, press: PanelPress, entries: Entries): Promise<Response> {
  const { name, stamp } = press.act.kind === "form" ? press.act : refuse("That is no form of the panel's.");
  const work = (visit: Visit, desk: Desk): Spot | Promise<Spot> => {
    const form = formNamed(desk, name);
    if (stampOf(form) !== stamp)
      refuse(
        "That has changed since the form was opened, so nothing was done. Press Try again to replace it with yours.",
      );
    const changes = changesIn(form, entries);
    const command = COMMANDS[name];
    if (command) play(visit, ...command(entries, changes));
    if (command || Object.keys(changes).length === 0) return desk.at;
    if (name === "Rename") return renameAdventure(visit, desk, entries.name ?? "");
    return (desk.list ? reviseEntry : reviseScene)(visit, desk, changes);
  };
  try {
    return await change(call, press, work, name === "Change" || name === "Paint" ? mapAt : pageAt);
  } catch (error) {
    return refusedForm(error, entryBlocks(entries), { ...press, act: { kind: "retry", name } });
  }
}
